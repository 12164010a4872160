import sqlite3
from contextlib import closing
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest

from support.toys import HELD_OUT, QUICK, lessons, view
from wordref_ros.errors import WordrefError
from wordref_ros.learning import LEARNERS
from wordref_ros.messages.lessons import Lesson
from wordref_ros.tutoring.memory import Memory
from wordref_ros.tutoring.model import Model
from wordref_ros.tutoring.pupil import Pupil


def answers(pupil):
    things = [pupil.perceive(view(*toy)) for toy in (HELD_OUT, ('ring', 'red'), ('book', 'purple'))]
    learner = pupil.model.learner
    return pupil.model.words(), [(learner.describe(t), learner.interest(t)) for t in things]


def taught(course, recipe=QUICK, path=None):
    pupil = Pupil(Memory(path, write=True), recipe)
    for lesson in course:
        pupil.add(lesson)
        pupil.save()
    return pupil


@pytest.fixture(params=LEARNERS.choices)
def recipe(request):
    return replace(QUICK, learner=request.param)


def test_a_restart_changes_no_answer_now_or_later(tmp_path, recipe):
    course, path = lessons(), tmp_path / 'memory.db'
    taught(course[:27], recipe, path).memory.close()  # a snapshot, and two lessons after it
    with closing(Memory(path, write=True)) as memory:
        restarted = Pupil(memory, recipe)
        assert answers(restarted) == answers(taught(course[:27], recipe))
        restarted.add_all(course[27:])
        assert answers(restarted) == answers(taught(course, recipe))


def test_a_restart_reads_no_picture_and_no_sentence_again(tmp_path, monkeypatch):
    taught(lessons()[:25], path=tmp_path / 'memory.db').memory.close()
    monkeypatch.delattr(Memory, 'lesson')
    monkeypatch.delattr(Model, 'take')
    with closing(Memory(tmp_path / 'memory.db')) as memory:
        assert Pupil(memory, QUICK).model.words()


@pytest.mark.parametrize('place', [0, 10, 28])
def test_a_removed_lesson_leaves_no_trace(recipe, place):
    course = lessons()
    dim = replace(view('ring', 'red'), background=(9.0, 8.0, 6.0))
    pupil = taught(
        [*course[:place], Lesson('une bêtise verte', 'fr', 0, (dim,)), *course[place:]], recipe
    )
    pupil.remove([place + 1])
    assert answers(pupil) == answers(taught(course, recipe))


def test_a_reworded_lesson_is_as_if_heard_right():
    course = lessons()
    pupil = taught([replace(course[0], text="c'est quand halloween"), *course[1:]])
    assert pupil.reword(1, course[0].text).text == course[0].text
    assert answers(pupil) == answers(taught(course))


def test_another_recipe_rebuilds_from_the_lessons(tmp_path):
    other = replace(QUICK, learner='lda', shape='pixels', colour='hue')
    taught(lessons(), path=tmp_path / 'memory.db').memory.close()
    with closing(Memory(tmp_path / 'memory.db')) as memory:
        assert answers(Pupil(memory, other)) == answers(taught(lessons(), other))


@pytest.mark.parametrize('failure', [WordrefError, KeyboardInterrupt])
def test_an_import_that_fails_leaves_memory_and_model_as_they_were(failure):
    def faulty():
        yield from lessons()[10:]
        raise failure('row 21')

    pupil = taught(lessons()[:10])
    before = answers(pupil)
    with pytest.raises(failure, match='row 21'):
        pupil.add_all(faulty())
    assert len(pupil.memory.outlines()) == 10
    assert answers(pupil) == before


@pytest.mark.parametrize(
    'damage',
    [
        'DELETE FROM vectors WHERE lesson = 3',
        "UPDATE snapshots SET arrays = x'504b0304'",
        'UPDATE snapshots SET arrays = :pickled',
    ],
)
def test_a_damaged_cache_is_made_again_and_never_unpickled(tmp_path, damage):
    path, pickled = tmp_path / 'memory.db', BytesIO()
    np.savez(pickled, words=np.array([Trap(tmp_path / 'sprung')], object))
    taught(lessons(), path=path).memory.close()
    with closing(sqlite3.connect(path)) as database, database:
        assert database.execute(damage, {'pickled': pickled.getvalue()}).rowcount
    with closing(Memory(path)) as memory:
        assert answers(Pupil(memory, QUICK)) == answers(taught(lessons()))
    assert not (tmp_path / 'sprung').exists()


class Trap:
    def __init__(self, path):
        self._path = path

    def __reduce__(self):
        return self._path.touch, ()


def test_an_interrupted_replay_is_finished_before_anything_is_learnt_or_cached(tmp_path):
    def impatient(outlines):
        for done, outline in enumerate(outlines):
            if done == 5 and interruptions:
                raise interruptions.pop()
            yield outline

    course, path, interruptions = lessons(), tmp_path / 'memory.db', []
    with closing(Memory(path, write=True)) as memory:
        pupil = Pupil(memory, QUICK, impatient)
        pupil.add_all(course[:-1])
        interruptions.append(KeyboardInterrupt())
        with pytest.raises(KeyboardInterrupt):
            pupil.remove([1])
        pupil.add(course[-1])
        pupil.save(snapshot=True)
        assert answers(Pupil(memory, QUICK)) == answers(taught(course[1:]))
