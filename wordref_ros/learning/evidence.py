"""How alike, in one channel, the objects are that each word was said of."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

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
        said: Which words each lesson holds: (words, lessons).

    Attributes:
        roots: The square roots of the histograms.
        count: For each word, the lessons that hold it and show this channel.
        separation: For each word, from 0 to 1, how much nearer its objects are to each other
            than to the rest.
        reach: For each word, the mean distance from its objects within which a new one is alike.
        matches: Whether each lesson shows an object like each word's: (words, lessons).
        referents: The likest object: (words, lessons).
        qualities: For each word, its `quality` while no object has a name.
    """

    def __init__(self, histograms: Matrix, starts: Indices, said: Flags) -> None:
        self.roots: Matrix = np.sqrt(histograms)
        present = np.asarray(self.roots.any(axis=1))
        seen = np.logical_or.reduceat(present, starts)
        self._members = said & seen
        self.count = self._members.sum(axis=1)
        nearest, self.referents = self._likest(starts, present)

        # The distance from a flat histogram gives a scale even while all objects are alike.
        flat = max(1 - self.roots[present].sum(axis=1).mean() / np.sqrt(histograms.shape[1]), 1e-3)
        inside = _median(nearest, self._members, 0.0)
        outside = _median(nearest, ~said & seen, flat)
        scale, gap = np.maximum(outside, flat), np.maximum(outside - inside, 0)
        self.separation = gap / scale
        limit = 2 * inside + _LEEWAY * scale
        self.reach = np.minimum(inside + _NAMEABLE * gap, limit)
        self.matches = nearest <= np.minimum(inside + _ALIKE * gap, limit)[:, None]
        matched, hits = self.matches.sum(axis=1), (self.matches & self._members).sum(axis=1)
        self._chances, self._counts = (matched / len(starts)).tolist(), self.count.tolist()
        self._clarities = np.minimum(self.separation / _CLEAR, 1).tolist()
        self.qualities = np.array(
            list(map(self._quality, range(len(said)), hits.tolist(), matched.tolist()))
        )

    def examples(self, word: int) -> Indices:
        """Give the objects that a word was said of, without those unlike the rest."""
        examples: Indices = self.referents[word][self.matches[word] & self._members[word]]
        return examples

    def quality(self, word: int, named: Flags) -> float:
        """Say from 0 to 1 how well a word's use agrees with the sight of its objects.

        Args:
            word: Its row.
            named: Objects that have another name in this channel. They count as no examples of
                the word, and neither is its absence held against it.
        """
        matches = self.matches[word] & ~named[self.referents[word]]
        hits = np.count_nonzero(matches & self._members[word])
        return self._quality(word, int(hits), int(np.count_nonzero(matches)))

    def _quality(self, word: int, hits: int, matches: int) -> float:
        count, chance = self._counts[word], self._chances[word]
        agreement = 2 * hits / max(matches + count, 1)
        # In free talk an object is seldom named when seen. Then it takes many more lessons.
        if count > 2 and 0 < chance < (rate := hits / count):
            nats = (count - 1) * _surprise(rate, chance)
            agreement = max(agreement, rate * min(nats / _CERTAIN, 1))
        return float(agreement * self._clarities[word])

    def _likest(self, starts: Indices, present: Flags) -> tuple[Matrix, Indices]:
        """Give each lesson's least mean distance from each word's objects, and whose that is."""
        objects = np.arange(len(present))
        lesson_of = np.repeat(np.arange(len(starts)), np.diff([*starts, len(objects)]))
        # From the likest object of each other lesson to each object.
        apart = _by_lesson(np.minimum, hellinger(self.roots, self.roots), starts).T
        apart[lesson_of, objects] = 0
        distance = csr_matrix(self._members) @ apart
        others = self.count[:, None].astype(np.float32) - self._members[:, lesson_of]
        distance /= np.maximum(others, 1)
        distance[:, ~present] = np.inf
        nearest = _by_lesson(np.minimum, distance, starts)
        places = np.where(distance == nearest[:, lesson_of], objects, 0)
        return nearest, _by_lesson(np.maximum, places, starts)


def hellinger(these: Matrix, those: Matrix) -> Matrix:
    """Give squared Hellinger distances between rows, from the square roots of histograms."""
    distances: Matrix = np.maximum(1 - these @ those.T, 0)
    return distances


def _by_lesson(choose: np.ufunc, values: NDArray[Any], starts: Indices) -> NDArray[Any]:
    """Reduce the columns of each lesson's objects to one."""
    return values if len(starts) == values.shape[1] else choose.reduceat(values, starts, axis=1)


def _surprise(rate: float, chance: float) -> float:
    """Give the divergence of one rate from another, in nats a trial."""
    return sum(p * math.log(p / q) for p, q in ((rate, chance), (1 - rate, 1 - chance)) if p)


def _median(values: Matrix, chosen: Flags, default: float) -> Matrix:
    """Give the median of the chosen values of each row."""
    ordered = np.sort(np.where(chosen, values, np.inf))
    count, rows = chosen.sum(axis=1), np.arange(len(values))
    middle = (ordered[rows, (count - 1) // 2] + ordered[rows, count // 2]) / 2
    return np.where(count > 0, middle, default)
