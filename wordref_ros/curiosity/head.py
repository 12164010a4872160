"""The head over time: where the neck is, where the tutor is, and the next move."""

import math
from bisect import bisect
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wordref_ros.curiosity.neck import Angles, Neck, NeckSetup
from wordref_ros.messages.camera import Point

_SMALLEST_MOVE = math.radians(1.0)  # or the head would tremble with the depth's noise
_REPEAT_MOVE = 2.0  # seconds after which a neck that has not arrived is told again
_READING_LASTS = 1.0  # seconds
_TUTOR_LASTS = 5.0  # seconds


@dataclass(frozen=True)
class Move:
    """Radians by joint name, and the seconds in which to get there."""

    positions: dict[str, float]
    duration: float


class Head:
    """Holds targets in the torso's frame, where they stay put while a camera on the head turns."""

    def __init__(self, setup: NeckSetup, seat: Point) -> None:
        self._joints = (setup.pan, setup.tilt)
        self._neck = Neck(setup)
        self._seat = self._neck.to_body(seat, (0.0, 0.0))
        self._tutor: tuple[NDArray[np.float64], float] | None = None
        self._readings: deque[tuple[float, Angles]] = deque(maxlen=512)
        self._frame_angles: Angles = (0.0, 0.0)
        # The last command, as (start time, start angles, end time, end angles).
        self._move: tuple[float, Angles, float, Angles] | None = None

    def feel(self, positions: Mapping[str, float], now: float) -> None:
        """Take in joint states, of which the neck's may be some."""
        pan, tilt = (joint.sign * positions.get(joint.name, math.nan) for joint in self._joints)
        if math.isfinite(pan + tilt):
            if self._readings and now < self._readings[-1][0]:
                self._readings.clear()
            self._readings.append((now, (pan, tilt)))

    def take_frame(self, stamp: float, now: float) -> None:
        """Note the pose in which the latest frame was taken, if its stamp is on our clock."""
        self._frame_angles = self.angles(stamp if 0 <= now - stamp < _READING_LASTS else now)

    def see_tutor(self, point: Point, now: float) -> None:
        """Note where the tutor's head is, in the camera's frame."""
        self._tutor = (self._neck.to_body(point, self.angles(now)), now)

    def locate(self, point: Point | None, now: float) -> NDArray[np.float64]:
        """Place a point of the latest frame, or else the tutor's head, in the torso's frame."""
        if point is not None:
            return self._neck.to_body(point, self._frame_angles)
        if self._tutor and abs(now - self._tutor[1]) < _TUTOR_LASTS:
            return self._tutor[0]
        return self._seat

    def in_camera(self, position: NDArray[np.float64], now: float) -> Point:
        """Give a torso position in the camera's frame as it is now."""
        return self._neck.to_camera(position, self.angles(now))

    def angles(self, time: float) -> Angles:
        """Give the neck's angles as measured, or else as commanded."""
        if self._readings and abs(time - self._readings[-1][0]) < _READING_LASTS:
            index = bisect(self._readings, time, key=lambda reading: reading[0])
            return self._readings[max(index - 1, 0)][1]
        if self._move is None:
            return (0.0, 0.0)
        began, start, ends, end = self._move
        pan, tilt = (np.interp(time, (began, ends), pair) for pair in zip(start, end, strict=True))
        return float(pan), float(tilt)

    def turn_to(self, position: NDArray[np.float64], now: float) -> Move | None:
        """Give the move that faces a torso position, unless it is made or under way."""
        start, goal = self.angles(now), self._neck.face(position)
        if self._move is not None:
            _, _, ends, end = self._move
            is_late = now > ends + _REPEAT_MOVE and math.dist(start, goal) > 2 * _SMALLEST_MOVE
            if math.dist(end, goal) < _SMALLEST_MOVE and not is_late:
                return None
        duration = self._neck.duration(start, goal)
        if self._move is None and not self._readings:
            duration = self._neck.longest_duration(goal)  # it could be anywhere
        self._move = (now, start, now + duration, goal)
        pairs = zip(self._joints, goal, strict=True)
        return Move({joint.name: joint.sign * angle for joint, angle in pairs}, duration)
