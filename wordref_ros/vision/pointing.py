"""Which object a hand points at."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from wordref_ros.vision.blobs import Blob
from wordref_ros.vision.hand import Hand

_DWELL = 0.25  # seconds that a hand stays put; any less and it is only passing
_PARKED = 15.0  # seconds after which a hand that has not stirred is only resting
_STEADY = 0.02  # metres across the view that a hand may tremble meanwhile
_TOUCH = 0.025  # metres from a fingertip to an object's surface
_AIM_ACROSS = 0.2  # how far people miss, for each metre along the ray
_AIM_IN_DEPTH = 0.35  # and the same along the line of sight, where the sensor adds its own error
_REACH = 0.2  # metres along the ray that cost as much as a miss by the usual amount
_WORST = 2.5  # the cost past which an object is not pointed at


class _Dwell:
    """One hand's last few frames."""

    def __init__(self, hand: Hand, now: float) -> None:
        self.recent = deque([(now, hand)], maxlen=64)
        self._parked = now, hand

    def add(self, hand: Hand, now: float) -> None:
        self.recent.append((now, hand))
        while now - self.recent[1][0] >= _DWELL:
            self.recent.popleft()
        if _apart(hand, self._parked[1]) > _STEADY:
            self._parked = now, hand

    def aim(self) -> Hand | None:
        """Average the hand's pose, if it has stayed put and has not been left lying there."""
        now, hand = self.recent[-1]
        poses = [pose for _, pose in self.recent]
        if now - self.recent[0][0] < _DWELL or now - self._parked[0] > _PARKED:
            return None
        if any(_apart(hand, pose) > _STEADY for pose in poses):
            return None
        directions = [pose.direction for pose in poses if pose.direction]
        pointing = 2 * len(directions) > len(poses)
        return replace(
            hand,
            tip=tuple(np.median([pose.tip for pose in poses], axis=0)),
            direction=tuple(np.mean(directions, axis=0)) if pointing else None,
        )


class Pointing:
    """Waits for a hand to dwell, then follows its finger."""

    def __init__(self) -> None:
        self._dwells: list[_Dwell] = []

    def target(self, hands: Sequence[Hand], objects: Mapping[int, Blob], now: float) -> int | None:
        """Take in the next frame's hands, and give the key of the object pointed at."""
        earlier, self._dwells = self._dwells, []
        for hand in hands:
            same = next((d for d in earlier if _apart(hand, d.recent[-1][1]) <= _STEADY), None)
            if same:
                earlier.remove(same)
                same.add(hand, now)
            self._dwells.append(same or _Dwell(hand, now))
        aims = [aim for dwell in self._dwells if (aim := dwell.aim())]
        # While one hand points, the other may well be lying against something.
        fingers = [aim for aim in aims if aim.direction]
        costs = [
            (_cost(aim, blob), key) for aim in fingers or aims for key, blob in objects.items()
        ]
        cost, key = min(costs, default=(math.inf, None))
        return key if cost < _WORST else None


def _apart(hand: Hand, other: Hand) -> float:
    """Measure between two tips across the view only, since a finger's depth is noisy."""
    (x, y, z), (other_x, other_y, other_z) = hand.tip, other.tip
    return math.hypot(x - other_x * z / other_z, y - other_y * z / other_z)


def _cost(hand: Hand, blob: Blob) -> float:
    """Score an object by its squared miss and its distance; the lower, the likelier the target."""
    tip, direction = np.array(hand.tip), hand.direction
    scale = 1.0 if hand.ranged else tip[2] / blob.position[2]
    to_object = np.array(blob.position) * scale - tip
    radius = math.sqrt(2) * blob.look.radius * scale
    gap = float(np.linalg.norm(to_object)) - radius
    if direction is None:
        return max(gap, 0) / _TOUCH if gap < _TOUCH else math.inf
    ray = np.array(direction) / np.linalg.norm(direction)
    across = np.cross(tip, ray)
    across /= np.linalg.norm(across) + 1e-9
    along = float(to_object @ ray)
    if along < -radius:
        return math.inf
    ahead = max(along, 0)
    sideways = to_object @ across / (radius + _AIM_ACROSS * ahead)
    in_depth = to_object @ np.cross(across, ray) / (radius + _AIM_IN_DEPTH * ahead)
    return float(sideways**2 + in_depth**2 + abs(along) / _REACH / 2)
