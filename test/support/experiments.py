"""Toy material and transparent learners, for tests of the evaluation."""

import csv
from collections import Counter
from itertools import product

import numpy as np
import pytest

from wordref_ros.evaluation.material import Item, Material
from wordref_ros.messages.words import Guess
from wordref_ros.tutoring.wording import Wording

WORDS = {'shape': ('cup', 'ring', 'car', 'book'), 'colour': ('red', 'green', 'blue')}
CHANNELS = {word: channel for channel, words in WORDS.items() for word in words}
COUNTING = f'{__name__}:Counting'
SPY = f'{__name__}:Spy'
SEEN = []
"""All that a spy was given in this process."""


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    """Keep runs out of the user's cache, and start with nothing spied."""
    monkeypatch.setattr('wordref_ros.evaluation.experiments.cache_folder', lambda: tmp_path)
    SEEN.clear()
    return tmp_path / 'runs'


def item(noun, colour, take=0):
    random = np.random.default_rng([WORDS['shape'].index(noun), len(colour), take])
    thing = {
        channel: np.float32([word == said for word in words] + 0.05 * random.random(len(words)))
        for (channel, words), said in zip(WORDS.items(), (noun, colour), strict=True)
    }
    words = Wording(('a', colour, noun))
    return Item((thing,), words, (noun, colour), (f'instance {noun} {colour}',))


def items(takes=range(3)):
    return [item(*kind, take) for take in takes for kind in product(*WORDS.values())]


def material():
    return Material.of(items(), items([9]))


def name(thing, channel):
    return WORDS[channel][thing[channel].argmax()]


def write_table(path, rows):
    with path.open('w', newline='', encoding='utf-8') as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


class Counting:
    """Pairs each word with the largest entry of each channel, and offers only the protocol."""

    def __init__(self, *, caution: int = 1):
        self._caution = caution
        self._pairs, self._words, self._features = Counter(), Counter(), Counter()

    def learn(self, objects, words, denied=()):
        features = {feature for thing in objects for feature in self._of(thing)}
        self._words.update(dict.fromkeys(words, 1))
        self._features.update(features)
        self._pairs.update(product(dict.fromkeys(words), features))

    def describe(self, thing):
        guesses = [self._best(feature) for feature in self._of(thing) if self._features[feature]]
        return sorted(guesses, key=lambda guess: -guess.confidence)

    def find(self, words, objects):
        return [
            sum(max(self._bond(word, f) for f in self._of(thing)) for word in words) / len(words)
            for thing in objects
        ]

    def interest(self, thing):
        return 1 / (1 + min(self._features[feature] for feature in self._of(thing)))

    def lexicon(self):
        return [g for g in map(self._best, sorted(self._features)) if g.confidence >= 0.5]

    def _of(self, thing):
        return [
            (channel, np.flatnonzero(v > v.max() / 2).tobytes()) for channel, v in thing.items()
        ]

    def _bond(self, word, feature):
        both = self._pairs[word, feature]
        return both / (self._words[word] + self._features[feature] - both + self._caution)

    def _best(self, feature):
        word = max(self._words, key=lambda word: self._bond(word, feature))
        return Guess(word, feature[0], self._bond(word, feature))


class Spy(Counting):
    """A learner and a strategy that notes what it is given."""

    def learn(self, objects, words, denied=()):
        SEEN.append(('learn', [self._named(thing) for thing in objects], tuple(words)))
        super().learn(objects, words, denied)

    def rate(self, learner, objects, taught, count=1):
        SEEN.append(('rate', list(map(self._named, objects)), list(map(self._named, taught))))
        return [float(name(thing, 'colour') == 'red') for thing in objects]

    def _named(self, thing):
        return tuple(name(thing, channel) for channel in thing)


def lessons_spied():
    return [(objects, words) for call, objects, words in SEEN if call == 'learn']
