"""Orientation by moments, which needs no memory of objects."""

import cv2
import numpy as np
from numpy.typing import NDArray

from wordref_ros.messages.scene import View

Complexes = NDArray[np.complex128]

_FOLDS = np.arange(1, 5)
_TURNS = np.exp(1j * np.radians(np.arange(360))[:, None] * _FOLDS)  # (degrees, folds)

# The silhouette has a weight of 1; the other cues are less steady, and only settle its ties.
_EDGE_WEIGHT = 0.3
_LEG_WEIGHT = 0.2
_PRINT_WEIGHT = 0.2
_MARKED = 0.15  # the strength from which the silhouette needs no help from legs or print


class Moments:
    """Points the object's long axis and its thin end up, and squares its straight edges.

    Each cue is a complex number with a symmetry of one to four folds. Its phase votes for angles,
    and its length, from 0 to 1, says how marked it is in this object. So a rod is turned by its
    axis, a mug by its handle, a triangle by a corner and a cube by its sides and its print, with
    no threshold at which one rule gives way to another.
    """

    def angle(self, view: View) -> float:
        """Give the degrees anticlockwise to the reference orientation."""
        rows, columns = np.nonzero(view.mask)
        if len(rows) < 2:
            return 0.0
        # From the centroid, with the real axis up and phases growing anticlockwise.
        points = (rows.mean() - rows) + 1j * (columns.mean() - columns)
        points /= np.sqrt(np.mean(abs(points) ** 2))
        silhouette = _lopsidedness(points, np.ones(len(points)))
        printed = _lopsidedness(points, _ink(view))
        plainness = np.exp(-np.sum(abs(silhouette) ** 2) / _MARKED**2)
        cues = np.append(
            silhouette + plainness * _PRINT_WEIGHT * printed,
            _EDGE_WEIGHT * _squareness(view) + plainness * _LEG_WEIGHT * _legs(points),
        )
        return float(np.argmax((_TURNS @ cues).real))


def _lopsidedness(points: Complexes, weights: NDArray[np.float64]) -> Complexes:
    """Measure the thin end, the long axis and the three corners of a mass: folds 1, 2 and 3."""
    weights = weights / len(weights)
    points = points - np.sum(weights * points) / (weights.sum() + 1e-9)
    terms = np.array([points * abs(points) ** 2, points**2, points**3])
    faint = 0.005  # so that a few specks do not count as much as a drawing
    return np.asarray((terms * weights).sum(axis=1) / (abs(terms) @ weights + faint))


def _legs(points: Complexes) -> complex:
    """Measure four legs, of which one is to point up. Any ellipse gives 0."""
    return complex((np.mean(points**4) - 2 * np.mean(points**2) ** 2) / np.mean(abs(points) ** 4))


def _ink(view: View) -> NDArray[np.float64]:
    """Give how far each pixel is from the object's main colour, leaving out shading and the rim."""
    pixels = view.crop[view.mask] / 255
    contrast = abs(pixels - np.median(pixels, axis=0)).max(axis=1)
    padded = np.pad(view.mask, 1).astype(np.uint8)
    inset = cv2.distanceTransform(padded, cv2.DIST_L2, 3)[padded > 0]
    return np.where(inset > 0.2 * inset.max(), np.maximum(contrast - 0.1, 0), 0)


def _squareness(view: View) -> complex:
    """Measure the fourfold symmetry of the directions of edges, on the outline and inside it."""
    grey = cv2.cvtColor(view.crop, cv2.COLOR_RGB2GRAY) + 5.0
    relief = view.mask * (1 + grey / grey[view.mask].mean())  # alike for dark and light objects
    blur = max(1, np.sqrt(view.mask.sum()) / 40)  # or the pixel grid would count as edges
    down, across = np.gradient(cv2.GaussianBlur(np.pad(relief, int(4 * blur)), (0, 0), blur))
    edges = down + 1j * across
    strengths = abs(edges) + 1e-12
    return complex(np.sum(edges**4 / strengths**3) / strengths.sum())
