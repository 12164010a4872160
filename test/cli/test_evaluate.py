import csv
import re
import shutil
from itertools import product

import pytest

from support.experiments import COUNTING, own_cache, write_table  # noqa: F401
from wordref_ros.evaluation.comparison import evaluate
from wordref_ros.evaluation.material import prepare
from wordref_ros.evaluation.sources import open_source
from wordref_ros.evaluation.splits import same_objects
from wordref_ros.features.senses import Senses
from wordref_ros.recording.examples import Reader
from wordref_ros.simulation.datasets import simulate
from wordref_ros.simulation.tables import write_tables

NOUNS = {'CAT': 'chat', 'DOG': 'chien', 'BALL': 'balle', '<b>=APPLE': 'pomme'}
QUICKLY = ('--repeats', 2, '--workers', 1)


@pytest.fixture(scope='module')
def pictures(tmp_path_factory):
    return write_tables(simulate('S-OBJ-A'), tmp_path_factory.mktemp('pictures'))[0]


def rows_of(table):
    with table.open(encoding='utf-8') as file:
        return list(csv.DictReader(file))


def symbols(path, columns=('text', 'objects', 'truth')):
    rows = [
        {'text': f'{opening} {noun}s', 'objects': symbol, 'truth': noun.capitalize()}
        for opening, (symbol, noun) in product(('voici des', 'les', 'oh des', 'mes'), NOUNS.items())
    ]
    return write_table(path, [{column: row[column] for column in columns} for row in rows])


def test_pictures_are_evaluated_on_held_out_objects_with_a_report(wordref, pictures, tmp_path):
    report = tmp_path / 'report'
    options = ('--shape', 'hog', '--learner', 'nmf,lda', '--every', 10, '--report', report)
    found = wordref('evaluate', pictures, *options, *QUICKLY, '--json').json
    assert (found['scoring'], found['lessons'], found['warnings']) == ('held out', 50, [])
    for result in found['results']:
        img2t = result['scores']['img2t']
        assert img2t['median'][0] < 0.5 < 0.9 < img2t['final']
        assert result['taught'][:3] == [1, 10, 20]
    page = (report / 'index.html').read_text()
    assert {address[:5] for address in re.findall('src="([^"]*)', page)} == {'data:'}
    assert 'image/webp' in page
    assert '<strong>tasse</strong>' in page
    finals = {(r['learner'], r['measure']): r['final'] for r in rows_of(report / 'summary.csv')}
    nmf = found['results'][0]['scores']['t2img']['final']
    assert float(finals['nmf', 't2img']) == pytest.approx(nmf)
    assert {row['truth'] for row in rows_of(report / 'confusions.csv')} >= {'tasse', 'rouge'}


def test_a_copy_of_a_picture_is_never_on_the_other_side(pictures, tmp_path):
    rows = [{**row, 'instance': ''} for row in rows_of(pictures)[:3]]
    for row in rows:
        row['image'] = pictures.parent / row['image']
    rows.append({**rows[0], 'image': shutil.copy(rows[0]['image'], tmp_path / 'copy.png')})
    source = open_source(write_table(tmp_path / 'copies.csv', rows))
    material = prepare(source, None, Reader('fr', {}), Senses('pixels')).material
    assert same_objects(material.train) == [[0, 3], [1], [2]]


def test_testing_on_taught_pictures_is_pointed_out(pictures):
    rows = rows_of(pictures)
    train = write_table(pictures.with_name('some.csv'), rows[:4])
    asked = [{'image': row['image'], 'truth': row['truth']} for row in rows[2:6]]
    test = write_table(pictures.with_name('test.csv'), asked)
    found = evaluate(train, test=test, learner=COUNTING, shape='pixels', repeats=1)
    assert found.scoring == 'test'
    assert found.warnings == ['2 rows of the test table show a picture that is also taught']


def test_testing_on_taught_objects_is_said(tmp_path):
    rows = [{**row, 'instance': row['objects']} for row in rows_of(symbols(tmp_path / 'a.csv'))]
    train, test = write_table(tmp_path / 'b.csv', rows[:3]), write_table(tmp_path / 'c.csv', rows)
    found = evaluate(train, test=test, learner=COUNTING, repeats=1)
    assert found.method.endswith(
        '16 rows of the test table; 12 show an object that is also taught.'
    )


def test_rows_without_objects_and_words_never_said_get_a_line_each(tmp_path):
    rows = rows_of(symbols(tmp_path / 'a.csv'))
    rows += [{**rows[0], 'objects': ''}] * 3 + [{**rows[1], 'truth': 'toutou'}]
    table = write_table(tmp_path / 'b.csv', rows)
    assert evaluate(table, learner=COUNTING, repeats=1).warnings == [
        f'skipped {table}: no object is named in 3 of its rows',
        'no lesson says these true words, so none can be learnt: toutou',
    ]


def test_a_table_saved_by_excel_gives_the_result_of_a_clean_one(tmp_path):
    clean = symbols(tmp_path / 'a.csv')
    lines = clean.read_text().replace(',', ';').splitlines()
    saved = tmp_path / 'b.csv'
    saved.write_text('\r\n'.join(['Essai;;', lines[0].upper(), ';;', *lines[1:]]), 'utf-8-sig')
    assert evaluate(saved, learner='nmf', repeats=1) == evaluate(clean, learner='nmf', repeats=1)


def test_every_combination_is_run_and_twice_gives_the_same(wordref, tmp_path):
    command = (
        *('evaluate', symbols(tmp_path / 'a.csv'), '--learner', COUNTING, '--learner', 'lda'),
        *('--curiosity', 'random,mres', '--objects', '1,4', '--speech', 'keywords,sentences'),
        *('--limit', 4, '--json', *QUICKLY),
    )
    first = wordref(*command)
    kinds = {
        (r['learner'], r['curiosity'], r['objects'], r['speech']) for r in first.json['results']
    }
    assert len(kinds) == 16
    assert wordref(*command).out == first.out
    assert wordref(*command, '--set', 'seed=1').json != first.json


def test_a_true_word_matches_any_of_its_forms_and_symbols_stay_text(wordref, tmp_path):
    table, report = symbols(tmp_path / 'a.csv'), tmp_path / 'report'
    outcome = wordref('evaluate', table, '--learner', COUNTING, '--report', report, *QUICKLY)
    header, row, *_ = (line.split() for line in outcome.out.splitlines())
    assert (header[4], row[4], row[7]) == ('t2img', '1.00', '1.00')
    assert '<span>&lt;b&gt;=APPLE</span>' in (report / 'index.html').read_text()


def test_settings_reach_the_learner(tmp_path):
    def dared(**settings):
        table = symbols(tmp_path / 'a.csv')
        found = evaluate(table, learner=COUNTING, settings=settings, repeats=1)
        return found.results[0].scores['dared'].final

    assert dared(caution='50') == 0 < dared()


def test_without_truth_lessons_are_predicted(wordref, tmp_path):
    table, report = symbols(tmp_path / 'a.csv', ('text', 'objects')), tmp_path / 'report'
    options = ('--learner', COUNTING, '--report', report, '--json')
    found = wordref('evaluate', table, *options, *QUICKLY).json
    picked = found['results'][0]['scores']['picked']['median']
    assert (found['scoring'], picked[0]) == ('prediction', 0.2)
    assert picked[-1] > 0.4
    assert 'Scene picked' in (report / 'index.html').read_text()


@pytest.mark.parametrize(
    ('options', 'cause'),
    [
        ('--learner nfm', "did you mean 'nmf'"),
        ('--learner nowhere:Mine', 'cannot load the learner'),
        ('--learner ,', 'no learner was chosen'),
        ('--curiosity eager', "unknown curiosity 'eager'"),
        ('--speech songs', "unknown speech 'songs'"),
        ('--objects 5', '1 to 4 objects, not 5'),
        ('--objects two', '--objects'),
        ('--repeats 0', 'repeats must be at least 1'),
        ('--workers 0', 'workers must be at least 1'),
        ('--set sweps=3', "did you mean 'sweeps'"),
        ('--set alpha=0', 'alpha must be from'),
        ('--set seed=-1', 'seed must be a whole number'),
        ('--test absent.csv', 'absent.csv'),
        ('--test a.csv', "a test needs a 'truth' column"),
        ('--speech keywords', "only a 'truth' column"),
        ('--curiosity mres', "comparing strategies needs a 'truth' column"),
        ('--report .', 'index.html is not from a report'),
    ],
)
def test_bad_input_is_refused_in_one_line(wordref, tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / 'index.html').touch()
    table = symbols(tmp_path / 'a.csv', ('text', 'objects'))
    assert cause in wordref('evaluate', table, *options.split()).refusal
