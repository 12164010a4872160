"""Arithmetic on bounding boxes."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordref_ros.messages.scene import Box

Shift = tuple[float, float]
"""Pixels right and down."""


def window(box: Box, margin: int = 0) -> tuple[slice, slice]:
    """Give the rows and columns of a box, which may lie partly or wholly outside the picture."""
    left, top, width, height = box
    return (
        slice(max(0, top - margin), max(0, top + height + margin)),
        slice(max(0, left - margin), max(0, left + width + margin)),
    )


def of_window(found: tuple[slice, slice]) -> Box:
    """Give the box of some rows and columns."""
    rows, columns = found
    return columns.start, rows.start, columns.stop - columns.start, rows.stop - rows.start


def centre(box: Box) -> tuple[float, float]:
    """Give the column and row of a box's middle."""
    return box[0] + (box[2] - 1) / 2, box[1] + (box[3] - 1) / 2


def side(box: Box) -> float:
    """Give the side of a square of the same area."""
    return math.sqrt(box[2] * box[3])


def distance(box: Box, pixel: tuple[float, float]) -> float:
    """Measure from a column and row to the nearest part of a box."""
    gaps = (max(box[i] - pixel[i], 0, pixel[i] - box[i] - box[i + 2]) for i in (0, 1))
    return math.hypot(*gaps)


def shifted(box: Box, shift: Shift) -> Box:
    """Move a box."""
    return box[0] + round(shift[0]), box[1] + round(shift[1]), box[2], box[3]


def shares_inside(ones: Sequence[Box], others: Sequence[Box]) -> NDArray[np.float64]:
    """Give the share of each box that lies in each of the others: (ones, others)."""
    own, other = np.reshape(ones, (-1, 4)).T[:, :, None], np.reshape(others, (-1, 4)).T[:, None]
    ends = np.minimum(own[:2] + own[2:], other[:2] + other[2:])
    width, height = np.maximum(ends - np.maximum(own[:2], other[:2]), 0)
    return np.asarray(width * height / (own[2] * own[3]))


def travel(before: Box, after: Box) -> Shift:
    """Measure how far opposite sides moved together, which covering or uncovering never does."""

    def along(axis: int) -> float:
        first = after[axis] - before[axis]
        second = first + after[axis + 2] - before[axis + 2]
        return min(first, second, key=abs) if first * second > 0 else 0

    return along(0), along(1)
