import numpy as np

from wordref_ros.curiosity.gaze import Gaze
from wordref_ros.messages.beliefs import Belief, Beliefs
from wordref_ros.messages.scene import Scene, Track
from wordref_ros.messages.talk import Reply

KNOWN, STRANGE, STRANGER = (0.0, 0.0, 1.0), (0.2, 0.0, 1.0), (0.4, 0.0, 1.0)
TRACKS = tuple(Track(n, (0, 0, 1, 1), at) for n, at in enumerate((KNOWN, STRANGE, STRANGER)))
BELIEFS = (Belief(0, (), 0.1, 1.0), Belief(1, (), 0.9, 0.5), Belief(2, (), 0.6, 0.8))
TUTOR = None


def watch(gaze, start, end, movement=None):
    """The glances of each tenth of a second, by time."""
    glances = {}
    for now in np.arange(start * 10, end * 10) / 10:
        gaze.see(Scene(now, TRACKS, movement=movement), now)
        glances[now] = gaze.decide(now)
    return glances


def questions(glances):
    return {
        now: glance.ask_about for now, glance in glances.items() if glance.ask_about is not None
    }


def attentive(curious=True):
    gaze = Gaze(curious=curious)
    gaze.believe(Beliefs(BELIEFS), 0.0)
    return gaze


def test_it_follows_a_movement_then_watches_the_object_then_turns_to_the_tutor():
    gaze, hand = attentive(), (0.1, 0.1, 0.8)
    assert watch(gaze, 0, 1, movement=hand)[0.5].point == hand
    gaze.believe(Beliefs(BELIEFS, focus=(0,), focus_time=1.0), 1.0)
    glances = watch(gaze, 1, 8)
    assert [glances[now].point for now in (1.0, 3.9, 4.1, 6.5)] == [KNOWN, KNOWN, TUTOR, STRANGER]


def test_it_asks_ever_more_rarely_then_waits_for_the_tutor():
    gaze = attentive()
    asked = questions(watch(gaze, 0, 300))
    assert asked == {10.0: 2, 30.0: 1, 71.1: 2}
    gaze.hear(Reply("d'accord", to='id'), 300)
    assert list(questions(watch(gaze, 300, 315))) == [310.0]


def test_it_does_not_interrupt_but_outlasts_a_node_that_died_in_mid_sentence():
    gaze = attentive()
    watch(gaze, 0, 9)
    gaze.notice('tutor', True, 9)
    assert min(questions(watch(gaze, 9, 60))) >= 39


def test_without_curiosity_it_only_follows():
    assert {glance.point for glance in watch(attentive(False), 0, 60).values()} == {TUTOR}


def test_a_clock_that_jumps_back_starts_it_afresh():
    gaze = attentive()
    watch(gaze, 0, 300)
    gaze.believe(Beliefs(BELIEFS), 0.0)
    assert list(questions(watch(gaze, 0, 15))) == [10.0]
