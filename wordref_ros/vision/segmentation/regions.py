"""Small operations on masks and label images."""

from collections.abc import Iterable
from typing import Any, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Labels, Mask

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
"""Rows down and columns right, to a pixel's four neighbours."""


def components(mask: Mask, connectivity: int = 8) -> Labels:
    """Number the connected parts of a mask, from 1."""
    return cast(
        'Labels', cv2.connectedComponents(mask.view(np.uint8), connectivity=connectivity)[1]
    )


def large_parts(mask: Mask, least: float, connectivity: int = 8) -> Labels:
    """Number the connected parts of a mask that have at least so many pixels."""
    parts = components(mask, connectivity)
    return kept(parts, areas(parts) >= least)


def grown(mask: Mask, pixels: int = 1) -> Mask:
    """Dilate a mask."""
    square = np.ones((2 * pixels + 1,) * 2, np.uint8)
    return cv2.dilate(mask.view(np.uint8), square).view(np.bool_)


def shrunk(mask: Mask, pixels: int = 1) -> Mask:
    """Erode a mask, except from the picture's border."""
    return ~grown(~mask, pixels)


def areas(labels: Labels, within: Mask | None = None, length: int = 0) -> NDArray[np.intp]:
    """Count each label's pixels, in a list of at least some length. Entry 0 is 0."""
    counted = labels if within is None else labels * within
    return _count(counted.ravel(), max(length, int(labels.max()) + 1))


@kernel
def _count(labels: Labels, length: int) -> NDArray[np.intp]:
    # Several times faster than np.bincount on an image that is mostly 0.
    counts = np.zeros(length, np.intp)
    for label in labels:
        if label:
            counts[label] += 1
    return counts


def kept(labels: Labels, keep: Mask) -> Labels:
    """Drop the labels whose entry in `keep` is false, and number the rest from 1."""
    keep = np.append(False, keep[1:])
    return renamed(labels, np.cumsum(keep, dtype=np.int32) * keep)


@kernel
def renamed(labels: Labels, names: Labels) -> Labels:
    """Replace each label by its entry in `names`."""
    old = labels.ravel()
    new = np.empty_like(old)
    for index in range(len(old)):
        new[index] = names[old[index]]
    return new.reshape(labels.shape)


@kernel
def enqueue(mask: Mask) -> tuple[Labels, int]:
    """Start a flood from a mask: give a queue of flat indices with room to grow, and its length."""
    pixels = mask.ravel()
    queue = np.empty(len(pixels) + 1, np.int32)
    length = 0
    for index in range(len(pixels)):
        if pixels[index]:
            queue[length] = index
            length += 1
    return queue, length


def join(count: int, pairs: Iterable[tuple[int, int]]) -> Labels:
    """Give each of `count` items the lowest number that the pairs link it to."""
    groups = np.arange(count, dtype=np.int32)
    for one, other in pairs:
        low, high = sorted((groups[one], groups[other]))
        groups[groups == high] = low
    return groups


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


def bounds(mask: Mask, spare: int = 1) -> tuple[slice, slice]:
    """Give the rows and columns that hold a mask, with some pixels to spare."""
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    rows = slice(max(top - spare, 0), top + height + spare)
    return rows, slice(max(left - spare, 0), left + width + spare)


def filled(mask: Mask) -> Mask:
    """Fill a mask's holes."""
    solid = mask.astype(np.uint8)
    outlines, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return cv2.drawContours(solid, outlines, -1, (1,), cv2.FILLED).view(np.bool_)
