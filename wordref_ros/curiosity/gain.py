"""The default: ask for what is expected to teach the most."""

from collections.abc import Sequence

import numpy as np

from wordref_ros.curiosity.mres import interests
from wordref_ros.learning.aligned import AlignedLearner
from wordref_ros.learning.protocol import Learner, Percept


class Gain:
    """Prefers the objects whose names would most lower the entropy of the lexicon.

    Only `aligned` can say that; with any other learner, its interest stands in.
    """

    def rate(
        self,
        learner: Learner,
        objects: Sequence[Percept],
        taught: Sequence[Percept],  # noqa: ARG002
        count: int = 1,
    ) -> list[float]:
        """Rate each object by what it adds to those rated above it, of which `count` are shown."""
        if not objects or not isinstance(learner, AlignedLearner):
            return list(map(float, interests(learner, objects)))
        gains = learner.gains(objects)
        ratings = np.zeros(len(objects))
        left = np.ones(len(objects), bool)
        for _ in range(min(count, len(objects)) - 1):
            ratings[left] = gains[left].mean(axis=1)
            best = int(np.argmax(np.where(left, ratings, -1)))
            left[best] = False
            gains *= 1 - learner.likeness(objects, objects[best])  # a name is only learnt once
        ratings[left] = gains[left].mean(axis=1)
        return list(map(float, ratings))
