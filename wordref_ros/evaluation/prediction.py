"""Scores that need no truth: each lesson is predicted just before it is learnt."""

from collections import deque
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from wordref_ros.evaluation.exam import fits
from wordref_ros.evaluation.material import Item
from wordref_ros.evaluation.measures import pointing
from wordref_ros.learning.protocol import Learner

RIVALS = 4
"""The scenes of other lessons among which a lesson's own must be picked."""

WINDOW = 20
"""The latest lessons over which a score is averaged."""


class Forecast:
    """Keeps the scores of the latest predictions.

    `picked` is the chance that the sentence points at its own scene, among those of lessons that
    were told otherwise. `foretold` is whether the learner's surest word is then said.
    """

    def __init__(self, lessons: Sequence[Item], random: np.random.Generator) -> None:
        self._lessons, self._random = lessons, random
        self._recent: dict[str, deque[float]] = {
            name: deque(maxlen=WINDOW) for name in ('picked', 'foretold')
        }

    def predict(self, learner: Learner, item: Item) -> None:
        """Score a lesson that the learner has not had. One that affirms nothing is passed over."""
        words = item.wording.words
        if not words:
            return
        guesses = [guess for thing in item.objects for guess in learner.describe(thing)]
        surest = max(guesses, key=lambda guess: guess.confidence, default=None)
        self._recent['foretold'].append(surest is not None and surest.word in words)
        if rivals := self._rivals(item):
            scores = [fits(learner, [words], scene.objects).max() for scene in (item, *rivals)]
            self._recent['picked'].append(pointing(scores, np.arange(len(scores)) == 0))

    def scores(self) -> dict[str, float]:
        """Give the running means."""
        return {name: fmean(values or [0]) for name, values in self._recent.items()}

    def _rivals(self, item: Item) -> list[Item]:
        drawn = self._random.permutation(len(self._lessons))[: 10 * RIVALS]
        others = (self._lessons[place] for place in drawn)
        return [other for other in others if other.wording != item.wording][:RIVALS]
