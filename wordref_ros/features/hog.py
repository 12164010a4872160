"""The thesis's second shape descriptor (section 2.1.1.2): histograms of oriented gradients."""

from wordref_ros.features.histograms import histogram
from wordref_ros.messages.arrays import Vector
from wordref_ros.messages.scene import View
from wordref_ros.vision.gradients import cell_histograms
from wordref_ros.vision.views import square_crop

SIDE = 80
CELL = 8
BINS = 9
_FAINT = 10  # grey levels; a cell with weaker gradients than this is not scaled up to a full vote


class Hog:
    """900 bins: 9 directions in each of 10 by 10 cells, each cell being its own block."""

    version = 2

    def describe(self, view: View) -> Vector:
        """Give the histogram of the object on white, at its reference orientation."""
        cells = cell_histograms(square_crop(view, SIDE, margin=0.03), CELL, BINS)
        return histogram(cells / (cells.sum(axis=2, keepdims=True) + _FAINT))
