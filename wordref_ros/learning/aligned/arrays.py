"""Arrays that grow a row at a time, and sums over ragged groups of rows."""

import math
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csc_matrix

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]

TINY = 1e-12


class Table:
    """Named columns of equal length. Each is declared by the row that a new entry starts with."""

    def __init__(self, **blanks: ArrayLike) -> None:
        self._blanks = {name: np.asarray(blank) for name, blank in blanks.items()}
        self._columns = {name: blank[None][:0] for name, blank in self._blanks.items()}
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._columns[name][: self._length]

    def add(self, rows: int = 1, **values: ArrayLike) -> Ints:
        """Append rows, in constant time on average, and give their numbers."""
        start, self._length = self._length, self._length + rows
        for name, column in self._columns.items():
            if self._length > len(column):
                self._columns[name] = np.empty((2 * self._length, *column.shape[1:]), column.dtype)
                self._columns[name][:start] = column[:start]
            self[name][start:] = values.get(name, self._blanks[name])
        return np.arange(start, self._length)

    def save(self) -> dict[str, NDArray[Any]]:
        """Copy the columns."""
        return {name: self[name].copy() for name in self._columns}

    def load(self, columns: Mapping[str, NDArray[Any]]) -> None:
        """Take the place of the table that was saved."""
        self._columns = {name: np.array(columns[name]) for name in self._blanks}
        self._length = len(next(iter(self._columns.values())))


class Groups:
    """Says to which of `count` groups each row belongs."""

    def __init__(self, of: Ints, count: int) -> None:
        self.of, self.count = of, count
        ones = np.ones(len(of), np.float32)
        self._matrix = csc_matrix((ones, of, np.arange(len(of) + 1)), (count, len(of)))

    def sum(self, rows: NDArray[Any]) -> Floats:
        """Add up the rows of each group."""
        sums: Floats = self._matrix @ rows.reshape(len(rows), math.prod(rows.shape[1:]))
        return sums.reshape(self.count, *rows.shape[1:])


def ranges(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Join ranges end to end. Give the range that each number is from, and the numbers."""
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (starts - firsts(lengths))[owners]


def firsts(lengths: Ints) -> Ints:
    """Give where each of these runs starts, when they are laid end to end."""
    return np.cumsum(lengths) - lengths


def spread(count: int, most: int) -> Ints:
    """Choose at most `most` of `count` places, the last among them, the same way every time."""
    if count <= most:
        return np.arange(count)
    # Even steps would fall in with a tutor who goes round the objects in turn.
    edges = np.arange(most + 1) * count // most
    jitter = np.arange(most)[::-1] * 0.618034 % 1
    chosen: Ints = edges[1:] - 1 - (jitter * np.diff(edges)).astype(int)
    return chosen


def shares(weights: Floats, axis: int = -1) -> Floats:
    """Scale weights to sum to 1, or leave them at 0."""
    scaled: Floats = weights / (weights.sum(axis, keepdims=True) + TINY)
    return scaled
