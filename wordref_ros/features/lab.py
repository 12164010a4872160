"""Colour as a histogram over CIELAB, which also tells black, grey, white and brown."""

import cv2
import numpy as np
from numpy.typing import NDArray

from wordref_ros.features.histograms import histogram
from wordref_ros.messages.arrays import Picture, Vector
from wordref_ros.messages.scene import View

Floats = NDArray[np.float64]

# The bins' centres. Each pixel is shared between its nearest, so a small change moves little.
_GREYS = (5, 27.5, 50, 72.5, 95)
_LIGHTNESSES = (30, 70)
_CHROMAS = (2, 12, 45)  # none, dull and vivid
_HUES = 18

# People name a thing by its one marked colour, and pass over its greys and its trimmings.
_COLOUR_WEIGHT = 4
_DOMINANCE = 1.4

_SAMPLES = 2048


class Lab:
    """77 bins: 5 greys, then 18 hues by 2 lightnesses by 2 chromas."""

    version = 2

    def describe(self, view: View) -> Vector:
        """Give each colour's part in the object's look."""
        pixels, weights = _inner_pixels(view)
        lab = cv2.cvtColor(pixels.astype(np.float32) / 255, cv2.COLOR_RGB2Lab)[0]
        # On strided arrays, the rounding of NumPy 1's arctan2 depends on where they lie in memory.
        lightness, a, b = np.ascontiguousarray(lab.T)
        chromas = _shares(np.hypot(a, b), _CHROMAS) * weights[:, None]
        greys = chromas[:, 0] @ _shares(lightness, _GREYS)

        hue = np.arctan2(b, a) * (_HUES / (2 * np.pi))
        apart = (hue[:, None] - np.arange(_HUES) + _HUES / 2) % _HUES - _HUES / 2
        tones = _shares(lightness, _LIGHTNESSES)[:, :, None] * chromas[:, None, 1:]
        colours = np.maximum(0, 1 - abs(apart)).T @ tones.reshape(len(hue), -1)
        return histogram(np.append(greys, _COLOUR_WEIGHT * colours) ** _DOMINANCE)


def _inner_pixels(view: View) -> tuple[Picture, Floats]:
    """Sample (1, n) pixels, weighted away from the outline, where the table bleeds in."""
    padded = np.pad(view.mask, 1).astype(np.uint8)
    inset = cv2.distanceTransform(padded, cv2.DIST_L2, 3)[1:-1, 1:-1].astype(float)
    inner = inset > min(1, inset.max() / 2)
    step = 1 + np.count_nonzero(inner) // _SAMPLES
    return view.crop[inner][None, ::step], np.sqrt(inset[inner][::step])


def _shares(values: NDArray[np.float32], centres: tuple[float, ...]) -> Floats:
    """Share each value between the centres on either side of it: (values, centres)."""
    ranks = np.arange(len(centres))
    return np.asarray(np.maximum(0, 1 - abs(np.interp(values, centres, ranks)[:, None] - ranks)))
