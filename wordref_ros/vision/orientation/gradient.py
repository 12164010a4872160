"""The thesis's second method (section 2.1.1.1): the commonest gradient, then quadrants."""

import cv2
import numpy as np
from numpy.typing import NDArray

from wordref_ros.messages.scene import View
from wordref_ros.vision.views import square_crop

_SIDE = 64
_BANDWIDTH = np.radians(8)  # the thesis gives none
_MEAN_SHIFTS = 20
_BINS = np.exp(1j * np.radians(np.arange(360)))
_KERNEL = np.exp(((_BINS[:, None] / _BINS).real - 1) / _BANDWIDTH**2).astype(np.float32)


class Gradient:
    """Turns the commonest gradient level, then by quarters until the left side is the brightest."""

    def angle(self, view: View) -> float:
        """Give the degrees anticlockwise to the reference orientation."""
        level = -_commonest_direction(_on_black(view, 0))
        grey = _on_black(view, level)
        # The left half is the thesis's quadrants 1 and 3.
        left = [np.rot90(grey, quarters)[:, : _SIDE // 2].sum() for quarters in range(4)]
        return level + 90 * int(np.argmax(left))


def _on_black(view: View, angle: float) -> NDArray[np.float32]:
    picture = square_crop(view, _SIDE, angle, fill=0, margin=0.08)
    return cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY).astype(np.float32)


def _commonest_direction(grey: NDArray[np.float32]) -> float:
    """Find the mode by mean shift round the circle, in degrees anticlockwise from the right."""
    smooth = cv2.GaussianBlur(grey, (0, 0), 1)
    gradients = (cv2.Sobel(smooth, -1, 1, 0) - 1j * cv2.Sobel(smooth, -1, 0, 1)).ravel()
    degrees = np.rint(np.angle(gradients, deg=True)).astype(int) % 360
    # Counted by strength, or flat areas, whose direction is noise, would outvote the edges.
    counts = np.bincount(degrees, abs(gradients), 360)
    mode = np.angle(_BINS[np.argmax(_KERNEL @ counts)])
    for _ in range(_MEAN_SHIFTS):
        nearness = np.exp((np.cos(np.angle(_BINS) - mode) - 1) / _BANDWIDTH**2)
        mode = np.angle(np.sum(counts * nearness * _BINS))
    return float(np.degrees(mode))
