"""What colour adds to depth: true outlines, and the low and unread parts of objects."""

import cv2
import numpy as np

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Labels, Mask
from wordref_ros.vision.segmentation.cloud import Floats, Indices, between
from wordref_ros.vision.segmentation.colours import contrast, like
from wordref_ros.vision.segmentation.pieces import SMALLEST, Pieces
from wordref_ros.vision.segmentation.regions import (
    STEPS,
    areas,
    bounds,
    components,
    filled,
    grown,
    shrunk,
)
from wordref_ros.vision.segmentation.relief import Relief
from wordref_ros.vision.segmentation.seamless import flood

_GLARE_TINT = 0.09  # how far from the table's tint glare takes it
_HIGHEST_SPILL = 0.09  # metres
_CRUMB = 12e-4  # square metres
_SAME_PAINT = 0.08
_REACH = 6  # cells by which an object may spread where there is no depth
_LOW = 0.03  # metres; only what is this low can go on at the table's height


def trim(labels: Labels, normals: Floats, relief: Relief) -> None:
    """Take from objects, in place, the table that depth added to them.

    Depth spills past outlines, and far past them on glare. What spills merges into the table
    with no change of colour, while the object itself stands out.
    """
    occupied = labels > 0
    table = relief.level & ~relief.foreign
    *tint, lightness = cv2.mean(relief.tones, table.view(np.uint8))[:3]
    low, high = np.subtract(tint, _GLARE_TINT), np.add(tint, _GLARE_TINT)
    lit_table = cv2.inRange(relief.tones, (*low, 0.85 * lightness), (*high, 1.0)) > 0
    blends = table | flood(table & ~shrunk(table), lit_table & ~table, relief.tones, None)
    blends &= occupied
    sizes = areas(labels)
    stands_out = (areas(labels, blends) < 0.4 * sizes) & (
        areas(labels, relief.foreign & ~lit_table) > 0.4 * sizes
    )
    cells = np.flatnonzero(blends)
    spill = (normals.reshape(-1, 3)[cells, 2] > 0.6) | grown(~occupied, 2).take(cells)
    spill &= relief.places.reshape(-1, 3)[cells, 2] < _HIGHEST_SPILL
    labels.put(cells[spill & stands_out[labels.take(cells)]], 0)


def fill_vessels(labels: Labels, pieces: Pieces) -> None:
    """Give bowls and mugs, in place, their bottoms, which are hardly higher than the table."""
    relief = pieces.relief
    for piece in np.flatnonzero(pieces.hollow & (pieces.area > 3 * SMALLEST)):
        wall = pieces.labels == piece
        label = labels[wall].max()
        if not label:
            continue
        box = bounds(labels == label)
        wall, tones = wall[box], relief.tones[box]
        hull = cv2.convexHull(cv2.findNonZero(wall.astype(np.uint8)))
        mouth = cv2.fillConvexPoly(np.zeros(wall.shape, np.uint8), hull, (1,)) > 0
        mouth |= filled(labels[box] == label)
        # The table shows through a roll of tape.
        table = (
            relief.level[box] & ~relief.foreign[box] & ~like(tones, tones[wall].mean(axis=0), 0.1)
        )
        labels[box][mouth & ~table & (labels[box] == 0)] = label


def complete(labels: Labels, relief: Relief) -> None:
    """Extend objects, in place, over what has their colour and is too low or unread."""
    unread = relief.depth == 0
    low = relief.places[..., 2] < _LOW
    _spread(labels, relief.tones, relief.foreign, relief.level, unread, low)


def sweep_crumbs(labels: Labels, relief: Relief) -> None:
    """Give each scrap at an object's side to that object or to the table, as its colour says."""
    sizes = areas(labels)
    least = _CRUMB * (relief.focal / relief.support.distance) ** 2
    for label in np.flatnonzero((sizes > 0) & (sizes < least)):
        box = bounds(labels == label, spare=3)
        near, tones = labels[box], relief.tones[box]
        crumb = near == label
        beside = grown(crumb, 3) & (sizes[near] > 5 * sizes[label])
        if not beside.any():
            continue
        colour = tones[crumb].mean(axis=0)
        tolerance = max(_SAME_PAINT, 0.5 * np.hypot(*colour[:2]))  # vivid colours vary more
        if like(tones[beside], colour, tolerance).mean() > 0.5:
            near[crumb] = np.bincount(near[beside]).argmax()
        elif relief.foreign[box][crumb].mean() < 0.5:
            near[crumb] = 0


@kernel
def _spread(
    labels: Labels, tones: Floats, foreign: Mask, level: Mask, unread: Mask, low: Mask
) -> None:
    rows, columns = labels.shape
    queue = np.empty((labels.size, 5), np.intp)  # a cell, the cell whose colour it has, its reach
    end = 0
    for row in range(2, rows - 2):
        for column in range(2, columns - 2):
            if labels[row, column] and foreign[row, column]:
                for down, right in STEPS:
                    # An outline's own colour may be the background's; take it from further in.
                    y, x = row - 2 * down, column - 2 * right
                    if (
                        labels[row + down, column + right] == 0
                        and labels[y, x] == labels[row, column]
                    ):
                        _put(queue, end, (row, column, y, x, 0))
                        end += 1
                        break
    at = 0
    while at < end:
        row, column, from_row, from_column = queue[at, 0], queue[at, 1], queue[at, 2], queue[at, 3]
        reach = queue[at, 4]
        at += 1
        for down, right in STEPS:
            y, x = row + down, column + right
            if not (0 <= y < rows and 0 <= x < columns) or labels[y, x] or not foreign[y, x]:
                continue
            free = reach < _REACH if unread[y, x] else level[y, x] and low[from_row, from_column]
            if free and contrast(between(tones, from_row, from_column, y, x)) < _SAME_PAINT:
                labels[y, x] = labels[row, column]
                _put(queue, end, (y, x, from_row, from_column, reach + 1))
                end += 1


@kernel
def _put(queue: Indices, at: int, entry: tuple[int, int, int, int, int]) -> None:
    for place, value in enumerate(entry):  # assigning a whole row takes seconds to compile
        queue[at, place] = value


def fill_holes(labels: Labels, relief: Relief) -> None:
    """Fill the holes within one object, except those through which the table shows."""
    holes = components(labels == 0, connectivity=4)
    _fill(labels, holes, int(holes.max()) + 1, relief.foreign | (relief.depth == 0))


@kernel
def _fill(labels: Labels, holes: Labels, count: int, doubtful: Mask) -> None:
    rows, columns = labels.shape
    owner = np.zeros(count, np.int32)  # -1 for a hole that several things enclose, or none
    balance = np.zeros(count, np.int32)
    for row in range(rows):
        for column in range(columns):
            hole = holes[row, column]
            if hole == 0 or owner[hole] < 0:
                continue
            balance[hole] += 1 if doubtful[row, column] else -1
            for down, right in STEPS:
                y, x = row + down, column + right
                label = labels[y, x] if 0 <= y < rows and 0 <= x < columns else -1
                if label:
                    owner[hole] = label if owner[hole] in (0, label) else -1
    for row in range(rows):
        for column in range(columns):
            hole = holes[row, column]
            if owner[hole] > 0 and balance[hole] > -4:
                labels[row, column] = owner[hole]
