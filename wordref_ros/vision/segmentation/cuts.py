"""Cutting what rises from the table into pieces, at jumps in depth and at concave creases.

Two objects that touch nearly always meet in a crease, while one object is mostly convex.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Labels, Mask
from wordref_ros.vision.segmentation.cloud import Floats, between, dot, facing, jump
from wordref_ros.vision.segmentation.colours import contrast
from wordref_ros.vision.segmentation.regions import STEPS, large_parts
from wordref_ros.vision.segmentation.relief import Relief

_RIGHT, _DOWN, _LEFT, _UP = range(4)  # the order of STEPS
_CREASE = 0.35  # radians by which the surface turns inwards
_SLIGHT_CREASE = 0.2
_PAINT_EDGE = 0.1
_LEAST_CORE = 12  # cells


def cut(relief: Relief) -> tuple[Labels, Floats]:
    """Label the pieces, and give the raised cells' unit normals in the table's axes."""
    depth = relief.depth * relief.raised
    smooth = _smooth(relief.places, depth)
    spans = _spans(depth)
    normals = _normals(smooth, depth, spans)
    # Narrowing the cores breaks the thin bridges by which one object leaks into the next.
    cores = cv2.erode(
        _cores(smooth, normals, depth, relief.tones, spans).view(np.uint8),
        np.ones((2, 2), np.uint8),
    )
    pieces = large_parts(cores.view(np.bool_), _LEAST_CORE, connectivity=4)
    _regrow(pieces, depth)
    # A thing too thin to have a core is a piece too.
    rest = large_parts(relief.raised & (pieces == 0), _LEAST_CORE)
    np.add(rest, pieces.max(), out=pieces, where=rest > 0)
    return pieces, normals


@kernel
def _smooth(places: Floats, depth: Floats) -> Floats:
    """Average each place with the pairs of opposite neighbours that are on its surface."""
    smooth = places.copy()
    for row in range(1, depth.shape[0] - 1):
        for column in range(1, depth.shape[1] - 1):
            z = depth[row, column]
            if z == 0:
                continue
            x = y = height = np.float32(0)
            count, limit = 1, jump(z)
            for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
                before, after = depth[row - down, column - right], depth[row + down, column + right]
                if max(abs(before - z), abs(after - z)) < limit:
                    a = between(places, row, column, row - down, column - right)
                    b = between(places, row, column, row + down, column + right)
                    x, y, height = x + a[0] + b[0], y + a[1] + b[1], height + a[2] + b[2]
                    count += 2
            smooth[row, column, 0] += x / count
            smooth[row, column, 1] += y / count
            smooth[row, column, 2] += height / count
    return smooth


@kernel
def _spans(depth: Floats) -> NDArray[np.int8]:
    """Count how far, up to 2 cells, each cell's surface goes in each of `STEPS` without a jump."""
    rows, columns = depth.shape
    spans = np.zeros((rows, columns, 4), np.int8)
    for row in range(rows):
        for column in range(columns):
            z = depth[row, column]
            if z == 0:
                continue
            # Joined to the left or above; that cell, and the one before it, reach here in turn.
            if column and depth[row, column - 1] and abs(depth[row, column - 1] - z) < jump(z):
                spans[row, column, _LEFT] = min(spans[row, column - 1, _LEFT] + 1, 2)
                for back in range(1, spans[row, column, _LEFT] + 1):
                    spans[row, column - back, _RIGHT] = back
            if row and depth[row - 1, column] and abs(depth[row - 1, column] - z) < jump(z):
                spans[row, column, _UP] = min(spans[row - 1, column, _UP] + 1, 2)
                for back in range(1, spans[row, column, _UP] + 1):
                    spans[row - back, column, _DOWN] = back
    return spans


@kernel
def _normals(places: Floats, depth: Floats, spans: NDArray[np.int8]) -> Floats:
    normals = np.zeros_like(places)
    for row in range(depth.shape[0]):
        for column in range(depth.shape[1]):
            if depth[row, column] > 0:
                up, down = row - spans[row, column, _UP], row + spans[row, column, _DOWN]
                left, right = (
                    column - spans[row, column, _LEFT],
                    column + spans[row, column, _RIGHT],
                )
                normal = facing(places, row, column, (up, down, left, right))
                normals[row, column, 0], normals[row, column, 1], normals[row, column, 2] = normal
    return normals


@kernel
def _cores(
    places: Floats, normals: Floats, depth: Floats, tones: Floats, spans: NDArray[np.int8]
) -> Mask:
    """Mark the cells that lie in no crease and beside no jump to another raised cell."""
    cores = np.zeros(depth.shape, np.bool_)
    for row in range(1, depth.shape[0] - 1):
        for column in range(1, depth.shape[1] - 1):
            if depth[row, column] == 0:
                continue
            core = True
            for way in (_RIGHT, _DOWN):
                down, right = way, 1 - way
                ahead, behind = spans[row, column, way], spans[row, column, way + 2]
                core &= (ahead > 0) | (depth[row + down, column + right] == 0)
                core &= (behind > 0) | (depth[row - down, column - right] == 0)
                y0, x0 = row - down * behind, column - right * behind
                y1, x1 = row + down * ahead, column + right * ahead
                along = between(places, y0, x0, y1, x1)
                turn = dot(between(normals, y0, x0, y1, x1), along)
                # Stereo depth rounds creases off, so a slight one counts if colour changes too.
                painted = contrast(between(tones, y0, x0, y1, x1)) > _PAINT_EDGE
                crease = _SLIGHT_CREASE if painted else _CREASE
                core &= (turn >= 0) | (turn * turn < crease * crease * dot(along, along))
            cores[row, column] = core
    return cores


@kernel
def _regrow(pieces: Labels, depth: Floats) -> None:
    """Spread the cores over the cuts: first along surfaces, then down small steps."""
    rows, columns = depth.shape
    queue = np.empty(2 * depth.size, np.int32)
    for slack in (1, 3):
        end = 0
        for row in range(rows):
            for column in range(columns):
                if depth[row, column] > 0 and pieces[row, column] == 0:
                    for down, right in STEPS:
                        y, x = row + down, column + right
                        if 0 <= y < rows and 0 <= x < columns and pieces[y, x] and end < depth.size:
                            queue[end] = y * columns + x
                            end += 1
        at = 0
        while at < end:
            row, column = divmod(queue[at], columns)
            at += 1
            z = depth[row, column]
            for down, right in STEPS:
                y, x = row + down, column + right
                if not (0 <= y < rows and 0 <= x < columns) or pieces[y, x]:
                    continue
                if depth[y, x] > 0 and abs(depth[y, x] - z) < slack * jump(z):
                    pieces[y, x] = pieces[row, column]
                    queue[end] = y * columns + x
                    end += 1
