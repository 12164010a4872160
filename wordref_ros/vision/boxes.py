"""Arithmetic on bounding boxes."""

import math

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


def share_inside(box: Box, other: Box) -> float:
    """Give the share of a box that lies in another."""
    width = min(box[0] + box[2], other[0] + other[2]) - max(box[0], other[0])
    height = min(box[1] + box[3], other[1] + other[3]) - max(box[1], other[1])
    return max(0, width) * max(0, height) / (box[2] * box[3])


def travel(before: Box, after: Box) -> Shift:
    """Measure how far opposite sides moved together, which covering or uncovering never does."""

    def along(axis: int) -> float:
        first = after[axis] - before[axis]
        second = first + after[axis + 2] - before[axis + 2]
        return min(first, second, key=abs) if first * second > 0 else 0

    return along(0), along(1)
