"""Bringing labels from a reduced grid back to the picture, with outlines true to the pixel."""

import numpy as np

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Depth, Labels, Picture
from wordref_ros.vision.segmentation.cloud import Floats, jump
from wordref_ros.vision.segmentation.colours import contrast, tone

_NO_DEPTH = np.zeros((0, 0), np.float32)
_AROUND = tuple((down, right) for down in (0, -1, 1) for right in (0, -1, 1))


def enlarge(
    labels: Labels,
    tones: Floats,
    picture: Picture,
    step: int,
    depths: tuple[Floats, Depth] = (_NO_DEPTH, _NO_DEPTH),
) -> Labels:
    """Give each pixel near an outline to the side whose colour, and depth, it is nearer to.

    Args:
        labels: One for each square of `step` pixels.
        tones: The same squares' colours.
        picture: At full size.
        step: Pixels along a square's side.
        depths: The squares' depths and the pixels', where there is depth.
    """
    full = np.zeros(picture.shape[:2], np.int32)
    _enlarge(labels, tones, depths[0], picture, depths[1], step, full)
    rows, columns = labels.shape[0] * step, labels.shape[1] * step
    full[rows:] = full[rows - 1]
    full[:, columns:] = full[:, columns - 1 : columns]
    return full


@kernel
def _enlarge(
    labels: Labels,
    tones: Floats,
    depths: Floats,
    picture: Picture,
    depth: Depth,
    step: int,
    full: Labels,
) -> None:
    rows, columns = labels.shape
    sides = np.empty((len(_AROUND), 7), np.float32)  # label, tone, depth and direction of each
    for row in range(rows):
        above, below = max(row - 1, 0), min(row + 1, rows - 1)
        for column in range(columns):
            own = labels[row, column]
            left, right = max(column - 1, 0), min(column + 1, columns - 1)
            count = 0
            if (
                not own
                == labels[above, column]
                == labels[below, column]
                == labels[row, left]
                == labels[row, right]
            ):
                count = _gather(labels, tones, depths, row, column, sides)
            elif own == 0:
                continue
            for y in range(row * step, row * step + step):
                for x in range(column * step, column * step + step):
                    full[y, x] = own
                    if count:
                        colour = tone(picture[y, x, 0], picture[y, x, 1], picture[y, x, 2])
                        within = ((y + 0.5) / step - row - 0.5, (x + 0.5) / step - column - 0.5)
                        z = depth[y, x] if depth.size else 0.0
                        full[y, x] = _nearest(sides, count, colour, z, within)


@kernel
def _gather(
    labels: Labels, tones: Floats, depths: Floats, row: int, column: int, sides: Floats
) -> int:
    """Sample a cell and those round it, a step further out where they may be mixed."""
    rows, columns = labels.shape
    count = 0
    for down, right in _AROUND:
        y, x = row + down, column + right
        if 0 <= y < rows and 0 <= x < columns:
            label = labels[y, x]
            if (
                0 <= y + down < rows
                and 0 <= x + right < columns
                and labels[y + down, x + right] == label
            ):
                y, x = y + down, x + right
            sides[count, 0], sides[count, 4] = label, depths[y, x] if depths.size else 0
            for axis in range(3):
                sides[count, 1 + axis] = tones[y, x, axis]
            sides[count, 5], sides[count, 6] = down, right
            count += 1
    return count


@kernel
def _nearest(
    sides: Floats,
    count: int,
    colour: tuple[float, float, float],
    z: float,
    within: tuple[float, float],
) -> int:
    best, least = 0, np.inf
    for side in range(count):
        cost = contrast(
            (sides[side, 1] - colour[0], sides[side, 2] - colour[1], sides[side, 3] - colour[2])
        )
        if z > 0:
            cost += 0.03 * (min(abs(sides[side, 4] - z) / jump(z), 3) if sides[side, 4] else 1)
        cost += 0.03 * ((sides[side, 5] - within[0]) ** 2 + (sides[side, 6] - within[1]) ** 2)
        if side == 0:
            cost += 0.05  # the cell itself may be a blend of both sides
        elif sides[side, 0] != sides[0, 0]:
            cost += 0.01
        if cost < least:
            best, least = side, cost
    return int(sides[best, 0])
