"""The report of `reproduce mangin2013`: our figures beside the paper's, and its conclusions."""

import numpy as np
from numpy.typing import NDArray

from wordref_ros.evaluation.mangin2013.data import (
    CONDITIONS,
    DIGITS_AT,
    GESTURES,
    GESTURES_AT,
    KEYWORDS,
)
from wordref_ros.evaluation.mangin2013.experiments import DIRECTIONS, PRINTED, Key
from wordref_ros.evaluation.mangin2013.reproduction import Reproduction
from wordref_ros.evaluation.report.folder import PAGE, Values, spreadsheet
from wordref_ros.evaluation.report.page import Cell, Page, Section, Table, Verdict
from wordref_ros.evaluation.verdicts import decided, exceeds, tally
from wordref_ros.learning.multimodal.comparing import METRICS

FILES = (PAGE, 'scores.csv', 'information.csv')

CAVEAT = (
    "The paper's recordings are replaced by spoken digits and Kinect gestures. Isolated words are "
    'easier than its sentences, so compare the two read-outs with each other before the paper.'
)
_SOURCES = (
    f'Speech: the Free Spoken Digit Dataset, by Zohar Jackson and contributors ({DIGITS_AT}). '
    f'Gestures: UTD-MHAD, by Chen, Jafari and Kehtarnavaz ({GESTURES_AT}).'
)
_SPLITS = (
    'No recording is on both sides of a split. A quarter of the takes and trials is held out, or '
    'else one speaker and one subject; the canonical read-out measures that voice on its '
    'unlabelled recordings. Gestures are fewer than takes, so each is in several pairs. Folds '
    'share training data, so the intervals above are on the narrow side.'
)
_SENTENCES = (
    f'A sentence is one of {KEYWORDS} digits, joined between one or two recordings a side of the '
    'other digits, in the same voice.'
)
_CONTROL = 'These scatter round chance, widely, since a whole class is right or wrong together.'
_READOUTS = {'canonical': 'canonical (the default)', 'paper': "the paper's"}
_METRICS = ('KL', 'Euclidean', 'Cosine')
_LITTLE = 0.05  # about the standard deviations of the paper's table III


def headline(result: Reproduction, table: str = 'matching') -> Table:
    """Tabulate both read-outs in every condition."""
    rows: list[list[str | Cell]] = [
        [title, label, *(_cell(result, condition, (table, name, way)) for way in DIRECTIONS)]
        for condition, title in CONDITIONS.items()
        for name, label in _READOUTS.items()
    ]
    header = ['Condition', 'Read-out', *map(str.capitalize, DIRECTIONS)]
    if table == 'shuffled':
        return Table('Control: trained on shuffled pairs', header, rows, _CONTROL)
    note = f'Chance is {1 / len(GESTURES):.2f}, and {1 / KEYWORDS:.2f} for sentences.'
    return Table('The right one, among one unseen example of each class', header, rows, note)


def verdicts(result: Reproduction) -> list[Verdict]:
    """Judge the paper's conclusions with its own method, on one speaker as it had."""

    def folds(*keys: Key) -> NDArray[np.float64]:
        return np.array(np.mean([result.entry('one', key).folds for key in keys], axis=0))

    def both(table: str, space: str) -> NDArray[np.float64]:
        return folds(*((table, f'{way}, {space}', 'cosine') for way in DIRECTIONS))

    inside = both('IIa', 'internal')
    shuffled = folds(*(('shuffled', 'paper', way) for way in DIRECTIONS))
    gain = float((both('IIb', 'internal') - inside).mean())
    joint = folds(('III', 'S+M+L', 'S'), ('III', 'S+M+L', 'M'))
    change = float((joint - folds(('III', 'S+L', 'S'), ('III', 'M+L', 'M'))).mean())
    bits = np.array(result.information)
    own = int((bits.argmax(axis=0)[: len(bits)] == np.arange(len(bits))).sum())
    claims = {
        ('Words are linked to gestures with no symbol.', 'IV-A'): exceeds(
            'paired', inside, 'shuffled', shuffled
        ),
        ('Comparing coefficients beats comparing sounds.', 'IV-A'): exceeds(
            'coefficients', inside, 'sounds', both('IIa', 'sound')
        ),
        ('Comparing coefficients beats comparing motions.', 'IV-A'): exceeds(
            'coefficients', inside, 'motions', both('IIa', 'motion')
        ),
        ('Labels in training add little to matching.', 'IV-B'): decided(
            gain < _LITTLE, f'they add {gain:+.3f}; little is under {_LITTLE}'
        ),
        ('A second modality in training hardly changes classification.', 'IV-B'): decided(
            abs(change) < _LITTLE, f'it changes by {change:+.3f}; hardly is under {_LITTLE}'
        ),
        ('Some components specialise in one class.', 'IV-C'): decided(
            own > len(bits) / 2,
            f'{own} of {len(bits)} classes have a coefficient that tells most about them',
        ),
    }
    return [Verdict(*claim, *judgement) for claim, judgement in claims.items()]


def files(result: Reproduction) -> dict[str, str]:
    """Write the page and its spreadsheets."""
    scores = [
        (entry.condition, entry.table, entry.row, entry.column, fold, score, entry.paper)
        for entry in result.tables
        for fold, score in enumerate(entry.folds)
    ]
    figure = _figure_4(result)
    bits: list[Values] = [
        (name, *row) for name, row in zip(GESTURES.values(), result.information, strict=True)
    ]
    header = ('condition', 'table', 'row', 'column', 'fold', 'score', 'paper')
    contents = (_page(result).html(), spreadsheet(header, scores), spreadsheet(figure.header, bits))
    return dict(zip(FILES, contents, strict=True))


def _page(result: Reproduction) -> Page:
    judged = verdicts(result)
    facts = [
        ('Speakers', str(len(result.speakers))),
        ('Subjects', str(len(result.subjects))),
        ('Folds', str(result.folds)),
        ('Seed', str(result.seed)),
        ('Faint figures', "the paper's"),
    ]
    sections = [
        Section('Matching', [headline(result), headline(result, 'shuffled')]),
        Section("The paper's conclusions", [tally(judged), *judged]),
        Section('Table II', [_table_ii(result, condition) for condition in CONDITIONS]),
        Section('Table III', [_table_iii(result)]),
        Section('Figure 4', [_figure_4(result)]),
        Section('Data', [_SOURCES, _SPLITS, _SENTENCES]),
    ]
    return Page('Mangin and Oudeyer (2013), reproduced', CAVEAT, facts, sections)


def _table_ii(result: Reproduction, condition: str) -> Table:
    rows: list[list[str | Cell]] = [
        [
            *row.capitalize().split(', '),
            *(_cell(result, condition, (part, row, m)) for part in ('IIa', 'IIb') for m in METRICS),
        ]
        for row in dict.fromkeys(row for table, row, _ in PRINTED if table == 'IIa')
    ]
    header = ['Test', 'Compared in', *(f'{name} ({part})' for part in 'ab' for name in _METRICS)]
    note = '(a) Trained on sound and motion. (b) Trained with labels too.'
    return Table(CONDITIONS[condition], header, rows, note)


def _table_iii(result: Reproduction) -> Table:
    rows: list[list[str | Cell]] = [
        [*key[1:], *(_cell(result, condition, key) for condition in CONDITIONS)]
        for key in PRINTED
        if key[0] == 'III'
    ]
    header = ['Training', 'Test', *CONDITIONS.values()]
    return Table('Labels reconstructed', header, rows, 'S is sound, M motion and L the label.')


def _figure_4(result: Reproduction) -> Table:
    most = float(np.max(result.information))
    rows: list[list[str | Cell]] = [
        [f'{digit}, {name}', *(Cell(f'{bits:.2f}', heat=bits / most) for bits in row)]
        for digit, (name, row) in enumerate(zip(GESTURES.values(), result.information, strict=True))
    ]
    header = ['Class', *(str(number + 1) for number in range(len(result.information[0])))]
    note = 'One speaker, k = 15. The coefficients are ordered by the Kuhn-Munkres algorithm.'
    return Table('Mutual information of each class and coefficient, in bits', header, rows, note)


def _cell(result: Reproduction, condition: str, key: Key) -> Cell:
    entry = result.entry(condition, key)
    # The paper had one speaker and ten classes, so its figures stand only beside those.
    is_comparable = entry.paper is not None and condition == 'one'
    return Cell(f'{entry.score:.3f}', f'{entry.paper:.3f}' if is_comparable else '')
