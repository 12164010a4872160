"""A depth image as a reduced grid of points."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Depth
from wordref_ros.messages.camera import Camera

Floats: TypeAlias = NDArray[np.float32]
Indices: TypeAlias = NDArray[np.intp]
Triple: TypeAlias = tuple[Any, Any, Any]  # kernels keep single precision in these

_FOCAL = 262  # of the grid, in cells: a cell is then 4 mm wide at 1 m, about a sensor's detail
_LEAST_WIDTH = 160
_FARTHEST = 20  # metres


@dataclass(frozen=True, eq=False)
class Cloud:
    """One point for each square of `step` pixels.

    Attributes:
        points: (rows, columns, 3), in the camera's optical frame; all 0 without a reading.
        step: Pixels along a cell's side.
        focal: The focal length, in cells.
    """

    points: Floats
    step: int
    focal: float

    @classmethod
    def from_depth(cls, depth: Depth, camera: Camera) -> 'Cloud':
        """Average each cell's readings, leaving out those across an edge."""
        step = max(1, min(round(camera.fx / _FOCAL), camera.width // _LEAST_WIDTH, camera.height))
        middle = (step - 1) / 2
        across = (np.arange(camera.width // step) * step + middle - camera.cx) / camera.fx
        down = (np.arange(camera.height // step) * step + middle - camera.cy) / camera.fy
        points = _reduce(depth, step, across.astype(np.float32), down.astype(np.float32))
        return cls(points, step, camera.fx / step)


@kernel
def jump(depth: float) -> float:
    """Give the least step in depth, between neighbouring cells, that is an edge and not a slope."""
    return 0.006 + 0.012 * depth * depth


@kernel
def _reduce(depth: Depth, step: int, across: Floats, down: Floats) -> Floats:
    points = np.empty((len(down), len(across), 3), np.float32)
    zero, one = np.float32(0), np.float32(1)
    # A row at a time and with no branches, so that it vectorises.
    first, total, count = np.empty_like(across), np.empty_like(across), np.empty_like(across)
    for row in range(len(down)):
        first[:], total[:], count[:] = 0, 0, 0
        for pixel in range(step * step):
            readings = depth[row * step + pixel // step, pixel % step :: step].copy()
            for column in range(len(across)):
                z = readings[column] if readings[column] < _FARTHEST else zero
                first[column] = first[column] if count[column] > 0 else z
                agrees = abs(z - first[column]) < np.float32(0.02) * first[column]
                total[column] += z if agrees else zero
                count[column] += one if agrees else zero
        for column in range(len(across)):
            z = total[column] / max(count[column], one)
            points[row, column, 0] = across[column] * z
            points[row, column, 1] = down[row] * z
            points[row, column, 2] = z
    return points


@kernel
def between(grid: Floats, row: int, column: int, to_row: int, to_column: int) -> Triple:
    """Give the vector from one cell's point to another's."""
    return (
        grid[to_row, to_column, 0] - grid[row, column, 0],
        grid[to_row, to_column, 1] - grid[row, column, 1],
        grid[to_row, to_column, 2] - grid[row, column, 2],
    )


@kernel
def dot(a: Triple, b: Triple) -> float:
    """Give the scalar product."""
    product: float = a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
    return product


@kernel
def facing(grid: Floats, row: int, column: int, around: tuple[int, int, int, int]) -> Triple:
    """Give a cell's unit normal, from the rows above and below and the columns to its sides."""
    up, down, left, right = around
    a, b = between(grid, up, column, down, column), between(grid, row, left, row, right)
    cross = (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])
    scale = 1 / np.sqrt(dot(cross, cross) + 1e-30)
    return (cross[0] * scale, cross[1] * scale, cross[2] * scale)
