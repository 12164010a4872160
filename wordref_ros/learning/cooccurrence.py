"""A floor for the other learners: count which words were heard with which features."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np

from wordref_ros.learning.aligned.arrays import Floats
from wordref_ros.learning.aligned.space import Space
from wordref_ros.learning.protocol import Percept
from wordref_ros.learning.settings import require
from wordref_ros.messages.words import SURE_ENOUGH, Guess

_Feature = tuple[str, int]
"""A channel, and the row of the first vector of one of its clusters."""


class CooccurrenceLearner:
    """Ties a word to a feature by their Dice coefficient: the share of lessons that they share.

    Args:
        radius: A vector further than this from every feature so far is a new one. It is a share of
            the usual distance between unlike things.
    """

    def __init__(self, *, radius: float = 0.4) -> None:
        require(0 < radius <= 1, f'radius must be above 0 and at most 1, not {radius}')
        self._radius = radius
        self._spaces: dict[str, Space] = {}
        self._seen: Counter[_Feature] = Counter()
        self._heard: Counter[str] = Counter()
        self._together: defaultdict[_Feature, Counter[str]] = defaultdict(Counter)

    def learn(
        self, objects: Sequence[Percept], words: Sequence[str], denied: Sequence[str] = ()
    ) -> None:
        """Count one lesson. A denial wipes a word's count with these features."""
        features = dict.fromkeys(self._enter(thing, name) for thing in objects for name in thing)
        said = list(dict.fromkeys(words))
        self._heard.update(said)
        for feature in features:
            self._seen[feature] += 1
            self._together[feature].update(said)
            for word in denied:
                del self._together[feature][word]

    def describe(self, thing: Percept) -> list[Guess]:
        """Give the best word of each channel that has one, however unsure, the surest first."""
        guesses = []
        for feature in self._features(thing):
            if ties := self._ties(feature):
                word = max(ties, key=ties.__getitem__)
                guesses.append(Guess(word, feature[0], ties[word]))
        return sorted(guesses, key=lambda guess: -guess.confidence)

    def find(self, words: Sequence[str], objects: Sequence[Percept]) -> list[float]:
        """Score each object by the mean, over the words heard before, of their strongest tie."""
        return list(map(float, self.find_each([words], objects)[0]))

    def find_each(self, phrases: Sequence[Sequence[str]], objects: Sequence[Percept]) -> Floats:
        """Do as `find` does for many phrases at once: (phrases, objects)."""
        features = list(map(self._features, objects))
        ties = {
            word: [max((self._tie(word, f) for f in some), default=0) for some in features]
            for word in self._heard.keys() & set(chain(*phrases))
        }
        scores = np.zeros((len(phrases), len(objects)))
        for score, phrase in zip(scores, phrases, strict=True):
            if known := [ties[word] for word in phrase if word in ties]:
                score[:] = np.mean(known, axis=0)
        return scores

    def interest(self, thing: Percept) -> float:
        """Give 1 less the mean tie of an object's best words."""
        return 1 - sum(guess.confidence for guess in self.describe(thing)) / max(len(thing), 1)

    def lexicon(self) -> list[Guess]:
        """List the words that have a strong tie, once for each channel."""
        best: dict[tuple[str, str], float] = {}
        for feature in self._seen:
            for word, tie in self._ties(feature).items():
                best[word, feature[0]] = max(tie, best.get((word, feature[0]), 0))
        return [Guess(*key, tie) for key, tie in best.items() if tie >= SURE_ENOUGH]

    def _enter(self, thing: Percept, name: str) -> _Feature:
        if name not in self._spaces:
            self._spaces[name] = Space(name, len(thing[name]))
        space = self._spaces[name]
        row, distance = self._nearest(thing, space)
        return name, row if distance <= self._radius else space.add(space.units([thing])[0])

    def _features(self, thing: Percept) -> list[_Feature]:
        spaces = [space for name, space in self._spaces.items() if name in thing]
        return [(space.name, self._nearest(thing, space)[0]) for space in spaces]

    def _ties(self, feature: _Feature) -> dict[str, float]:
        return {word: self._tie(word, feature) for word in self._together.get(feature, ())}

    def _tie(self, word: str, feature: _Feature) -> float:
        together = self._together[feature][word] if feature in self._together else 0
        return 2 * together / (self._heard[word] + self._seen[feature])

    @staticmethod
    def _nearest(thing: Percept, space: Space) -> tuple[int, float]:
        (distances,) = space.apart(space.units([thing]), space.vectors)
        return int(np.argmin(distances)), float(distances.min())
