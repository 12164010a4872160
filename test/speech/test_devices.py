"""The listening and speaking loops on real sound devices. PortAudio wants one loop a process."""

import math
import sys
import threading
from contextlib import closing

import numpy as np
import pytest

from support.sounds import SENTENCE, Stopwatch, duration, spoken
from support.waiting import PATIENCE, until
from wordref_ros.errors import WordrefError
from wordref_ros.messages.health import Level
from wordref_ros.speech.checks import check_loudspeaker, check_microphone
from wordref_ros.speech.hearing import Hearing
from wordref_ros.speech.listening import Listening
from wordref_ros.speech.offline_voices import Espeak, Piper
from wordref_ros.speech.samples import SILENT
from wordref_ros.speech.speaking import Speaking
from wordref_ros.speech.worker import Worker


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """Let no time limit pass on a busy machine, and no loop last into the next test."""
    monkeypatch.setattr('wordref_ros.speech.hearing._DEAD_AFTER', math.inf)
    monkeypatch.setattr('wordref_ros.speech.speaking._STALE', math.inf)
    stop = Worker.stop
    monkeypatch.setattr(Worker, 'stop', lambda worker, _: stop(worker, PATIENCE))


def start_hearing(recogniser, utterances, name=None):
    return closing(Hearing(recogniser, Listening(), name, utterances.append, lambda _: None))


def reaches(loop, level, text=''):
    return until(
        lambda: (health := loop.health()).level == level and text in health.message and health,
        f'{level!r} {text}',
    )


def play_to(hearing, room, sound):
    """Return once the sound has come and gone on the meter, which is read at every block."""
    levels, feed = [], hearing.listener.feed

    def watched(*block, heed):
        feed(*block, heed=heed)
        levels.append(hearing.meter().level_db)

    hearing.listener.feed = watched
    room.play(sound)
    until(lambda: max(levels, default=SILENT) > -40 and set(levels[-16:]) == {SILENT}, 'the meter')


def test_a_microphone_is_chosen_by_name_and_resampled_from_its_own_rate(room):
    recogniser, utterances = Stopwatch(), []
    with start_hearing(recogniser, utterances, 'HEAD') as hearing:
        values = reaches(hearing, Level.OK).values
        play_to(hearing, room, spoken())
        until(lambda: utterances)
    assert values['microphone'] == 'headset'
    assert values['rate_hz'] != '16000'
    assert (values['level_db'], values['speech_threshold']) == ('-120', '0.85')
    heard, size = recogniser.calls[-1][0], 2**17
    spectra = [np.abs(np.fft.rfft(sound, size))[: size // 4] for sound in (heard, spoken())]
    assert np.corrcoef(spectra)[0, 1] > 0.9


def test_an_unplugged_microphone_is_reported_and_reopened(room):
    utterances = []
    with start_hearing(Stopwatch(), utterances) as hearing:
        reaches(hearing, Level.OK)
        room.unplug()
        reaches(hearing, Level.ERROR, 'plugged in')
        room.plug_in()
        reaches(hearing, Level.OK)
        room.play(spoken())
        until(lambda: utterances)


def test_a_dead_microphone_is_pointed_out_unless_the_robot_is_muted(room, monkeypatch):
    monkeypatch.setattr('wordref_ros.speech.hearing._DEAD_AFTER', 0.2)
    with start_hearing(Stopwatch(), []) as hearing:
        reaches(hearing, Level.WARN, 'no signal')
        hearing.listener.deafness.mute(True, 0)
        reaches(hearing, Level.OK, 'muted')


def test_a_model_is_retried_and_what_was_said_before_it_loaded_is_not_answered_late(room):
    class Offline(Stopwatch):
        connected = False

        def load(self):
            if not self.connected:
                raise WordrefError('cannot download')

    recogniser, utterances = Offline(), []
    with start_hearing(recogniser, utterances) as hearing:
        reaches(hearing, Level.ERROR, 'cannot download')
        play_to(hearing, room, spoken('hello'))
        recogniser.connected = True
        reaches(hearing, Level.OK)
        room.play(spoken())
        until(lambda: utterances)
    assert utterances[0].end - utterances[0].start > 1


def test_the_microphone_is_still_read_while_a_model_loads(room):
    recogniser, loaded = Stopwatch(), threading.Event()
    recogniser.load = lambda: loaded.wait(PATIENCE)
    with start_hearing(recogniser, []) as hearing:
        reaches(hearing, Level.WARN, 'loading')
        play_to(hearing, room, spoken('hello'))
        assert 'loading' in hearing.health().message
        loaded.set()
        reaches(hearing, Level.OK)


def test_a_sentence_that_finds_the_loudspeaker_gone_is_said_when_it_is_back(room):
    voice, flags, taping = Espeak('en', 140), [], threading.Event()
    with closing(Speaking(voice, 'headset', flags.append)) as speaking:
        assert reaches(speaking, Level.OK).values['loudspeaker'] == 'headset'
        voice.load = lambda: taping.wait(PATIENCE)
        room.unplug()
        speaking.say(SENTENCE)
        reaches(speaking, Level.ERROR, 'loudspeaker')
        assert flags[-1] is False
        room.plug_in()
        with room.recording() as tape:
            taping.set()
            until(lambda: tape.audible_seconds > duration(spoken()) / 2)


def test_a_loudspeaker_that_is_back_does_not_hide_a_voice_that_cannot_load(room):
    room.unplug()
    with closing(Speaking(Piper('en', 'nowhere.onnx'), None, lambda _: None)) as speaking:
        reaches(speaking, Level.ERROR, 'no loudspeaker')
        room.plug_in()
        reaches(speaking, Level.ERROR, 'no Piper voice')


def test_the_checks_say_what_works_and_list_the_devices_without_alsas_noise(room, capfd):
    assert check_loudspeaker().level == Level.OK
    assert 'no signal' in check_microphone().message
    wrong = check_microphone('xtion')
    assert wrong.level == Level.ERROR
    assert "'headset'" in wrong.message
    room.unplug()
    assert 'no microphone was found' in check_microphone().message
    assert 'no loudspeaker was found' in check_loudspeaker().message
    assert capfd.readouterr() == ('', '')


@pytest.mark.parametrize('check', [check_microphone, check_loudspeaker])
def test_without_pyaudio_the_remedy_is_given(check, monkeypatch):
    monkeypatch.setitem(sys.modules, 'pyaudio', None)
    health = check()
    assert health.level == Level.ERROR
    assert 'make audio' in health.message
