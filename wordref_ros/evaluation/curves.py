"""The runs of one setup, summed up."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median, median_high

import numpy as np
from numpy.typing import NDArray

from wordref_ros.evaluation.measures import GOOD, area, needed
from wordref_ros.evaluation.runner import Run, Setup


@dataclass(frozen=True)
class Curve:
    """A setup, and its runs over seeded orders."""

    setup: Setup
    runs: Sequence[Run]

    @property
    def taught(self) -> list[int]:
        """The rows taught at each scoring. Splits differ in size, so the last is a median."""
        shared = min((run.taught[:-1] for run in self.runs), key=len)
        return [*shared, median_high(run.taught[-1] for run in self.runs)]

    @property
    def measures(self) -> list[str]:
        """The measures that this learner has."""
        return [name for name in self.runs[0].scores if not np.isnan(self.scores(name)).all()]

    def scores(self, measure: str) -> NDArray[np.float64]:
        """Give every score: (runs, scorings)."""
        kept = [*range(len(self.taught) - 1), -1]
        return np.array([np.array(run.scores[measure])[kept] for run in self.runs])

    def quartiles(self, measure: str) -> NDArray[np.float64]:
        """Give the 25th, 50th and 75th percentiles: (3, scorings)."""
        return np.array(np.percentile(self.scores(measure), (25, 50, 75), axis=0))

    def final(self, measure: str) -> float:
        """Give the median score after the last lesson."""
        return float(np.median(self.scores(measure)[:, -1]))

    def areas(self, measure: str) -> list[float]:
        """Give the area under each run's curve."""
        return [area(self.taught, scores) for scores in self.scores(measure).tolist()]

    def area(self, measure: str) -> float:
        """Give the mean area under the curve."""
        return fmean(self.areas(measure))

    def needed(self, measure: str, level: float = GOOD) -> float:
        """Give the median of the rows needed to reach a level; infinite if half never do."""
        return median(needed(run.taught, run.scores[measure], level) for run in self.runs)

    def habit(self, name: str) -> float:
        """Give the mean of `r_nxt`, `r_wht` or `exploration`; NaN where it does not apply."""
        return fmean(run.habits.get(name, math.nan) for run in self.runs)

    def confusions(self) -> Counter[tuple[str, str]]:
        """Count, over the runs, the word given at the end for each true word."""
        counts: Counter[tuple[str, str]] = Counter()
        for run in self.runs:
            counts.update({(truth, said): count for truth, said, count in run.confusions})
        return counts
