"""Which words a topic model may trust, and of which objects.

The thesis's learners always answer, and keep some articles among their keywords. A robot must
also know when to keep quiet. A word is trusted when the objects that it was said of are alike in
a channel, unlike the others, and not already accounted for there by a better word.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean

import numpy as np

from wordref_ros.learning.corpus import Corpus
from wordref_ros.learning.evidence import Evidence, Flags, hellinger
from wordref_ros.learning.histograms import Matrix
from wordref_ros.messages.words import SURE_ENOUGH

_RECENT = 128  # lessons that always count
_DEPTH = 8  # so do the last few of each word,
_MOST = 768  # up to this many in all
_DOUBT = 0.55  # what is left of the doubt about a word after each lesson that agrees
_SHORT = 3  # letters; in every language the commonest grammatical words are short
_MOSTLY = 0.75
_NOISE = 0.02  # a distance too small to choose between words by
_SHARPNESS = 20  # a word that is a tenth farther than the nearest has a seventh of its strength


@dataclass(frozen=True)
class Meaning:
    """What a word is trusted to be about.

    Attributes:
        channel: The channel that it names in.
        belief: How sure that is, from 0 to 1.
        regions: For this channel and any that tell its objects apart as well: the mean square
            root of their histograms, and how far from it the word applies.
        companions: The words that it was said with.
    """

    channel: str
    belief: float
    regions: dict[str, tuple[Matrix, float]]
    companions: frozenset[int]

    def excludes(self, word: int, other: 'Meaning') -> bool:
        """Tell whether another word is an alternative to this one, rather than an addition."""
        return self.channel == other.channel or (
            word not in self.companions and not self.regions.keys().isdisjoint(other.regions)
        )


def ground(corpus: Corpus) -> dict[int, Meaning]:
    """Give the meaning of each word that has one, the best supported first."""
    lessons = _sample(corpus)
    meanings = _Inquiry(corpus, lessons).meanings() if lessons else {}
    return {word: _doubted(corpus, word, meaning) for word, meaning in meanings.items()}


def fits(corpus: Corpus, word: int, meaning: Meaning, rows: Matrix) -> Matrix:
    """Say from 0 to 1 how well a word suits each object; a half at the edge of its reach."""
    roots = np.sqrt(rows)
    fit = _likeness(corpus, meaning, roots)
    if corpus.denied_in[word]:
        fit[_denied(corpus, word, meaning, roots)] = 0
    return fit


def nearness(corpus: Corpus, meanings: Sequence[Meaning], rows: Matrix) -> Matrix:
    """Give 1 to the meaning nearest to each object in each channel, and less to the others."""
    distances = np.zeros((len(rows), len(meanings)), np.float32)
    for channel, span in corpus.layout.spans.items():
        if these := [i for i, meaning in enumerate(meanings) if meaning.channel == channel]:
            centres = np.array([meanings[i].regions[channel][0] for i in these])
            # At unit length, so that a word of varied objects is at no disadvantage.
            centres /= np.linalg.norm(centres, axis=1, keepdims=True)
            apart = hellinger(np.sqrt(rows[:, span]), centres) + _NOISE
            distances[:, these] = apart / apart.min(axis=1, keepdims=True)
    return distances**-_SHARPNESS


def _doubted(corpus: Corpus, word: int, meaning: Meaning) -> Meaning:
    """Lower a belief for each object like the word's that it was denied of since last said."""
    said = corpus.said_in[word]
    denials = [lesson for lesson in corpus.denied_in[word][-_DEPTH:] if lesson > said[-1]]
    if not denials:
        return meaning
    against = np.sum(_likeness(corpus, meaning, np.sqrt(corpus.gather(denials)[0])) >= 0.5)
    return replace(meaning, belief=meaning.belief * len(said) / (len(said) + int(against)))


def _likeness(corpus: Corpus, meaning: Meaning, roots: Matrix) -> Matrix:
    spans = corpus.layout.spans
    likeness = np.array(roots[:, spans[meaning.channel]].any(axis=1), np.float32)
    for channel, (centre, reach) in meaning.regions.items():
        seen = roots[:, spans[channel]]
        distance = hellinger(seen, centre[None])[:, 0] * seen.any(axis=1)
        np.minimum(likeness, 1 / (1 + (distance / reach) ** 4), out=likeness)
    return likeness


def _denied(corpus: Corpus, word: int, meaning: Meaning, roots: Matrix) -> Flags:
    """Tell which objects are more like one that the word was denied of than like its examples."""
    spans = [corpus.layout.spans[channel] for channel in meaning.regions]

    def distances(lessons: list[int]) -> Matrix:
        objects, starts = corpus.gather(lessons)
        apart = sum(hellinger(roots[:, span], np.sqrt(objects[:, span])) for span in spans)
        return np.array(np.minimum.reduceat(apart, starts, axis=1) + 1e-4, np.float32)

    examples, denials = corpus.said_in[word][-4 * _DEPTH :], corpus.denied_in[word][-_DEPTH:]
    # What the tutor said later outweighs what they said earlier.
    handicap = np.where(np.less.outer(examples, denials), 1.5, 1 / 1.5)
    defence = (distances(examples)[:, :, None] * handicap).min(axis=1)
    denied: Flags = np.any(distances(denials) < defence, axis=1)
    return denied


def _sample(corpus: Corpus) -> list[int]:
    """Pick a bounded number of lessons in which old words are still represented."""
    chosen = set(range(max(len(corpus) - _RECENT, 0), len(corpus)))
    for lessons in sorted(corpus.said_in, key=len, reverse=True):
        if len(chosen) < _MOST:
            chosen.update(lessons[-_DEPTH:])
    return sorted(lesson for lesson in chosen if corpus.said[lesson])


class _Inquiry:
    """Words claim objects' channels, the best supported first. A word here is a column."""

    def __init__(self, corpus: Corpus, lessons: list[int]) -> None:
        self._numbers = sorted({word for lesson in lessons for word in corpus.said[lesson]})
        columns = {number: column for column, number in enumerate(self._numbers)}
        self._sentences = [[columns[word] for word in corpus.said[lesson]] for lesson in lessons]
        self._said = corpus.counts(lessons, self._numbers) > 0
        objects, starts = corpus.gather(lessons)
        self._evidence = {
            channel: Evidence(objects[:, span], starts, self._said)
            for channel, span in corpus.layout.spans.items()
            if objects[:, span].any()
        }
        self._shown = len(objects)
        self._long = [len(corpus.words[number]) > _SHORT for number in self._numbers]
        endings = np.bincount([said[-1] for said in self._sentences], minlength=len(columns))
        self._final = 2 * endings > self._said.sum(axis=0)

    def meanings(self) -> dict[int, Meaning]:
        """Let the words claim, then let them claim again without the mere articles among them."""
        from_end = {w: len(said) - i for said in self._sentences for i, w in enumerate(said)}
        # What is said of everything tells nothing, unless there has only been one thing to say.
        varied = len({said[-1] for said in self._sentences}) > 1
        everywhere = (self._said.mean(axis=0) >= 0.9) & ~self._final & varied
        candidates = np.flatnonzero(~everywhere).tolist()
        # In a tie the word said later wins: tutors put what matters at the end.
        ranking = sorted(
            candidates, key=lambda word: (-round(self._support(word), 4), from_end[word])
        )
        for _ in range(2):
            named = {channel: np.zeros(self._shown, np.bool_) for channel in self._evidence}
            meanings = {word: found for word in ranking if (found := self._claim(word, named))}
            claimants = list(meanings)
            for word in reversed(claimants):
                if self._idle(word, meanings):
                    del meanings[word]
                    ranking.remove(word)
            if len(meanings) == len(claimants):
                break
        return {self._numbers[word]: meaning for word, meaning in meanings.items()}

    def _support(self, word: int) -> float:
        prior = 1 if self._final[word] else 0.7 if self._long[word] else 0.5
        return prior * max(
            float(each.quality(word) * np.sqrt(each.separation[word]))
            * (1 - _DOUBT ** int(each.count[word]) if each.count[word] > 1 else 0.1)
            for each in self._evidence.values()
        )

    def _claim(self, word: int, named: dict[str, Flags]) -> Meaning | None:
        """Give a word the channel that suits it best among those where its objects lack a name."""
        evidence = self._evidence
        worth = {channel: each.quality(word, named[channel]) for channel, each in evidence.items()}
        best = max(worth.values())
        if best < SURE_ENOUGH:
            return None
        # Where several channels do well, the richest is the least likely to do so by chance.
        channel = max(
            (channel for channel in worth if worth[channel] >= max(0.7 * best, SURE_ENOUGH)),
            key=lambda channel: evidence[channel].roots.shape[1],
        )
        examples = evidence[channel].examples(word)
        named[channel][examples] = True
        regions = {
            name: (each.roots[each.examples(word)].mean(axis=0), float(each.reach[word]))
            for name, each in evidence.items()
            if name == channel or each.quality(word) >= 0.85
        }
        beside = np.flatnonzero(self._said[self._said[:, word]].any(axis=0))
        companions = frozenset(self._numbers[other] for other in beside)
        return Meaning(channel, best * (1 - _DOUBT ** len(examples)), regions, companions)

    def _idle(self, word: int, meanings: dict[int, Meaning]) -> bool:
        """Tell whether other words foretell this one, as nouns do their article, to no purpose."""
        trusted = min(SURE_ENOUGH, meanings[word].belief)
        rivals = [w for w, meaning in meanings.items() if w != word and meaning.belief >= trusted]
        evidence, said = self._evidence[meanings[word].channel], self._said[:, rivals]
        heralds = said[evidence.matches[:, word]].sum(axis=0) >= _MOSTLY * said.sum(axis=0)
        if said[self._said[:, word]][:, heralds].any(axis=1).mean() < _MOSTLY:
            return False
        # An adjective is foretold too, until its noun comes in another colour. Unlike an article,
        # it ends the sentence, or is a long word beside its noun that is hardly ever left out.
        if self._final[word]:
            return False
        beside = {rivals[herald] for herald in np.flatnonzero(heralds)}
        adjacent = [
            any(word in pair and not beside.isdisjoint(pair) for pair in pairwise(sentence))
            for sentence in self._sentences
            if word in sentence
        ]
        steady = min(fmean(adjacent), evidence.quality(word)) >= _MOSTLY
        return not (self._long[word] and steady)
