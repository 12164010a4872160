"""Measurements of each object in one frame, before it has an identity."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from scipy import ndimage

from wordref_ros.messages.arrays import Mask
from wordref_ros.messages.camera import Frame, Point
from wordref_ros.messages.scene import Box
from wordref_ros.vision import boxes
from wordref_ros.vision.looks import Look
from wordref_ros.vision.segmentation import Segmentation

NOMINAL_DISTANCE = 0.7
"""Metres at which things are taken to be where there is no depth."""

_CONTACT = 0.012  # radians between a hand and an object that it may be covering; 6 pixels at VGA
_GRIP = 0.08  # metres across the view, from a fingertip to what the hand can be holding
_SAMPLES = 200


@dataclass(frozen=True, eq=False)
class Blob:
    """One label of one frame.

    Attributes:
        label: Its value in the segmentation.
        box: Where it is in the picture.
        position: The centre of what shows of it.
        outline: A few (column, row) corners.
        look: How it looks.
        heights: Metres from the table to its lowest and highest visible parts; None if unknown.
        touched: The hand is against it or in front of it, as the camera sees them.
        gripped: It is touched by the fingers, and not just by the arm.
        cut: The picture's border crosses it.
    """

    label: int
    box: Box
    position: Point
    outline: tuple[tuple[int, int], ...]
    look: Look
    heights: tuple[float, float] | None
    touched: bool
    gripped: bool
    cut: bool

    @property
    def whole(self) -> bool:
        """Nothing hides any of it."""
        return not (self.touched or self.cut)


def measure(frame: Frame, segmentation: Segmentation, fingertips: Sequence[Point]) -> list[Blob]:
    """Measure every object."""
    camera, blobs = frame.camera, []
    for label, found in enumerate(ndimage.find_objects(segmentation.labels), 1):
        if found is None:
            continue
        rows, columns = found
        box = boxes.of_window(found)
        mask = segmentation.labels[found] == label
        position, heights = _locate(frame, segmentation, box, mask)
        look = Look.of(frame.colour[found], mask, position[2] / camera.fx)
        touched = _touched(segmentation, label, box, math.ceil(_CONTACT * camera.fx))
        gripped = touched and any(
            boxes.distance(box, camera.pixel(tip)) * tip[2] / camera.fx < _GRIP
            for tip in fingertips
        )
        cut = min(box[0], box[1], camera.width - columns.stop, camera.height - rows.stop) == 0
        outline = _outline(mask, box)
        blobs.append(Blob(label, box, position, outline, look, heights, touched, gripped, cut))
    return blobs


def _locate(
    frame: Frame, segmentation: Segmentation, box: Box, mask: Mask
) -> tuple[Point, tuple[float, float] | None]:
    camera, plane = frame.camera, segmentation.plane
    column, row = boxes.centre(box)
    if frame.depth is None:
        return camera.point(column, row, NOMINAL_DISTANCE), None
    step = max(1, int(math.sqrt(np.count_nonzero(mask) / _SAMPLES)))
    depth = frame.depth[boxes.window(box)][::step, ::step]
    rows, columns = np.nonzero(mask[::step, ::step] & (depth > 0))
    if not len(rows):  # glass or black plastic: it is where its line of sight meets the table
        slope = -np.dot(plane.normal, camera.point(column, row, 1)) if plane else 0
        distance = float(plane.offset / slope) if plane and slope > 0.05 else NOMINAL_DISTANCE
        return camera.point(column, row, distance), None
    readings = depth[rows, columns]
    position = camera.point(column, row, float(np.sort(readings)[len(readings) // 2]))
    if plane is None:
        return position, None
    x = (box[0] + columns * step - camera.cx) / camera.fx
    y = (box[1] + rows * step - camera.cy) / camera.fy
    heights = np.sort(readings * (x * plane.normal[0] + y * plane.normal[1] + plane.normal[2]))
    strays = len(heights) // 20
    low, high = (float(heights[index] + plane.offset) for index in (strays, -1 - strays))
    return position, (low, high)


def _touched(segmentation: Segmentation, label: int, box: Box, reach: int) -> bool:
    around = boxes.window(box, reach)
    if segmentation.hand is None or not segmentation.hand[around].any():
        return False
    near = cv2.dilate(segmentation.hand[around].astype(np.uint8), np.ones((2 * reach + 1,) * 2))
    return bool(near[segmentation.labels[around] == label].any())


def _outline(mask: Mask, box: Box) -> tuple[tuple[int, int], ...]:
    contours, _ = cv2.findContours(
        mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=box[:2]
    )
    longest = max(contours, key=len)
    corners = cv2.approxPolyDP(longest, max(1.5, 0.025 * boxes.side(box)), closed=True)
    return tuple((int(column), int(row)) for column, row in corners.reshape(-1, 2).tolist())
