"""The tutor's fingertips, and the way that they point."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from wordref_ros.messages.arrays import Mask
from wordref_ros.messages.camera import Frame, Point
from wordref_ros.vision.blobs import NOMINAL_DISTANCE

_WIDTH = 320  # pixels across at which a finger is still several wide
_SMALLEST = 0.001  # of the picture
_FINGER_WIDTH = 0.55  # of the arm's, at most
_FINGER_LENGTH = 0.35  # of the arm's width, at least

Pixels = NDArray[np.float64]
"""(count, 2), columns and rows."""


@dataclass(frozen=True, eq=False)
class Hand:
    """The end of an arm.

    Attributes:
        tip: Its farthest point from where the arm enters the picture.
        direction: The unit vector along an outstretched finger; None if there is none.
        ranged: The tip's distance was measured, and is not nominal.
    """

    tip: Point
    direction: Point | None
    ranged: bool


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
    arm = float(np.median(widths))
    length = int(np.argmax(widths > _FINGER_WIDTH * arm))
    pointing = length >= max(4, _FINGER_LENGTH * arm)
    end = ring < max(length, _FINGER_LENGTH * arm, 4)
    depth = np.zeros(len(pixels))
    if frame.depth is not None:
        depth = frame.depth[pixels[:, 1].astype(int), pixels[:, 0].astype(int)].astype(np.float64)
    distance, slope = _depth_along(ring, depth, end)
    point = frame.camera.point(float(tip[0]), float(tip[1]), distance or NOMINAL_DISTANCE)
    if not pointing:
        return Hand(point, None, bool(distance))
    backwards, start = np.polyfit(ring[end], pixels[end], 1)
    far, near = (
        frame.camera.point(column, row, point[2] + slope * at)
        for at, (column, row) in [(0, start), (length, start + length * backwards)]
    )
    x, y, z = (float(a - b) / math.dist(far, near) for a, b in zip(far, near, strict=True))
    return Hand(point, (x, y, z), bool(distance))


def _depth_along(
    ring: NDArray[np.intp], depth: NDArray[np.float64], end: Mask
) -> tuple[float, float]:
    """Estimate the tip's depth, 0 if unknown, and how it grows with each ring."""
    known = depth > 0
    if np.count_nonzero(known & end) < 12:  # a finger is often too thin for the sensor
        nearest = depth[known][np.argsort(ring[known])[:30]]
        return (float(np.median(nearest)) if len(nearest) else 0.0), 0.0
    rings, readings = ring[known & end], depth[known & end]
    order = np.argsort(rings)
    outer, inner = np.array_split(order, 2)
    run = np.median(rings[inner]) - np.median(rings[outer])
    slope = (np.median(readings[inner]) - np.median(readings[outer])) / max(run, 1)
    # Medians found the finger among readings that strayed to the table; least squares is finer.
    residuals = readings - slope * rings
    close = np.abs(residuals - np.sort(residuals)[len(residuals) // 2]) < 0.012
    if np.ptp(rings[close]) < 3:
        return float(np.median(readings)), 0.0
    slope, distance = np.polyfit(rings[close], readings[close], 1)
    return float(max(distance, readings.min() / 2)), float(slope)
