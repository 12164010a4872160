"""The report of `evaluate`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from itertools import groupby
from pathlib import Path

from wordref_ros.evaluation.curves import Curve
from wordref_ros.evaluation.material import Portrait, Prepared
from wordref_ros.evaluation.plots import curves_chart
from wordref_ros.evaluation.prediction import RIVALS
from wordref_ros.evaluation.report.folder import PAGE, ReportFolder, Values, spreadsheet
from wordref_ros.evaluation.report.page import (
    Card,
    Cell,
    Figure,
    Gallery,
    Page,
    Picture,
    Section,
    Table,
)
from wordref_ros.evaluation.results import HEADER, LABELS, Evaluation, Result, shown

_CONFUSED = 30  # true words in a confusion table; the CSV file has them all
_MEANINGS = {
    't2img': 'the share of phrases, made of an object’s true words, for which the learner points '
    'at a right object among all those asked about. A tie counts as chance.',
    'img2t': 'how far the best word of each channel that the truth speaks of overlaps the truth '
    '(right words over all words said or wanted, so one of two scores a third).',
    'dared': 'the same, for only the words that the robot is sure enough of to say.',
    'strongest': 'the same, for the words that NMF or LDA evokes most strongly, as the thesis '
    'reads them out. This tells the two apart: for the robot, they share one rule of trust.',
    'lexicon': 'the precision times the recall of the lexicon, against the true words.',
    'error': 'how badly the objects asked about are rebuilt. Each learner has its own unit.',
    'picked': 'the chance that a sentence points at its own scene, against those of '
    f'{RIVALS} lessons that were told otherwise. A rival may fit too, so 1 may be out of reach.',
    'foretold': 'whether the learner’s surest word for a scene is then said by the tutor.',
    'r_nxt': 'the true words of a lesson that the lesson before also had.',
    'r_wht': 'the true words that are repeated within a lesson.',
    'exploration': 'the share of its choices in which the strategy sought new features.',
}


def folder(path: Path) -> ReportFolder:
    """Give the folder that the report will fill."""
    names = (PAGE, 'summary.csv', 'curves.csv', 'confusions.csv', 'words.csv')
    return ReportFolder(path.expanduser(), names)


def write(
    path: Path,
    source: str,
    facts: Mapping[str, str],
    evaluation: Evaluation,
    curves: Sequence[Curve],
    prepared: Prepared,
) -> None:
    """Write the page and its CSV files."""
    # The words and the confusions are those of the first way in which each learner was taught.
    firsts = {c.setup.learner: c for c in reversed(curves)}
    learners = [curve for curve in curves if firsts[curve.setup.learner] is curve]
    is_single = all(len(item.objects) == 1 for item in prepared.material.train)
    rows = 'objects' if is_single else 'rows'
    confusions = [_confusion(curve, prepared) for curve in learners if curve.confusions()]
    sections = [
        Section('Summary', [_summary(evaluation, rows), *evaluation.warnings[-10:]]),
        Section('Learning curves', list(_figures(curves, rows))),
        Section('What each word came to mean', [_gallery(c, prepared) for c in learners]),
        Section('Confusions', confusions),
        Section('Measures', _glossary(evaluation)),
    ]
    counts = {
        'Rows': str(evaluation.lessons),
        'Taught in an order': f'up to {evaluation.most_taught}',
        'Seeded orders': str(evaluation.repeats),
    }
    page = Page(
        f'Learning words from {source}',
        evaluation.method,
        [(name, value) for name, value in {**counts, **facts}.items() if value],
        [section for section in sections if section.blocks],
    )
    pairs = list(zip(evaluation.results, curves, strict=True))
    folder(path).write({PAGE: page.html(), **_spreadsheets(pairs)})


def _summary(evaluation: Evaluation, rows: str) -> Table:
    habits = [name for name in LABELS if any(each.habits.get(name) for each in evaluation.results)]
    header = [name.capitalize() for name in HEADER]
    for measure in evaluation.headline:
        header += [f'{LABELS[measure]}: final', 'area', 'to 0.9']
    lines = []
    for result in evaluation.results:
        line: list[str | Cell] = [*map(str, result.labels)]
        for final, *others in map(result.figures, evaluation.headline):
            line += [Cell(final, heat=0.15), *map(Cell, others)]
        lines.append([*line, *(Cell(shown(result.habits.get(name))) for name in habits)])
    note = (
        f'Final: the median after the last lesson. Area: the mean height of the curve. To 0.9: the '
        f'median of the {rows} taught when the score first reached 0.9, or a dash if it did not.'
    )
    return Table('Scores', [*header, *map(LABELS.__getitem__, habits)], lines, note)


def _figures(curves: Sequence[Curve], rows: str) -> Iterator[Figure]:
    strategies = {curve.setup.curiosity for curve in curves}
    for (keywords, count), group in groupby(curves, lambda c: (c.setup.keywords, c.setup.at_once)):
        named = {
            c.setup.learner + (f', {c.setup.curiosity}' if len(strategies) > 1 else ''): c
            for c in group
        }
        measures = [m for m in LABELS if any(m in curve.measures for curve in named.values())]
        yield Figure(
            f'{"Keywords" if keywords else "Sentences"}, {count} at a time',
            [curves_chart(LABELS[m], named, m, f'{rows} taught') for m in measures],
            'Each line is the median over the orders; its band runs between the quartiles.',
        )


def _gallery(curve: Curve, prepared: Prepared) -> Gallery:
    cards = [
        Card(
            ' / '.join(prepared.vocabulary.forms(meaning.word)[:3]),
            f'{meaning.channel}, confidence {meaning.confidence:.2f}',
            [_example(prepared.portraits[row][place], row) for row, place in meaning.examples],
        )
        for meaning in curve.runs[0].meanings
    ]
    note = 'The surest words at the end of the first order, with the taught objects that fit best.'
    return Gallery(curve.setup.learner, cards, note if cards else 'It believed in no word.')


def _example(portrait: Portrait, row: int) -> Picture | str:
    if isinstance(portrait, str):
        return portrait
    file = BytesIO()
    portrait.save(file, 'WEBP', quality=85)
    return Picture(file.getvalue(), 'image/webp', f'an object of lesson {row + 1}')


def _confusion(curve: Curve, prepared: Prepared) -> Table:
    counts, channels = curve.confusions(), prepared.material.channels
    asked: Counter[str] = Counter()
    for (truth, _), count in counts.items():
        asked[truth] += count
    truths = sorted((w for w, _ in asked.most_common(_CONFUSED)), key=lambda w: (channels[w], w))
    rows: list[list[str | Cell]] = []
    for truth in truths:
        answers = [counts[truth, said] for said in truths]
        answers += [asked[truth] - sum(answers) - counts[truth, ''], counts[truth, '']]
        cells = [
            Cell(
                str(count or ''), heat=(count / asked[truth]) ** 0.5 * (1 if said == truth else -1)
            )
            for said, count in zip([*truths, None, None], answers, strict=True)
        ]
        rows.append([prepared.vocabulary.forms(truth)[0], channels[truth], *cells])
    names = [prepared.vocabulary.forms(truth)[0] for truth in truths]
    return Table(
        curve.setup.learner,
        ['True word', 'Channel', *names, '(another)', '(none)'],
        rows,
        'The best word of the channel after the last lesson, counted over every order.',
        compact=True,
    )


def _glossary(evaluation: Evaluation) -> list[str]:
    used = {name for result in evaluation.results for name in result.scores}
    used |= {name for each in evaluation.results for name, value in each.habits.items() if value}
    return [f'{LABELS[name]}: {meaning}' for name, meaning in _MEANINGS.items() if name in used]


def _spreadsheets(pairs: Sequence[tuple[Result, Curve]]) -> dict[str, str]:
    summary: list[Values] = []
    points: list[Values] = []
    confusions: list[Values] = []
    words: list[Values] = []
    for result, curve in pairs:
        labels = result.labels
        for name, score in result.scores.items():
            summary.append([*labels, name, score.final, score.area, score.needed])
            columns = zip(result.taught, score.lower, score.median, score.upper, strict=True)
            points += [[*labels, name, *point] for point in columns]
        summary += [[*labels, name, value, None, None] for name, value in result.habits.items()]
        confusions += [[*labels, *pair, n] for pair, n in sorted(curve.confusions().items())]
        words += [[*labels, m.word, m.channel, m.confidence] for m in curve.runs[0].meanings]
    return {
        'summary.csv': spreadsheet([*HEADER, 'measure', 'final', 'area', 'needed'], summary),
        'curves.csv': spreadsheet(
            [*HEADER, 'measure', 'taught', 'lower', 'median', 'upper'], points
        ),
        'confusions.csv': spreadsheet([*HEADER, 'truth', 'said', 'count'], confusions),
        'words.csv': spreadsheet([*HEADER, 'word', 'channel', 'confidence'], words),
    }
