"""Finding, from depth, the arms that reach over the table."""

import numpy as np

from wordref_ros.messages.arrays import Mask
from wordref_ros.vision.segmentation.arms import FOREARM, bare_arm
from wordref_ros.vision.segmentation.cloud import Floats
from wordref_ros.vision.segmentation.colours import skin_like
from wordref_ros.vision.segmentation.furniture import FAR
from wordref_ros.vision.segmentation.pieces import Pieces
from wordref_ros.vision.segmentation.regions import bounds, join, renamed
from wordref_ros.vision.segmentation.relief import REACH

_OUTSIDE = REACH - 0.03  # beyond the table's outline, where an arm comes from
_LOW = 0.025  # metres above the table, for a cell to hold its piece up
_OVERHANG = 0.1  # how far an object may lean out from its base
_RESTING_LENGTH = 0.2  # the least of an arm that lies on the table
_HAND_AREA = 4e-4  # square metres; a finger just coming into view shows this much
_GLOVE_LENGTH = 0.12  # the least that is taken for an arm without the colour of skin
_SLEEVE_LENGTH = 0.25  # the same, if it is of many colours, as a packet is
_SINKING = 0.04
_THICKEST = 0.14
_FLAT = 0.45  # more of a box or a lid faces one way, and less of a limb
_PALM = 0.01  # square metres, the most of a hand that is flat
_PLAIN = 0.035  # how far the tints of skin or a glove typically stray; print strays further


def find_arms(pieces: Pieces) -> Mask | None:
    """Mark the hands and arms; None if there is none."""
    relief = pieces.relief
    entry = (relief.rim | (relief.beyond > _OUTSIDE)) & (pieces.labels > 0)
    entering = np.unique(pieces.labels[entry]).tolist()
    roots = [piece for piece in entering if _may_be_arm(pieces, piece, entry)]
    if not roots:
        return None
    standing = pieces.standing.copy()
    standing[entering] = True
    standing[roots] = False
    close = [(seam.one, seam.other) for seam in pieces.seams if seam.top > 0]
    groups = join(pieces.count, [pair for pair in close if not standing[list(pair)].any()])
    arms = np.zeros_like(entry)
    for group in set(groups[roots].tolist()):
        aloft = groups == group
        if pieces.area[aloft].sum() < _HAND_AREA or not _over_table(pieces, aloft):
            continue
        if not _arm_like(pieces, aloft, entry):
            continue
        members = aloft.copy()
        for one, other in close:
            members[[one, other]] |= aloft[one] or aloft[other]
        clump = renamed(pieces.labels, np.arange(pieces.count, dtype=np.int32) * members)
        box = bounds(clump > 0)
        unit = FOREARM * relief.focal / float(np.average(pieces.depth, weights=pieces.size * aloft))
        start = entry[box] & aloft[clump[box]]
        arms[box] |= bare_arm(clump[box].copy(), standing, start, relief.tones[box].copy(), unit)
    return arms if arms.any() else None


def _may_be_arm(pieces: Pieces, piece: int, entry: Mask) -> bool:
    """Tell an arm from an object or furniture that the edge of the view cuts."""
    cells = np.flatnonzero(pieces.labels == piece)
    if pieces.relief.depth.take(cells).min() > FAR * pieces.relief.support.distance:
        return False
    places = pieces.relief.places.reshape(-1, 3)[cells]
    tones = pieces.relief.tones.reshape(-1, 3)[cells]
    flatness = pieces.flatness(cells)
    if flatness > _FLAT and not (flatness * pieces.area[piece] < _PALM and _bare(tones)):
        return False
    way_in = places[entry.take(cells)]
    if pieces.inside[piece] > 0.8 and way_in[:, 2].mean() < pieces.centre[piece, 2] - _SINKING:
        # It goes down out of view: to the table, unless it is a raised hand.
        return bool(skin_like(tones).mean() > 0.3)
    reach = _reach(places, way_in)
    if reach[places[:, 2] <= _LOW].min(initial=np.inf) > _OVERHANG:
        return True
    length = reach.max()
    if flatness < _FLAT and length > _GLOVE_LENGTH and _bare(tones[reach > length / 2]):
        return bool(pieces.area[piece] < _THICKEST * length)  # a hand laid on the table
    slim = pieces.area[piece] < _THICKEST * length and pieces.top[piece] < _THICKEST
    return bool(length > _RESTING_LENGTH and slim and pieces.inside[piece] > 0.3)


def _plain(tones: Floats) -> bool:
    """Tell whether (n, 3) tones are mostly of one tint."""
    tints = tones[:: 1 + len(tones) // 200, :2]
    return bool(np.median(np.hypot(*(tints - np.median(tints, axis=0)).T)) < _PLAIN)


def _reach(places: Floats, way_in: Floats) -> Floats:
    """Measure how far along the table each place is from the way in."""
    starts = way_in[:: 1 + len(way_in) // 8]
    return np.asarray(np.hypot(places[:, 0] - starts[:, :1], places[:, 1] - starts[:, 1:2]).min(0))


def _arm_like(pieces: Pieces, aloft: Mask, entry: Mask) -> bool:
    """Tell an arm from the top of a pile at the view's edge: it reaches in, or shows skin."""
    cells = np.flatnonzero(aloft.take(pieces.labels))
    owners, entering = pieces.labels.take(cells), entry.take(cells)
    places = pieces.relief.places.reshape(-1, 3)[cells]
    tones = pieces.relief.tones.reshape(-1, 3)[cells]
    distance = np.linalg.norm(places - places[entering].mean(axis=0), axis=1)
    if _bare(tones[distance < 0.05]) or _bare(tones[distance > distance.max() - 0.1]):
        return True
    reach = _reach(places, places[entering]).max()
    fall = np.ptp(places[np.isin(owners, owners[entering]), 2])
    from_afar = pieces.relief.beyond.take(cells).max() > _OUTSIDE  # with a body, perhaps
    slim = pieces.area[aloft].sum() < _THICKEST * distance.max()
    long = reach > (_GLOVE_LENGTH if _plain(tones) else _SLEEVE_LENGTH)
    return bool(long and (from_afar or (slim and reach > 0.8 * fall)))


def _bare(tones: Floats) -> bool:
    """Tell skin from the oranges and browns of a printed packet."""
    return bool(skin_like(tones).sum() > 0.7 * len(tones)) and _plain(tones)


def _over_table(pieces: Pieces, chosen: Mask) -> bool:
    """Tell whether some pieces are well over the table, or seen against it."""
    support = pieces.relief.support
    places = pieces.relief.places[::2, ::2][chosen[pieces.labels[::2, ::2]]]
    crossings = places * (support.offset / np.maximum(support.offset - places[:, 2:], 1e-3))
    over = (support.beyond(places) < -0.05) | (support.beyond(crossings) < 0)
    return bool(np.count_nonzero(over) > 3)
