"""`kill -9`, and a disk that refuses: no acknowledged lesson is lost, and none is half there."""

import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from support.toys import QUICK, course, write_table
from support.victims import victims
from wordref_ros.robot import Robot
from wordref_ros.tutoring.memory import Memory
from wordref_ros.tutoring.pupil import Pupil

TEXTS = [text for text, *_ in course()]


def stored(path):
    """Read as a command would, straight after a crash."""
    with closing(Memory(path)) as memory:
        return {lesson.id: lesson.text for lesson in memory.outlines()}


def was_writing(path):
    return path.with_name(f'{path.name}-journal').exists()


def test_every_acknowledged_lesson_survives_a_hundred_kills(tmp_path):
    path, chance = tmp_path / 'memory.db', random.Random(0)
    Memory(path, write=True).close()
    acknowledged, caught_writing = {}, 0
    with victims() as robot:
        for _ in range(100):
            robot.start('teach', path)
            replies = [robot.line() for _ in range(chance.randrange(4))]
            time.sleep(chance.uniform(0, 0.02))
            replies += robot.kill()
            caught_writing += was_writing(path)
            for reply, text in zip(replies, TEXTS * len(replies), strict=False):
                number, answer = reply.split(maxsplit=1)
                assert answer.startswith("d'accord")
                acknowledged[int(number)] = text
            assert acknowledged.items() <= stored(path).items()
    assert caught_writing

    with closing(sqlite3.connect(path)) as database:
        assert database.execute('PRAGMA integrity_check').fetchall() == [('ok',)]
    with closing(Memory(path)) as memory:
        afresh = Pupil(Memory(None, write=True), QUICK)
        afresh.add_all([memory.lesson(lesson.id) for lesson in memory.outlines()])
        assert Pupil(memory, QUICK).model.words() == afresh.model.words()


def test_an_interrupted_import_adds_all_of_a_table_or_none(tmp_path):
    table, chance = write_table(tmp_path), random.Random(0)
    caught_writing = 0
    with victims() as command:

        def start(path):
            Memory(path, write=True).close()
            command.start('learn', table, '--shape', 'hog', '--memory', path)

        start(tmp_path / 'whole.db')
        began = time.monotonic()
        while not (line := command.line()).startswith('status'):
            pass
        duration = time.monotonic() - began
        command.kill()
        assert line == 'status 0'
        assert list(stored(tmp_path / 'whole.db').values()) == TEXTS
        for trial in range(15):
            start(path := tmp_path / f'{trial}.db')
            time.sleep(chance.uniform(0, duration))
            command.kill()
            caught_writing += was_writing(path)
            assert list(stored(path).values()) in ([], TEXTS)
    assert caught_writing


def test_a_commit_that_died_half_written_is_rolled_back(tmp_path):
    table, path = write_table(tmp_path), tmp_path / 'memory.db'
    with Robot(path, shape='hog') as robot:
        robot.learn(table)
    size = path.stat().st_size
    # The kernel kills a process whose file passes this limit, once Python stops ignoring that.
    script = f"""
import resource, signal, sys
from wordref_ros import Robot
robot = Robot(sys.argv[1])
robot.describe(sys.argv[2])
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, ({size + 8192},) * 2)
robot.learn(sys.argv[2])"""
    assert subprocess.call([sys.executable, '-c', script, path, table]) == -signal.SIGXFSZ
    assert path.stat().st_size > size
    assert list(stored(path).values()) == TEXTS
    assert path.stat().st_size == size


@pytest.mark.parametrize('locked', ['file', 'folder'])
def test_a_read_only_memory_is_never_answered_with_daccord(tmp_path, locked):
    path = tmp_path / 'kept' / 'memory.db'
    Memory(path, write=True).close()
    before = path.read_bytes()
    (path if locked == 'file' else path.parent).chmod(0o500)
    # Root may write to anything, unless it gives up that power.
    mortal = ['setpriv', '--bounding-set=-dac_override'] if os.geteuid() == 0 else []
    with victims(*mortal) as robot:
        robot.start('teach', path)
        first = robot.line()
        robot.kill()
    path.parent.chmod(0o700)
    assert first.startswith('None ')
    assert 'mémoire' in first or str(path) in first
    assert path.read_bytes() == before
