"""What is known of each piece of a cut relief, and of each pair that meet."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Labels, Mask
from wordref_ros.vision.segmentation.cloud import Floats, Indices, jump
from wordref_ros.vision.segmentation.colours import likeness
from wordref_ros.vision.segmentation.regions import STEPS
from wordref_ros.vision.segmentation.relief import Relief

SMALLEST = 3e-4  # square metres that an object shows
RELATED_COLOURS = 0.45  # the likeness under which two pieces are of different stuff

_BLIND_GAP = 6  # cells without depth, over which two pieces still meet
_OCCLUDER = 50  # the widest thing in front, in cells, behind which a piece is followed
_TOUCH = 0.012  # metres, beyond the spacing of cells
_FOOT = 0.02  # the greatest height of a cell that meets the table
_WIDEST_VESSEL = 0.16  # its radius
_HOLLOW = -3  # radians a metre
_PARALLEL = 0.97  # the least cosine between the normals of one flat face
_SHALLOWEST = 0.03  # the least height of a vessel
_ON_TABLE = 0.02  # how far outside the table's outline still counts


@dataclass(frozen=True)
class Seam:
    """Where two pieces meet in the picture.

    Attributes:
        one: The lower label.
        other: The higher label.
        length: In cells.
        touching: How many of those cells are next to each other in space too.
        top: The greatest height at which they come close.
    """

    one: int
    other: int
    length: int
    touching: int
    top: float


class Pieces:
    """Measures, as arrays indexed by label; entry 0 means nothing. Lengths are in metres."""

    def __init__(self, labels: Labels, normals: Floats, relief: Relief) -> None:
        self.labels, self.relief = labels, relief
        self.count = int(labels.max()) + 1
        self._cells = np.flatnonzero(labels > 0)
        self._owners = labels.take(self._cells)
        self._normals = normals.reshape(-1, 3)
        self._places = relief.places.reshape(-1, 3)
        places = self._places.take(self._cells, axis=0)
        self.size = np.maximum(np.bincount(self._owners, minlength=self.count), 1)
        self.least, self.most = _bounds(self._owners, places, self.count)
        self.top = self.most[:, 2]
        self.width = np.hypot(*(self.most - self.least)[:, :2].T)
        self.centre = np.stack([self._average(places[:, axis]) for axis in range(3)], axis=1)
        self.curvature, self.axis, self.radius = _curves(labels, relief.places, normals, self.count)
        self.depth = self.mean(relief.depth)
        self.area = self.size * (self.depth / relief.focal) ** 2
        self._edge, self._beside = _neighbours(labels, relief.depth, self._cells, 0)
        self._gaps = self._distances(self._edge, self._beside)
        self.perimeter = np.maximum(self._tally(self._edge), 1)

    def mean(self, grid: NDArray[Any]) -> Floats:
        """Average a grid over each piece."""
        return self._average(grid.take(self._cells))

    @cached_property
    def foreign(self) -> Floats:
        """The share of each piece that is not of the table's colours."""
        return self.mean(self.relief.foreign)

    @cached_property
    def inside(self) -> Floats:
        """The share of each piece that is over the table."""
        return self.mean(self.relief.beyond < 0)

    @cached_property
    def rim(self) -> Floats:
        """How many cells of each piece are at the edge of the view."""
        return self.mean(self.relief.rim) * self.size

    @cached_property
    def feet(self) -> Indices:
        """How many cells of each piece's outline meet the table."""
        meets = self.relief.level.take(self._beside) & (self._gaps < _TOUCH)
        meets &= self._places[self._edge, 2] < _FOOT
        meets &= self.relief.beyond.take(self._edge) < _ON_TABLE
        return self._tally(self._edge[meets])

    @cached_property
    def standing(self) -> Mask:
        """Which pieces are seen to meet the table along a good part of their outline."""
        return np.asarray(self.feet > np.maximum(3, 0.06 * self.perimeter))

    @cached_property
    def hollow(self) -> Mask:
        """Which pieces curve like the inside of a bowl or mug."""
        curved = (self.curvature < _HOLLOW) & (self.radius < _WIDEST_VESSEL)
        return np.asarray(curved & (self.top > _SHALLOWEST))

    @cached_property
    def likeness(self) -> Floats:
        """For each pair, how alike their colours are, from 0 to 1."""
        return likeness(self.relief.tones, self._cells, self._owners, self.count)

    @cached_property
    def seams(self) -> list[Seam]:
        """The pairs that meet in the picture."""
        chosen = self.labels.take(self._edge) < self.labels.take(self._beside)
        edge, beside, gaps = self._edge[chosen], self._beside[chosen], self._gaps[chosen]
        pairs, which = self._pairs(edge, beside)
        heights = np.minimum(self._places[edge, 2], self._places[beside, 2])
        tops = np.zeros(len(pairs), np.float32)
        np.maximum.at(tops, which, heights * (gaps < 3 * _TOUCH))
        lengths, touching = np.bincount(which), np.bincount(which, gaps < _TOUCH)
        return [
            Seam(*pair, int(lengths[at]), int(touching[at]), float(tops[at]))
            for at, pair in enumerate(pairs)
        ]

    def flatness(self, cells: Indices) -> float:
        """Give the greatest share of some cells that face one way; about 0.3 on a cylinder."""
        normals = self._normals[cells[:: 1 + len(cells) // 400]]
        return float((normals[::8] @ normals.T > _PARALLEL).mean(axis=1).max())

    def continuations(self) -> list[tuple[int, int]]:
        """List the pairs that are one flat face, seen to both sides of something."""
        near, far = _neighbours(self.labels, self.relief.depth, np.unique(self._edge), _OCCLUDER)
        chosen = self.labels.take(near) < self.labels.take(far)
        near, far = near[chosen], far[chosen]
        pairs, which = self._pairs(near, far)
        # Normals are poor on an outline, so step back from it.
        columns = self.labels.shape[1]
        back = 2 * np.sign(near - far) * np.where(np.abs(near - far) < columns, 1, columns)
        near, far = self._stepped(near, back), self._stepped(far, -back)
        along = self._places[far] - self._places[near]
        one, other = self._normals[near], self._normals[far]
        off_plane = np.abs(((one + other) * along).sum(axis=1)) / 2
        flush = ((one * other).sum(axis=1) > 0.85) & (
            off_plane < 0.004 + 0.085 * np.linalg.norm(along, axis=1)
        )
        votes, lines = np.bincount(which, flush), np.bincount(which)
        return [
            (a, b)
            for at, (a, b) in enumerate(pairs)
            if votes[at] >= max(4, 0.4 * lines[at], 0.3 * min(self.size[a], self.size[b]) ** 0.5)
        ]

    def _average(self, values: NDArray[Any]) -> Floats:
        return np.asarray(np.bincount(self._owners, values, self.count) / self.size, np.float32)

    def _stepped(self, cells: Indices, steps: Indices) -> Indices:
        """Move each cell, if it then stays on its piece."""
        stays = self.labels.take(cells + steps, mode='clip') == self.labels.take(cells)
        return np.asarray(np.clip(cells + steps * stays, 0, self.labels.size - 1))

    def _pairs(self, ones: Indices, others: Indices) -> tuple[list[tuple[int, int]], Indices]:
        codes = self.labels.take(ones) * self.count + self.labels.take(others)
        distinct, which = np.unique(codes, return_inverse=True)
        return [divmod(code, self.count) for code in distinct.tolist()], which

    def _tally(self, cells: Indices) -> Indices:
        return np.bincount(self.labels.take(cells), minlength=self.count)

    def _distances(self, ones: Indices, others: Indices) -> Floats:
        """Measure the space between cells, less the spacing of neighbours on one surface."""
        apart = self._places.take(ones, axis=0) - self._places.take(others, axis=0)
        spacing = self.relief.depth.take(ones) / self.relief.focal
        return np.asarray(np.sqrt(np.einsum('ij,ij->i', apart, apart)) - 2 * spacing)


@kernel
def _bounds(owners: Labels, places: Floats, count: int) -> tuple[Floats, Floats]:
    least, most = np.full((count, 3), 99, np.float32), np.full((count, 3), -99, np.float32)
    for at, owner in enumerate(owners):
        for axis in range(3):
            least[owner, axis] = min(least[owner, axis], places[at, axis])
            most[owner, axis] = max(most[owner, axis], places[at, axis])
    return least, most


@kernel
def _curves(
    labels: Labels, places: Floats, normals: Floats, count: int
) -> tuple[Floats, Floats, Floats]:
    """Fit each piece, as seen from above, with normals that fan out from an upright axis.

    Gives how fast they do, in radians a metre and negative in a hollow; where the axis is; and
    the piece's typical distance from it. Outlines are left out, as depth rounds them off.
    """
    sums = np.zeros((count, 7))
    for row in range(2, labels.shape[0] - 2):
        for column in range(2, labels.shape[1] - 2):
            own = labels[row, column]
            if (
                own
                and own
                == labels[row - 2, column]
                == labels[row + 2, column]
                == labels[row, column - 2]
                == labels[row, column + 2]
            ):
                x, y = places[row, column, 0], places[row, column, 1]
                u, v = normals[row, column, 0], normals[row, column, 1]
                for at, term in enumerate(
                    (np.float32(1), x, y, u, v, x * u + y * v, x * x + y * y)
                ):
                    sums[own, at] += term
    curvature, axis, radius = (
        np.zeros(count, np.float32),
        np.zeros((count, 2), np.float32),
        np.zeros(count, np.float32),
    )
    for own in range(count):
        n = sums[own, 0]
        if n >= 8:
            x, y, u, v = sums[own, 1] / n, sums[own, 2] / n, sums[own, 3] / n, sums[own, 4] / n
            spread = sums[own, 6] / n - x * x - y * y
            fan = (sums[own, 5] / n - x * u - y * v) / spread
            curvature[own], axis[own, 0], axis[own, 1] = fan, x - u / fan, y - v / fan
            radius[own] = np.sqrt(spread + (u * u + v * v) / fan**2)
    return curvature, axis, radius


@kernel
def _neighbours(
    labels: Labels, depth: Floats, cells: Indices, behind: int
) -> tuple[Indices, Indices]:
    """Pair each cell on an outline with the first cell beyond it that has depth.

    With `behind`, pair it with the first beyond something nearer, up to that many cells wide.
    """
    rows, columns = labels.shape
    found = np.empty((2, 4 * len(cells)), np.intp)
    count = 0
    for cell in cells:
        row, column = divmod(np.int32(cell), np.int32(columns))
        own, z = labels[row, column], depth[row, column]
        for down, right in STEPS:
            y, x, hidden = row, column, False
            for _ in range(behind + _BLIND_GAP):
                y, x = y + down, x + right
                if not (0 <= y < rows and 0 <= x < columns) or labels[y, x] == own:
                    break
                if behind and 0 < depth[y, x] < z - jump(z):
                    hidden = True
                elif depth[y, x] > 0:
                    if hidden or not behind:
                        found[0, count], found[1, count] = cell, y * columns + x
                        count += 1
                    break
    return found[0, :count].copy(), found[1, :count].copy()
