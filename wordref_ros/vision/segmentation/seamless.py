"""Following the table as far as the eye would, whatever depth says of it."""

import numpy as np

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Mask
from wordref_ros.vision.segmentation.cloud import Floats, between
from wordref_ros.vision.segmentation.colours import contrast
from wordref_ros.vision.segmentation.regions import STEPS, enqueue

_SEAMLESS = 0.02  # the contrast between neighbouring cells under which the eye sees no edge
_GENTLE = 0.5  # the steepest slope


@kernel
def flood(shore: Mask, open_cells: Mask, tones: Floats, places: Floats | None) -> Mask:
    """Mark the open cells that a shore reaches with no edge of colour on the way.

    Given the cells' `places` on the table, the way must have no steep slope either.
    """
    rows, columns = shore.shape
    reached = np.zeros(shore.shape, np.bool_)
    queue, end = enqueue(shore)
    at = 0
    while at < end:
        row, column = divmod(queue[at], np.int32(columns))
        at += 1
        for down, right in STEPS:
            y, x = row + down, column + right
            if not (0 <= y < rows and 0 <= x < columns and open_cells[y, x]):
                continue
            if reached[y, x] or shore[y, x]:
                continue
            if places is not None:
                along, across, rise = between(places, row, column, y, x)
                if rise * rise >= _GENTLE**2 * (along * along + across * across):
                    continue
            if contrast(between(tones, row, column, y, x)) < _SEAMLESS:
                reached[y, x], queue[end] = True, y * columns + x
                end += 1
    return reached
