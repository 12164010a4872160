import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordref_ros.errors import WordrefError
from wordref_ros.messages.lessons import Lesson
from wordref_ros.messages.scene import View
from wordref_ros.tutoring.database import FORMAT
from wordref_ros.tutoring.derived import State
from wordref_ros.tutoring.memory import Memory, Outline

ROWS, COLUMNS = np.mgrid[:6, :8]
VIEW = View(
    np.dstack([ROWS * 40, COLUMNS * 30, ROWS * COLUMNS]).astype(np.uint8),
    ROWS + COLUMNS > 2,
    angle=12.5,
    metres_per_pixel=0.0015,
    background=(10.0, 20.5, 30.0),
)
EVERY_KIND = [
    Lesson('voici un lego doré', 'fr', 1e9, (VIEW, View(VIEW.crop, VIEW.mask)), id=1),
    Lesson('oui', 'fr', 1e9 + 1, (VIEW,), kind='confirm', answered=('lego', 'doré'), id=2),
    Lesson('no, a cup', 'en', 1e9 + 2, (VIEW,), (), 'correct', ('lego',), b'RIFF', id=3),
    Lesson('not a pig', 'en', 1e9 + 3, symbols=('COW', 'HAT'), kind='deny', id=4),
]


def assert_same(lesson, expected):
    assert Outline.of(lesson) == Outline.of(expected)
    assert lesson.audio == expected.audio
    for view, wanted in zip(lesson.views, expected.views, strict=True):
        assert (view.angle, view.metres_per_pixel) == (wanted.angle, wanted.metres_per_pixel)
        assert view.mask.dtype == bool
        assert np.array_equal(view.crop, wanted.crop)
        assert np.array_equal(view.mask, wanted.mask)


@pytest.fixture
def path(tmp_path):
    path = tmp_path / 'a #1 folder?' / 'memory.db'
    with closing(Memory(path, write=True)) as memory:
        for lesson in EVERY_KIND:
            memory.add(lesson)
    return path


def assert_holds_every_kind(path):
    with closing(Memory(path)) as memory:
        assert memory.outlines() == [Outline.of(lesson) for lesson in EVERY_KIND]
        for lesson in EVERY_KIND:
            assert_same(memory.lesson(lesson.id), lesson)


def test_lessons_come_back_whole(path):
    assert_holds_every_kind(path)


def test_a_memory_of_the_first_format_opens_whole(tmp_path):
    assert_holds_every_kind(Path(shutil.copy(Path(__file__).with_name('format1.db'), tmp_path)))


@given(st.text(st.characters(codec='utf-8')), st.lists(st.text('ab"\'é;', min_size=1), max_size=3))
def test_any_text_stays_text(text, symbols):
    with closing(Memory(None, write=True)) as memory:
        lesson = memory.add(Lesson(text, 'fr', 0.0, symbols=tuple(symbols), answered=(text,)))
        assert_same(memory.lesson(lesson.id), lesson)


def test_only_its_owner_can_read_a_memory(path):
    assert path.stat().st_mode & 0o077 == 0


def test_a_removed_lesson_leaves_no_bytes_and_its_id_is_not_reused(path):
    with closing(Memory(path, write=True)) as memory:
        secret = memory.add(replace(EVERY_KIND[0], text='my password is hunter2'))
        memory.remove([secret.id])
        assert b'hunter2' not in path.read_bytes()
        assert memory.add(EVERY_KIND[0]).id > secret.id


def test_removing_is_all_or_nothing(path):
    with closing(Memory(path, write=True)) as memory, pytest.raises(WordrefError, match='lesson 9'):
        memory.remove([1, 9])
    assert_holds_every_kind(path)


def test_there_is_one_writer_and_any_number_of_readers(path):
    link = path.with_name('link.db')
    link.symlink_to(path)
    with closing(Memory(path, write=True)) as writer:
        with pytest.raises(WordrefError, match='being written by another'):
            Memory(link, write=True)
        with writer.transaction():
            writer.add(EVERY_KIND[0])
            assert_holds_every_kind(path)
    Memory(link, write=True).close()


def other_database(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as database:
        database.execute('CREATE TABLE lessons (text)')


def newer_memory(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute(f'PRAGMA user_version = {FORMAT + 1}')


@pytest.mark.parametrize('write', [False, True])
@pytest.mark.parametrize(
    ('spoil', 'cause'),
    [
        (lambda path: path.write_text('text,image\n' * 100), 'not a wordref memory'),
        (lambda path: path.write_text('x'), 'not a wordref memory'),
        (other_database, 'not a wordref memory'),
        (newer_memory, 'newer release'),
    ],
)
def test_another_kind_of_file_is_refused_and_left_alone(path, spoil, cause, write):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(WordrefError, match=cause):
        Memory(path, write=write)
    assert path.read_bytes() == before


def test_reading_creates_nothing(tmp_path):
    with pytest.raises(WordrefError, match='no memory at'):
        Memory(tmp_path / 'typo.db')
    assert not list(tmp_path.iterdir())


def test_snapshots_stay_few_and_reach_back_in_proportion():
    state = State({}, b'', np.zeros(0))
    with closing(Memory(None, write=True)) as memory:
        for lesson in range(25, 10_001, 25):
            memory.derived.keep_snapshot('recipe', lesson, state)
        kept = []
        while lesson := memory.derived.snapshot('recipe')[0]:
            kept.append(lesson)
            memory.derived.invalidate(lesson)
    assert len(kept) <= 9
    for removed in range(1, 10_001, 37):
        replayed = 10_000 - max(lesson for lesson in [0, *kept] if lesson < removed)
        assert replayed <= 4 * (10_000 - removed) + 25
