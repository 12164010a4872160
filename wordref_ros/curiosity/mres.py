"""Maximum reconstruction error based selection (2.5.1), with the slack of 5.4."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordref_ros.curiosity.random import Random
from wordref_ros.learning.protocol import Learner, Percept

_WORTH_ASKING = 0.5


def interests(learner: Learner, objects: Sequence[Percept]) -> NDArray[np.float64]:
    """Ask any learner for its interest in each object, all at once where it can."""
    if hasattr(learner, 'interests'):
        return np.array(learner.interests(objects))
    return np.array([learner.interest(thing) for thing in objects], np.float64)


class Mres:
    """Prefers the objects that the learner reconstructs worst.

    Args:
        slack: Draw at random among the 6, 9 or 12 worst, for 1, 2 or 3 objects a lesson, so that
            an object that teaches nothing is not asked for again and again.
        seed: Of that draw.
    """

    def __init__(self, *, slack: bool = True, seed: int = 0) -> None:
        self._slack, self._chance = slack, Random(seed=seed)

    def rate(
        self,
        learner: Learner,
        objects: Sequence[Percept],
        taught: Sequence[Percept],
        count: int = 1,
    ) -> list[float]:
        """Rate each object by the learner's interest; slack shuffles the highest ratings."""
        ratings = interests(learner, objects)
        if self._slack:
            random, size = self._chance.generator(taught), 3 * (count + 1)
            pool = np.lexsort((random.random(len(ratings)), -ratings))[:size]
            if len(objects) < 2 * size:
                # The thesis's pool would hold most of what is in view: a random choice.
                pool = pool[: len(objects) // 2]
                pool = pool[ratings[pool] >= _WORTH_ASKING]
            ratings[pool] = random.permutation(ratings[pool])
        return list(map(float, ratings))
