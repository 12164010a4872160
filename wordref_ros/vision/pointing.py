"""Which object a hand points at."""

import math
from collections import deque
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from wordref_ros.vision.blobs import Blob
from wordref_ros.vision.hand import Hand

_DWELL = 0.25  # seconds that a hand stays put; any less and it is only passing
_STEADY = 0.02  # metres across the view that a hand may tremble meanwhile
_TOUCH = 0.025  # metres from a fingertip to an object's surface
_AIM_ACROSS = 0.2  # how far people miss, for each metre along the ray
_AIM_IN_DEPTH = 0.35  # and the same along the line of sight, where the sensor adds its own error
_REACH = 0.2  # metres along the ray that cost as much as a miss by the usual amount
_WORST = 2.5  # the cost past which an object is not pointed at


class Pointing:
    """Waits for a hand to dwell, then follows its finger."""

    def __init__(self) -> None:
        self._recent: deque[tuple[float, Hand]] = deque(maxlen=64)

    def target(self, hands: Sequence[Hand], objects: Mapping[int, Blob], now: float) -> int | None:
        """Take in the next frame's hands, and give the key of the object pointed at."""
        if not hands:
            self._recent.clear()
            return None
        hand = hands[0]
        self._recent.append((now, hand))
        while len(self._recent) > 1 and now - self._recent[1][0] >= _DWELL:
            self._recent.popleft()
        dwell = [earlier for _, earlier in self._recent]
        if now - self._recent[0][0] < _DWELL or any(_apart(hand, e) > _STEADY for e in dwell):
            return None
        tip = np.median([earlier.tip for earlier in dwell], axis=0)
        directions = [earlier.direction for earlier in dwell if earlier.direction]
        direction = np.mean(directions, axis=0) if 2 * len(directions) > len(dwell) else None
        costs = {key: _cost(tip, direction, hand.ranged, blob) for key, blob in objects.items()}
        best = min(costs, key=costs.__getitem__, default=None)
        return best if best is not None and costs[best] < _WORST else None


def _apart(hand: Hand, other: Hand) -> float:
    """Measure between two tips across the view only, since a finger's depth is noisy."""
    (x, y, z), (other_x, other_y, other_z) = hand.tip, other.tip
    return math.hypot(x - other_x * z / other_z, y - other_y * z / other_z)


def _cost(
    tip: NDArray[np.float64], direction: NDArray[np.float64] | None, ranged: bool, blob: Blob
) -> float:
    """Score an object by its squared miss and its distance; the lower, the likelier the target."""
    scale = 1.0 if ranged else tip[2] / blob.position[2]
    to_object = np.array(blob.position) * scale - tip
    radius = math.sqrt(2) * blob.look.radius * scale
    gap = float(np.linalg.norm(to_object)) - radius
    if direction is None:
        return max(gap, 0) / _TOUCH if gap < _TOUCH else math.inf
    ray = direction / np.linalg.norm(direction)
    across = np.cross(tip, ray)
    across /= np.linalg.norm(across) + 1e-9
    along = float(to_object @ ray)
    if along < -radius:
        return math.inf
    ahead = max(along, 0)
    sideways = to_object @ across / (radius + _AIM_ACROSS * ahead)
    in_depth = to_object @ np.cross(across, ray) / (radius + _AIM_IN_DEPTH * ahead)
    return float(sideways**2 + in_depth**2 + abs(along) / _REACH / 2)
