"""The tutor's fingertips, and the way that they point."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from wordref_ros.messages.arrays import Mask, Picture
from wordref_ros.messages.camera import Frame, Point
from wordref_ros.vision.blobs import NOMINAL_DISTANCE

_WIDTH = 320  # pixels across at which a finger is still several wide
_SMALLEST = 0.0005  # of the picture
_WRIST = 0.055  # metres across

# In widths of the wrist.
_FINGER_WIDTH = 0.55  # at most
_FINGER_LENGTH = 0.45  # at least
_GRASP = 2.5  # from the far end of a held object to the fingers round it, at most
_LUMP = 0.4  # the side of the smallest held object

Indices = NDArray[np.intp]
Pixels = NDArray[np.float64]
"""(count, 2), columns and rows."""


@dataclass(frozen=True, eq=False)
class Hand:
    """The end of an arm.

    Attributes:
        tip: Its farthest point from where the arm enters the picture.
        direction: The unit vector along an outstretched finger; None if there is none.
        ranged: The tip's distance was measured, and is not nominal.
        full: Its colours show that it holds something.
    """

    tip: Point
    direction: Point | None
    ranged: bool
    full: bool


def find_hands(frame: Frame, mask: Mask | None) -> list[Hand]:
    """Find the end of each arm: those that point first, then the larger."""
    if mask is None:
        return []
    step = max(1, frame.camera.width // _WIDTH)
    small = mask[::step, ::step].astype(np.uint8)
    contours, _ = cv2.findContours(small, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    hands = []
    for contour in sorted(contours, key=cv2.contourArea, reverse=True):
        if cv2.contourArea(contour) < _SMALLEST * small.size:
            break
        arm = cv2.drawContours(np.zeros_like(small), [contour], 0, 1, cv2.FILLED) * small
        pixels = cv2.findNonZero(arm).reshape(-1, 2).astype(np.float64)
        tip = _far_end(contour.reshape(-1, 2).astype(np.float64), small.shape)
        hands.append(_hand(frame, pixels * step, tip * step, step))
    return sorted(hands, key=lambda hand: hand.direction is None)


def _far_end(contour: Pixels, shape: tuple[int, ...]) -> Pixels:
    """Find the point of an outline that is farthest from where it meets, or nears, the border."""
    to_border = np.minimum(contour, np.array(shape[::-1]) - 1 - contour).min(axis=1)
    entry = contour[to_border <= to_border.min() + 1]
    entry = entry[:: 1 + len(entry) // 16]
    reach = np.linalg.norm(contour[:, None] - entry, axis=2).min(axis=1)
    end: Pixels = contour[reach.argmax()]
    return end


def _hand(frame: Frame, pixels: Pixels, tip: Pixels, step: int) -> Hand:
    # Rings round the tip cut across the finger, then the hand, then the arm; each has as many
    # pixels as that part is wide.
    ring = (np.hypot(*(pixels - tip).T) / step).astype(int)
    widths = np.convolve(np.bincount(ring), np.ones(3) / 3, 'same')
    columns, rows = pixels.astype(int).T
    depth = np.zeros(len(ring)) if frame.depth is None else frame.depth[rows, columns].astype(float)
    roughly = _depth_near_tip(ring, depth)
    # The arm itself gives the scale too, which matters to a webcam at an unknown distance.
    wrist = max(np.median(widths), _WRIST * frame.camera.fx / step / (roughly or NOMINAL_DISTANCE))
    near = ring < _GRASP * wrist
    full = _grasps(frame.colour, rows[near], columns[near], ring[near], step, wrist)
    length = int(np.argmax(np.append(widths > _FINGER_WIDTH * wrist, True)))
    shortest = max(4, _FINGER_LENGTH * wrist)
    end = ring < max(length, shortest)
    distance, slope = _depth_along(ring[end], depth[end]) or (roughly, 0.0)
    point = frame.camera.point(float(tip[0]), float(tip[1]), distance or NOMINAL_DISTANCE)
    if full or length < shortest:
        return Hand(point, None, bool(distance), full)
    backwards, start = np.polyfit(ring[end], pixels[end], 1)
    front, back = (
        frame.camera.point(column, row, point[2] + slope * at)
        for at, (column, row) in [(0, start), (length, start + length * backwards)]
    )
    x, y, z = (float(a - b) / math.dist(front, back) for a, b in zip(front, back, strict=True))
    return Hand(point, (x, y, z), bool(distance), full=False)


def _grasps(
    colour: Picture, rows: Indices, columns: Indices, ring: Indices, step: int, wrist: float
) -> bool:
    """Tell whether a solid lump that is not skin lies beyond skin; a sleeve lies behind it."""
    hsv = cv2.cvtColor(colour[rows, columns][None], cv2.COLOR_RGB2HSV)[0].astype(int)
    hue, saturation = (2 * hsv[:, 0] + 180) % 360 - 180, hsv[:, 1] / 255
    skin = (hue > -10) & (hue < 42) & (saturation > 0.12) & (saturation < 0.66)
    cells = (rows - rows.min()) // step, (columns - columns.min()) // step
    other = np.zeros((cells[0].max() + 1, cells[1].max() + 1), np.uint8)
    other[cells] = ~skin
    # Opening removes nails, creases and the fringe of table that a depth mask takes with it.
    brush = np.ones((max(2, round(_LUMP / 2 * wrist)),) * 2, np.uint8)
    lump = cv2.morphologyEx(other, cv2.MORPH_OPEN, brush, borderValue=0)[cells] > 0
    if min(lump.sum(), skin.sum()) < (_LUMP * wrist) ** 2:
        return False
    return bool(np.median(ring[lump]) < np.median(ring[skin]))


def _depth_near_tip(ring: Indices, depth: NDArray[np.float64]) -> float:
    """Give the depth of the readings nearest to the tip, or 0 if there are none."""
    nearest = depth[depth > 0][np.argsort(ring[depth > 0])[:30]]
    return float(np.median(nearest)) if len(nearest) else 0.0


def _depth_along(ring: Indices, depth: NDArray[np.float64]) -> tuple[float, float] | None:
    """Fit the tip's depth and its growth with each ring, unless the sensor missed the finger."""
    rings, readings = ring[depth > 0], depth[depth > 0]
    if len(rings) < 12:
        return None
    order = np.argsort(rings)
    outer, inner = np.array_split(order, 2)
    run = np.median(rings[inner]) - np.median(rings[outer])
    slope = (np.median(readings[inner]) - np.median(readings[outer])) / max(run, 1)
    # Medians found the finger among readings that strayed to the table; least squares is finer.
    residuals = readings - slope * rings
    close = np.abs(residuals - np.sort(residuals)[len(residuals) // 2]) < 0.012
    if np.ptp(rings[close]) < 3:
        return None
    slope, distance = np.polyfit(rings[close], readings[close], 1)
    return float(max(distance, readings.min() / 2)), float(slope)
