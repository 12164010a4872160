"""A pan-tilt neck: the angles that face a target, within the joints' limits and speeds."""

import math
from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from wordref_ros.messages.camera import Point

Angles = tuple[float, float]
"""Pan (positive to the left) and tilt (positive upwards), in radians."""

Triple = tuple[float, float, float]

# Columns: the optical frame's right, down and forward, in a body frame's forward, left and up.
_OPTICAL = np.array([[0.0, 0.0, 1.0], [-1.0, 0.0, 0.0], [0.0, -1.0, 0.0]])
_SHORTEST_MOVE = 0.1  # seconds


@dataclass(frozen=True)
class Joint:
    """One joint, in degrees. `reversed` is for one whose positive turn is rightwards or down."""

    name: str
    limits: tuple[float, float]
    speed: Annotated[float, msgspec.Meta(gt=0)]  # degrees a second
    reversed: bool = False

    def __post_init__(self) -> None:
        if not self.limits[0] <= self.limits[1]:
            raise ValueError('limits must be the lowest angle, then the highest')

    @property
    def sign(self) -> float:
        """What turns our angles into the joint's, and back."""
        return -1.0 if self.reversed else 1.0

    def reachable(self, angle: float) -> float:
        """Give the nearest angle, in our radians, that the limits allow."""
        lowest, highest = map(math.radians, self.limits)
        return self.sign * min(max(self.sign * angle, lowest), highest)


@dataclass(frozen=True)
class NeckSetup:
    """The neck and the camera's place on the robot; the Meka's by default.

    Positions are in metres forward, left and up from where the neck's axes cross, with the neck
    at zero.
    """

    topic: str = '/head_controller/joint_trajectory'
    pan: Joint = Joint('head_j1', (-56.0, 56.0), 75.0)
    tilt: Joint = Joint('head_j0', (-18.0, 1.0), 20.0)
    eyes: Triple = (0.0, 0.0, 0.0)
    camera_on: Literal['torso', 'head'] = 'torso'
    camera_position: Triple = (0.1, 0.0, -0.25)
    camera_tilt: float = -40.0  # degrees; negative looks down


class Neck:
    """Turns gaze targets into joint angles."""

    def __init__(self, setup: NeckSetup) -> None:
        self._setup = setup
        self._optical = _turn((0.0, math.radians(setup.camera_tilt))) @ _OPTICAL

    def to_body(self, point: Point, angles: Angles) -> NDArray[np.float64]:
        """Place what the camera saw, with the neck at these angles, in the torso's frame."""
        position = self._optical @ point + self._setup.camera_position
        return np.asarray(self._mount(angles) @ position)

    def to_camera(self, position: NDArray[np.float64], angles: Angles) -> Point:
        """Undo `to_body`."""
        x, y, z = self._optical.T @ (self._mount(angles).T @ position - self._setup.camera_position)
        return float(x), float(y), float(z)

    def face(self, position: NDArray[np.float64]) -> Angles:
        """Give the reachable angles that bring the line of sight nearest to a torso position."""
        forward, left, up = position
        _, eyes_left, eyes_up = self._setup.eyes
        reach = math.hypot(forward, left)
        pan = math.atan2(left, forward) - _offset_angle(eyes_left, reach)
        ahead = forward * math.cos(pan) + left * math.sin(pan)
        tilt = math.atan2(up, ahead) - _offset_angle(eyes_up, math.hypot(ahead, up))
        return self._setup.pan.reachable(pan), self._setup.tilt.reachable(tilt)

    def duration(self, start: Angles, end: Angles) -> float:
        """Give the seconds that a move must take for neither joint to pass its speed."""
        speeds = np.radians([self._setup.pan.speed, self._setup.tilt.speed])
        return max(_SHORTEST_MOVE, float(np.max(np.abs(np.subtract(end, start)) / speeds)))

    def longest_duration(self, end: Angles) -> float:
        """Give the seconds that a move must take when nothing tells where it starts."""
        pan, tilt = self._setup.pan, self._setup.tilt
        corners = [(pan.reachable(far), tilt.reachable(far)) for far in (-math.inf, math.inf)]
        return max(self.duration(corner, end) for corner in corners)

    def _mount(self, angles: Angles) -> NDArray[np.float64]:
        return _turn(angles if self._setup.camera_on == 'head' else (0.0, 0.0))


def _offset_angle(offset: float, distance: float) -> float:
    """How much less to turn, because the eyes are this far to the side of the axis."""
    return math.asin(offset / distance) if distance > abs(offset) else 0.0


def _turn(angles: Angles) -> NDArray[np.float64]:
    (cos_pan, cos_tilt), (sin_pan, sin_tilt) = np.cos(angles), np.sin(angles)
    pan = np.array([[cos_pan, -sin_pan, 0], [sin_pan, cos_pan, 0], [0, 0, 1]])
    tilt = np.array([[cos_tilt, 0, -sin_tilt], [0, 1, 0], [sin_tilt, 0, cos_tilt]])
    return np.asarray(pan @ tilt)
