"""What is drawn over the camera's picture, on the page and in the overlay alike."""

from dataclasses import dataclass

from wordref_ros.messages.beliefs import Beliefs
from wordref_ros.messages.camera import Camera, Point
from wordref_ros.messages.scene import Box, Scene


@dataclass(frozen=True)
class Mark:
    """One object: where it is, what the robot would call it, and whether the talk is about it."""

    track: int
    box: Box
    outline: tuple[tuple[int, int], ...]
    position: Point
    name: str
    is_meant: bool


@dataclass(frozen=True)
class Annotation:
    """A frame's marks, in the camera's pixels.

    Attributes:
        width: Of the frame.
        height: Of the frame.
        marks: From left to right.
        gaze: Where the robot looks; None when that is unknown or outside the picture.
        looks_away: It looks outside the picture, which as a rule means at the tutor.
    """

    width: int
    height: int
    marks: tuple[Mark, ...]
    gaze: tuple[int, int] | None
    looks_away: bool


def annotate(scene: Scene, camera: Camera, beliefs: Beliefs, gaze: Point | None) -> Annotation:
    """Join what vision, the learner and curiosity each know of a frame."""
    names = {
        belief.track: ' '.join(guess.word for guess in belief.names) for belief in beliefs.objects
    }
    marks = tuple(
        Mark(
            track.id,
            track.box,
            track.outline or _corners(track.box),
            track.position,
            names.get(track.id, ''),
            track.id in beliefs.focus,
        )
        for track in sorted(scene.tracks, key=lambda track: track.box)
    )
    pixel = None if gaze is None else _pixel(gaze, camera)
    return Annotation(camera.width, camera.height, marks, pixel, gaze is not None and not pixel)


def _corners(box: Box) -> tuple[tuple[int, int], ...]:
    left, top, width, height = box
    return ((left, top), (left + width, top), (left + width, top + height), (left, top + height))


def _pixel(point: Point, camera: Camera) -> tuple[int, int] | None:
    if point[2] <= 0:
        return None
    column, row = camera.pixel(point)
    is_inside = 0 <= column < camera.width and 0 <= row < camera.height
    return (int(column), int(row)) if is_inside else None
