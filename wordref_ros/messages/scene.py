"""What vision reports: the objects in each frame, and a view of each one that settles."""

from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec

from wordref_ros.messages.arrays import Mask, Picture
from wordref_ros.messages.camera import Point
from wordref_ros.messages.parsing import Count, Id, Positive

Box = tuple[int, int, Count, Count]
"""Left, top, width and height, in pixels."""

_Level = Annotated[float, msgspec.Meta(ge=0, le=255)]

Gesture = Literal['pointed', 'held', 'moved']


@dataclass(frozen=True, eq=False)
class View:
    """One object cut out of one frame: all that a lesson keeps, and that a descriptor gets.

    Attributes:
        crop: The pixels of its bounding box, not rotated.
        mask: Which of them are the object's.
        angle: Degrees anticlockwise that bring it to its reference orientation.
        metres_per_pixel: The scale at its distance; None without depth.
        background: RGB of the surface that it stands on; None where none shows.
    """

    crop: Picture
    mask: Mask
    angle: float = 0.0
    metres_per_pixel: Positive | None = None
    background: tuple[_Level, _Level, _Level] | None = None

    def __post_init__(self) -> None:
        if self.mask.dtype != bool or self.crop.shape != (*self.mask.shape, 3):
            raise ValueError('a view needs an RGB crop, and a boolean mask of the same size')


@dataclass(frozen=True)
class Track:
    """An object, under an id that lasts from frame to frame.

    Attributes:
        id: Never given to another object by the same tracker.
        box: Where it is in the picture.
        position: Its centre. Without depth, on its line of sight at a nominal distance.
        outline: A few (column, row) corners.
        view: Which of its views is current, from 1; 0 until it first settles.
        gesture: How the tutor is designating it in this frame, if at all.
    """

    id: Id
    box: Box
    position: Point
    outline: tuple[tuple[int, int], ...] = ()
    view: int = 0
    gesture: Gesture | None = None


@dataclass(frozen=True)
class Scene:
    """One frame, understood.

    Attributes:
        stamp: The frame's time, in seconds.
        tracks: The objects, including those that the hand hides for a moment.
        fingertip: Where the tutor's hand ends, when one is in view.
        movement: The moving point nearest to the robot, when something moves.
        hand_full: The hand holds something that cannot be told from it.
        frame_id: The name of the camera's optical frame.
    """

    stamp: float
    tracks: tuple[Track, ...] = ()
    fingertip: Point | None = None
    movement: Point | None = None
    hand_full: bool = False
    frame_id: str = ''


@dataclass(frozen=True, eq=False)
class Sighting:
    """The view taken of a track when it settled; `number` matches `Track.view`."""

    track: Id
    number: int
    view: View
