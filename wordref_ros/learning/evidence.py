"""How alike, in one channel, the objects are that each word was said of."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordref_ros.learning.histograms import Indices, Matrix

Flags: TypeAlias = NDArray[np.bool_]

_CLEAR = 0.15  # the separation from which a word's objects count as plainly alike
# How far to go from a word's objects towards the others: to count one as alike, and to name one.
_ALIKE, _NAMEABLE = 0.6, 0.7
_CERTAIN = 16  # nats; half of this is a one in 3,000 chance, and there are hundreds of words
_LEEWAY = 0.15  # of the channel's scale; allowed beyond twice the spread of a word's objects


class Evidence:
    """Compares the lessons that hold each word with those that do not.

    Args:
        histograms: The channel's histogram of each object; zeros where an object lacks it.
        starts: Where each lesson's objects start.
        said: Which words each lesson holds: (lessons, words).

    Attributes:
        roots: The square roots of the histograms.
        count: For each word, the lessons that hold it and show this channel.
        separation: For each word, from 0 to 1, how much nearer its objects are to each other
            than to the rest.
        reach: For each word, the mean distance from its objects within which a new one is alike.
        matches: Whether each lesson shows an object like each word's: (lessons, words).
        referents: The likest object: (lessons, words).
    """

    def __init__(self, histograms: Matrix, starts: Indices, said: Flags) -> None:
        self.roots = np.sqrt(histograms)
        present = self.roots.any(axis=1)
        seen = np.logical_or.reduceat(present, starts)[:, None]
        self._members = said & seen
        self.count = self._members.sum(axis=0)

        # From each object to the likest object of each other lesson that holds the word.
        lesson_of = np.repeat(np.arange(len(starts)), np.diff([*starts, len(histograms)]))
        apart = np.minimum.reduceat(hellinger(self.roots, self.roots), starts, axis=1)
        apart[np.arange(len(apart)), lesson_of] = 0
        distance = apart @ self._members / np.maximum(self.count - self._members[lesson_of], 1)
        distance[~present] = np.inf
        nearest = np.minimum.reduceat(distance, starts)
        places = np.where(distance == nearest[lesson_of], np.arange(len(distance))[:, None], 0)
        self.referents = np.maximum.reduceat(places, starts)

        # The distance from a flat histogram gives a scale even while all objects are alike.
        flat = max(1 - self.roots[present].sum(axis=1).mean() / np.sqrt(histograms.shape[1]), 1e-3)
        inside = _median(nearest, self._members, 0.0)
        outside = _median(nearest, ~said & seen, flat)
        scale, gap = np.maximum(outside, flat), np.maximum(outside - inside, 0)
        self.separation = gap / scale
        limit = 2 * inside + _LEEWAY * scale
        self.reach = np.minimum(inside + _NAMEABLE * gap, limit)
        self.matches = nearest <= np.minimum(inside + _ALIKE * gap, limit)

    def examples(self, word: int) -> Indices:
        """Give the objects that a word was said of, without those unlike the rest."""
        examples: Indices = self.referents[self.matches[:, word] & self._members[:, word], word]
        return examples

    def quality(self, word: int, named: Flags | None = None) -> float:
        """Say from 0 to 1 how well a word's use agrees with the sight of its objects.

        Args:
            word: Its column.
            named: Objects that have another name in this channel. They count as no examples of
                the word, and neither is its absence held against it.
        """
        matches, members = self.matches[:, word], self._members[:, word]
        if named is not None:
            matches = matches & ~named[self.referents[:, word]]
        hits, count = int(np.sum(matches & members)), int(self.count[word])
        agreement = 2 * hits / max(int(matches.sum()) + count, 1)
        # In free talk an object is seldom named when seen. Then it takes many more lessons.
        chance = float(self.matches[:, word].mean())
        if count > 2 and 0 < chance < (rate := hits / count):
            nats = (count - 1) * _surprise(rate, chance)
            agreement = max(agreement, rate * min(nats / _CERTAIN, 1))
        return float(agreement * min(self.separation[word] / _CLEAR, 1))


def hellinger(these: Matrix, those: Matrix) -> Matrix:
    """Give squared Hellinger distances between rows, from the square roots of histograms."""
    distances: Matrix = np.maximum(1 - these @ those.T, 0)
    return distances


def _surprise(rate: float, chance: float) -> float:
    """Give the divergence of one rate from another, in nats a trial."""
    return sum(p * math.log(p / q) for p, q in ((rate, chance), (1 - rate, 1 - chance)) if p)


def _median(values: Matrix, chosen: Flags, default: float) -> Matrix:
    """Give the median of the chosen values of each column."""
    ordered = np.sort(np.where(chosen, values, np.inf), axis=0)
    count, columns = chosen.sum(axis=0), np.arange(values.shape[1])
    middle = (ordered[(count - 1) // 2, columns] + ordered[count // 2, columns]) / 2
    return np.where(count > 0, middle, default)
