"""All that one reproduction measured."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wordref_ros.evaluation.chen2017.data import perceive
from wordref_ros.evaluation.chen2017.dictionaries import SUBSETS, Dictionaries
from wordref_ros.evaluation.chen2017.plan import CASES, TASKS, Case, Scale, experiments
from wordref_ros.evaluation.curves import Curve
from wordref_ros.evaluation.experiments import conduct

ByOrder = NDArray[np.float64]
"""One value for each seeded order. Orders are shared between cases, so these subtract in pairs."""

_BOTH = tuple(TASKS.values())


@dataclass(frozen=True)
class Findings:
    """Chapter 3's dictionaries by part, and the curves of the other chapters by case."""

    dictionaries: Mapping[str, Dictionaries]
    curves: Mapping[Case, Curve]

    @classmethod
    @contextmanager
    def measure(
        cls, scale: Scale, seed: int, workers: int | None = None, cluster: str | None = None
    ) -> Iterator['Findings']:
        """Draw the data sets, and run every experiment, as `conduct` does."""
        materials = {name: perceive(name, seed) for name in sorted({'A', *(c.data for c in CASES)})}
        dictionaries = {name: Dictionaries.learn(materials['A'], name, seed) for name in SUBSETS}
        planned = experiments(materials, scale)
        with conduct(planned, seed, workers=workers, cluster=cluster) as curves:
            yield cls(dictionaries, dict(zip(CASES, curves, strict=True)))

    def area(self, cases: Iterable[Case], measures: Iterable[str] = _BOTH) -> ByOrder:
        """Average the area under the curve over some cases and measures."""
        return _mean(self.curves[case].areas(name) for case in cases for name in measures)

    def final(self, cases: Iterable[Case], measures: Iterable[str] = _BOTH) -> ByOrder:
        """Average the last score likewise."""
        return _mean(self.curves[case].scores(name)[:, -1] for case in cases for name in measures)

    def early(self, case: Case, samples: int) -> ByOrder:
        """Average both tasks' scores over the first so many samples."""
        curve = self.curves[case]
        within = np.array(curve.taught) <= samples
        return _mean(curve.scores(name)[:, within].mean(axis=1) for name in _BOTH)

    def habit(self, cases: Iterable[Case], name: str) -> ByOrder:
        """Average `r_nxt`, `r_wht` or `exploration` over some cases."""
        return _mean([run.habits[name] for run in self.curves[case].runs] for case in cases)


def _mean(rows: Iterable[Iterable[float]]) -> ByOrder:
    return np.array(np.mean([list(row) for row in rows], axis=0))
