"""A cheap summary of how an object looks, to know it again and to notice when it changes."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from wordref_ros.messages.arrays import Mask, Picture

_SIDE = 12  # cells of a thumbnail
_ZOOM = 4  # samples along a cell
_REACH = 1.8  # from a thumbnail's centre to its edge, in root-mean-square radii

# What counts as a difference of 1. Distances between colours are in CIELAB.
_OTHER_COLOUR = 22.0
_OTHER_SIZE = math.log(1.5)
_OTHER_SHAPE = 0.45
_NEW_OUTLINE = 0.12  # the share of the silhouettes that they do not have in common
_NEW_COLOURS = 9.0
_NEW_SIZE = math.log(1.2)


@dataclass(frozen=True, eq=False)
class Look:
    """An object's thumbnail, centred and scaled by its moments, which ragged edges barely move.

    Attributes:
        cover: (cells,), the share of each cell that is the object.
        colours: (cells, 3), in CIELAB.
        colour: (3,), their mean.
        radius: Root-mean-square, in metres at its distance, which may be nominal.
        roundness: Its area over that of a disc of the same root-mean-square radius.
    """

    cover: NDArray[np.float32]
    colours: NDArray[np.float32]
    colour: tuple[float, float, float]
    radius: float
    roundness: float

    @classmethod
    def of(cls, crop: Picture, mask: Mask, metres_per_pixel: float) -> 'Look':
        """Summarise the pixels of a mask that is not empty."""
        moments = cv2.moments(mask.view(np.uint8), binaryImage=True)
        area = moments['m00']
        radius = math.sqrt((moments['mu20'] + moments['mu02']) / area + 1 / 6)
        side = _SIDE * _ZOOM
        scale = side / (2 * _REACH * radius)
        left, top = ((side - 1) / 2 - scale * moments[m] / area for m in ('m10', 'm01'))
        opaque = cv2.cvtColor(crop, cv2.COLOR_RGB2RGBA)
        alone = cv2.copyTo(opaque, mask.view(np.uint8))
        large = cv2.warpAffine(alone, np.array([[scale, 0, left], [0, scale, top]]), (side, side))
        cells = cv2.resize(large.astype(np.float32), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
        rgb = cells[..., :3] / np.maximum(cells[..., 3:], 1e-3)
        colours = np.asarray(cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab), np.float32).reshape(-1, 3)
        cover = np.asarray(cells[..., 3].ravel() / 255 + 1e-6, np.float32)
        lightness, a, b = (cover @ colours / cover.sum()).tolist()
        roundness = area / (2 * math.pi * radius**2)
        return cls(cover, colours, (lightness, a, b), radius * metres_per_pixel, roundness)

    def unlikeness(self, other: 'Look', *, whole: bool = True) -> float:
        """Compare two objects however they are turned; past 1 they are not the same.

        Size and shape count only if both are seen whole.
        """
        lightness, a, b = (x - y for x, y in zip(self.colour, other.colour, strict=True))
        # Shadows change lightness far more than hue.
        colour = math.hypot(lightness / 2, a, b) / _OTHER_COLOUR
        if not whole:
            return colour
        size = math.log(self.radius / other.radius) / _OTHER_SIZE
        return math.hypot(colour, size, (self.roundness - other.roundness) / _OTHER_SHAPE)

    def change(self, other: 'Look') -> float:
        """Compare two looks cell by cell; past 1 they would be described differently."""
        inside = np.minimum(self.cover, other.cover) ** 4  # cells on the edge hold some table
        colours = inside @ np.linalg.norm(self.colours - other.colours, axis=1) / inside.sum()
        size = abs(math.log(self.radius / other.radius))
        return float(max(self.change_of_outline(other), colours / _NEW_COLOURS, size / _NEW_SIZE))

    def change_of_outline(self, other: 'Look') -> float:
        """Compare only the silhouettes, which shadows leave alone."""
        shared = np.minimum(self.cover, other.cover).sum()
        return float(1 - shared / np.maximum(self.cover, other.cover).sum()) / _NEW_OUTLINE
