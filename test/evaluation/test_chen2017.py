import csv
import math
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest

from support.experiments import own_cache  # noqa: F401
from wordref_ros.evaluation.chen2017 import data, plan
from wordref_ros.evaluation.chen2017.conclusions import verdicts
from wordref_ros.evaluation.chen2017.dictionaries import Dictionaries
from wordref_ros.evaluation.chen2017.findings import Findings
from wordref_ros.evaluation.chen2017.plan import Case, Scale
from wordref_ros.evaluation.chen2017.tables import entries
from wordref_ros.evaluation.curves import Curve
from wordref_ros.evaluation.runner import Run
from wordref_ros.evaluation.verdicts import exceeds
from wordref_ros.simulation.datasets import simulate

TINY = Scale(2, incremental=True, limit=6)


@pytest.fixture(scope='module')
def findings(tmp_path_factory):
    def fewer(name, seed):
        whole = simulate(name, seed)
        return replace(whole, train=whole.train[: 20 if '-D' in name else 50], test=whole.test[:5])

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv('XDG_CACHE_HOME', str(tmp_path_factory.mktemp('cache')))
        patch.setattr(data, 'simulate', fewer)
        with Findings.measure(TINY, seed=0, workers=1) as measured:
            return measured


def invented(findings, level):
    """Give each case flat curves at a level, a little apart from one order to the next."""

    def curve(case, real):
        runs = []
        for order in range(5):
            value = level(case) + 0.001 * order
            scores = {name: [value, value] for name in real.runs[0].scores}
            runs.append(Run([3, 6], scores, dict.fromkeys(real.runs[0].habits, value), [], []))
        return Curve(real.setup, runs)

    return replace(findings, curves={c: curve(c, real) for c, real in findings.curves.items()})


def outcome(findings, claim):
    (found,) = (verdict.outcome for verdict in verdicts(findings) if claim in verdict.claim)
    return found


@pytest.mark.parametrize(
    ('gains', 'expected'),
    [
        ([0.1, 0.12, 0.11], 'holds'),
        ([-0.1, -0.12, -0.11], 'fails'),
        ([0.002, 0.002, 0.003], 'fails'),
        ([0.3, -0.1, 0.1], 'unclear'),
    ],
)
def test_a_difference_is_judged_in_pairs(gains, expected):
    rival = np.array([0.1, 0.5, 0.8])
    assert exceeds('ours', rival + gains, 'theirs', rival)[0] == expected


@pytest.mark.parametrize(
    ('claim', 'is_favoured'),
    [
        ('With keywords, NMF learns faster', lambda case: case.learner == 'nmf'),
        ('With sentences, LDA learns faster', lambda case: case.learner == 'lda'),
        ('both learners end perfect', lambda case: case.speech == 'KW'),
        ('In the end, NMF does better with', lambda case: case.without != 'filter'),
        ('slower from three objects', lambda case: case.objects == 'S'),
        ('MRES beats random choice for LDA', lambda case: case.curiosity == 'mres'),
        ('CBE beats random', lambda case: case.curiosity == 'cbe'),
        ('higher on k-means', lambda case: case.clustering == 'k-means'),
        ('needs its slack', lambda case: case.without != 'slack'),
        ('gain shrinks', lambda case: case.curiosity == 'mres' and not case.without),
    ],
)
def test_verdicts_follow_the_figures(findings, claim, is_favoured):
    agreeing = invented(findings, lambda case: 0.99 if is_favoured(case) else 0.5)
    contrary = invented(findings, lambda case: 0.5 if is_favoured(case) else 0.99)
    assert (outcome(agreeing, claim), outcome(contrary, claim)) == ('holds', 'fails')


def test_chapter_3_finds_the_true_k_unless_it_was_not_tried(findings):
    assert [len(part.reference) for part in findings.dictionaries.values()] == [8, 4, 6, 4, 6, 4, 6]
    assert outcome(findings, 'one component for each keyword') == 'holds'
    small = {name: replace(p, nmf=p.nmf[:2]) for name, p in findings.dictionaries.items()}
    assert outcome(replace(findings, dictionaries=small), 'one component for each') == 'fails'


def test_chapter_3_fails_when_the_pictures_are_shuffled(findings):
    real = data.perceive('A', 0)
    others = np.random.default_rng(0).permutation(len(real.train))
    train = [
        replace(item, objects=real.train[other].objects)
        for item, other in zip(real.train, others, strict=True)
    ]
    shuffled = {'2c-2s': Dictionaries.learn(replace(real, train=train), '2c-2s', 0)}
    assert outcome(replace(findings, dictionaries=shuffled), 'one component for each') == 'fails'


def test_each_cell_comes_from_its_own_case(findings):
    special = Case('lda', 'FS', 'T', 'mres')
    levels = {special: 0.798, special.inhibited: 0.598}
    cells = entries(invented(findings, lambda case: levels.get(case, 0.398)))
    ours = {(e.table, e.row, e.column): e.simulated for e in cells if e.table[0] != '3'}
    assert ours['4.1', 'LDA FS', 'MRES T'] == pytest.approx(1)
    assert ours['4.2', 'LDA KW', 'MRES T'] == pytest.approx(0.5)
    assert ours['5.2', 'allowed FS', 'MRES T'] == pytest.approx(0.5)
    assert ours['5.3', 'inhibited FS', 'MRES T'] == pytest.approx(0.25)
    assert ours['5.3', 'inhibited FS', 'CBE T'] == 0
    assert ours['5.1', 'FS T', 'MRES R-WHT'] == pytest.approx(0.8)
    assert ours['5.4', 'FS T', 'MRES'] == pytest.approx(0.6)


def test_the_printed_gains_agree_with_the_printed_areas(findings):
    printed = {(e.table, e.row, e.column): e.printed for e in entries(findings)}
    for (table, row, column), gain in printed.items():
        if table in ('5.2', '5.3') and row.startswith('allowed'):
            areas = ({'5.2': '4.1', '5.3': '4.2'}[table], f'LDA {row[-2:]}')
            difference = printed[(*areas, column)] - printed[(*areas, f'random {column[-1]}')]
            assert gain == pytest.approx(difference, abs=0.0021)


def test_the_inhibited_cases_seldom_repeat_a_word_inside_a_lesson(findings):
    allowed = plan.cases(learner='lda', objects=('D', 'T'), curiosity=plan.STRATEGIES)
    inhibited = [case.inhibited for case in allowed]
    assert findings.habit(inhibited, 'r_wht').mean() < findings.habit(allowed, 'r_wht').mean() / 4


def test_the_command_reports_every_table_as_simulated(wordref, findings, monkeypatch, tmp_path):
    monkeypatch.setattr(plan, 'QUICK', TINY)
    monkeypatch.setattr(Findings, 'measure', lambda *_: nullcontext(findings))  # made once
    found = wordref('reproduce', 'chen2017', '--quick', '--report', tmp_path, '--json').json
    numbers = ['3.1', '3.2', '3.3', '4.1', '4.2', '4.3', '5.1', '5.2', '5.3', '5.4', '5.5']
    assert list(dict.fromkeys(cell['table'] for cell in found['tables'])) == numbers
    assert all(math.isfinite(cell['simulated']) for cell in found['tables'])
    page = (tmp_path / 'index.html').read_text()
    assert page.count('simulated (printed)') == len(numbers)
    assert page.count('<img') == page.count('(simulated)">') > 40
    with (tmp_path / 'verdicts.csv').open() as file:
        assert list(csv.DictReader(file)) == found['verdicts']
    assert outcome(findings, 'both learners end perfect') == 'fails'  # after six lessons


@pytest.mark.parametrize(
    ('words', 'cause'),
    [
        ('chen2018', 'invalid choice'),
        ('chen2017 --repeats 1', 'at least 2 repeats'),
        ('chen2017 --seed x', 'seed must be a whole number'),
        ('chen2017 --report .', 'tables.csv is not from a report'),
    ],
)
def test_bad_input_is_refused_before_any_work(wordref, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / 'tables.csv').touch()
    assert cause in wordref('reproduce', *words.split()).refusal
