"""The renderer's inner loops."""

import math

import numpy as np
from numpy.typing import NDArray

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Picture

Singles = NDArray[np.float32]
Bytes = NDArray[np.uint8]
Ramp = tuple[float, float, float]
"""A value linear across the picture: its level at the origin, and its slopes in x and y."""


@kernel
def draw(
    triangles: Singles,
    texture: Picture,
    owner: int,
    colour: Picture,
    nearness: Singles,
    owners: Bytes,
) -> None:
    """Draw triangles over whatever is farther away.

    Args:
        triangles: (n, 3, 8). For each corner: column, row and 1/z, then R, G, B and the texture's
            column and row, each divided by z so that it is linear across the picture.
        texture: Filters the colour of triangles whose texture coordinates are not negative.
        owner: What to write in `owners`.
        colour: (height, width, 3), drawn on.
        nearness: (height, width), the 1/z of what is drawn so far.
        owners: (height, width), whose each pixel is.
    """
    height, width = nearness.shape
    last_row, last_column = texture.shape[0] - 1, texture.shape[1] - 1
    for triangle in triangles:
        a, b, c = triangle[0], triangle[1], triangle[2]
        if abs((b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])) < 1e-3:
            continue
        nears, is_textured = _ramp(triangle, 2), a[6] >= 0
        reds, greens, blues = _ramp(triangle, 3), _ramp(triangle, 4), _ramp(triangle, 5)
        acrosses, downs = _ramp(triangle, 6), _ramp(triangle, 7)
        top, bottom = min(a[1], b[1], c[1]), max(a[1], b[1], c[1])
        for y in range(max(math.ceil(top), 0), min(math.floor(bottom) + 1, height)):
            left, right = _crossing(triangle, y)
            for x in range(max(math.ceil(left), 0), min(math.floor(right) + 1, width)):
                near = _at(nears, x, y)
                if near <= nearness[y, x]:
                    continue
                nearness[y, x], owners[y, x] = near, owner
                z = 1 / near
                rgb = z * _at(reds, x, y), z * _at(greens, x, y), z * _at(blues, x, y)
                row = min(max(int(z * _at(downs, x, y)), 0), last_row)
                column = min(max(int(z * _at(acrosses, x, y)), 0), last_column)
                for k in range(3):
                    passed = texture[row, column, k] / 255 if is_textured else 1.0
                    colour[y, x, k] = int(min(max(rgb[k] * passed, 0.0), 255.0))


@kernel
def _ramp(triangle: Singles, k: int) -> Ramp:
    """Fit the corners' `k`th values."""
    a, b, c = triangle[0], triangle[1], triangle[2]
    bx, by, cx, cy = b[0] - a[0], b[1] - a[1], c[0] - a[0], c[1] - a[1]
    area = np.float64(bx * cy - cx * by)
    along_x = ((b[k] - a[k]) * cy - (c[k] - a[k]) * by) / area
    along_y = ((c[k] - a[k]) * bx - (b[k] - a[k]) * cx) / area
    return a[k] - along_x * a[0] - along_y * a[1], along_x, along_y


@kernel
def _at(ramp: Ramp, x: int, y: int) -> float:
    return ramp[0] + ramp[1] * x + ramp[2] * y


@kernel
def _crossing(triangle: Singles, row: int) -> tuple[float, float]:
    """Give the columns between which a row is inside a triangle, with a hair to close seams."""
    left, right = 1e9, -1e9
    for corner in range(3):
        start, end = triangle[corner - 1], triangle[corner]
        if start[1] != end[1] and min(start[1], end[1]) <= row <= max(start[1], end[1]):
            column = start[0] + (row - start[1]) * (end[0] - start[0]) / (end[1] - start[1])
            left, right = min(left, column), max(right, column)
    return left - 1e-3, right + 1e-3


@kernel
def darken(colour: Picture, shade: Bytes, owners: Bytes, owner: int) -> None:
    """Take `shade` 256ths of the light from the pixels of one owner."""
    for row in range(shade.shape[0]):
        for column in range(shade.shape[1]):
            if shade[row, column] and owners[row, column] == owner:
                for k in range(3):
                    colour[row, column, k] = (
                        colour[row, column, k] * (256 - shade[row, column]) >> 8
                    )
