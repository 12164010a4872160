"""What colour adds to depth: the low and unread parts of objects, and flat objects."""

import cv2
import numpy as np

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Labels, Mask
from wordref_ros.vision.segmentation.cloud import Floats, between
from wordref_ros.vision.segmentation.colours import contrast, like
from wordref_ros.vision.segmentation.grouping import SMALLEST
from wordref_ros.vision.segmentation.pieces import Pieces
from wordref_ros.vision.segmentation.regions import STEPS, bounds, components
from wordref_ros.vision.segmentation.relief import Relief

_SAME_PAINT = 0.08
_REACH = 6  # cells by which an object may spread
_LOW = 0.03  # metres; only what is this low can go on at the table's height


def fill_vessels(labels: Labels, pieces: Pieces) -> None:
    """Give bowls and mugs, in place, their bottoms, which are hardly higher than the table."""
    relief = pieces.relief
    for piece in np.flatnonzero(pieces.hollow & (pieces.area > 3 * SMALLEST)):
        wall = pieces.labels == piece
        box = bounds(wall)
        wall, tones = wall[box], relief.tones[box]
        hull = cv2.convexHull(cv2.findNonZero(wall.astype(np.uint8)))
        mouth = cv2.fillConvexPoly(np.zeros(wall.shape, np.uint8), hull, (1,)) > 0
        # The table shows through a roll of tape.
        table = (
            relief.level[box] & ~relief.foreign[box] & ~like(tones, tones[wall].mean(axis=0), 0.1)
        )
        labels[box][mouth & ~table & (labels[box] == 0)] = labels[box][wall][0]


def complete(labels: Labels, relief: Relief) -> None:
    """Extend objects, in place, over what has their colour and is too low or unread."""
    unread = relief.depth == 0
    low = relief.places[..., 2] < _LOW
    _spread(labels, relief.tones, relief.foreign, relief.level, unread, low)
    _fill_holes(labels, relief.foreign | unread)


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
                        queue[end] = (row, column, y, x, 0)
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
            free = reach < _REACH and (unread[y, x] or (level[y, x] and low[from_row, from_column]))
            if free and contrast(between(tones, from_row, from_column, y, x)) < _SAME_PAINT:
                labels[y, x] = labels[row, column]
                queue[end] = (y, x, from_row, from_column, reach + 1)
                end += 1


def _fill_holes(labels: Labels, doubtful: Mask) -> None:
    """Fill the holes within one object, except those through which the table shows."""
    holes = components(labels == 0, connectivity=4)
    _fill(labels, holes, int(holes.max()) + 1, doubtful)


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
