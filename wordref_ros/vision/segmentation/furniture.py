"""Which groups of pieces are objects on the table, and which are furniture or noise."""

import math

import numpy as np
from numpy.typing import NDArray

from wordref_ros.messages.arrays import Labels, Mask
from wordref_ros.vision.segmentation.cloud import Floats
from wordref_ros.vision.segmentation.pieces import RELATED_COLOURS, SMALLEST, Pieces
from wordref_ros.vision.segmentation.planes import TALLEST
from wordref_ros.vision.segmentation.relief import least_height

FAR = 1.3  # times the table's mean depth; from there on, what leaves the view is furniture

_AMID = 0.04  # metres inside the table's outline, further than a chair or a wall comes
_GLIMPSE = 25e-4  # square metres; less, at the edge of the view, could be part of anything
_CROWDED = 0.35  # metres between the centres of things in one crowd
_UPRIGHT = 0.1  # metres of height


class _Groups:
    """Measures, as arrays indexed by a group's number."""

    def __init__(self, pieces: Pieces, numbers: Labels) -> None:
        self._pieces, self._numbers = pieces, numbers
        extent = pieces.most - pieces.least
        self.area = self._total(pieces.area)
        self.perimeter = self._total(pieces.perimeter)
        self.rim = self._total(pieces.rim)
        self.inside = self._mean(pieces.inside)
        self.amid = self._mean(pieces.mean(pieces.relief.beyond)) < -_AMID
        self.remoteness = self._mean(pieces.depth) / pieces.relief.support.distance
        self.standing = self._any(pieces.standing)
        self.upright = self.standing | self._any(extent[:, 2] > _UPRIGHT)
        self.low = ~self._any(pieces.top > _UPRIGHT / 2)
        self.large = self._any((pieces.top > TALLEST) | (extent.max(axis=1) > TALLEST))
        self.distinct = self._any(_distinct(pieces))
        self.meeting, self.close, self.merging = self._borders()

    def _total(self, values: Floats | NDArray[np.intp] | Mask) -> NDArray[np.float64]:
        return np.asarray(np.bincount(self._numbers, values, self._pieces.count), np.float64)

    def _any(self, marks: Mask) -> Mask:
        return self._total(marks) > 0

    def _mean(self, values: Floats) -> NDArray[np.float64]:
        sizes = self._pieces.size
        return self._total(np.asarray(values * sizes)) / np.maximum(self._total(sizes), 1)

    def _borders(self) -> Floats:
        """Count the cells where pairs meet in the picture, are close, and touch in one colour."""
        pieces = self._pieces
        counts = np.zeros((3, pieces.count, pieces.count), np.float32)
        for seam in pieces.seams:
            one, other = self._numbers[seam.one], self._numbers[seam.other]
            if one != other:
                apart = math.dist(pieces.centre[seam.one, :2], pieces.centre[seam.other, :2])
                alike = pieces.likeness[seam.one, seam.other] > RELATED_COLOURS
                met = seam.length * (apart < _CROWDED)
                counts[:, one, other] += met, seam.length * (seam.top > 0), seam.touching * alike
        return counts + counts.transpose(0, 2, 1)


def on_table(pieces: Pieces, numbers: Labels) -> Mask:
    """Given each piece's group, tell for each group whether it is an object on the table."""
    groups = _Groups(pieces, numbers)
    real = (groups.area > SMALLEST) & groups.distinct
    furniture = _furniture(groups)
    keep = real & ~furniture & (groups.inside > np.where(groups.standing, 0.2, 0.5))
    # The table goes on under a heap, and behind a crowd, though none of it shows there.
    may_be_heaped = real & ~groups.large & (groups.remoteness < 1)
    may_be_hidden = real & ~groups.large & ~furniture & (groups.rim == 0) & ~groups.low
    least = 0.05 * groups.perimeter
    while True:
        heaped = may_be_heaped & (groups.close @ keep > least)
        hidden = may_be_hidden & (groups.meeting @ keep > least)
        if keep[heaped | hidden].all():
            return np.asarray(keep)
        keep |= heaped | hidden


def _furniture(groups: _Groups) -> Mask:
    """Mark what leaves the view and is large, far or at the table's edge, with its fragments."""
    far = groups.remoteness > FAR
    mostly_seen = groups.rim < 0.4 * groups.perimeter
    well_on = groups.amid & ~far & ~groups.large & (mostly_seen | (groups.area > _GLIMPSE))
    # Chairs and walls are behind the table, so what stands at its near end may hide its edge.
    over = groups.inside > np.where(groups.standing & (groups.remoteness < 1), 0.2, 0.8)
    at_edge = groups.upright & over & mostly_seen & ~far & ~groups.large
    furniture = (groups.rim > 0) & ~well_on & ~at_edge
    # Noise breaks furniture into pieces, of which only some leave the view.
    settled = well_on | (groups.standing & (groups.inside > 0.8))
    contact = np.where(far, 0, np.where(settled, 1, 0.1)) * groups.perimeter
    for _ in range(2):
        furniture |= groups.merging @ furniture > contact
    return np.asarray(furniture)


def _distinct(pieces: Pieces) -> Mask:
    """Tell each piece from a swell in the sensor's reading: it is coloured or tall."""
    noise = np.array([least_height(depth, pieces.relief.noise) for depth in pieces.depth])
    thick = pieces.size > 1.2 * pieces.perimeter
    return np.asarray((pieces.foreign > 0.5) | (pieces.top > np.where(thick, 2, 5) * noise))
