"""Views of objects that the tests draw themselves."""

import cv2
import numpy as np

from wordref_ros.messages.camera import Camera, Frame
from wordref_ros.vision.orientation import ORIENTATIONS
from wordref_ros.vision.segmentation import Segmentation
from wordref_ros.vision.views import cut_view

RED, WHITE = (200, 40, 36), (228, 228, 226)

OUTLINES = {
    'boot': [(-25, -50), (5, -50), (5, 15), (50, 25), (50, 50), (-25, 50)],
    'wedge': [(-60, -20), (60, 0), (-60, 25)],
    'square': [(-40, -40), (40, -40), (40, 40), (-40, 40)],
    'bar': [(-60, -15), (60, -15), (60, 15), (-60, 15)],
}


def drawn(shape='boot', colour=RED, *, table=WHITE, turn=0, scale=1, light=1, depth=None):
    """A frame and its segmentation, with one object turned anticlockwise by `turn` degrees."""
    side = int(200 * max(1, scale))
    corners = np.array(OUTLINES[shape]) @ cv2.getRotationMatrix2D((0, 0), turn, scale)[:, :2].T
    labels = np.zeros((side, side), np.int32)
    cv2.fillPoly(labels, [np.rint(16 * (corners + side / 2)).astype(np.int32)], 1, shift=4)
    picture = np.where(labels[..., None], colour, table) * np.array(light)
    picture = np.clip(np.rint(picture), 0, 255).astype(np.uint8)
    metres = None if depth is None else np.full((side, side), depth, np.float32)
    camera = Camera(side, side, 500, 500, side / 2, side / 2)
    return Frame(picture, metres, camera), Segmentation(labels)


def view_of(*what, orientation=None, **how):
    """The view of an object drawn by `drawn`."""
    orientation = orientation or ORIENTATIONS.build(ORIENTATIONS.default)
    return cut_view(*drawn(*what, **how), 1, orientation)[1]


def overlap(first, second):
    """How alike two histograms are, from 0 to 1."""
    return float(np.sqrt(first * second).sum())
