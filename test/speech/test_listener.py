import numpy as np
import pytest

from support.sounds import Stopwatch, duration, noise, silence, small_whisper, spoken
from wordref_ros.errors import WordrefError
from wordref_ros.messages.arrays import SAMPLE_RATE
from wordref_ros.speech.endpointing import BLOCK, BLOCK_SECONDS
from wordref_ros.speech.listener import Listener
from wordref_ros.speech.listening import Listening
from wordref_ros.speech.whisper import Whisper


class Bench:
    """A listener run in the time of its sound. `events` holds all that it reports, in order."""

    def __init__(self, recogniser):
        self.now = 0.0
        self.events = []
        self.recogniser = recogniser
        self.listener = Listener(
            self.recogniser, Listening(), self.events.append, self.events.append
        )

    @property
    def utterances(self):
        return [event for event in self.events if not isinstance(event, bool)]

    def play(self, *sounds, working=True):
        sound = np.concatenate(sounds)
        for block in np.pad(sound, (0, -len(sound) % BLOCK)).reshape(-1, BLOCK):
            self.listener.feed(block, self.now)
            self.now += BLOCK_SECONDS
            while working and self.listener.work():
                pass

    def robot_speaks(self, sound):
        self.listener.deafness.speak(True, self.now)
        self.play(sound)
        self.listener.deafness.speak(False, self.now)


@pytest.fixture
def bench():
    return Bench(Stopwatch())


def test_an_utterance_is_timed_by_its_speech_and_not_by_its_transcription(bench):
    bench.play(silence(1), spoken(), silence(3), working=False)
    assert bench.events == [True]
    assert bench.listener.work()
    _, utterance, talking = bench.events
    assert utterance.start == pytest.approx(1, abs=0.15)
    assert utterance.end == pytest.approx(1 + duration(spoken()), abs=0.2)
    assert talking is False


def test_transcription_starts_during_the_closing_silence_and_is_not_done_twice(bench):
    bench.play(spoken(), silence(0.35))
    assert (len(bench.recogniser.calls), bench.utterances) == (1, [])
    bench.play(silence(0.5))
    assert (len(bench.recogniser.calls), len(bench.utterances)) == (1, 1)


def test_what_was_transcribed_at_a_hesitation_is_replaced_by_the_whole_sentence(bench):
    bench.play(spoken(), silence(0.35), spoken(), silence(1))
    (utterance,) = bench.utterances
    assert len(bench.recogniser.calls) == 2
    assert float(utterance.text.split()[0]) > 2 * duration(spoken())


def test_five_minutes_of_noise_and_of_its_own_echoing_voice_give_no_utterance():
    bench = Bench(Whisper('en', small_whisper()))
    bench.listener.words = ['yellow', 'banana']
    random = np.random.default_rng(0)
    replies = [spoken(text) for text in ('I do not know', 'all right, yellow banana')]
    time = np.arange(round(0.4 * SAMPLE_RATE)) / SAMPLE_RATE
    for turn in range(60):
        reply, room = replies[turn % 2], noise(5, seed=turn)
        walls = random.normal(size=len(time)) * 10 ** (-3 * time / 0.4) / 60  # -60 dB in 0.4 s
        walls[0] = 0.7
        size = len(room)
        echo = np.fft.irfft(np.fft.rfft(reply, size) * np.fft.rfft(walls, size), size)
        late = np.roll(echo, round(random.uniform(0, 0.25) * SAMPLE_RATE))  # the devices' buffers
        heard = (room + late).astype(np.float32)
        bench.robot_speaks(heard[: len(reply)])
        bench.play(heard[len(reply) :])
    assert bench.now >= 300
    assert bench.utterances == []
    bench.play(heard, silence(1))  # the same sound, when the robot is not the one speaking
    assert len(bench.utterances) == 1


def test_a_loudspeaker_that_lags_past_the_tail_is_still_not_heard(bench):
    bench.robot_speaks(silence(1.0))
    bench.play(spoken(), silence(1))
    assert bench.events == []


def test_the_tutor_is_heard_half_a_second_after_the_robot(bench):
    bench.robot_speaks(spoken('je dirais lego jaune', 'fr'))
    bench.play(silence(0.5), spoken(), silence(1))
    (utterance,) = bench.utterances
    assert utterance.end - utterance.start == pytest.approx(duration(spoken()), abs=0.25)


def test_no_half_of_a_sentence_that_the_robot_talked_over_is_kept(bench):
    first, middle, last = np.array_split(np.tile(spoken(), 2), 3)
    bench.play(first)
    bench.robot_speaks(middle)
    bench.play(last, silence(1))
    assert bench.events == [True, False]


def test_a_sentence_finished_just_before_the_robot_speaks_is_kept(bench):
    bench.play(spoken(), silence(0.35))
    bench.robot_speaks(spoken())
    assert len(bench.utterances) == 1


def test_nothing_said_while_muted_reaches_the_recogniser(bench):
    bench.listener.deafness.mute(True, bench.now)
    bench.play(spoken(), silence(0.3))
    bench.listener.deafness.mute(False, bench.now)
    bench.play(silence(0.1), 0.1 * spoken(), silence(1))
    ((sound, _),) = bench.recogniser.calls
    assert np.abs(sound).max() <= 0.1


def test_a_recogniser_that_falls_behind_loses_the_oldest_phrases(bench):
    bench.play(*[spoken('hello'), silence(0.8)] * 10, working=False)
    bench.play(silence(0.1))
    assert (bench.listener.dropped, len({each.id for each in bench.utterances})) == (2, 8)
    assert bench.utterances[0].start > 2


def test_a_recogniser_that_fails_does_not_leave_the_tutor_talking_for_ever(bench):
    def fail(sound, words):
        raise WordrefError('no network')

    bench.recogniser.transcribe = fail
    bench.play(spoken(), silence(1), working=False)
    with pytest.raises(WordrefError):
        bench.listener.work()
    assert bench.events == [True, False]
