"""Histograms of joint angles and their velocities (Mangin and Oudeyer 2013, III-A)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from wordref_ros.features.quantising import Points, codewords, nearest

JOINTS = tuple(
    f'{side}_{joint}'
    for side in ('left', 'right')
    for joint in ('shoulder', 'elbow', 'wrist', 'hip', 'knee', 'ankle')
)
"""Those that are used, which every common skeleton has."""

Skeletons: TypeAlias = NDArray[np.float32]
"""(frames, JOINTS, 3): positions, in any unit and any right-handed frame."""

_DELAY = 10  # frames over which a velocity is measured
_CLUSTERS = 15
_TINY = np.float32(1e-9)


def angles(clip: Skeletons) -> NDArray[np.float32]:
    """Give five angles for each arm and four for each leg, in the torso's frame: (frames, 18).

    A bone's direction is its angles to the torso's axes. Unlike an azimuth, those neither wrap
    round nor spin when a limb hangs straight down.
    """
    left, right = clip[:, :6], clip[:, 6:]
    shoulders, hips = (left + right)[:, 0], (left + right)[:, 3]
    up = _unit(shoulders - hips)
    forward = _unit(np.cross(up, (right - left)[:, [0, 3]].sum(axis=1)))
    across = np.cross(forward, up)
    pairs = []
    for side in (left, right):
        arm, forearm, _, thigh, shin = np.moveaxis(_unit(np.diff(side, axis=1)), 1, 0)
        pairs += [(arm, up), (arm, across), (forearm, up), (forearm, across), (arm, forearm)]
        pairs += [(thigh, forward), (thigh, across), (shin, forward), (thigh, shin)]
    cosines = np.stack([(one * other).sum(axis=1) for one, other in pairs], axis=1)
    return np.asarray(np.arccos(np.clip(cosines, -1, 1)), np.float32)


@dataclass(frozen=True)
class MotionCodebook:
    """For each angle, clusters in the plane of its value and its velocity.

    Attributes:
        spreads: (angles, 1, 2), by which values and velocities are divided.
        centres: (angles, clusters, 2).
        neighbours: A frame counts in this many of its nearest clusters.
    """

    spreads: NDArray[np.float32]
    centres: NDArray[np.float32]
    neighbours: int

    @classmethod
    def fit(
        cls, clips: Sequence[Skeletons], random: np.random.Generator, neighbours: int = 1
    ) -> 'MotionCodebook':
        """Learn the clusters."""
        states = np.hstack([_states(clip) for clip in clips])
        spreads = states.std(axis=1, keepdims=True) + np.float32(1e-3)
        centres = [codewords(points, _CLUSTERS, random) for points in states / spreads]
        return cls(spreads, np.array(centres), neighbours)

    def histograms(self, clips: Sequence[Skeletons]) -> csr_matrix:
        """Give the share of each clip's frames that falls in each cluster: (clips, 270)."""
        lengths = np.array([len(clip) for clip in clips])
        owners = np.repeat(np.arange(len(clips)), lengths)[:, None]
        states = np.hstack([_states(clip) for clip in clips]) / self.spreads
        counts = [
            np.bincount(
                (owners * _CLUSTERS + nearest(points, centres, self.neighbours)).ravel(),
                minlength=len(clips) * _CLUSTERS,
            ).reshape(len(clips), _CLUSTERS)
            for points, centres in zip(states, self.centres, strict=True)
        ]
        return csr_matrix(np.hstack(counts) / lengths[:, None] / self.neighbours, dtype=np.float32)


def _states(clip: Skeletons) -> Points:
    """Give each angle with its change since a few frames before: (angles, frames, 2)."""
    values = angles(clip).T
    earlier = values[:, np.maximum(np.arange(len(clip)) - _DELAY, 0)]
    return np.stack([values, values - earlier], axis=2)


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    units: NDArray[np.float32] = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + _TINY)
    return units
