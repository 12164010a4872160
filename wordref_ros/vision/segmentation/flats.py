"""Things too flat for depth to show, such as a card or a pen, found by their colour."""

import cv2
import numpy as np

from wordref_ros.messages.arrays import Labels, Mask
from wordref_ros.vision.segmentation.colours import contrasts
from wordref_ros.vision.segmentation.pieces import SMALLEST
from wordref_ros.vision.segmentation.regions import bounds, filled, grown, large_parts, shrunk
from wordref_ros.vision.segmentation.relief import Relief

_LEAST_CELLS = 30
_NARROWEST = 0.008  # metres; a crack or a streak of grain is narrower
_LONGEST = 0.4
_OUTLINE_CONTRAST = 0.08  # across 2 cells; glare and shadows fade more slowly
_MOST = 12  # any more are the pattern of a cloth


def add_flat_things(labels: Labels, relief: Relief) -> None:
    """Label, in place, the sharply outlined patches of strange colour that lie on the table."""
    occupied = labels > 0
    patches = large_parts(relief.foreign & relief.level & ~occupied, _LEAST_CELLS)
    things = []
    for patch in range(1, min(int(patches.max()), 2 * _MOST) + 1):
        mask = patches == patch
        box = bounds(mask, spare=4)
        shape = filled(mask[box]) & ~occupied[box]
        if _on_table(shape, box, relief) and _outlined(shape, box, relief):
            things.append((box, shape))
    first = int(labels.max()) + 1
    for label, (box, shape) in enumerate(things if len(things) <= _MOST else [], first):
        labels[box][shape] = label


def _on_table(shape: Mask, box: tuple[slice, slice], relief: Relief) -> bool:
    """Tell whether a patch is of an object's size, and lies well within the table."""
    if (grown(shape, 2) & relief.rim[box]).any():
        return False
    places = relief.places[box][shape & relief.level[box]]
    _, sides, _ = cv2.minAreaRect(np.ascontiguousarray(places[:, :2]))
    sized = min(sides) > _NARROWEST and max(sides) < _LONGEST and sides[0] * sides[1] > SMALLEST
    return bool(sized and relief.support.beyond(places).max() < 0.01)


def _outlined(shape: Mask, box: tuple[slice, slice], relief: Relief) -> bool:
    """Tell whether bare table lies round most of a patch, and meets it in a sharp edge."""
    around = grown(shape, 3) & ~grown(shape, 2)
    bare = relief.level[box] & ~relief.foreign[box]
    if not around.any() or bare[around].mean() < 0.6 or shrunk(shape).sum() < 0.1 * shape.sum():
        return False
    spread = cv2.morphologyEx(relief.tones[box], cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return bool(np.mean(contrasts(spread[shape & ~shrunk(shape)]) > _OUTLINE_CONTRAST) > 0.7)
