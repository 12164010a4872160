"""Histograms of oriented gradients, which OpenCV 5 no longer has."""

import cv2
import numpy as np
from numpy.typing import NDArray

from wordref_ros.messages.arrays import Picture


def cell_histograms(picture: Picture, cell: int, bins: int) -> NDArray[np.float64]:
    """Average the gradient's strength by unsigned direction, in square cells that tile a picture.

    Returns:
        (rows of cells, columns of cells, bins), the first bin starting at a horizontal gradient.
    """
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    across = cv2.Sobel(grey, cv2.CV_32F, 1, 0, ksize=1)
    down = cv2.Sobel(grey, cv2.CV_32F, 0, 1, ksize=1)
    direction = np.floor(np.arctan2(down, across, dtype=float) * (bins / np.pi)).astype(int) % bins
    rows, columns = (np.arange(length) // cell for length in grey.shape)
    shape = (rows[-1] + 1, columns[-1] + 1, bins)
    index = (rows[:, None] * shape[1] + columns) * bins + direction
    sums = np.bincount(index.ravel(), np.hypot(across, down).ravel(), np.prod(shape))
    return sums.reshape(shape) / cell**2
