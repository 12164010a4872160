"""The reproduction's page and CSV files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, fields, replace
from itertools import groupby, product

from wordref_ros.evaluation.chen2017 import plan
from wordref_ros.evaluation.chen2017.findings import Findings
from wordref_ros.evaluation.chen2017.plan import OBJECTS, STRATEGIES, TASKS, Case, Scale, cases
from wordref_ros.evaluation.chen2017.tables import SETTLED, Entry
from wordref_ros.evaluation.plots import curves_chart
from wordref_ros.evaluation.report.charts import Line, chart
from wordref_ros.evaluation.report.folder import PAGE, spreadsheet
from wordref_ros.evaluation.report.page import Cell, Figure, Page, Section, Table, Verdict
from wordref_ros.evaluation.results import LABELS, shown
from wordref_ros.evaluation.verdicts import NEGLIGIBLE, tally

FILES = (PAGE, 'tables.csv', 'curves.csv', 'verdicts.csv')

_CAPTIONS = {
    '3.1': 'NMF against the reference dictionary',
    '3.2': 'SV-NMF against the reference dictionary',
    '3.3': 'choosing k without a reference',
    '4.1': 'area under the Img2T curve, relative to the best of both tasks',
    '4.2': 'area under the T2img curve, relative to the best of both tasks',
    '4.3': 'where LDA converges, with HOG and sentences on T3',
    '5.1': 'repetitions chosen for LDA',
    '5.2': 'gain over random choice in Img2T, for LDA',
    '5.3': 'gain over random choice in T2img, for LDA',
    '5.4': 'R-NXT when no feature may be repeated inside a lesson',
    '5.5': 'the share of its choices in which CBE explores, for LDA',
}
_NAMES = {'KW': 'keywords', 'FS': 'sentences'}
_WITH_ERROR = (*TASKS.values(), 'error')
_TITLES = {**LABELS, 'strongest': 'Img2T'}
_HOW_TO_READ = f"""
The thesis’s recordings are private. Every figure of ours comes from one simulated draw of each set,
with the thesis’s counts, rendered and then segmented and described by the robot’s own code. A
verdict says what happens on that draw, not whether the thesis was right about its own objects.

A comparison holds when the 95% interval of the difference, paired over the seeded orders, is above
zero. It does not hold when that interval lies below {NEGLIGIBLE}, and is unclear otherwise. Scores
are the mean of T2img and Img2T unless one is named.

The toys are turned by their moments, because the thesis’s gradient method leaves simulated bricks
in two orientations. Learners are scored after every lesson at first, then at steps of a tenth. The
thesis read table 4.3 off its plots; here a curve has converged when its median first comes within
{SETTLED} of the mean of its last three points. Table 3.3’s error is weighted as in equation 3.5.

Like the thesis, we tuned TF-IDF and CBE for each scenario, on other draws than this one; the
printed TF-IDF thresholds suit these sentences badly. CBE’s were set to exploit about as seldom as
in table 5.5, so that table is no test. Preferential selection (5.3) serves every strategy when NMF
hears sentences. On S-OBJ-D, only table 4.3 has lessons of several objects.

KW and FS are keywords and full sentences. S, D and T are one, two and three objects a lesson. In
each table our simulated figure comes first, with the printed one in brackets. Each line of a chart
is the median over the orders, and its band runs between the quartiles.
"""


def files(
    findings: Findings, entries: Sequence[Entry], verdicts: Sequence[Verdict], scale: Scale
) -> dict[str, str]:
    """Give the contents of each of `FILES`."""
    tables = {number: _table(number, list(e)) for number, e in groupby(entries, lambda e: e.table)}
    chapter = {n: [t for number, t in tables.items() if number[0] == n] for n in '345'}
    on_cubes = scale.repeats_of(Case('lda', 'FS', data='D-T3'))
    page = Page(
        'Chen (2017), reproduced on simulated data',
        tally(verdicts),
        [
            ('Data', 'simulated S-OBJ-A to D'),
            ('Seeded orders', f'{scale.repeats}, and {on_cubes} on S-OBJ-D; the thesis has 50'),
            ('Learners', 'updated (a quick run)' if scale.incremental else 'retrained, as printed'),
        ],
        [
            Section('Conclusions', verdicts),
            Section('How to read this', _HOW_TO_READ.strip().split('\n\n')),
            Section('The size of the dictionary', [*chapter['3'], _sizes(findings)]),
            Section('Learning curves', list(_passive(findings))),
            Section('Curiosity', [*chapter['4'][:2], *_active(findings)]),
            Section('Printed cubes and HOG', [chapter['4'][2], *_cubes(findings)]),
            Section('Behaviour', [*chapter['5'], *_behaviour(findings)]),
        ],
    )
    return {
        PAGE: page.html(),
        'tables.csv': spreadsheet([field.name for field in fields(Entry)], map(astuple, entries)),
        'curves.csv': _points(findings),
        'verdicts.csv': spreadsheet([f.name for f in fields(Verdict)], map(astuple, verdicts)),
    }


def _written(entry: Entry) -> tuple[str, str]:
    """Write our figure and the printed one to the same precision."""
    if entry.row in ('error', '1 - Gini', 'both'):
        return f'{entry.simulated:.2g}', f'{entry.printed:.2g}'
    is_count = entry.row.startswith('k by') or entry.column.endswith('samples')
    digits = 0 if is_count else 3 if entry.table in ('4.1', '4.2', '5.2', '5.3') else 2
    return shown(entry.simulated, digits), shown(entry.printed, digits)


def _table(number: str, entries: Sequence[Entry]) -> Table:
    rows: list[list[str | Cell]] = []
    for name, row in groupby(entries, lambda entry: entry.row):
        rows.append([name, *(Cell(ours, f'({theirs})') for ours, theirs in map(_written, row))])
    header = ['simulated (printed)', *dict.fromkeys(entry.column for entry in entries)]
    return Table(f'Table {number}: {_CAPTIONS[number]}', header, rows)


def _figure(
    findings: Findings,
    caption: str,
    panels: Mapping[str, Mapping[str, Case]],
    measures: Sequence[str] = tuple(TASKS.values()),
) -> Figure:
    """Draw a chart for each measure and panel, with a line for each of the panel's cases."""
    charts = [
        curves_chart(
            ', '.join(filter(None, (_TITLES[measure], panel))) + ' (simulated)',
            {name: findings.curves[case] for name, case in lines.items()},
            measure,
        )
        for measure in measures
        for panel, lines in panels.items()
    ]
    return Figure(caption, charts)


def _sizes(findings: Findings) -> Figure:
    costs = [
        Line(name, [c.k for c in part.nmf], [c.cost for c in part.nmf], colour)
        for colour, (name, part) in enumerate(findings.dictionaries.items())
    ]
    title = 'Error and Gini index, equation 3.5 (simulated)'
    return Figure('The cost of each k (figure 3.15)', [chart(title, costs, 'k', logarithmic=True)])


def _passive(findings: Findings) -> Iterator[Figure]:
    for speech, figures in (('KW', '4.5 to 4.7'), ('FS', '4.17 to 4.19')):
        lines = {case.learner.upper(): case for case in cases(speech=speech)}
        caption = f'Single objects, {_NAMES[speech]} (figures {figures})'
        yield _figure(findings, caption, {'': lines}, _WITH_ERROR)
    caption = 'Misheard sentences, S-OBJ-B (figure 4.11)'
    yield _figure(findings, caption, {'': {'NMF': plan.MISHEARD}}, ('filtered', 'dictionary'))
    lines = {'with TF-IDF': Case('nmf', 'FS'), 'without': plan.UNFILTERED}
    yield _figure(findings, 'NMF and its word filter (figures 4.12 and 4.13)', {'': lines})
    panels = {
        f'{count} at a time': {c.learner.upper(): c for c in cases(speech='FS', objects=objects)}
        for objects, count in OBJECTS.items()
    }
    yield _figure(findings, 'Several objects, sentences (figures 4.20 and 4.21)', panels)


def _strategies(case: Case, *, inhibited: bool = False) -> dict[str, dict[str, Case]]:
    panels = {}
    for objects, count in OBJECTS.items():
        lines = {name: replace(case, objects=objects, curiosity=name) for name in STRATEGIES}
        panels[f'{count} at a time'] = {
            n: c.inhibited if inhibited else c for n, c in lines.items()
        }
    return panels


def _active(findings: Findings) -> Iterator[Figure]:
    for number, case in enumerate(cases(), start=23):
        caption = f'{case.learner.upper()}, {_NAMES[case.speech]} (figure 4.{number})'
        yield _figure(findings, caption, _strategies(case))


def _cubes(findings: Findings) -> Iterator[Figure]:
    for number, (data, speech) in enumerate(product(plan.CUBES, plan.SPEECH), start=27):
        lines = {
            f'{case.learner.upper()}, {case.clustering}': case
            for case in cases(speech=speech, data=data, clustering=plan.CLUSTERINGS)
        }
        caption = f'S-OBJ-{data}, single objects, {_NAMES[speech]} (figure 4.{number})'
        yield _figure(findings, caption, {'': lines}, _WITH_ERROR)


def _behaviour(findings: Findings) -> Iterator[Figure]:
    lines = {'with slack': replace(plan.SLACKLESS, without=''), 'without': plan.SLACKLESS}
    yield _figure(findings, 'MRES for NMF, keywords (figure 5.1)', {'': lines})
    caption = 'LDA, sentences, no feature repeated inside a lesson (figure 5.2)'
    yield _figure(findings, caption, _strategies(Case('lda', 'FS'), inhibited=True))


def _points(findings: Findings) -> str:
    header = [field.name for field in fields(Case)]
    return spreadsheet(
        [*header, 'measure', 'taught', 'lower', 'median', 'upper'],
        (
            [*astuple(replace(case, data=f'simulated S-OBJ-{case.data}')), measure, *point]
            for case, curve in findings.curves.items()
            for measure in curve.measures
            for point in zip(curve.taught, *curve.quartiles(measure).tolist(), strict=True)
        ),
    )
