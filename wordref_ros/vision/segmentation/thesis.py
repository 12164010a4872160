"""The two segmenters of the thesis, section 2.1.1.1."""

import cv2
import numpy as np

from wordref_ros.errors import WordrefError
from wordref_ros.messages.camera import Frame
from wordref_ros.vision.segmentation.protocol import Segmentation
from wordref_ros.vision.segmentation.regions import areas, components, kept, on_border

_SQUARE = (0.65, 1.35)  # the thesis's bounds on height / width
_SPECKLE = 50  # stray readings that may lie nearer than the nearest real point


class Brightness:
    """Bright things on a black cloth. What touches the border is the tutor's arm.

    Args:
        threshold: The HSV value, from 0 to 255, above which a pixel is not the cloth.
        min_area: The least share of the picture that an object covers.
    """

    def __init__(self, threshold: int = 70, min_area: float = 0.0005) -> None:
        _require('threshold', threshold, 0, 255)
        _require('min_area', min_area, 0, 1)
        self._threshold = threshold
        self._min_area = min_area

    def segment(self, frame: Frame) -> Segmentation:
        """Find the objects of the next frame."""
        bright = cv2.cvtColor(frame.colour, cv2.COLOR_RGB2HSV)[..., 2] > self._threshold
        groups = components(bright)
        large = areas(groups) >= self._min_area * groups.size
        arms = large & on_border(groups)
        hand = arms[groups] if arms.any() else None
        return Segmentation(kept(groups, large & ~arms), hand, ~bright)


class DepthBand:
    """Cubes shown to the camera: the nearly square outlines among the nearest points.

    Args:
        band: How far behind the nearest point to look, in metres.
        min_area: The least share of the picture that an object covers.
        trim: The share of each side cut off the square, since its rim shows background.
    """

    def __init__(self, band: float = 0.1, min_area: float = 0.0005, trim: float = 0.05) -> None:
        _require('band', band, 0, 10)
        _require('min_area', min_area, 0, 1)
        _require('trim', trim, 0, 1)
        self._band = band
        self._min_area = min_area
        self._trim = trim

    def segment(self, frame: Frame) -> Segmentation:
        """Find the objects of the next frame."""
        if frame.depth is None:
            raise WordrefError('the depth_band segmenter needs depth; without it, choose auto')
        labels = np.zeros(frame.depth.shape, np.int32)
        readings = frame.depth[frame.depth > 0]
        if readings.size <= _SPECKLE:
            return Segmentation(labels)
        nearest = np.partition(readings, _SPECKLE)[_SPECKLE]
        band = (frame.depth > 0) & (frame.depth <= nearest + self._band)
        outlines, _ = cv2.findContours(
            band.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )
        for label, outline in enumerate(outlines, start=1):
            centre, (width, height), angle = cv2.minAreaRect(outline)
            if cv2.contourArea(outline) <= self._min_area * labels.size:
                continue
            if abs(angle) % 180 > 45:  # OpenCV's width is then the more upright side
                width, height, angle = height, width, angle - 90
            if _SQUARE[0] < height / width < _SQUARE[1]:
                size = (width * (1 - self._trim), height * (1 - self._trim))
                corners = cv2.boxPoints((centre, size, angle))
                cv2.fillConvexPoly(labels, np.rint(corners).astype(np.int32), (label,))
        return Segmentation(kept(labels, areas(labels) > 0))


def _require(name: str, value: float, low: float, high: float) -> None:
    if not low <= value < high:
        raise WordrefError(f'{name} must be at least {low} and under {high}, not {value}')
