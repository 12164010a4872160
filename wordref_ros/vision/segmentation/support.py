"""The surface that objects stand on: chosen among the planes in view, then followed."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Labels, Mask
from wordref_ros.vision.segmentation.cloud import Cloud, Floats
from wordref_ros.vision.segmentation.protocol import Plane, Workspace
from wordref_ros.vision.segmentation.regions import areas, components

TALLEST = 0.42  # metres; what stands higher is furniture
WIDEST = 0.9

_STRIDE = 4  # cells between the points that planes are fitted to
_CANDIDATES = 5
_TRIALS = 48
_LEAST_SHARE = 0.02  # of the picture, for a plane to count
_REVIEW_EVERY = 30  # frames
_ALIGNED = 0.9  # the cosine between a plane's normal and that of a point on it


@dataclass(frozen=True, eq=False)
class Support:
    """A bounded plane.

    Attributes:
        axes: (3, 3), whose rows are two directions along the plane, then its normal.
        offset: The camera's height above it.
        outline: (corners, 2), the convex hull of what shows of it, along the first two axes.
        share: How much of the picture it covers.
    """

    axes: Floats
    offset: float
    outline: Floats
    share: float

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
        return _beyond(np.ascontiguousarray(places), self.outline)


class SupportTracker:
    """Keeps to one surface from frame to frame, until it is lost or a better one shows."""

    def __init__(self, workspace: Workspace | None, seed: int) -> None:
        self._workspace = workspace
        self._random = np.random.default_rng(seed)
        self._support: Support | None = None
        self._proven = False  # things have been seen standing on it
        self._frames = 0

    def update(self, cloud: Cloud) -> Support | None:
        """Find the surface in the next frame."""
        sample = _Sample(cloud, self._workspace)
        last = self._support
        held = sample.fit(last.axes[2], last.offset, slack=3) if last else None
        self._frames += 1
        if last and held and held.share > last.share / 2 and self._frames % _REVIEW_EVERY:
            self._support = held
        else:
            self._support = self._choose(sample, held)
        return self._support

    def _choose(self, sample: '_Sample', held: Support | None) -> Support | None:
        candidates = list(sample.planes(self._random))
        if held and self._proven:
            # An emptied table must not lose to the floor because a bag lies there.
            candidates = [
                other
                for other in candidates
                if _parallel(other, held) and other.offset < held.offset
            ]
        if held:
            candidates.append(held)
        if not candidates:
            return None
        loads = [sample.load(support) for support in candidates]
        merits = [_merit(*pair) for pair in zip(candidates, loads, strict=True)]
        if held:
            merits[-1] *= 1.5
        best = int(np.argmax(merits))
        self._proven = loads[best] > 0 or (self._proven and candidates[best] is held)
        return candidates[best]


def _parallel(one: Support, other: Support) -> bool:
    return bool(one.axes[2] @ other.axes[2] > _ALIGNED)


def _merit(support: Support, load: float) -> float:
    """Rate a surface by what stands on it and, failing that, by how large and near it is."""
    sideways, downwards, _ = support.axes[2].tolist()
    # An upright camera sees a level surface's normal point up the picture, or at the lens.
    level = 0.05 if abs(sideways) > 0.7 or downwards > 0.25 else 1.0
    return level * (load + 0.02 * math.sqrt(support.share)) / max(support.offset, 0.3) ** 2


class _Sample:
    """A coarse grid of points, with normals."""

    def __init__(self, cloud: Cloud, workspace: Workspace | None) -> None:
        self._grid = np.ascontiguousarray(cloud.points[1::_STRIDE, 1::_STRIDE])
        self._points = self._grid.reshape(-1, 3)
        self._normals = _normals(self._grid).reshape(-1, 3)
        self._valid = self._points[:, 2] > 0
        if workspace:
            # The box may begin just above the table.
            low, high = np.array(workspace)
            self._valid &= ((self._points > low - 0.05) & (self._points < high + 0.05)).all(axis=1)
        self._tolerance = 0.004 + 0.004 * self._points[:, 2] ** 2
        self._spacing = _STRIDE / cloud.focal

    def planes(self, random: np.random.Generator) -> Iterator[Support]:
        """Find the largest planes, by RANSAC on single points with their normals."""
        free = self._valid & self._normals.any(axis=1)
        for _ in range(_CANDIDATES):
            indices = random.permutation(np.flatnonzero(free))[:1000]
            if len(indices) < max(3, _LEAST_SHARE * len(free)):
                return
            points, normals = self._points[indices], self._normals[indices]
            offsets = -(points * normals).sum(axis=1)[:_TRIALS]
            near = np.abs(normals[:_TRIALS] @ points.T + offsets[:, None])
            votes = (near < 2 * self._tolerance[indices]) & (
                normals[:_TRIALS] @ normals.T > _ALIGNED
            )
            best = votes.sum(axis=1).argmax()
            free[indices[votes[best]]] = False
            if support := self.fit(normals[best], offsets[best], slack=3, rounds=5):
                free &= (
                    np.abs(self._points @ support.axes[2] + support.offset) > 2 * self._tolerance
                )
                if self._solid(support):
                    yield support

    def fit(self, normal: Floats, offset: float, slack: float, rounds: int = 3) -> Support | None:
        """Settle a rough plane on the points near it, and find its bounds."""
        usable = self._valid & (self._normals @ normal > 0.8)
        for widening in np.linspace(slack, 1, rounds):
            on = usable & (np.abs(self._points @ normal + offset) < widening * self._tolerance)
            if np.count_nonzero(on) < max(3, _LEAST_SHARE * len(on)):
                return None
            normal, offset = _least_squares(self._points[on], self._tolerance[on] ** -2)
        on = self._valid & (np.abs(self._points @ normal + offset) < 1.5 * self._tolerance)
        patches = components(on.reshape(self._grid.shape[:2]), connectivity=4).ravel()
        on = self._one_surface(patches, on & usable)
        if np.count_nonzero(on) < max(3, _LEAST_SHARE * len(on)):
            return None
        normal, offset = _least_squares(self._points[on], self._tolerance[on] ** -2)
        along = np.cross(normal, np.eye(3)[np.abs(normal).argmin()])
        along /= np.linalg.norm(along)
        axes = np.array([along, np.cross(normal, along), normal], np.float32)
        outline = cv2.convexHull(self._points[on] @ axes[:2].T)[:, 0]
        return Support(axes, offset, np.asarray(outline, np.float32), float(on.mean()))

    def _one_surface(self, patches: Labels, on: Mask) -> Mask:
        """Keep the largest patch, and those that only something in front parts from it."""
        sizes = areas(patches, on)
        return np.asarray(on & (sizes >= 0.25 * sizes.max())[patches])

    def _solid(self, support: Support) -> bool:
        """Tell a real surface from a slice through clutter, which the camera sees through."""
        places = support.place(self._grid).reshape(-1, 3)
        under = places[self._valid & (places[:, 2] < -3 * self._tolerance)]
        crossings = under * (support.offset / (support.offset - under[:, 2:]))
        return bool(
            np.count_nonzero(support.beyond(crossings) < 0) < support.share * len(places) / 2
        )

    def load(self, support: Support) -> float:
        """Measure the share of the picture filled by object-sized things that stand on a plane."""
        places = support.place(self._grid).reshape(-1, 3)
        raised = self._valid & (places[:, 2] > 2 * self._tolerance)
        things = _cluster(self._grid, raised.reshape(self._grid.shape[:2]), self._spacing).ravel()
        inside = support.beyond(places) < 0.02
        load = 0
        for label in np.flatnonzero(np.bincount(things)[1:] >= 4) + 1:
            own = things == label
            low, high = places[own].min(axis=0), places[own].max(axis=0)
            fits = high[2] < TALLEST and (high - low)[:2].max() < WIDEST
            if fits and low[2] < 0.05 and inside[own].mean() > 0.5:
                load += int(own.sum())
        return load / len(things)


def _least_squares(points: Floats, weights: Floats) -> tuple[Floats, float]:
    centre = weights @ points / weights.sum()
    spread = points - centre
    normal = np.linalg.eigh(spread.T * weights @ spread)[1][:, 0]
    offset = -float(normal @ centre)
    return (normal, offset) if offset > 0 else (-normal, -offset)


def _normals(grid: Floats) -> Floats:
    normals = np.zeros_like(grid)
    normals[1:-1, 1:-1] = np.cross(
        grid[2:, 1:-1] - grid[:-2, 1:-1], grid[1:-1, 2:] - grid[1:-1, :-2]
    )
    length = np.sqrt(np.einsum('ijk,ijk->ij', normals, normals))
    return np.asarray(normals / np.maximum(length, 1e-12)[..., None])


def _cluster(grid: Floats, mask: Mask, spacing: float) -> Labels:
    """Number the parts of a mask that no gap in depth divides."""
    depth = grid[..., 2]
    gap = 5 * spacing * depth
    joined = mask.copy()
    joined[1:] &= ~mask[:-1] | (np.abs(np.diff(depth, axis=0)) < gap[1:])
    joined[:, 1:] &= ~mask[:, :-1] | (np.abs(np.diff(depth, axis=1)) < gap[:, 1:])
    return components(joined, connectivity=4)


@kernel
def _beyond(places: Floats, outline: Floats) -> Floats:
    distances = np.full(len(places), -np.inf, np.float32)
    for corner in range(len(outline)):
        x, y = outline[corner, 0], outline[corner, 1]
        dx, dy = x - outline[corner - 1, 0], y - outline[corner - 1, 1]
        length = max(np.hypot(dx, dy), 1e-9)
        for index in range(len(places)):
            outwards = ((places[index, 0] - x) * dy - (places[index, 1] - y) * dx) / length
            distances[index] = max(distances[index], outwards)
    return distances
