"""What a segmenter makes of a frame."""

from dataclasses import dataclass
from typing import Protocol

from wordref_ros.messages.arrays import Labels, Mask
from wordref_ros.messages.camera import Frame, Point

Workspace = tuple[Point, Point]
"""The lowest and highest corner of the box in which objects count."""


@dataclass(frozen=True)
class Plane:
    """A support surface. The height of a point above it is `normal . point + offset`, in metres."""

    normal: Point  # of unit length, towards the camera's side
    offset: float


@dataclass(frozen=True, eq=False)
class Segmentation:
    """The objects of one frame. Every array has the frame's size.

    Attributes:
        labels: One label an object, from 1 with no gaps. The hand is never among them.
        hand: The tutor's hands and forearms; None when none is in view.
        surface: The bare table or background, which is the reference for colours; None if unknown.
        plane: The surface that the objects stand on; None without depth.
    """

    labels: Labels
    hand: Mask | None = None
    surface: Mask | None = None
    plane: Plane | None = None


class Segmenter(Protocol):
    """Finds objects. It may remember the table, so each camera or photograph gets its own."""

    def segment(self, frame: Frame) -> Segmentation:
        """Find the objects of the next frame."""
