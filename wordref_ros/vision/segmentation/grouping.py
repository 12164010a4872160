"""Which pieces make up one object."""

from collections.abc import Iterator

import numpy as np

from wordref_ros.messages.arrays import Labels, Mask
from wordref_ros.vision.segmentation.furniture import on_table
from wordref_ros.vision.segmentation.pieces import RELATED_COLOURS, SMALLEST, Pieces, Seam
from wordref_ros.vision.segmentation.regions import join

# Square metres.
_PART = 12e-4  # what shows less, and does not stand by itself, is a cap, a handle or a wheel
_CAP = 25e-4  # the same, high on something much larger
_BULK = 110e-4
_LIMB = 60e-4  # larger pieces are objects of their own, even if their colours agree
# How alike two palettes are, from 0 to 1.
_ONE_PAINT = 0.84
_SAME_COLOURS = 0.75
_SIMILAR_COLOURS = 0.65
_STICKS_OUT = 0.015  # metres above a rim
_RIM_HEIGHT = 0.02  # metres by which a rim may seem uneven


def group(pieces: Pieces) -> Labels:
    """Give each piece its object's number; 0 for furniture and noise."""
    links = list(_vessels(pieces))
    links += _bodies(pieces)
    links += [pair for pair in pieces.continuations() if pieces.likeness[pair] > RELATED_COLOURS]
    links += _attachments(pieces, join(pieces.count, links))
    groups = join(pieces.count, links)
    return np.asarray(groups * on_table(pieces, groups)[groups], np.int32)


def _vessels(pieces: Pieces) -> Iterator[tuple[int, int]]:
    """Link the inside of each bowl or mug to the rest of its wall, which ends at the same rim."""
    meeting = np.zeros((pieces.count, pieces.count), np.float32)
    for seam in pieces.seams:
        meeting[seam.one, seam.other] = meeting[seam.other, seam.one] = seam.top + 1e-6
    for inner in np.flatnonzero(pieces.hollow).tolist():
        rim = pieces.top[inner]
        within = _round_the_same_axis(pieces, inner) & (pieces.top < rim + _STICKS_OUT)
        uneven = np.abs(pieces.top - rim)
        beside = np.where(uneven < _RIM_HEIGHT / 2, RELATED_COLOURS, _SIMILAR_COLOURS)
        alike = pieces.likeness[inner] > np.where(meeting[inner], beside, _SAME_COLOURS)
        wall = within & (uneven < _RIM_HEIGHT) & (alike | (meeting[inner] > rim - _RIM_HEIGHT))
        yield from ((inner, other) for other in np.flatnonzero(wall).tolist())


def _round_the_same_axis(pieces: Pieces, inner: int) -> Mask:
    """Tell which pieces lie in the circle that a hollow one is an arc of."""
    radius = min(pieces.radius[inner], pieces.width[inner])
    from_axis = np.hypot(*(pieces.centre[:, :2] - pieces.axis[inner]).T)
    coaxial = np.hypot(*(pieces.axis - pieces.axis[inner]).T) < radius
    inwards = pieces.axis[inner] - pieces.centre[inner, :2]
    in_front = (pieces.centre - pieces.centre[inner])[:, :2] @ inwards > 0
    fits = (from_axis < 1.5 * radius + 0.01) & (pieces.width < 3.5 * radius + 0.05)
    return np.asarray(fits & np.where(pieces.hollow, coaxial, in_front))


def _bodies(pieces: Pieces) -> Iterator[tuple[int, int]]:
    """Link the parts of one body, but let no small part chain two unlike things together."""
    largest = np.arange(pieces.count)  # the main piece of each piece's body
    seams = [seam for seam in pieces.seams if seam.top > 0 and _one_body(pieces, seam)]
    for seam in sorted(seams, key=lambda seam: -seam.touching):
        lesser, greater = sorted(largest[[seam.one, seam.other]], key=pieces.area.__getitem__)
        alike = pieces.likeness[lesser, greater] > _SIMILAR_COLOURS
        if pieces.area[lesser] < (_LIMB if alike else _CAP):
            largest[largest == lesser] = greater
            yield seam.one, seam.other


def _one_body(pieces: Pieces, seam: Seam) -> bool:
    """Tell whether two pieces touch and are of one colour, unless they only stand side by side."""
    pair = seam.one, seam.other
    lesser, greater = sorted(pair, key=pieces.area.__getitem__)
    contact = seam.touching / pieces.perimeter[lesser]
    if contact > 0.8 and pieces.top[lesser] < pieces.top[greater] + 0.005:
        return True  # set into it, like a dial
    is_lower = pieces.top[lesser] < pieces.top[greater] - _STICKS_OUT
    is_sunken = is_lower and seam.length > 0.8 * pieces.perimeter[lesser]
    if is_sunken and pieces.likeness[pair] > _SAME_COLOURS:
        return True  # a mug's bottom, which may seem a small vessel with the wall standing in it
    if any(_contains(pieces, *order) for order in (pair, pair[::-1])):
        return False
    hidden_joint = seam.length > pieces.perimeter[lesser] / 4 and pieces.area[lesser] < _CAP
    if hidden_joint and pieces.likeness[pair] > _ONE_PAINT:
        return True  # like a toy car's bonnet, behind its roof
    if seam.touching < 3:
        return False
    if pieces.area[greater] > _BULK and pieces.likeness[pair] < _ONE_PAINT:
        return False  # large packets have some of every colour
    side_by_side = pieces.standing[lesser] and pieces.standing[greater]
    if pieces.likeness[pair] > _SAME_COLOURS:
        return bool(contact > (0.1 if side_by_side else 0.03))
    return bool(pieces.likeness[pair] > _SIMILAR_COLOURS and contact > 0.15)


def _contains(pieces: Pieces, vessel: int, thing: int) -> bool:
    """Tell whether one piece is something that stands in the other and sticks out of it."""
    central = np.hypot(*(pieces.centre[thing, :2] - pieces.axis[vessel])) < pieces.radius[vessel]
    higher = pieces.top[thing] > pieces.top[vessel] + _STICKS_OUT
    return bool(pieces.hollow[vessel] and central and higher and pieces.area[thing] > _CAP)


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
        # A larger piece that is only near may be the corner of something behind.
        loose = area[part] < 2 * SMALLEST and (seam.top > 0 or not standing[part])
        if part != whole and slight and (seam.touching or loose):
            closeness = (seam.touching + 0.2 * seam.length) * (0.2 + likeness)
            best[part] = max(best.get(part, (0, 0)), (closeness, whole))
    return ((part, whole) for part, (_, whole) in best.items())
