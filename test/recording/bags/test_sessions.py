"""Bags that the robot recorded."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from support.bags import BLUE, RED, START, Tape, stored, table, toys
from support.toys import QUICK, lessons, view
from wordref_ros.messages.lessons import Change, Edit, Lesson
from wordref_ros.messages.study import Phase
from wordref_ros.messages.talk import Reply, Utterance
from wordref_ros.recording.bags import format as fmt
from wordref_ros.studies.participant import Participant, bag_of
from wordref_ros.studies.protocol import Protocol, Scenario
from wordref_ros.tutoring.memory import Memory
from wordref_ros.tutoring.pupil import Pupil

QUICKLY = ('--shape', 'hog', '--learner', 'aligned', '--repeats', 1, '--workers', 1)


def commit(tape, time, number, lesson):
    lesson = replace(lesson, id=number, time=START + time)
    tape.tell(time, fmt.LESSON, Change('added', number, lesson))
    return tape.tell(time, fmt.REPLY, Reply("d'accord", f'id{number}', lesson.text, number))


def course(count=30):
    tape = Tape()
    for number, lesson in enumerate(lessons()[:count], 1):
        commit(tape, number, number, lesson)
    return tape


def lesson(text, *toy, **fields):
    return Lesson(text, 'fr', 0, (view(*toy),), **fields)


def test_a_bag_of_the_first_release_is_still_read(learn):
    bag = Path(__file__).with_name('format1')
    expected = [
        ('a red ring', 'en', 'teach', (), [RED]),
        ('no, a brick', 'en', 'correct', ('ring',), [BLUE]),
    ]
    first, second = learn(bag).lessons, learn(bag, '--resegment').lessons[2:]
    for found in (first, second):
        assert [(x.text, x.language, x.kind, x.answered, toys(x)) for x in found] == expected


def test_committed_lessons_are_taken_as_they_came_to_stand(learn, tmp_path):
    tape, reworded = course(3), lesson('une bague', 'ring', 'red', id=1)
    tape.tell(4, fmt.LESSON, Change('edited', 1, reworded)).tell(
        5, fmt.LESSON, Change('removed', 2)
    )
    commit(
        tape, 6, 1, lesson('non', 'car', 'blue', kind='deny', answered=('tasse',))
    )  # a new memory
    found = learn(tape.write(tmp_path / 'bag')).lessons
    assert [each.text for each in found] == ['une bague', lessons()[2].text, 'non']
    assert (found[2].kind, found[2].answered, found[2].time) == ('deny', ('tasse',), START + 6)
    assert np.array_equal(found[2].views[0].crop, view('car', 'blue').crop)


def test_an_answer_keeps_the_words_and_object_that_it_answered(learn, tmp_path):
    tape = Tape().film(4).teach(fmt.HEARD).say(2.5, "c'est quoi ça ?", fmt.HEARD)
    tape.say(2.8, 'oui', fmt.HEARD).say(3.2, "c'est quoi ça ?", fmt.HEARD).say(
        3.5, 'oui', fmt.HEARD
    )
    tape.tell(2.9, fmt.REPLY, Reply('je vous écoute', 'first', 'oui'))
    commit(tape, 3.6, 7, lesson('oui', 'cup', 'green', kind='confirm', answered=('tasse',)))
    *_, last = found = learn(tape.write(tmp_path / 'bag'), '--resegment').lessons
    assert len(found) == 3
    assert (last.kind, last.answered, last.time) == (
        'confirm',
        ('tasse',),
        pytest.approx(START + 3.5, abs=0.01),
    )
    assert np.array_equal(last.views[0].crop, view('cup', 'green').crop)


def test_resegmenting_follows_the_robots_questions_its_edits_and_its_pauses(learn, tmp_path):
    tape = (
        Tape()
        .film(6)
        .tell(1, fmt.REPLY, Reply('et ça ?', shown=tuple(map(float, table()[1][BLUE]))))
    )
    tape.point(2.2, RED)  # after the sentence below, but before its transcript
    tape.tell(2.5, fmt.UTTERANCE, Utterance('id1', 'un légo', START + 1.2, START + 2))
    commit(tape, 2.6, 1, lesson('un légo', 'lego', 'blue')).tell(2.9, fmt.EDIT, Edit(1, 'un lego'))
    commit(tape.say(3, 'une erreur', fmt.HEARD), 3.1, 2, lesson('une erreur', 'ring', 'red'))
    tape.tell(3.5, fmt.EDIT, Edit(2))
    tape.tell(4, fmt.PHASE, Phase(1, 1, 'I', 'paused', 1, '', True, True))
    tape.say(5, 'un secret', fmt.HEARD)
    found = learn(tape.write(tmp_path / 'bag'), '--resegment').lessons
    assert [(each.text, toys(each)) for each in found] == [('un lego', [BLUE])]


def test_a_sentence_that_the_recorder_missed_is_taken_from_its_reply(learn, tmp_path):
    tape = Tape().film().point(1, RED).say(1.1, 'un anneau', fmt.HEARD).point(2, BLUE)
    tape.tell(2.5, fmt.EDIT, Edit(0))  # no lesson has that id, so it removes nothing
    tape.tell(1.2, fmt.REPLY, Reply('oui', 'a', 'un anneau')).tell(
        2.2, fmt.REPLY, Reply('oui', 'b', 'un lego')
    )
    found = learn(tape.write(tmp_path / 'bag')).lessons
    assert [(each.text, toys(each)) for each in found] == [
        ('un anneau', [RED]),
        ('un lego', [BLUE]),
    ]


@pytest.mark.parametrize(
    ('topic', 'text', 'cause'),
    [
        (fmt.CONDITIONS, '{"language": "fr", "segmenter": "this:s"}', 'not one of ours'),
        (fmt.LESSON, '{"version": 99}', 'a later wordref'),
    ],
)
def test_a_bag_neither_chooses_code_nor_is_misread_when_too_new(
    learn, tmp_path, topic, text, cause
):
    assert cause in learn(Tape().film().teach().say(0, text, topic).write(tmp_path / 'bag')).refusal


def test_a_senseless_lesson_is_left_out_and_counted(learn, tmp_path):
    tape = course(2).say(3, '{"action": "added"', fmt.LESSON)
    commit(tape, 4, 3, replace(lessons()[0], language='xx'))
    outcome = learn(tape.write(tmp_path / 'bag'))
    assert outcome.json['lessons'] == 2
    assert f'2 messages of {fmt.LESSON} cannot be decoded' in outcome.err


def test_a_bag_is_scored_without_labels_and_alike_each_time(wordref, tmp_path):
    bag = course().write(tmp_path / 'bag')
    first, second = (wordref('evaluate', bag, *QUICKLY, '--json').json for _ in range(2))
    assert first == second
    assert (first['scoring'], first['lessons']) == ('prediction', 30)
    assert first['results'][0]['scores']['picked']['final'] > 0.5  # chance is 0.2


def test_a_study_gets_a_row_for_each_participant_and_phase(wordref, tmp_path):
    protocol = Protocol((Scenario('I', 1), Scenario('II', 1)), folder=str(tmp_path / 'study'))
    first, second = (Participant(protocol, name, {}) for name in ('p1', 'p2'))
    course(6).write(bag_of(first.memory(0)))
    Memory(first.memory(1), write=True).close()
    pupil = Pupil(Memory(second.memory(0), write=True), QUICK)
    pupil.add_all(lessons()[:5])
    pupil.memory.close()
    outcome = wordref('evaluate', protocol.folder, *QUICKLY)
    rows = [line.split()[:3] for line in outcome.out.splitlines()[1:4]]
    assert rows == [['p1', 'I', '6'], ['p1', 'II', '–'], ['p2', 'II', '5']]
    assert 'has no lesson' in outcome.err
    assert 'unknown learner' in wordref('evaluate', protocol.folder, '--learner', 'nope').refusal
    report = tmp_path / 'report'
    [phase] = wordref('evaluate', second.folder, *QUICKLY, '--report', report, '--json').json
    assert (phase['participant'], phase['evaluation']['lessons']) == ('p2', 5)
    assert '"p2","II",5' in (report / 'study.csv').read_text()
    assert (report / 'p2' / '1-II' / 'index.html').is_file()


def test_exported_lessons_come_back_unchanged_and_no_cell_is_a_formula(learn, wordref, tmp_path):
    sized = replace(view('ring', 'red'), metres_per_pixel=0.0012)
    texts = ['=SUM(A1) un anneau', "'@tasse", '-un "lego", bleu;', '+ oui']
    tape = Tape()
    for number, text in enumerate(texts, 1):
        commit(tape, number, number, Lesson(text, 'fr', 0, (sized, view('lego', 'blue'))))
    commit(tape, 5, 5, lesson('oui', 'cup', 'red', kind='confirm', answered=('tasse', 'rouge')))
    before, folder = learn(tape.write(tmp_path / 'bag')).lessons, tmp_path / 'export'
    export = 'lessons', '--memory', tmp_path / 'memory.db', '--export', folder
    assert wordref(*export).status == 0
    content = (folder / 'lessons.csv').read_text('utf-8-sig')
    assert not any(f',"{sign}' in content for sign in '=+-@')
    assert not folder.stat().st_mode & 0o077
    assert 'truth' in content.splitlines()[0]

    after = learn(folder / 'lessons.csv').lessons[5:]
    for old, new in zip(before, after, strict=True):
        assert (new.text, new.kind, new.answered) == (old.text, old.kind, old.answered)
        for was, now in zip(old.views, new.views, strict=True):
            assert np.array_equal(was.crop, now.crop)
            assert np.array_equal(was.mask, now.mask)
            assert (now.metres_per_pixel or 0) == pytest.approx(was.metres_per_pixel or 0, rel=1e-3)
            assert now.background == pytest.approx(was.background, abs=1)
    assert 'may hold your labels' in wordref(*export, '--remove', 1).refusal
    assert len(stored(tmp_path / 'memory.db')) == 10
