"""Confidence based exploration (2.5.2)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordref_ros.curiosity.mres import interests
from wordref_ros.curiosity.random import Random
from wordref_ros.learning.codebook import ABSENT, Codebook
from wordref_ros.learning.protocol import Learner, Percept
from wordref_ros.learning.settings import require
from wordref_ros.learning.topic_model import TopicModel

_REMEMBERED = 400  # taught objects; bounds the time that a rating takes
_AT_EASE = 0.4  # mean interest in what was taught


class Cbe:
    """Explores new features while the learner is confident, and consolidates while it is not.

    Args:
        threshold: The learner is confident while the mean reconstruction error of what it was
            taught is at most this (equation 2.5; for LDA, minus the log-likelihood). It depends on
            the descriptors. With None, or a learner that has no such error, its interest is used.
        seed: Of the choice among new objects.

    Attributes:
        explored: Whether the last rating explored, rather than exploited (5.6).
    """

    def __init__(self, *, threshold: float | None = None, seed: int = 0) -> None:
        require(
            threshold is None or threshold >= 0, f'threshold must be 0 or more, not {threshold}'
        )
        self._threshold, self._chance = threshold, Random(seed=seed)
        self.explored = True

    def rate(
        self,
        learner: Learner,
        objects: Sequence[Percept],
        taught: Sequence[Percept],
        count: int = 1,  # noqa: ARG002
    ) -> list[float]:
        """Rate above a half the objects that exploring, or exploiting, chooses among."""
        if not objects:
            return []
        recent = taught[-_REMEMBERED:]
        novelty = _novelty(learner, objects, recent)
        self.explored = not recent or self._confident(learner, recent)
        if self.explored:
            used = {id(thing) for thing in taught}
            # Wholly new objects, then partly new ones, then any that has not been taught.
            tiers = np.select(
                [novelty == 1, novelty > 0, np.array([id(thing) not in used for thing in objects])],
                [3, 2, 1],
            )
            ratings = (tiers + self._chance.generator(taught).random(len(objects))) / 4
        else:
            ratings = (((novelty > 0) & (novelty < 1)) + interests(learner, objects)) / 2
        return list(map(float, ratings))

    def _confident(self, learner: Learner, taught: Sequence[Percept]) -> bool:
        if self._threshold is not None and hasattr(learner, 'errors'):
            return bool(np.mean(learner.errors(taught)) <= self._threshold)
        return bool(interests(learner, taught).mean() <= _AT_EASE)


def _novelty(
    learner: Learner, objects: Sequence[Percept], taught: Sequence[Percept]
) -> NDArray[np.float64]:
    """Give the share of each object's features that no taught object had."""
    everything = [*taught, *objects]
    if isinstance(learner, TopicModel) and learner.quantised_first:
        codebook = learner.codebook
    else:
        codebook = Codebook.fit(everything)
    old, new = np.split(codebook.symbols(everything), [len(taught)])
    present = new != ABSENT
    unseen = present & ~(new[:, None] == old).any(axis=1)
    shares: NDArray[np.float64] = unseen.sum(axis=1) / np.maximum(present.sum(axis=1), 1)
    return shares
