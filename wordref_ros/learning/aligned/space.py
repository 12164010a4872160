"""One channel's vectors, and how far apart two of them are."""

import hashlib
from collections.abc import Sequence

import numpy as np

from wordref_ros.errors import WordrefError
from wordref_ros.learning.aligned.arrays import TINY, Floats, Ints, Table, spread
from wordref_ros.learning.protocol import Percept

ABSENT = 0
"""The row of an object that lacks the channel: all zeros, so it is like nothing."""

FAR = np.float32(10)
"""A distance beyond every region."""

_COMPARED = 64  # earlier vectors against which a new one is measured
# The distance between unlike things, and how many pairs that guess is worth. Histograms differ
# widely in this; embeddings are trained to fill their space.
_FIRST_GUESS = (0.5, 3)
_FIRST_GUESS_EMBEDDED = (0.7, 10)


class Space:
    """The distinct vectors seen in a channel, at unit length. Distance is 1 minus the cosine."""

    def __init__(self, name: str, length: int) -> None:
        self.name, self.length = name, length
        self.table = Table(vector=np.zeros(length, np.float32), moments=np.zeros(2))
        self.table.add(moments=_moments(*_FIRST_GUESS))
        self._rows: dict[bytes, int] = {}

    @property
    def vectors(self) -> Floats:
        """(rows, length)."""
        return self.table['vector']

    @property
    def scale(self) -> float:
        """The usual distance between unlike things.

        Each pair counts in proportion to its distance, so that showing one object again and
        again does not shrink it.
        """
        total, squares = self.table['moments'][-1]
        return float(squares / total)

    def units(self, things: Sequence[Percept]) -> Floats:
        """Give the objects' vectors at unit length; histograms by their square roots."""
        rows = np.zeros((len(things), self.length), np.float32)
        for row, thing in zip(rows, things, strict=True):
            vector = thing.get(self.name)
            if vector is None:
                continue
            if np.shape(vector) != row.shape or not np.isfinite(vector).all():
                raise WordrefError(f'the {self.name} channel needs {self.length} finite numbers')
            row[:] = vector if np.min(vector) < 0 else np.sqrt(vector)
        units: Floats = rows / (np.linalg.norm(rows, axis=1, keepdims=True) + np.float32(TINY))
        return units

    def add(self, unit: Floats) -> int:
        """Give a vector's row, which is new unless the very same vector has been seen."""
        if not unit.any():
            return ABSENT
        key = self._key(unit)
        row = self._rows.get(key)
        if row is None:
            if len(self.table) == 1 and unit.min() < 0:
                self.table['moments'][0] = _moments(*_FIRST_GUESS_EMBEDDED)
            apart = 1 - self.vectors[1 + spread(len(self.table) - 1, _COMPARED)] @ unit
            moments = self.table['moments'][-1] + [apart.sum(), apart @ apart]
            row = self._rows[key] = int(self.table.add(vector=unit, moments=moments)[0])
        return row

    def apart(self, units: Floats, others: Floats) -> Floats:
        """Give the distance from each of some vectors to each of others, as a share of `scale`."""
        distances: Floats = np.maximum(1 - units @ others.T, 0) / np.float32(self.scale)
        return distances

    def between(self, rows: Ints, columns: Ints) -> Floats:
        """Do as `apart` does for rows of this space, measuring each distinct pair once."""
        (left, down), (right, across) = (np.unique(x, return_inverse=True) for x in (rows, columns))
        distances = self.apart(self.vectors[left], self.vectors[right])
        distances[left == ABSENT] = distances[:, right == ABSENT] = FAR
        return distances[down][:, across]

    def reindex(self) -> None:
        """Catch up with a table that was loaded."""
        self._rows = {self._key(unit): row for row, unit in enumerate(self.vectors)}

    @staticmethod
    def _key(unit: Floats) -> bytes:
        return hashlib.blake2b(unit.tobytes(), digest_size=16).digest()


def _moments(distance: float, pairs: int) -> tuple[float, float]:
    return pairs * distance, pairs * distance**2


def nearness(distances: Floats, radius: Floats | float) -> Floats:
    """Give the soft membership of a ball: 1 at its centre, a half at its edge, and soon 0."""
    squares = np.square(distances / radius)
    members: Floats = 1 / (1 + squares * squares * squares)
    return members
