"""Which pieces make up one object, and which objects are on the table."""

from collections.abc import Iterable, Iterator

import numpy as np

from wordref_ros.messages.arrays import Labels, Mask
from wordref_ros.vision.segmentation.pieces import Pieces, Seam
from wordref_ros.vision.segmentation.planes import TALLEST
from wordref_ros.vision.segmentation.relief import least_height

SMALLEST = 3e-4  # square metres that an object shows
_PART = 12e-4  # what shows less, and does not stand by itself, is a cap, a handle or a wheel
_CAP = 25e-4
_LIMB = 50e-4  # larger pieces are objects of their own, even if their colours agree
_SAME_COLOURS = 0.85
_SIMILAR_COLOURS = 0.75
_RIM_HEIGHT = 0.02  # metres by which a rim may seem uneven


def join(count: int, pairs: Iterable[tuple[int, int]]) -> Labels:
    """Give each of `count` items the lowest number that the pairs link it to."""
    groups = np.arange(count, dtype=np.int32)
    for one, other in pairs:
        low, high = sorted((groups[one], groups[other]))
        groups[groups == high] = low
    return groups


def group(pieces: Pieces) -> Labels:
    """Give each piece its object's number; 0 for furniture and noise."""
    seams = pieces.seams
    links = [(seam.one, seam.other) for seam in seams if _one_vessel(pieces, seam)]
    links += [(seam.one, seam.other) for seam in seams if _one_body(pieces, seam)]
    links += [
        pair
        for pair in pieces.continuations(pieces.relief.depth)
        if pieces.likeness[pair] > _SIMILAR_COLOURS
    ]
    links += _attachments(pieces, join(pieces.count, links))
    groups = join(pieces.count, links)
    return np.asarray(groups * _on_table(pieces, groups)[groups], np.int32)


def _one_vessel(pieces: Pieces, seam: Seam) -> bool:
    """Tell whether one piece is the inside of a bowl or mug, and the other its near wall."""
    one, other = seam.one, seam.other
    inner = one if pieces.curvature[one] < pieces.curvature[other] else other
    top = pieces.top[inner]
    if not pieces.hollow[inner] or abs(pieces.top[one] - pieces.top[other]) > _RIM_HEIGHT:
        return False
    towards = (pieces.centre[one + other - inner] - pieces.centre[inner])[:2]
    if towards @ pieces.slant[inner, :2] < 0 or np.hypot(*towards) > 1.2 * pieces.width[inner]:
        return False
    return bool(seam.top > top - _RIM_HEIGHT or pieces.likeness[one, other] > _SIMILAR_COLOURS)


def _one_body(pieces: Pieces, seam: Seam) -> bool:
    """Tell whether two pieces touch and are of one colour, unless they only stand side by side."""
    pair = seam.one, seam.other
    lesser = min(pair, key=pieces.area.__getitem__)
    if pieces.area[lesser] > _LIMB or pieces.likeness[pair] < _SAME_COLOURS:
        return False
    return bool(seam.touching > max(2, 0.08 * pieces.perimeter[lesser]))


def _attachments(pieces: Pieces, groups: Labels) -> Iterator[tuple[int, int]]:
    """Link each group that is too slight to be an object to its closest neighbour."""
    area = np.bincount(groups, pieces.area)
    standing = np.bincount(groups, pieces.standing) > 0
    best: dict[int, tuple[float, int]] = {}
    for seam in pieces.seams:
        likeness = pieces.likeness[seam.one, seam.other]
        part, whole = sorted((groups[seam.one], groups[seam.other]), key=area.__getitem__)
        apart = standing[part] and likeness < _SIMILAR_COLOURS
        slight = area[part] < (1.5 * SMALLEST if apart else _PART)
        slight |= area[part] < min(_CAP, area[whole] / 5) and seam.top > 0.1 and not standing[part]
        if part != whole and slight and (seam.top > 0 or not standing[part]):
            closeness = (seam.touching + 0.2 * seam.length) * (0.2 + likeness)
            best[part] = max(best.get(part, (0, 0)), (closeness, whole))
    return ((part, whole) for part, (_, whole) in best.items())


def _on_table(pieces: Pieces, groups: Labels) -> Mask:
    """Tell, for each group, whether it is an object on or above the table."""

    def total(values: np.ndarray) -> np.ndarray:
        return np.bincount(groups, values, pieces.count)

    size, perimeter = np.maximum(total(pieces.size), 1), total(pieces.perimeter)
    cut_off = total(pieces.rim) > 0
    far = total(pieces.depth * pieces.size) / size > 1.4 * pieces.relief.support.distance
    large = total((pieces.top > TALLEST) | (pieces.width > TALLEST)) > 0
    inside = total(pieces.inside * pieces.size) / size
    standing = total(pieces.standing) > 0
    mostly_seen = standing & (inside > 0.8) & (total(pieces.rim) < 0.4 * perimeter)
    furniture = cut_off & (far | large | ~mostly_seen)
    real = (total(pieces.area) > SMALLEST) & (total(_distinct(pieces)) > 0) & ~furniture
    keep = real & (inside > np.where(standing, 0.2, 0.5))
    # The table may go on behind the objects that hide it.
    for _ in range(2):
        hidden = np.zeros(pieces.count)
        for seam in pieces.seams:
            one, other = groups[seam.one], groups[seam.other]
            hidden[one] += seam.length * keep[other]
            hidden[other] += seam.length * keep[one]
        keep |= real & ~cut_off & (hidden > 0.25 * perimeter)
    return np.asarray(keep)


def _distinct(pieces: Pieces) -> Mask:
    """Tell each piece from a swell in the sensor's reading: it is coloured, tall or steep."""
    noise = np.array([least_height(depth, pieces.relief.noise) for depth in pieces.depth])
    return np.asarray((pieces.foreign > 0.5) | (pieces.top > 2 * noise))
