"""What a camera gives: its geometry and its frames."""

from dataclasses import dataclass

from wordref_ros.messages.arrays import Depth, Picture
from wordref_ros.messages.parsing import Count, Positive

Point = tuple[float, float, float]
"""Metres in the camera's optical frame: x right, y down, z forward."""


@dataclass(frozen=True)
class Camera:
    """Pinhole intrinsics, in pixels."""

    width: Count
    height: Count
    fx: Positive
    fy: Positive
    cx: float
    cy: float

    @classmethod
    def typical(cls, width: int, height: int) -> 'Camera':
        """Assume an Xtion's field of view, for a camera that does not give its own."""
        focal = 525 * max(width, height) / 640
        return cls(width, height, focal, focal, (width - 1) / 2, (height - 1) / 2)

    def resized(self, width: int, height: int) -> 'Camera':
        """Describe the same view at another resolution."""
        across, down = width / self.width, height / self.height
        cx, cy = (self.cx + 0.5) * across - 0.5, (self.cy + 0.5) * down - 0.5
        return Camera(width, height, self.fx * across, self.fy * down, cx, cy)

    def point(self, column: float, row: float, depth: float) -> Point:
        """Locate what a pixel sees at this depth."""
        return ((column - self.cx) * depth / self.fx, (row - self.cy) * depth / self.fy, depth)

    def pixel(self, point: Point) -> tuple[float, float]:
        """Give the column and row at which a point is seen."""
        x, y, z = point
        return (self.cx + self.fx * x / z, self.cy + self.fy * y / z)


@dataclass(frozen=True, eq=False)
class Frame:
    """A picture, with depth registered to it and of the same size where there is any."""

    colour: Picture
    depth: Depth | None
    camera: Camera
    stamp: float = 0.0  # seconds
