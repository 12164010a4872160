"""Which plane the objects stand on: chosen among those in view, then followed."""

import math
from collections.abc import Iterator

import numpy as np

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Labels, Mask
from wordref_ros.vision.segmentation.cloud import Cloud, Floats, facing
from wordref_ros.vision.segmentation.protocol import Workspace
from wordref_ros.vision.segmentation.regions import areas, components, grown
from wordref_ros.vision.segmentation.support import Support, fit_plane

TALLEST = 0.42  # metres; what stands higher is furniture
_HIGHEST_LID = 0.3  # a low table is higher
_WIDEST = 1.2  # of a heap of objects

_SAMPLE_WIDTH = 80  # points across the grid that planes are fitted to
_CANDIDATES = 7
_TRIALS = 64
_LEAST_SHARE = 0.02  # of the picture, for a plane to count
_LEAST_PATCH = 6  # points
_REVIEW_EVERY = 15  # frames
_LOYALTY = 1.5  # how much better than the present surface another must be
_ALIGNED = 0.9  # the least cosine between normals that agree


class SupportTracker:
    """Keeps to one surface from frame to frame, until it is lost or a better one shows."""

    def __init__(self, workspace: Workspace | None, seed: int) -> None:
        self._workspace = workspace
        self._random = np.random.default_rng(seed)
        self._support: Support | None = None
        self._share = 0.0  # its share of the picture when it was chosen
        self._proven = False  # things have been seen standing on it
        self._age = 0
        self._view: Floats | None = None  # coarse depths of the last frame with a surface

    def update(self, cloud: Cloud) -> Support | None:
        """Find the surface in the next frame. A frame that shows none changes nothing."""
        sample = _Sample(cloud, self._workspace)
        view = cloud.points[::8, ::8, 2].copy()
        if self._view is not None and _another_scene(self._view, view):
            self._support, self._proven = None, False
        last = self._support
        found = sample.fit(last.axes[2], last.offset, (3, 1.5)) if last else None
        self._age += 1
        if not found or found.share < 0.7 * self._share or self._age >= _REVIEW_EVERY:
            found = self._choose(sample, found)
        if found:
            self._support, self._view = found, view
        return found

    def _choose(self, sample: '_Sample', present: Support | None) -> Support | None:
        candidates = [present] if present else []
        last = self._support if self._proven else None
        candidates += sample.planes(self._random)
        same = [bool(last and _same(last, other)) for other in candidates]
        if last and any(same):
            # An emptied table must not lose to the floor because a bag lies there.
            candidates = [other for other in candidates if _level_or_above(last, other)]
        if not candidates:
            return None
        loads = {support: sample.load(support) for support in candidates}
        tables = [support for support, load in loads.items() if load > 0]
        loads = {s: load for s, load in loads.items() if not any(_lid(s, t) for t in tables)}
        best = max(loads, key=lambda s: _merit(s, loads[s]) * (_LOYALTY if s is present else 1))
        self._proven = loads[best] > 0 or bool(last and _same(last, best))
        self._share, self._age = best.share, 0
        return best


def _another_scene(before: Floats, after: Floats) -> bool:
    """Tell whether most depths have changed at once, as when the camera is moved while paused."""
    if before.shape != after.shape:
        return True
    both = (before > 0) & (after > 0)
    return bool((np.abs(after - before) > 0.1 * before)[both].sum() > both.sum() / 2)


def _level_or_above(one: Support, other: Support) -> bool:
    """Compare by the camera's height above each, which a turn of the head hardly changes."""
    return bool(one.axes[2] @ other.axes[2] > 0.8) and other.offset < one.offset + 0.05


def _same(one: Support, other: Support) -> bool:
    return _level_or_above(one, other) and _level_or_above(other, one)


def _lid(support: Support, table: Support) -> bool:
    """Tell whether a surface is only the top of something that stands on a table."""
    height = table.offset - support.offset
    level = support.axes[2] @ table.axes[2] > _ALIGNED
    return bool(level and 0.02 < height < _HIGHEST_LID and support.share < table.share)


def _merit(support: Support, load: float) -> float:
    """Rate a surface by what stands on it and, failing that, by how large and near it is."""
    sideways, downwards, _ = support.axes[2].tolist()
    # An upright camera sees a level surface's normal point up the picture, or at the lens.
    level = 0.05 if abs(sideways) > 0.7 or downwards > 0.25 else 1.0
    return level * (load + 0.01 * math.sqrt(support.share)) / support.distance**2


class _Sample:
    """A coarse grid of points, with normals."""

    def __init__(self, cloud: Cloud, workspace: Workspace | None) -> None:
        stride = max(1, cloud.points.shape[1] // _SAMPLE_WIDTH)
        self._grid = np.ascontiguousarray(cloud.points[::stride, ::stride])
        self._shape = self._grid.shape[:2]
        self._points = self._grid.reshape(-1, 3)
        self._normals = _normals(self._grid, 2 if cloud.focal > 100 * stride else 1).reshape(-1, 3)
        self._valid = self._points[:, 2] > 0
        if workspace:
            low, high = np.array(workspace)  # the box may begin just above the table
            self._valid &= ((self._points > low - 0.05) & (self._points < high + 0.05)).all(axis=1)
        self._tolerance = 0.003 + 0.004 * self._points[:, 2] ** 2
        self._spacing = stride / cloud.focal
        self._least = max(3, _LEAST_SHARE * len(self._points))

    def planes(self, random: np.random.Generator) -> Iterator[Support]:
        """Find the largest planes, by RANSAC on single points with their normals."""
        free = self._valid & self._normals.any(axis=1)
        taken = np.zeros_like(free)
        for _ in range(_CANDIDATES):
            indices = random.permutation(np.flatnonzero(free))[:600]
            if len(indices) < self._least:
                return
            points, normals = self._points[indices], self._normals[indices]
            trials = normals[:_TRIALS]
            offsets = -(points[:_TRIALS] * trials).sum(axis=1)
            votes = np.abs(trials @ points.T + offsets[:, None]) < 2 * self._tolerance[indices]
            votes &= trials @ normals.T > _ALIGNED
            best = votes.sum(axis=1).argmax()
            free[indices[votes[best]]] = False
            if support := self.fit(trials[best], offsets[best], (2, 2, 2, 1.5, 1)):
                near = self._near(support.axes[2], support.offset, 2)
                # A slice through a larger plane has few points of its own.
                if taken[near].mean() < 0.3:
                    yield support
                    taken |= near
                    free &= ~near

    def fit(self, normal: Floats, offset: float, slacks: tuple[float, ...]) -> Support | None:
        """Settle a rough plane on the points ever nearer to it, and find its bounds."""
        aligned = self._normals @ normal > 0.8
        for slack in slacks:
            on = aligned & self._near(normal, offset, slack)
            if np.count_nonzero(on) < self._least:
                return None
            normal, offset = fit_plane(self._points, on)
        on = self._one_surface(normal, offset, aligned)
        aligned &= on
        if np.count_nonzero(aligned) < self._least:
            return None
        # Normals are unknown near the table's edge, where its outline is decided.
        on &= grown(aligned.reshape(self._shape), 2).ravel()
        return Support.through(self._points, aligned, on.reshape(self._shape))

    def load(self, support: Support) -> float:
        """Measure the share of the picture filled by object-sized things that stand on a plane."""
        places = support.place(self._grid).reshape(-1, 3)
        inside = support.beyond(places) < 0.02
        raised = self._valid & (places[:, 2] > 2 * self._tolerance)
        things = _cluster(self._grid[..., 2], raised.reshape(self._shape), self._spacing).ravel()
        bare = inside & self._near(support.axes[2], support.offset, 1)
        beside = grown(bare.reshape(self._shape), 2).ravel()
        feet = areas(things, beside & (places[:, 2] < 0.04))
        load = 0.0
        for label in np.flatnonzero(feet[1:] >= 3) + 1:
            own = np.flatnonzero(things == label)
            low = (places[own, 2] < TALLEST).mean() > 0.75  # a table's top is most of the table
            if low and np.ptp(places[own], axis=0).max() < _WIDEST:
                # Only the part seen against the plane counts, or a box's lid would claim the
                # whole heap that rises past it.
                load += float(beside[own].sum())
        return load / len(things)

    def _one_surface(self, normal: Floats, offset: float, aligned: Mask) -> Mask:
        """Mark a plane's large patches, and those that only things on it part from them.

        A small patch across a gap is some other furniture of the same height.
        """
        on = self._near(normal, offset, 1.5)
        patches = components(on.reshape(self._shape), connectivity=4).ravel()
        sizes = areas(patches, aligned)
        large = on & (sizes >= 0.25 * sizes.max()).take(patches)
        heights = self._points @ normal + np.float32(offset)
        things = self._valid & (heights > 0.02) & (heights < TALLEST)
        spans = components(grown(things.reshape(self._shape)) | on.reshape(self._shape)).ravel()
        linked = (areas(spans, large) > 0).take(spans) & (sizes >= _LEAST_PATCH).take(patches)
        return np.asarray(large | linked)

    def _near(self, normal: Floats, offset: float, slack: float) -> Mask:
        heights = self._points @ normal + np.float32(offset)
        return np.asarray(self._valid & (np.abs(heights) < slack * self._tolerance))


@kernel
def _normals(grid: Floats, reach: int) -> Floats:
    """Give unit normals towards the camera; 0 where a neighbour has no reading."""
    normals = np.zeros_like(grid)
    for row in range(reach, grid.shape[0] - reach):
        for column in range(reach, grid.shape[1] - reach):
            up, down, left, right = row - reach, row + reach, column - reach, column + reach
            if (
                min(
                    grid[up, column, 2],
                    grid[down, column, 2],
                    grid[row, left, 2],
                    grid[row, right, 2],
                )
                > 0
            ):
                normal = facing(grid, row, column, (up, down, left, right))
                for axis in range(3):
                    normals[row, column, axis] = normal[axis]
    return normals


def _cluster(depth: Floats, mask: Mask, spacing: float) -> Labels:
    """Number the parts of a mask that no gap in depth divides."""
    gap = 5 * spacing * depth
    joined = mask.copy()
    joined[1:] &= ~mask[:-1] | (np.abs(np.diff(depth, axis=0)) < gap[1:])
    joined[:, 1:] &= ~mask[:, :-1] | (np.abs(np.diff(depth, axis=1)) < gap[:, 1:])
    return components(joined, connectivity=4)
