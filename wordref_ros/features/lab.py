"""Colour as a histogram over CIELAB, which also tells black, grey, white and brown."""

import cv2
import numpy as np
from numpy.typing import NDArray

from wordref_ros.features.histograms import histogram
from wordref_ros.messages.arrays import Vector
from wordref_ros.messages.scene import View

_GREYS = np.linspace(5, 95, 6)
_HUES = 18
_LIGHTNESSES = np.array([25.0, 55, 85])
_CHROMAS = np.array([0.0, 20, 55])


class Lab:
    """Shares each pixel among 6 greys and 18 hues by 3 lightnesses by 2 chromas."""

    version = 1

    def describe(self, view: View) -> Vector:
        """Give each colour's share of the object."""
        inner = cv2.erode(view.mask.astype(np.uint8), np.ones((3, 3), np.uint8)).astype(bool)
        pixels = view.crop[inner if inner.any() else view.mask]
        pixels = pixels[:: 1 + len(pixels) // 4096]
        lightness, a, b = cv2.cvtColor(pixels[None].astype(np.float32) / 255, cv2.COLOR_RGB2Lab)[
            0
        ].T
        chroma = _shares(np.hypot(a, b), _CHROMAS)
        hue = np.arctan2(b, a) * (_HUES / (2 * np.pi))
        apart = (hue[:, None] - np.arange(_HUES) + _HUES / 2) % _HUES - _HUES / 2
        tones = _shares(lightness, _LIGHTNESSES)[:, :, None] * chroma[:, None, 1:]
        colours = np.maximum(0, 1 - abs(apart)).T @ tones.reshape(len(pixels), -1)
        greys = chroma[:, 0] @ _shares(lightness, _GREYS)
        return histogram(np.concatenate([greys, 3 * colours.ravel()]))


def _shares(values: NDArray[np.float32], centres: NDArray[np.float64]) -> NDArray[np.float64]:
    place = np.interp(values, centres, np.arange(len(centres)))
    shares: NDArray[np.float64] = np.maximum(0, 1 - abs(place[:, None] - np.arange(len(centres))))
    return shares
