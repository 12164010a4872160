"""The renderer's inner loops."""

import numpy as np
from numpy.typing import NDArray

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Picture

Singles = NDArray[np.float32]
Bytes = NDArray[np.uint8]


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
    for index in range(len(triangles)):
        a, b, c = triangles[index, 0], triangles[index, 1], triangles[index, 2]
        area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])
        if abs(area) < 1e-6:
            continue
        left, right = max(int(min(a[0], b[0], c[0])), 0), min(int(max(a[0], b[0], c[0])) + 1, width)
        top, end = max(int(min(a[1], b[1], c[1])), 0), min(int(max(a[1], b[1], c[1])) + 1, height)
        for row in range(top, end):
            for column in range(left, right):
                x, y = column - a[0], row - a[1]
                v = (x * (c[1] - a[1]) - y * (c[0] - a[0])) / area
                w = (y * (b[0] - a[0]) - x * (b[1] - a[1])) / area
                u = 1 - v - w
                if min(u, v, w) < -1e-5:
                    continue
                near = u * a[2] + v * b[2] + w * c[2]
                if near <= nearness[row, column]:
                    continue
                nearness[row, column], owners[row, column] = near, owner
                z = 1 / near
                across = int(z * (u * a[6] + v * b[6] + w * c[6]))
                down = int(z * (u * a[7] + v * b[7] + w * c[7]))
                for k in range(3):
                    value = z * (u * a[3 + k] + v * b[3 + k] + w * c[3 + k])
                    if a[6] >= 0:
                        value *= texture[down, across, k] / 255
                    colour[row, column, k] = min(value, 255.0)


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
