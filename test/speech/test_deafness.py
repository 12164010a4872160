from hypothesis import given
from hypothesis import strategies as st

from wordref_ros.speech.deafness import Deafness


def deaf_at(deafness, *times):
    return [deafness.covers(time, time + 0.01) for time in times]


def test_sound_is_judged_by_when_it_was_captured_with_a_tail_for_the_echo():
    deafness = Deafness(echo_tail=0.3)
    for on, now in [(True, 10), (False, 12), (True, 20), (False, 21)]:
        deafness.speak(on, now)
    assert deaf_at(deafness, 10.1, 12.2, 20.5) == [True] * 3
    assert deaf_at(deafness, 9.9, 12.4, 21.4) == [False] * 3


def test_a_voice_that_dies_while_speaking_is_soon_missed():
    deafness = Deafness(echo_tail=0.3)
    for beat in range(300):
        deafness.speak(True, beat / 10)
    assert deaf_at(deafness, 29, 31, 32) == [True, True, False]


def test_another_voice_that_says_so_only_once_is_believed_for_a_long_sentence():
    deafness = Deafness(echo_tail=0.3)
    deafness.speak(True, 0)
    assert deaf_at(deafness, 15, 25) == [True, False]


def test_muting_never_lapses_and_outlasts_any_amount_of_speech():
    deafness = Deafness(echo_tail=0.3)
    deafness.mute(True, 1)
    for second in range(2, 400):
        deafness.speak(second % 2 == 0, second)
    assert deafness.muted
    assert deaf_at(deafness, 0, 1.5, 10**6) == [False, True, True]
    deafness.mute(False, 500)
    assert deaf_at(deafness, 499, 500.1) == [True, False]


@given(st.lists(st.tuples(st.sampled_from(['mute', 'speak']), st.booleans(), st.floats(0, 30))))
def test_whatever_came_before_the_robot_hears_again_once_told_to(events):
    deafness, now = Deafness(echo_tail=0.3), 0
    for method, on, delay in events:
        now += delay
        getattr(deafness, method)(on, now)
        assert not on or deafness.covers(now, now + 0.01)
    deafness.mute(False, now)
    deafness.speak(False, now)
    assert not deafness.covers(now + 0.31, now + 100)
