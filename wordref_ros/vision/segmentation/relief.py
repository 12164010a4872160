"""A frame seen from its table: how high each cell is, and whether it looks like the table."""

from dataclasses import dataclass

import cv2
import numpy as np

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Mask, Picture
from wordref_ros.vision.segmentation.cloud import Cloud, Floats
from wordref_ros.vision.segmentation.colours import foreign_colours, reduced, tones
from wordref_ros.vision.segmentation.regions import grown
from wordref_ros.vision.segmentation.seamless import flood
from wordref_ros.vision.segmentation.support import Support

_LEAST_HEIGHT = 0.004  # metres that count as above the table, however good the sensor
_SIGMAS = 4
REACH = 0.6  # how far beyond the table's outline arms and crowds are followed
_CEILING = 0.8  # metres above the table
_SWELL = 0.04  # the greatest height of a false swell
_BLIND_MARGIN = 0.12  # registration leaves up to this share of each side without depth
_RAGGED = 8  # cells by which such a margin varies


@dataclass(frozen=True, eq=False)
class Relief:
    """Grids with one entry for each cell of a cloud.

    Attributes:
        support: The table.
        focal: The focal length, in cells.
        depth: Along the optical axis; 0 without a reading.
        places: (rows, columns, 3), the position along the table, and the height above it.
        tones: (rows, columns, 3), as `colours.tone` gives them.
        level: At the table's height.
        raised: Higher than noise explains, and not far beyond the table.
        beyond: For raised cells, how far outside the table's outline they are.
        foreign: Not of the table's colours.
        rim: The outermost cells that have depth.
        noise: The height that noise may reach at 1 m.
    """

    support: Support
    focal: float
    depth: Floats
    places: Floats
    tones: Floats
    level: Mask
    raised: Mask
    beyond: Floats
    foreign: Mask
    rim: Mask
    noise: float

    @classmethod
    def of(cls, cloud: Cloud, picture: Picture, support: Support) -> 'Relief':
        """Measure a frame against its table."""
        depth = cloud.points[..., 2].copy()
        places = support.place(cloud.points)
        noise = _flatten(places, depth)
        level, raised = _classify(places, depth, noise)
        cells = np.flatnonzero(raised)
        beyond = np.zeros_like(depth)
        beyond.ravel()[cells] = support.beyond(places.reshape(-1, 3).take(cells, axis=0))
        raised &= beyond < REACH
        tone_grid = tones(reduced(picture, cloud.step))
        foreign = foreign_colours(tone_grid, level)
        # Stereo cameras read false swells on glare, and as skirts round objects.
        shore, low = level & ~foreign & grown(raised), raised & (places[..., 2] < _SWELL)
        swells = flood(shore, low, tone_grid, places)
        level, raised, rim = level | swells, raised & ~swells, _rim(depth)
        return cls(
            support,
            cloud.focal,
            depth,
            places,
            tone_grid,
            level,
            raised,
            beyond,
            foreign,
            rim,
            noise,
        )


@kernel
def least_height(depth: float, noise: float) -> float:
    """Give the height from which a point is above the table."""
    return max(_LEAST_HEIGHT, noise * depth * depth)


def _flatten(places: Floats, depth: Floats) -> float:
    """Take the sensor's slow warp out of the heights, in place, and measure the noise left."""
    heights, depths = places[1::4, 1::4, 2], depth[1::4, 1::4]
    near = (depths > 0) & (np.abs(heights) < 0.004 + 0.006 * depths**2)
    if not near.any():
        return 0.0
    weights = near.astype(np.float32)
    total = cv2.blur(heights * weights, (15, 15))
    warp = total / (cv2.blur(weights, (15, 15)) + 0.05)
    residuals = np.abs(heights - warp)[near] / depths[near] ** 2
    places[..., 2] -= cv2.resize(warp, depth.shape[::-1])
    middle = len(residuals) // 2
    return _SIGMAS * 1.48 * float(np.partition(residuals, middle)[middle])


@kernel
def _classify(places: Floats, depth: Floats, noise: float) -> tuple[Mask, Mask]:
    level, raised = np.empty(depth.shape, np.bool_), np.empty(depth.shape, np.bool_)
    for row in range(depth.shape[0]):
        for column in range(depth.shape[1]):
            z, height = depth[row, column], places[row, column, 2]
            least = least_height(z, noise)
            level[row, column] = (z > 0) & (height <= least) & (height > -2 * least)
            raised[row, column] = (z > 0) & (height > least) & (height < _CEILING)
    return level, raised


def _rim(depth: Floats) -> Mask:
    """Mark the readings at the edge of the view, which may be a blind margin in from the border."""
    rim = np.zeros(depth.shape, np.bool_)
    for side in (np.s_[:], np.s_[::-1]):
        for readings, marks in ((depth[side], rim[side]), (depth.T[side], rim.T[side])):
            seen = readings[: int(_BLIND_MARGIN * len(readings)) + 1] > 0
            lines = np.flatnonzero(seen.any(axis=0))
            first = seen.argmax(axis=0)[lines]
            # A margin runs all along its side; a dark or distant background does not.
            quarter = seen.shape[1] // 4
            margin = np.sort(first)[quarter] if len(lines) > 3 * quarter else 0
            edge = (np.abs(first - margin) <= _RAGGED) | (first == 0)
            marks[first[edge], lines[edge]] = True
    return rim
