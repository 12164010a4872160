"""The thesis's colour descriptor (section 2.1.1.2): a histogram of hues."""

import cv2
import numpy as np

from wordref_ros.features.histograms import histogram
from wordref_ros.messages.arrays import Vector
from wordref_ros.messages.scene import View

BINS = 80
_BLUR = 1.5  # bins; the thesis gives no width

_APART = (np.arange(BINS)[:, None] - np.arange(BINS) + BINS // 2) % BINS - BINS // 2
_CIRCULAR_BLUR = np.exp(-0.5 * (_APART / _BLUR) ** 2)


class Hue:
    """80 hues, blurred round the circle. Pixels with no saturation have no hue and are left out."""

    version = 1

    def describe(self, view: View) -> Vector:
        """Give each hue's share, starting from red."""
        pixels = view.crop[view.mask].astype(np.float32)
        degrees, saturation, _ = cv2.cvtColor(pixels[None], cv2.COLOR_RGB2HSV)[0].T
        bins = (degrees[saturation > 0] * (BINS / 360)).astype(int) % BINS
        return histogram(_CIRCULAR_BLUR @ np.bincount(bins, minlength=BINS))
