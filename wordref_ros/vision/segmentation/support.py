"""A bounded plane, and how one is fitted to points."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Mask
from wordref_ros.vision.segmentation.cloud import Floats
from wordref_ros.vision.segmentation.protocol import Plane
from wordref_ros.vision.segmentation.regions import shrunk

# A surface goes on where the picture ends.
_UNSEEN = 0.4  # how near the camera it is taken to come, as a share of its nearest part in view
_ASIDE = 0.1  # metres that it is taken to go on past the sides of the picture


@dataclass(frozen=True, eq=False)
class Support:
    """A surface that things may stand on.

    Attributes:
        axes: (3, 3), whose rows are two directions along the plane, then its normal.
        offset: The camera's height above it.
        outline: (corners, 2), the convex hull of what shows of it, along the first two axes.
        share: How much of the picture it covers.
        distance: Its mean depth.
    """

    axes: Floats
    offset: float
    outline: Floats
    share: float
    distance: float

    @classmethod
    def through(cls, points: Floats, sure: Mask, on: Mask) -> 'Support':
        """Fit a plane to the `sure` ones of (n, 3) points, bounded by a grid of those `on` it."""
        normal, offset = fit_plane(points, sure)
        along = np.eye(3)[np.abs(normal).argmin()]
        along -= (along @ normal) * normal
        along /= np.linalg.norm(along)
        axes = np.array([along, np.cross(normal, along), normal], np.float32)
        edge = points.compress((on & ~shrunk(np.pad(on, 1))[1:-1, 1:-1]).ravel(), axis=0)
        hull = cv2.convexHull(np.vstack([edge @ axes[:2].T, *_unseen(points, on, axes[:2])]))
        outline = np.asarray(hull[:, 0], np.float32)
        depths = points[:, 2].compress(on.ravel())
        return cls(axes, offset, outline, len(depths) / on.size, float(depths.mean()))

    @property
    def plane(self) -> Plane:
        """The plane, without its bounds."""
        x, y, z = self.axes[2].tolist()
        return Plane((x, y, z), self.offset)

    def place(self, points: Floats) -> Floats:
        """Turn a grid of the camera's points into positions along the plane, and heights."""
        shift = np.array([[0], [0], [self.offset]], np.float32)
        return np.asarray(cv2.transform(points, np.hstack([self.axes, shift])), np.float32)

    def beyond(self, places: Floats) -> Floats:
        """Measure how far outside the outline each of (n, 3) places is; negative inside."""
        return _beyond(places[:, 0].copy(), places[:, 1].copy(), self.outline)


def _unseen(points: Floats, on: Mask, axes: Floats) -> list[Floats]:
    """Give places where the surface goes on, under the things that the picture's border cuts."""
    grid = points.reshape(*on.shape, 3)
    rows, columns = on.shape[0] // 12 + 1, on.shape[1] // 24 + 1
    below = grid[-rows:][on[-rows:]] @ axes.T
    near = on & (grid[..., 2] < grid[..., 2][on].mean())  # further back there may be chairs
    left, right = (
        grid[:, side][near[:, side]] @ axes.T for side in (np.s_[:columns], np.s_[-columns:])
    )
    return [_UNSEEN * below, left - _ASIDE * axes[:, 0], right + _ASIDE * axes[:, 0]]


def fit_plane(points: Floats, on: Mask) -> tuple[Floats, float]:
    """Give the normal and offset of the least-squares plane, facing the camera."""
    moments = _moments(points, on)
    centre = moments[3, :3] / moments[3, 3]
    spread = moments[:3, :3] - np.outer(centre, moments[3, :3])
    normal = np.linalg.eigh(spread)[1][:, 0].astype(np.float32)
    offset = -float(normal @ centre)
    return (normal, offset) if offset > 0 else (-normal, -offset)


@kernel
def _moments(points: Floats, on: Mask) -> NDArray[np.float64]:
    """Sum the products of (x, y, z, 1), trusting near points more, as they are less noisy."""
    moments = np.zeros((4, 4))
    for index in range(len(points)):
        if on[index]:
            point = (points[index, 0], points[index, 1], points[index, 2], np.float32(1))
            weight = 1 / (0.5 + point[2] * point[2]) ** 2
            for row in range(4):
                for column in range(4):
                    moments[row, column] += weight * point[row] * point[column]
    return moments


@kernel
def _beyond(xs: Floats, ys: Floats, outline: Floats) -> Floats:
    distances = np.full(len(xs), -1e9, np.float32)
    for corner in range(len(outline)):
        x, y = outline[corner, 0], outline[corner, 1]
        dx, dy = x - outline[corner - 1, 0], y - outline[corner - 1, 1]
        length = np.sqrt(dx * dx + dy * dy) + np.float32(1e-9)
        dx, dy = dx / length, dy / length
        for index in range(len(xs)):
            distances[index] = max(distances[index], (xs[index] - x) * dy - (ys[index] - y) * dx)
    return distances
