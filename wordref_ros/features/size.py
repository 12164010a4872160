"""How large an object is, in metres, where the camera has depth."""

import cv2
import numpy as np

from wordref_ros.features.histograms import histogram
from wordref_ros.messages.arrays import Vector
from wordref_ros.messages.scene import View
from wordref_ros.vision.views import hull

SIZES = np.geomspace(0.005, 1.28, 33)
"""The bins' centres, in metres: four to each doubling."""

_BLUR = 0.25  # doublings; about what the point of view does to one object


def metres(view: View) -> float | None:
    """Give the side of a square as large as the object's convex outline; None without depth.

    Unlike a length, an area hardly changes as an object turns on a table that is seen aslant.
    """
    if view.metres_per_pixel is None:
        return None
    outline = hull(view.mask)
    # The outline joins the centres of pixels, so half of each one on it lies outside.
    area = cv2.contourArea(outline) + cv2.arcLength(outline, closed=True) / 2 + 1
    return float(np.sqrt(area) * view.metres_per_pixel)


class Size:
    """A bump over the logarithm of size, so that near sizes overlap as near colours do."""

    version = 1

    def describe(self, view: View) -> Vector | None:
        """Give the share of each of `SIZES`."""
        size = metres(view)
        if size is None:
            return None
        doublings = np.log2(np.clip(size, SIZES[0], SIZES[-1]) / SIZES)
        return histogram(np.exp(-0.5 * (doublings / _BLUR) ** 2) * (abs(doublings) < 4 * _BLUR))
