import csv
import io
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from wordref_ros.errors import WordrefError
from wordref_ros.recording.examples import read_lesson_table
from wordref_ros.recording.tables import spreadsheet_cell

CLEAN = 'text,image\n"oui, un dé",dé.png\nune tasse,photos/b.png\n'
reuses_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def read(tmp_path):
    (tmp_path / 'photos').mkdir()
    for name in ('dé.png', 'photos/b.png'):
        (tmp_path / name).touch()

    def read(content):
        path = tmp_path / 'table.csv'
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [
            (unicodedata.normalize('NFC', row['text']), row.file('image'))
            for row in read_lesson_table(path)
        ]

    return read


@pytest.mark.parametrize(
    'saved',
    [
        '\ufeff' + CLEAN.replace('\n', '\r\n'),
        CLEAN.replace('\n', '\r'),
        'sep=;\nText;IMAGE\noui, un dé;dé.png\nune tasse;photos\\b.png',
        'text\timage\noui, un dé\tdé.png\nune tasse\tphotos/b.png\n',
        (
            'Objects,,\n"Leçons, mardi",,\n,,\n'
            'text,image,\n"oui, un dé",dé.png,\n,,\nune tasse,photos/b.png,\n'
        ),
        'note, image , text\n\nx, dé.png, "oui, un dé"\n# later\n, photos/b.png , une tasse\n\n',
        unicodedata.normalize('NFD', CLEAN),
        CLEAN.replace('une tasse', 'text,image\nune tasse'),
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(read, saved):
    assert read(saved) == read(CLEAN)


@pytest.mark.parametrize(
    ('saved', 'cause'),
    [
        (CLEAN.encode('cp1252'), 'row 2: not UTF-8'),
        (CLEAN.encode('utf-16'), 'row 1: not UTF-8'),
        (CLEAN.replace('b.png', 'c.png'), r'row 3: no image file at .*c\.png'),
        (CLEAN.replace('"', ''), 'row 2: 3 cells under a header of 2'),
        ('text,objects,truth\nlook, a pig,PIG,\n', 'row 2: 4 cells under a header of 3'),
        (CLEAN.replace('dé"', 'dé'), 'row 2: a quote opens'),
        (CLEAN.replace('une tasse', ''), 'row 3: it has no sentence'),
        (CLEAN.replace('photos/b.png', ''), 'row 3: it names no image'),
        (CLEAN.replace('image', 'image,maks'), "did you mean 'mask'"),
        (CLEAN.replace('image', 'image,Text'), "two columns are named 'text'"),
        (CLEAN.replace('image', 'imgae'), "row 1: unknown column 'imgae'; did you mean 'image'"),
        (CLEAN.replace('b.png', 'b' * 300), 'row 3: no image file'),
        (CLEAN.replace('une', '\x1b[32mune'), 'row 3: it holds the control character'),
        (CLEAN.replace('text', 'phrase'), "no column named 'text' or 'audio'"),
        (CLEAN.replace('image', 'photo'), "no header row with a column named 'image'"),
        ('text,image\n', 'no row under the header'),
    ],
)
def test_a_faulty_table_is_refused_with_its_row_and_cause(read, saved, cause):
    with pytest.raises(WordrefError, match=rf'table\.csv.*{cause}'):
        read(saved)


def test_a_path_may_start_from_the_home_folder(read, tmp_path, monkeypatch):
    monkeypatch.setenv('HOME', str(tmp_path / 'photos'))
    assert read(CLEAN.replace('photos', '~')) == read(CLEAN)


def test_a_cell_may_hold_several_lines(read):
    assert read(CLEAN.replace('oui, ', 'oui,\n'))[0][0] == 'oui,\nun dé'


@reuses_folder
@given(st.text('ab é,;"\'|=', min_size=1).map(str.strip).filter(bool), st.sampled_from(',;\t'))
def test_whatever_a_csv_writer_quotes_comes_back(read, text, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(
        [('text', 'image'), (spreadsheet_cell(text), 'dé.png')]
    )
    assert read(file.getvalue())[0][0] == text


@pytest.mark.parametrize('formula', ['=1+1', '+1', '-1', '@SUM(A1)', '\t=1'])
def test_a_spreadsheet_is_given_no_formula(formula):
    assert spreadsheet_cell(formula) == f"'{formula}"
