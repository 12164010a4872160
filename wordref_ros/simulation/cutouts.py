"""The object of a photograph, printed on foam board and cut out along its edge."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from PIL import Image

from wordref_ros.errors import WordrefError
from wordref_ros.messages.arrays import Mask, Picture
from wordref_ros.messages.camera import Camera, Frame
from wordref_ros.simulation.meshes import Floats, Mesh, unit
from wordref_ros.simulation.world import Decal, Thing
from wordref_ros.vision.segmentation import SEGMENTERS

_SIDE = 160  # pixels of the print, along its longer side
_LENGTH = 0.12  # metres, likewise
_THICKNESS = 0.018  # metres, which depth can tell from the table
_NARROWEST = 8  # pixels of the photograph


@dataclass(frozen=True, eq=False)
class Stencil(Decal):
    """A picture, and which of its pixels are kept."""

    mask: Mask

    @cached_property
    def mesh(self) -> Mesh:
        """The board. Its edge takes the colour of the print beside it, so that no paper shows."""
        height, width = self.mask.shape
        quads = np.concatenate([_top(self.mask), _edge(self.mask)])  # of (column, row, is on top)
        pixels = quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 3)
        step = _LENGTH / max(height, width)
        corners = (pixels - (width / 2, height / 2, 0)) * (step, -step, _THICKNESS)
        normals = unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
        white = np.full(corners.shape, 255.0)
        texels = pixels[..., :2] / (width, height)
        return Mesh(corners, normals[:, None].repeat(3, axis=1), white, texels, self.picture)


class Cutout(Thing):
    """A card in the shape of its stencil."""

    decal: Stencil

    @property
    def _model(self) -> Mesh:
        return self.decal.mesh


def print_out(photograph: Picture) -> Thing:
    """Make a `Cutout` of the largest object on a plain background or, with none, a whole card."""
    if photograph.ndim != 3 or photograph.shape[2] != 3:
        raise WordrefError('a photograph must be an RGB picture')
    height, width = photograph.shape[:2]
    card = Thing('card', decal=Decal(_fit(photograph)))
    if min(height, width) < _NARROWEST:
        return card
    frame = Frame(photograph, None, Camera.typical(width, height))
    labels = SEGMENTERS.build(SEGMENTERS.default).segment(frame).labels
    if not labels.any():
        return card
    mask = (labels == np.bincount(labels[labels > 0]).argmax()).astype(np.uint8)
    # The outermost pixels are a blend of the object and its background.
    inner = cv2.erode(mask, np.ones((3, 3), np.uint8))
    mask = np.asarray(inner, np.uint8) if inner.sum() > mask.sum() / 2 else mask
    left, top, width, height = cv2.boundingRect(mask)
    window = np.s_[top : top + height, left : left + width]
    stencil = Stencil(_fit(photograph[window]), _fit(mask[window] * np.uint8(255)) > 127)
    return Cutout('card', decal=stencil) if stencil.mask.any() else card


def _fit(pixels: Picture) -> Picture:
    image = Image.fromarray(pixels)
    image.thumbnail((_SIDE, _SIDE), Image.Resampling.BOX)
    return np.array(image)


def _top(mask: Mask) -> Floats:
    """Cover each run of pixels in a row with one rectangle."""
    rows, columns = np.nonzero(np.diff(np.pad(mask, ((0, 0), (1, 1))), axis=1))
    row, start, end = rows[::2], columns[::2], columns[1::2]
    corners = [(start, row), (start, row + 1), (end, row + 1), (end, row)]
    return np.array([(*corner, np.ones(len(row))) for corner in corners]).transpose(2, 0, 1)


def _edge(mask: Mask) -> Floats:
    """Stand a wall on each straight stretch of the outline, holes included."""
    contours, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    walls = [
        [(*start, 0), (*end, 0), (*end, 1), (*start, 1)]
        for corners in (contour[:, 0] + 0.5 for contour in contours)
        for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True)
    ]
    return np.array(walls, float)
