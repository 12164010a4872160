"""Orientation by the silhouette's moments, which needs no memory of objects."""

import cv2
import numpy as np

from wordref_ros.messages.scene import View

_CANDIDATES = np.arange(360)  # degrees
_EDGE_WEIGHT = 0.3


class Moments:
    """Points the object's long axis and its thin end up, and squares its straight edges.

    Each cue is a complex number. Its phase votes for angles, and its length, from 0 to 1, says how
    marked it is in this object. So a rod is turned by its axis, a mug by its handle, a triangle by
    a corner and a square by its sides, with no threshold at which one rule gives way to another.
    """

    def angle(self, view: View) -> float:
        """Give the degrees anticlockwise to the reference orientation."""
        rows, columns = np.nonzero(view.mask)
        # From the centroid, with the real axis up and phases growing anticlockwise.
        points = (rows.mean() - rows) + 1j * (columns.mean() - columns)
        radii = abs(points)
        if not radii.any():
            return 0.0
        cues = {
            1: np.sum(points * radii**2) / np.sum(radii**3),
            2: np.sum(points**2) / np.sum(radii**2),
            3: np.sum(points**3) / np.sum(radii**3),
            4: _EDGE_WEIGHT * _squareness(view),
        }
        turns = np.exp(1j * np.radians(_CANDIDATES))
        votes = np.sum([(cue * turns**fold).real for fold, cue in cues.items()], axis=0)
        return float(_CANDIDATES[votes.argmax()])


def _squareness(view: View) -> complex:
    """Measure the fourfold symmetry of the directions of edges, on the outline and inside it."""
    grey = cv2.cvtColor(view.crop, cv2.COLOR_RGB2GRAY) + 5.0
    relief = view.mask * (1 + grey / grey[view.mask].mean())  # alike for dark and light objects
    blur = max(1, np.sqrt(view.mask.sum()) / 40)  # or the pixel grid would count as edges
    down, across = np.gradient(cv2.GaussianBlur(np.pad(relief, int(4 * blur)), (0, 0), blur))
    edges = down + 1j * across
    strengths = abs(edges) + 1e-12
    return complex(np.sum(edges**4 / strengths**3) / strengths.sum())
