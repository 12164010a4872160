"""Small operations on masks and label images."""

from typing import Any, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from wordref_ros.messages.arrays import Labels, Mask


def components(mask: Mask, connectivity: int = 8) -> Labels:
    """Number the connected parts of a mask, from 1."""
    return cast(
        'Labels', cv2.connectedComponents(mask.view(np.uint8), connectivity=connectivity)[1]
    )


def grown(mask: Mask, pixels: int = 1) -> Mask:
    """Dilate a mask."""
    square = np.ones((2 * pixels + 1,) * 2, np.uint8)
    return cv2.dilate(mask.view(np.uint8), square).view(np.bool_)


def shrunk(mask: Mask, pixels: int = 1) -> Mask:
    """Erode a mask, except from the picture's border."""
    return ~grown(~mask, pixels)


def areas(labels: Labels, within: Mask | None = None) -> NDArray[np.intp]:
    """Count each label's pixels, 0 included."""
    counted = labels.ravel() if within is None else labels[within]
    return np.bincount(counted, minlength=labels.max() + 1)


def kept(labels: Labels, keep: Mask) -> Labels:
    """Drop the labels whose entry in `keep` is false, and number the rest from 1."""
    keep = np.append(False, keep[1:])
    return (np.cumsum(keep, dtype=np.int32) * keep).take(labels)


def border(image: NDArray[Any]) -> NDArray[Any]:
    """List the outermost pixels."""
    return np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])


def on_border(labels: Labels) -> Mask:
    """Tell, for each label, whether it touches the picture's border."""
    touches = np.zeros(labels.max() + 1, np.bool_)
    touches[border(labels)] = True
    touches[0] = False
    return touches


def resized(image: NDArray[Any], width: int, height: int) -> NDArray[Any]:
    """Resize a mask or labels, keeping the pixels' centres in place."""
    rows = ((np.arange(height) + 0.5) * image.shape[0] / height).astype(np.intp)
    columns = ((np.arange(width) + 0.5) * image.shape[1] / width).astype(np.intp)
    return np.asarray(image.take(columns, axis=1).take(rows, axis=0))
