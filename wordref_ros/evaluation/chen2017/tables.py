"""The thesis's tables: each printed figure, and ours for the same cell."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import msgspec
import numpy as np
import yaml

from wordref_ros.evaluation.chen2017.findings import Findings
from wordref_ros.evaluation.chen2017.plan import OBJECTS, STRATEGIES, TASKS, Case, cases

SETTLED = 0.03
"""How near its final level a median curve must come to count as converged."""


@dataclass(frozen=True)
class Entry:
    """One cell: what was measured on the simulated set, and what the thesis printed."""

    table: str
    row: str
    column: str
    simulated: float
    printed: float | None


@dataclass(frozen=True)
class _Printed:
    columns: list[str]
    rows: dict[str, list[float | None]]


def entries(findings: Findings) -> list[Entry]:
    """Fill every cell of tables 3.1 to 5.5, in reading order."""
    text = Path(__file__).with_name('printed.yaml').read_bytes()
    printed = msgspec.convert(yaml.safe_load(text), dict[str, _Printed])
    cells = _cells(findings)
    return [
        Entry(number, row, column, float(cells[number](row, column)), value)
        for number, table in printed.items()
        for row, values in table.rows.items()
        for column, value in zip(table.columns, values, strict=True)
    ]


def _cells(findings: Findings) -> dict[str, Callable[[str, str], float]]:
    """Give, for each table, our figure from the names of its row and column."""
    parts, curves = findings.dictionaries, findings.curves
    nmf = cache(lambda subset: parts[subset].by_reference(parts[subset].nmf))
    sv_nmf = cache(lambda subset: parts[subset].by_reference(parts[subset].sv_nmf))
    active = cases(objects=OBJECTS, curiosity=STRATEGIES)
    best = max(curves[case].area(measure) for case in active for measure in TASKS.values())

    def relative(measure: str, row: str, column: str) -> float:
        (learner, speech), (strategy, objects) = row.split(), column.split()
        return curves[Case(learner.lower(), speech, objects, strategy.lower())].area(measure) / best

    def gain(measure: str, row: str, column: str) -> float:
        strategy, objects = column.split()
        case = _lda(row, objects, strategy)
        chance = replace(case, curiosity='random')
        return (curves[case].area(measure) - curves[chance].area(measure)) / best

    def repetition(rule: str, row: str, column: str) -> float:
        (speech, objects), (strategy, _, habit) = row.split(), column.partition(' ')
        case = _lda(f'{rule} {speech}', objects, strategy)
        return curves[case].habit('r_wht' if habit == 'R-WHT' else 'r_nxt')

    return {
        '3.1': lambda row, subset: nmf(subset)[row],
        '3.2': lambda row, subset: sv_nmf(subset)[row],
        '3.3': lambda row, subset: parts[subset].without_reference()[row],
        '4.1': partial(relative, TASKS['Img2T']),
        '4.2': partial(relative, TASKS['T2img']),
        '4.3': partial(_convergence, findings),
        '5.1': partial(repetition, 'allowed'),
        '5.2': partial(gain, TASKS['Img2T']),
        '5.3': partial(gain, TASKS['T2img']),
        '5.4': partial(repetition, 'inhibited'),
        '5.5': lambda row, objects: curves[_lda(row, objects, 'cbe')].habit('exploration'),
    }


def _lda(row: str, objects: str, strategy: str) -> Case:
    """Give a case of chapter 5, from a row such as `inhibited KW`."""
    rule, speech = row.split()
    case = Case('lda', speech, objects, strategy.lower())
    return case.inhibited if rule == 'inhibited' else case


def _convergence(findings: Findings, row: str, column: str) -> float:
    (objects, clustering), (task, figure) = row.split(), column.split()
    curve = findings.curves[Case('lda', 'FS', objects, data='D-T3', clustering=clustering)]
    medians = curve.quartiles(TASKS[task])[1]
    level = float(medians[-3:].mean())
    return level if figure == 'level' else curve.taught[np.argmax(medians >= level - SETTLED)]
