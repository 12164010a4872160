"""What is moving, from the difference between small copies of recent frames."""

import math
from collections import deque
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from wordref_ros.messages.arrays import Mask, Picture
from wordref_ros.messages.camera import Frame, Point
from wordref_ros.messages.scene import Box
from wordref_ros.vision import boxes
from wordref_ros.vision.blobs import NOMINAL_DISTANCE
from wordref_ros.vision.segmentation import Segmentation

_WIDTH = 160  # cells across the picture, roughly
_LAG = 0.09  # seconds between the frames compared, so that the frame rate does not matter
_CHANGE = 24  # grey levels
_FEWEST_CELLS = 8
_UPHEAVAL = 0.15  # of the picture, apart from hands and objects


class Motion:
    """Compares each frame with one a moment older.

    Attributes:
        upheaval: Much of the background has just changed, as when the camera turns.
    """

    def __init__(self) -> None:
        self.upheaval = False
        self._recent: deque[tuple[float, Picture]] = deque(maxlen=16)
        self._step = 1
        self._moving: Mask = np.zeros((0, 0), bool)
        self._changed_at: NDArray[np.float64] = np.zeros((0, 0))

    def update(self, frame: Frame, segmentation: Segmentation, now: float) -> None:
        """Take in the next frame, which has the size of those before."""
        self._step = max(1, frame.camera.width // _WIDTH)
        foreground = self._sample(segmentation.labels) > 0
        if segmentation.hand is not None:
            foreground |= self._sample(segmentation.hand)
        height, width = foreground.shape
        # Shrinking in two goes averages out noise for a fraction of the cost of one.
        double = cv2.resize(frame.colour, (2 * width, 2 * height))
        small = np.asarray(cv2.resize(double, (width, height)), np.uint8)
        if not self._recent:
            self._changed_at = np.full((height, width), -math.inf)
        self._recent.append((now, small))
        while len(self._recent) > 2 and now - self._recent[1][0] >= _LAG:
            self._recent.popleft()
        changed = _changed(self._recent[0][1], small)
        self._changed_at[changed] = now
        self.upheaval = int(np.count_nonzero(changed & ~foreground)) > _UPHEAVAL * changed.size
        self._moving = changed & foreground

    def changed_since(self, box: Box, time: float) -> bool:
        """Tell whether a fair part of a box has changed since a time."""
        left, top, width, height = (value // self._step for value in box)
        cells = self._changed_at[boxes.window((left, top, width + 1, height + 1))] > time
        return int(np.count_nonzero(cells)) > 0.15 * cells.size

    def nearest(self, frame: Frame) -> Point | None:
        """Give the moving point of a hand or object that is nearest to the robot."""
        rows, columns = np.nonzero(self._moving)
        if len(rows) < _FEWEST_CELLS or self.upheaval:
            return None
        depth = np.zeros(0) if frame.depth is None else self._sample(frame.depth)[rows, columns]
        known = np.flatnonzero(depth)
        if len(known):
            chosen = known[np.argsort(depth[known])[len(known) // 20]]  # past any stray readings
            distance = float(depth[chosen])
        else:  # on a table seen from above, lower in the picture is nearer
            chosen, distance = len(rows) - 1 - len(rows) // 20, NOMINAL_DISTANCE
        column, row = (
            int(index[chosen]) * self._step + self._step // 2 for index in (columns, rows)
        )
        return frame.camera.point(column, row, distance)

    def _sample(self, image: NDArray[Any]) -> NDArray[Any]:
        first = min(self._step // 2, len(image) - 1)
        return image[first :: self._step, self._step // 2 :: self._step]


def _changed(before: Picture, after: Picture) -> Mask:
    red, green, blue = cv2.split(cv2.absdiff(before, after))
    strong = (np.maximum(np.maximum(red, green), blue) > _CHANGE).astype(np.uint8)
    neighbours = cv2.boxFilter(strong, -1, (3, 3), normalize=False)
    return np.asarray((strong > 0) & (neighbours >= 3))  # noise comes in lone cells
