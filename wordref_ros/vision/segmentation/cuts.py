"""Cutting what rises from the table into pieces, at jumps in depth and at concave creases.

Two objects that touch nearly always meet in a crease, while one object is mostly convex.
"""

import cv2
import numpy as np

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Labels, Mask
from wordref_ros.vision.segmentation.cloud import Floats, between, dot, jump, unit_cross
from wordref_ros.vision.segmentation.colours import contrast
from wordref_ros.vision.segmentation.regions import STEPS, large_parts
from wordref_ros.vision.segmentation.relief import Relief

_SPAN = 2  # cells to each side, over which normals are taken and compared
_CREASE = 0.35  # radians by which the surface turns inwards
_SLIGHT_CREASE = 0.2
_PAINT_EDGE = 0.1
_LEAST_CORE = 12  # cells


def cut(relief: Relief) -> tuple[Labels, Floats]:
    """Label the pieces, and give the raised cells' unit normals in the table's axes."""
    depth = relief.depth * relief.raised
    smooth = _smooth(relief.places, depth)
    normals = _normals(smooth, depth)
    # Narrowing the cores breaks the thin bridges by which one object leaks into the next.
    cores = cv2.erode(
        _cores(smooth, normals, depth, relief.tones).view(np.uint8), np.ones((2, 2), np.uint8)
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
def _walk(depth: Floats, row: int, column: int, down: int, right: int) -> tuple[int, int]:
    """Go up to `_SPAN` cells one way, stopping short of a jump."""
    limit = jump(depth[row, column])
    for _ in range(_SPAN):
        y, x = row + down, column + right
        if not (0 <= y < depth.shape[0] and 0 <= x < depth.shape[1]):
            break
        if abs(depth[y, x] - depth[row, column]) > limit:
            break
        row, column = y, x
    return row, column


@kernel
def _normals(places: Floats, depth: Floats) -> Floats:
    normals = np.zeros_like(places)
    for row in range(depth.shape[0]):
        for column in range(depth.shape[1]):
            if depth[row, column] > 0:
                up, down = _walk(depth, row, column, -1, 0)[0], _walk(depth, row, column, 1, 0)[0]
                left, right = (
                    _walk(depth, row, column, 0, -1)[1],
                    _walk(depth, row, column, 0, 1)[1],
                )
                normal = unit_cross(
                    between(places, up, column, down, column),
                    between(places, row, left, row, right),
                )
                for axis in range(3):
                    normals[row, column, axis] = normal[axis]
    return normals


@kernel
def _cores(places: Floats, normals: Floats, depth: Floats, tones: Floats) -> Mask:
    """Mark the cells that lie in no crease and just behind no jump."""
    cores = np.zeros(depth.shape, np.bool_)
    for row in range(1, depth.shape[0] - 1):
        for column in range(1, depth.shape[1] - 1):
            z = depth[row, column]
            if z == 0:
                continue
            core = True
            for down, right in ((0, 1), (1, 0)):
                for other in (depth[row - down, column - right], depth[row + down, column + right]):
                    core &= other == 0 or abs(other - z) < jump(z)
                y0, x0 = _walk(depth, row, column, -down, -right)
                y1, x1 = _walk(depth, row, column, down, right)
                along = between(places, y0, x0, y1, x1)
                turn = dot(between(normals, y0, x0, y1, x1), along)
                if turn < 0:
                    # Stereo depth rounds creases off, so a slight one counts if colour changes too.
                    painted = contrast(between(tones, y0, x0, y1, x1)) > _PAINT_EDGE
                    crease = _SLIGHT_CREASE if painted else _CREASE
                    core &= turn * turn < crease**2 * dot(along, along)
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
