"""The thesis's first shape descriptor (section 2.1.1.2): a tiny grey picture."""

import cv2

from wordref_ros.features.histograms import histogram
from wordref_ros.messages.arrays import Vector
from wordref_ros.messages.scene import View
from wordref_ros.vision.views import square_crop

SIDE = 30


class Pixels:
    """The 900 grey levels of the object on black, at its reference orientation."""

    version = 1

    def describe(self, view: View) -> Vector:
        """Give each pixel's share of the brightness, row by row."""
        return histogram(cv2.cvtColor(square_crop(view, SIDE, fill=0), cv2.COLOR_RGB2GRAY))
