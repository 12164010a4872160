"""`reproduce chen2017`, from the pictures to the report."""

from dataclasses import dataclass
from pathlib import Path

from wordref_ros.errors import WordrefError
from wordref_ros.evaluation.chen2017 import report
from wordref_ros.evaluation.chen2017.conclusions import verdicts
from wordref_ros.evaluation.chen2017.findings import Findings
from wordref_ros.evaluation.chen2017.plan import Scale
from wordref_ros.evaluation.chen2017.tables import Entry, entries
from wordref_ros.evaluation.report.folder import ReportFolder
from wordref_ros.evaluation.report.page import Verdict


@dataclass(frozen=True)
class Reproduction:
    """What the command prints as JSON."""

    data: str
    scale: Scale
    verdicts: list[Verdict]
    tables: list[Entry]


def reproduce(
    scale: Scale,
    folder: Path | None = None,
    seed: int = 0,
    workers: int | None = None,
    cluster: str | None = None,
) -> Reproduction:
    """Run the thesis's experiments, and write their report if a folder is given."""
    if scale.repeats < 2:
        raise WordrefError(f'a verdict needs at least 2 repeats, not {scale.repeats}')
    target = None if folder is None else ReportFolder(folder, report.FILES)
    if target:
        target.check()
    with Findings.measure(scale, seed, workers, cluster) as findings:
        result = Reproduction('simulated', scale, verdicts(findings), entries(findings))
        if target:
            target.write(report.files(findings, result.tables, result.verdicts, scale))
    return result
