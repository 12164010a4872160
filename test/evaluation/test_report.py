import csv
import math
from xml.etree import ElementTree

import pytest

from support.damage import full_disk
from wordref_ros.errors import WordrefError
from wordref_ros.evaluation.report.charts import Line, chart
from wordref_ros.evaluation.report.folder import ReportFolder, spreadsheet
from wordref_ros.evaluation.report.page import (
    Card,
    Cell,
    Figure,
    Gallery,
    Page,
    Picture,
    Section,
    Table,
    Verdict,
)

MARKUP = '"><i>{{ 7*7 }}</i>'


def test_text_stays_text_in_every_part_of_a_page():
    picture = Picture(b'', 'image/png', MARKUP)
    blocks = [
        MARKUP,
        Table(MARKUP, [MARKUP, MARKUP], [[MARKUP, Cell(MARKUP, MARKUP)]], MARKUP),
        Figure(MARKUP, [picture], MARKUP),
        Gallery(MARKUP, [Card(MARKUP, MARKUP, [MARKUP, picture])], MARKUP),
        Verdict(MARKUP, MARKUP, 'holds', MARKUP),
    ]
    html = Page(MARKUP, MARKUP, [(MARKUP, MARKUP)], [Section(MARKUP, blocks)]).html()
    assert '<i>' not in html
    assert html.count('&#34;&gt;&lt;i&gt;{{ 7*7 }}&lt;/i&gt;') == 27


def test_text_stays_text_in_a_chart_which_is_the_same_each_time():
    labels = [r'$\frac{$', '_private', '<b>&', '杯子']
    lines = [Line(label, [1, 2], [0, 1], n, ([0, 0], [1, 1])) for n, label in enumerate(labels)]
    picture = chart('$x$', lines, 'objects')
    texts = {text.strip() for text in ElementTree.fromstring(picture.data).itertext()}
    assert texts >= {*labels, '$x$'}
    assert picture == chart('$x$', lines, 'objects')


def test_a_spreadsheet_has_no_formula_and_keeps_its_numbers():
    text = spreadsheet(['word', 'gain'], [['=1+1', -0.5], ['@cup', math.nan], ['a;=b', None]])
    rows = list(csv.reader(text.splitlines()))
    assert rows[1:] == [["'=1+1", '-0.5'], ["'@cup", ''], ['a;=b', '']]
    assert '"a;=b"' in text


def test_a_report_replaces_an_earlier_one_and_nothing_else(tmp_path):
    (tmp_path / 'notes.csv').write_text('mine')
    ReportFolder(tmp_path, ['index.html', 'old.csv']).write({'index.html': 'a', 'old.csv': 'b'})
    ReportFolder(tmp_path, ['index.html']).write({'index.html': 'c'})
    left = {path.name: path.read_text() for path in tmp_path.glob('[!.]*')}
    assert left == {'notes.csv': 'mine', 'index.html': 'c'}


@pytest.mark.parametrize('how', ['there first', 'edited', 'linked'])
def test_a_users_file_is_never_overwritten(how, tmp_path):
    folder, page = ReportFolder(tmp_path, ['a.csv', 'index.html']), tmp_path / 'index.html'
    if how == 'edited':
        folder.write({'a.csv': 'old', 'index.html': 'old'})
    if how == 'linked':
        page.symlink_to(tmp_path / 'elsewhere')
    page.write_text('mine')
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(WordrefError, match=r'index\.html is not from a report'):
        folder.write({'a.csv': 'new', 'index.html': 'new'})
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_full_disk_leaves_the_earlier_report_whole(tmp_path):
    folder = ReportFolder(tmp_path, ['a.csv', 'b.csv'])
    folder.write({'a.csv': 'old', 'b.csv': 'old'})
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(WordrefError, match='cannot write'), full_disk(1000):
        folder.write({'a.csv': 'new', 'b.csv': 'new' * 1000})
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_file_is_refused_as_a_folder(tmp_path):
    (tmp_path / 'report').touch()
    with pytest.raises(WordrefError, match=r'cannot write .*report: File exists'):
        ReportFolder(tmp_path / 'report', ['index.html']).check()
