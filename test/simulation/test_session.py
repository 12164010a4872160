import math
from collections import Counter, namedtuple
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordref_ros.errors import WordrefError
from wordref_ros.messages.camera import Camera
from wordref_ros.simulation.curriculum import Curriculum
from wordref_ros.simulation.cutouts import print_out
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.session import BRISK, WATCHABLE, Session
from wordref_ros.simulation.world import Thing

TICK = 0.1


class SpiedCamera(Renderer):
    """Keeps the truth of its last frame, from which these tests play an ideal robot."""

    def render(self, things=(), hand=None, stamp=0.0):
        frame, self.truth = super().render(things, hand, stamp)
        self.things, self.hand = things, hand
        return frame, self.truth

    def pointed(self):
        """The thing that the finger is aimed at, and its centre."""
        if self.hand is None or self.hand.posture != 'point':
            return None, None
        ahead = self.hand.withdrawn(-0.06).tip
        pairs = zip(self.things, self.truth.centres, strict=True)
        return min(pairs, key=lambda pair: math.dist(pair[0].centre, ahead))


Line = namedtuple('Line', 'time speaker text')


class SpiedSession(Session):
    """Keeps all that was said."""

    transcript = ()

    def step(self, now):
        frame, sentence = super().step(now)
        if sentence:
            self.transcript += (Line(now, 'tutor', sentence),)
        return frame, sentence

    def hear(self, reply, now):
        self.transcript += (Line(now, 'robot', reply),)
        super().hear(reply, now)


def start(language='en', pace=BRISK, lessons=4, questions=4):
    camera = SpiedCamera(camera=Camera.typical(80, 60))
    curriculum = Curriculum(lessons, questions)
    return SpiedSession(language, pace=pace, curriculum=curriculum, renderer=camera)


def play(session, reply, gaze=lambda camera: camera.pointed()[1], until=300):
    """Run a session, and give the time at which it stopped."""
    for now in np.arange(0, until, TICK):
        _, sentence = session.step(now)
        if point := gaze(session.renderer):
            session.see_gaze(point, now)
        if sentence and (text := reply(session.renderer.pointed()[0])):
            session.hear(text, now)
        if session.finished:
            break
    return now


def right(thing):
    return f'I would say {thing.colour} {thing.shape}'


def said(session):
    return [line for line in session.transcript if line.speaker == 'tutor']


@pytest.mark.parametrize('pace', [BRISK, WATCHABLE])
def test_the_tutor_describes_what_it_points_at_then_quizzes(pace):
    session = start(pace=pace)
    play(session, right)
    assert (session.finished, session.lessons, session.img2t) == (True, 4, 1)
    assert [line.speaker for line in session.transcript] == 8 * ['tutor', 'robot']
    for lesson, echo in zip(session.transcript[:8:2], session.transcript[1:8:2], strict=True):
        assert set(echo.text.split()[-2:]) <= set(lesson.text.split())
    assert {line.text for line in said(session)[4:]} == {'what is this?'}
    assert len(session.things) == 4
    assert session.renderer.hand is None


@pytest.mark.parametrize(
    ('reply', 'score'),
    [
        (lambda thing: f'I would say {thing.colour}', 1 / 2),
        (lambda thing: f'{thing.colour} apple', 1 / 3),
        (lambda thing: 'red green blue yellow ring cup lego car', 1 / 4),
        (lambda thing: "I don't know", 0),
    ],
)
def test_replies_are_scored_by_jaccard(reply, score):
    session = start(lessons=0)
    play(session, reply)
    assert session.img2t == pytest.approx(score)


def test_the_brisk_demo_fits_well_within_its_time():
    session = start(lessons=Curriculum.lessons, questions=Curriculum.questions)
    assert play(session, right) < 50
    assert session.img2t == 1


@pytest.mark.parametrize(
    'gaze', [lambda camera: None, lambda camera: (0, -1, 1), lambda camera: camera.truth.fingertip]
)
def test_the_tutor_waits_for_a_look_at_the_object_but_not_for_ever(gaze):
    session = start()
    play(session, right, gaze)
    assert len(said(session)) == 8
    assert np.diff([line.time for line in said(session)]).min() > BRISK.gaze_wait


def test_the_tutor_gives_up_on_a_silent_robot():
    session = start()
    assert play(session, lambda thing: None) < 45
    assert (session.finished, session.lessons, session.img2t) == (True, 3, 0)
    assert session.renderer.hand is None


def test_the_robots_own_question_is_not_taken_for_its_reply():
    session = start('fr', lessons=0, questions=1)
    play(session, lambda thing: "c'est quoi ça ?")
    assert session.answers[0].reply is None


def test_a_stalled_clock_skips_no_gesture():
    session = start(pace=replace(BRISK, gaze_wait=0))
    frames_with_hand = 0
    for now in range(0, 1000, 10):
        if session.step(now)[1]:
            break
        frames_with_hand += session.renderer.hand is not None
    assert frames_with_hand >= round((BRISK.reach + BRISK.dwell) / TICK)


def test_a_visitor_takes_over_the_table():
    session = start(pace=WATCHABLE)
    play(session, right, until=1.2)
    assert any(thing.lift for thing in session.things.values())
    apple = session.put(Thing('apple', 'purple'))
    assert session.finished
    assert list(session.things) == [apple]

    session.clear()
    card = session.put(print_out(np.full((90, 120, 3), (0, 200, 0), np.uint8)))
    frame, sentence = session.step(2)
    assert (sentence, list(session.things)) == (None, [card])
    assert np.median(frame.colour[session.renderer.truth.labels == 1], axis=0).argmax() == 1
    session.remove((0, 0, 1))
    assert session.things == {}
    with pytest.raises(WordrefError, match='nothing on the table'):
        session.remove((0, 0, 1))


def test_a_thin_photograph_still_makes_a_card():
    session = start()
    assert session.put(print_out(np.zeros((1, 2000, 3), np.uint8))) in session.things


@given(seed=st.integers(0, 1000), lessons=st.integers(4, 30), questions=st.integers(1, 10))
def test_the_quiz_asks_only_new_combinations_of_known_words(seed, lessons, questions):
    plan = Curriculum(lessons, questions).plan(np.random.default_rng(seed))
    taught, asked = ([(t.shape, t.colour) for table in part for t in table] for part in plan)
    assert (len(taught), len(asked)) == (lessons, questions)
    assert not set(taught) & set(asked)
    counts = Counter(word for kind in taught for word in kind)
    assert len(counts) == 8
    assert max(counts.values()) - min(counts.values()) <= 1


@pytest.mark.parametrize(
    'settings',
    [{'lessons': -1}, {'colours': ('red',)}, {'shapes': ('cup', 'cup')}, {'shapes': ('cup', 'x')}],
)
def test_a_senseless_curriculum_is_refused(settings):
    with pytest.raises(WordrefError):
        Curriculum(**settings)
