"""What `evaluate` gives: plain data, which is also its JSON."""

import math
from dataclasses import dataclass
from typing import Literal

from wordref_ros.evaluation.curves import Curve

Scoring = Literal['test', 'held out', 'prediction']

LABELS = {
    't2img': 'T2img',
    'img2t': 'Img2T',
    'dared': 'Img2T, words dared',
    'strongest': 'Img2T, strongest words',
    'lexicon': 'Word score',
    'filtered': 'Word score of the filter',
    'dictionary': 'Dictionary score',
    'error': 'Reconstruction error',
    'picked': 'Scene picked',
    'foretold': 'Word foretold',
    'r_nxt': 'R-NXT',
    'r_wht': 'R-WHT',
    'exploration': 'Share of exploration',
}
"""What reports call each measure and habit."""


@dataclass(frozen=True)
class Score:
    """One measure, over the runs. A value that does not exist is None.

    Attributes:
        final: The median after the last lesson.
        area: The mean area under the curve, from 0 to 1. The reconstruction error has none.
        needed: The median of the rows taught when it first reached 0.9.
        lower: The 25th percentile at each of `Result.taught`.
        median: The 50th.
        upper: The 75th.
    """

    final: float | None
    area: float | None
    needed: float | None
    lower: list[float | None]
    median: list[float | None]
    upper: list[float | None]

    @classmethod
    def of(cls, curve: Curve, measure: str) -> 'Score':
        """Sum up one of a curve's measures."""
        lower, median, upper = (list(map(_number, row)) for row in curve.quartiles(measure))
        is_score = measure != 'error'
        area = _number(curve.area(measure)) if is_score else None
        needed = _number(curve.needed(measure)) if is_score else None
        return cls(_number(curve.final(measure)), area, needed, lower, median, upper)


@dataclass(frozen=True)
class Result:
    """One learner, under one strategy, taught in one way.

    Attributes:
        learner: As it was named.
        curiosity: Likewise.
        speech: `sentences` or `keywords`.
        objects: How many rows made a lesson.
        taught: How many rows had been taught at each scoring.
        scores: By measure.
        habits: `r_nxt`, `r_wht` and `exploration`, where they apply.
    """

    learner: str
    curiosity: str
    speech: str
    objects: int
    taught: list[int]
    scores: dict[str, Score]
    habits: dict[str, float]

    @classmethod
    def of(cls, curve: Curve) -> 'Result':
        """Sum up a curve."""
        setup = curve.setup
        return cls(
            setup.learner,
            setup.curiosity,
            'keywords' if setup.keywords else 'sentences',
            setup.at_once,
            curve.taught,
            {measure: Score.of(curve, measure) for measure in curve.measures},
            {
                name: curve.habit(name)
                for name in ('r_nxt', 'r_wht', 'exploration')
                if not math.isnan(curve.habit(name))
            },
        )

    def figures(self, measure: str) -> tuple[str, str, str]:
        """Write a measure's final score, area and rows needed."""
        score = self.scores.get(measure) or Score(None, None, None, [], [], [])
        return shown(score.final), shown(score.area), shown(score.needed, 0)

    @property
    def labels(self) -> tuple[str, str, str, int]:
        """What tells it from other results, as `HEADER` names them."""
        return self.learner, self.curiosity, self.speech, self.objects


HEADER = ('learner', 'curiosity', 'speech', 'objects')


@dataclass(frozen=True)
class Evaluation:
    """Every result, and how they were scored.

    Attributes:
        scoring: On a `test` table, on objects `held out`, or by `prediction` of each lesson.
        method: The same, as a sentence.
        lessons: How many rows gave a lesson.
        repeats: How many seeded orders each result sums up.
        results: One for each combination of the choices.
        warnings: Rows that were skipped, and anything that flatters the scores.
    """

    scoring: Scoring
    method: str
    lessons: int
    repeats: int
    results: list[Result]
    warnings: list[str]

    @property
    def most_taught(self) -> int:
        """Where the longest curve ends."""
        return max(result.taught[-1] for result in self.results)

    @property
    def headline(self) -> list[str]:
        """The measures that a summary shows."""
        measures = ('t2img', 'img2t', 'dared', 'strongest', 'picked', 'foretold')
        return [name for name in measures if any(name in each.scores for each in self.results)]


def shown(value: float | None, digits: int = 2) -> str:
    """Write a number for a table, or a dash where there is none."""
    return '–' if value is None or not math.isfinite(value) else f'{value:.{digits}f}'


def _number(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None
