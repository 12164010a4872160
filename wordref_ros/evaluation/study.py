"""`evaluate` on a study's folder: each phase of each participant, scored by itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordref_ros.errors import WordrefError
from wordref_ros.evaluation.comparison import evaluate
from wordref_ros.evaluation.material import TooFewLessonsError
from wordref_ros.evaluation.report.folder import ReportFolder, Values, spreadsheet
from wordref_ros.evaluation.results import HEADER, Evaluation
from wordref_ros.recording.bags import Reading
from wordref_ros.studies.participant import bag_of, recorded_phases

_SUMMARY = 'study.csv'


@dataclass(frozen=True)
class PhaseEvaluation:
    """One phase of one participant. With no evaluation, the warnings say why."""

    participant: str
    phase: str
    evaluation: Evaluation | None
    warnings: list[str]


def evaluate_study(
    source: Path, *, report: Path | None = None, reading: Reading, **choices: Any
) -> list[PhaseEvaluation]:
    """Evaluate each phase from its memory, or from its bag if that is to be resegmented.

    Args:
        source: A study's folder, or one participant's.
        report: A folder for a table of all the phases, and a report on each.
        reading: How to read the bags.
        choices: As for `evaluate`.
    """
    summary = report and ReportFolder(report.expanduser(), [_SUMMARY])
    if summary:
        summary.check()
    phases = []
    for participant, name, memory in recorded_phases(source.expanduser()):
        path = memory if memory.exists() and reading == Reading() else bag_of(memory)
        pages = report and report / participant / memory.stem
        try:
            evaluation = evaluate(path, report=pages, reading=reading, **choices)
            phases.append(PhaseEvaluation(participant, name, evaluation, evaluation.warnings))
        except WordrefError as error:
            # A fault of one phase's files spoils only its row; a fault of the choices, every row.
            if not isinstance(error, TooFewLessonsError) and str(path) not in str(error):
                raise
            phases.append(PhaseEvaluation(participant, name, None, [str(error)]))
    if summary:
        summary.write({_SUMMARY: spreadsheet(*tabulate(phases))})
    return phases


def tabulate(phases: Sequence[PhaseEvaluation]) -> tuple[list[str], list[Values]]:
    """Give a header, and a row for each participant, phase and thing compared."""
    evaluations = [phase.evaluation for phase in phases if phase.evaluation]
    measures = list(dict.fromkeys(name for each in evaluations for name in each.headline))
    header = ['participant', 'phase', 'lessons', *HEADER]
    header += [column for measure in measures for column in (measure, f'{measure} area')]
    rows: list[Values] = []
    for phase in phases:
        if phase.evaluation is None:
            rows.append([phase.participant, phase.phase, *[None] * (len(header) - 2)])
            continue
        for result in phase.evaluation.results:
            scores = [result.scores.get(measure) for measure in measures]
            figures = [n for s in scores for n in ((s.final, s.area) if s else (None, None))]
            head = phase.participant, phase.phase, phase.evaluation.lessons
            rows.append([*head, *result.labels, *figures])
    return header, rows
