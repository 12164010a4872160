"""What an Xtion makes of a perfect picture and perfect depth.

It triangulates a projected pattern, so its error is even in disparity, and grows in depth with
the square of the distance. It reads nothing where the projector's light does not reach.
"""

import cv2
import numpy as np

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Depth, Picture
from wordref_ros.messages.camera import Camera
from wordref_ros.simulation.raster import Singles

_BASELINE = 0.075  # metres from the camera to the projector
_STEPS_AT_ONE_METRE = 8 * 575 * _BASELINE  # disparity comes in eighths of an infrared pixel
_DISPARITY_NOISE = 0.45  # steps
_NEAREST, _FARTHEST = 0.35, 5.0  # metres
_EDGE = 0.02  # the relative jump in depth across which the pattern may fail to match
_COLOUR_NOISE = 2.2  # grey levels
_MARGIN = 64  # each frame's noise is a random window on a field this much larger


class Sensor:
    """Adds blur, noise, quantisation and holes."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        random = np.random.default_rng(0)
        size = (camera.height + _MARGIN, camera.width + _MARGIN)
        grain = 128.5 + _COLOUR_NOISE * random.standard_normal((*size, 3), np.float32)
        self._grain = grain.astype(np.uint8)
        # The pattern is matched in blocks, so neighbouring pixels err together.
        ripple = cv2.GaussianBlur(random.standard_normal(size, np.float32), (0, 0), 1.5)
        self._ripple = np.asarray(ripple / ripple.std(), np.float32)

    def colour(self, perfect: Picture, random: np.random.Generator) -> Picture:
        """Photograph a picture."""
        top, left = random.integers(_MARGIN, size=2)
        grain = self._grain[top : top + self._camera.height, left : left + self._camera.width]
        blurred = cv2.GaussianBlur(perfect, (3, 3), 0.65)
        return np.asarray(cv2.addWeighted(blurred, 1, grain, 1, -128), np.uint8)

    def depth(self, nearness: Singles, random: np.random.Generator) -> Depth:
        """Measure, in whole millimetres, a scene given as 1/z."""
        top, left = random.integers(_MARGIN, size=2).tolist()
        depth = np.zeros_like(nearness)
        _measure(nearness, self._ripple, top, left, self._camera.fx * _BASELINE, depth)
        return depth


@kernel
def _measure(
    nearness: Singles, ripple: Singles, top: int, left: int, parallax: float, depth: Depth
) -> None:
    height, width = nearness.shape
    metres = np.zeros(int(_STEPS_AT_ONE_METRE / _NEAREST), np.float32)
    for step in range(int(_STEPS_AT_ONE_METRE / _FARTHEST), len(metres)):
        metres[step] = int(1000 * _STEPS_AT_ONE_METRE / step + 0.5) / 1000
    for row in range(height):
        above, below = max(row - 1, 0), min(row + 1, height - 1)
        lit_from = np.inf  # the projector is to the right: scan from there, in its own columns
        for column in range(width - 1, -1, -1):
            near, noise = nearness[row, column], ripple[top + row, left + column]
            projected = column - parallax * near
            if projected > lit_from + 0.5:
                continue
            lit_from = min(lit_from, projected)
            jump = abs(nearness[above, column] - nearness[below, column]) + abs(
                nearness[row, max(column - 1, 0)] - nearness[row, min(column + 1, width - 1)]
            )
            if noise > (0.2 if jump > _EDGE * near else 3.4):
                continue
            step = int(_STEPS_AT_ONE_METRE * near + _DISPARITY_NOISE * noise + 0.5)
            if 0 < step < len(metres):
                depth[row, column] = metres[step]
