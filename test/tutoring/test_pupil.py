from contextlib import closing
from dataclasses import replace

import pytest

from support.toys import HELD_OUT, QUICK, lessons, view
from wordref_ros.errors import WordrefError
from wordref_ros.learning import LEARNERS
from wordref_ros.messages.lessons import Lesson
from wordref_ros.tutoring.memory import Memory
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


def test_a_restart_reads_no_picture(tmp_path, monkeypatch):
    taught(lessons(), path=tmp_path / 'memory.db').memory.close()
    monkeypatch.delattr(Memory, 'lesson')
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


def test_an_import_that_fails_leaves_memory_and_model_as_they_were():
    def faulty():
        yield from lessons()[10:]
        raise WordrefError('row 21')

    pupil = taught(lessons()[:10])
    before = answers(pupil)
    with pytest.raises(WordrefError, match='row 21'):
        pupil.add_all(faulty())
    assert len(pupil.memory.outlines()) == 10
    assert answers(pupil) == before
