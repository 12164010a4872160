"""A cheap summary of how an object looks, to know it again and to notice when it changes."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from wordref_ros.messages.arrays import Mask, Picture

Traits = NDArray[np.float64]

_SIDE = 12  # cells of a thumbnail
_ZOOM = 4  # samples along a cell
_REACH = 1.8  # from a thumbnail's centre to its edge, in root-mean-square radii

# What counts as a difference of 1. Distances between colours are in CIELAB.
# Shadows change lightness far more than hue.
_OTHER_TRAITS = np.array([44.0, 22.0, 22.0, math.log(1.5), 0.45])
_NEW_OUTLINE = 0.12  # the share of the silhouettes that they do not have in common
_NEW_COLOURS = 9.0
_NEW_SIZE = math.log(1.2)


@dataclass(frozen=True, eq=False)
class Look:
    """An object's thumbnail, centred and scaled by its moments, which ragged edges barely move.

    Attributes:
        cover: (cells,), the share of each cell that is the object.
        colours: (cells, 3), in CIELAB.
        radius: Root-mean-square, in metres at its distance, which may be nominal.
        traits: (5,), its mean colour, size and roundness, which turning it leaves alone.
    """

    cover: NDArray[np.float32]
    colours: NDArray[np.float32]
    radius: float
    traits: Traits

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
        roundness = area / (2 * math.pi * radius**2)  # 1 for a disc
        radius *= metres_per_pixel
        traits = np.array([lightness, a, b, math.log(radius), roundness]) / _OTHER_TRAITS
        return cls(cover, colours, radius, traits)

    def unlikeness(self, other: 'Look', *, whole: bool = True) -> float:
        """Compare two objects however they are turned; past 1 they are not the same."""
        return float(unlikeness(self.traits, other.traits, whole=whole))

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


def unlikeness(ones: Traits, others: Traits, *, whole: bool | Mask) -> NDArray[np.float64]:
    """Compare (..., 5) traits. Size and shape count only where both objects are seen whole."""
    squares = (ones - others) ** 2
    return np.asarray(np.sqrt(squares[..., :3].sum(-1) + whole * squares[..., 3:].sum(-1)))
