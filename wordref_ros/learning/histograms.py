"""Percepts as the rows of one matrix of histograms, and the distance between histograms."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordref_ros.errors import WordrefError
from wordref_ros.jit import kernel
from wordref_ros.learning.protocol import Percept, Snapshot

Matrix: TypeAlias = NDArray[np.float32]
Indices: TypeAlias = NDArray[np.int64]


@dataclass(frozen=True)
class Layout:
    """Which columns each channel fills.

    A channel sums to 1 in each row, or to 0 where the object lacks it. An embedding fills twice
    its length: its positive entries, then its negative ones.

    Attributes:
        lengths: The length of each channel's vectors.
        signed: The channels that are embeddings.
    """

    lengths: Mapping[str, int] = field(default_factory=dict)
    signed: frozenset[str] = frozenset()

    @cached_property
    def spans(self) -> dict[str, slice]:
        """The columns of each channel."""
        spans, start = {}, 0
        for channel, length in self.lengths.items():
            spans[channel] = slice(start, start + length * (2 if channel in self.signed else 1))
            start = spans[channel].stop
        return spans

    @cached_property
    def width(self) -> int:
        """The number of columns."""
        return sum(span.stop - span.start for span in self.spans.values())

    def including(self, objects: Iterable[Percept]) -> 'Layout':
        """Give a layout with room for these objects too."""
        lengths, signed = dict(self.lengths), set(self.signed)
        for thing in objects:
            for channel, vector in thing.items():
                if np.size(vector):
                    lengths.setdefault(channel, np.size(vector))
                    if np.min(vector) < 0:
                        signed.add(channel)
        wider = Layout(lengths, frozenset(signed))
        return self if wider == self else wider

    def rows(self, objects: Sequence[Percept]) -> Matrix:
        """Lay objects out, one a row. What the layout has no room for is left out."""
        rows = np.zeros((len(objects), self.width), np.float32)
        for channel, span in self.spans.items():
            block, length = rows[:, span], self.lengths[channel]
            for row, thing in zip(block, objects, strict=True):
                if channel in thing:
                    if np.shape(thing[channel]) != (length,):
                        raise WordrefError(
                            f'the {channel} vector has shape {np.shape(thing[channel])}, '
                            f'not ({length},)'
                        )
                    row[:length] = thing[channel]
            mass = np.abs(block).sum(axis=1, keepdims=True)
            if not np.isfinite(mass).all():
                raise WordrefError(f'the {channel} vector holds NaN or infinity')
            block /= np.where(mass > 0, mass, 1)
            if channel in self.signed:
                block[:, length:] = -block[:, :length]
        return np.maximum(rows, 0, out=rows)

    def widen(self, rows: Matrix, narrower: 'Layout') -> Matrix:
        """Move rows from an earlier layout to this one."""
        wide = np.zeros((len(rows), self.width), np.float32)
        for channel, span in narrower.spans.items():
            wide[:, self.spans[channel]][:, : span.stop - span.start] = rows[:, span]
        return wide

    def masses(self, rows: Matrix) -> Matrix:
        """Sum each channel of each row: (rows, channels)."""
        return np.add.reduceat(rows, [span.start for span in self.spans.values()], axis=1)

    def observed(self, rows: Matrix) -> Matrix | None:
        """Mark with 1 the columns of the channels that each row has; None if none is missing."""
        present = self.masses(rows) > 0
        if present.all():
            return None
        widths = [span.stop - span.start for span in self.spans.values()]
        return np.repeat(present, widths, axis=1).astype(np.float32)

    def snapshot(self) -> Snapshot:
        """Give the layout as arrays."""
        return {
            'channels': np.array(list(self.lengths), np.str_),
            'lengths': np.array(list(self.lengths.values()), np.int64),
            'signed': np.array(sorted(self.signed), np.str_),
        }

    @classmethod
    def restored(cls, snapshot: Snapshot) -> 'Layout':
        """Make the layout that gave this snapshot."""
        lengths = zip(snapshot['channels'].tolist(), snapshot['lengths'].tolist(), strict=True)
        return cls(dict(lengths), frozenset(snapshot['signed'].tolist()))


def normalised(rows: Matrix) -> Matrix:
    """Scale each row to sum to 1; an empty one stays empty."""
    mass = rows.sum(axis=-1, keepdims=True)
    return (rows / np.where(mass > 0, mass, 1)).astype(np.float32, copy=False)


def with_room(rows: Matrix, count: int) -> Matrix:
    """Give a matrix of at least `count` rows that starts with these, doubling to save copies."""
    if count <= len(rows):
        return rows
    roomy = np.zeros((2 * count, rows.shape[1]), np.float32)
    roomy[: len(rows)] = rows
    return roomy


def chi_squared(these: Matrix, those: Matrix) -> Matrix:
    """Give the distance of section 2.1.3 between every pair of rows: (these, those)."""
    return _chi_squared(
        np.ascontiguousarray(these, np.float32), np.ascontiguousarray(those, np.float32)
    )


@kernel
def _chi_squared(these: Matrix, those: Matrix) -> Matrix:
    distances = np.empty((len(these), len(those)), np.float32)
    tiny = np.float32(1e-20)
    for i in range(len(these)):
        for j in range(len(those)):
            total = np.float32(0)
            for column in range(these.shape[1]):
                x, y = these[i, column], those[j, column]
                total += (x - y) * (x - y) / (x + y + tiny)
            distances[i, j] = total
    return distances
