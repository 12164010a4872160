"""The baseline: no preference."""

from collections.abc import Sequence

import numpy as np

from wordref_ros.learning.protocol import Learner, Percept
from wordref_ros.learning.settings import require


class Random:
    """Rates objects at random.

    Args:
        seed: Of the ratings.
    """

    def __init__(self, *, seed: int = 0) -> None:
        require(seed >= 0, f'seed must not be negative, not {seed}')
        self._seed = seed

    def generator(self, taught: Sequence[Percept]) -> np.random.Generator:
        """Give the same numbers until the next lesson, so that the robot's gaze is steady."""
        return np.random.default_rng([self._seed, len(taught)])

    def rate(
        self,
        learner: Learner,  # noqa: ARG002
        objects: Sequence[Percept],
        taught: Sequence[Percept],
        count: int = 1,  # noqa: ARG002
    ) -> list[float]:
        """Rate each object from 0 to 1."""
        return list(map(float, self.generator(taught).random(len(objects))))
