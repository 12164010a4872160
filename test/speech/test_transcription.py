import csv

import numpy as np
import pytest

from support.data import data_set
from support.sounds import Stopwatch, duration, noise, silence, spoken
from wordref_ros.recording.sounds import read_sound
from wordref_ros.speech.listening import Listening
from wordref_ros.speech.transcription import find_phrases, hear


def test_a_phrase_is_timed_by_its_speech_however_long_the_noise_goes_on():
    sound = np.concatenate([silence(2), spoken(), silence(10 - 2 - duration(spoken()))])
    (phrase,) = find_phrases(sound + 0.3 * noise(10))
    assert phrase.start == pytest.approx(2, abs=0.15)
    assert phrase.end == pytest.approx(2 + duration(spoken()), abs=0.25)


def test_a_hesitation_does_not_end_a_phrase_but_a_pause_does():
    def phrases(gap, listening):
        return len(find_phrases(np.concatenate([spoken(), silence(gap), spoken()]), listening))

    assert phrases(0.3, Listening()) == 1
    assert phrases(0.9, Listening()) == 2
    assert phrases(0.9, Listening(pause=1.5)) == 1


def test_a_loud_sentence_does_not_deafen_the_robot_to_a_soft_one():
    sound = np.concatenate([spoken(), silence(1), 0.1 * spoken()])
    loud, soft = find_phrases(sound)
    assert soft.end - soft.start == pytest.approx(loud.end - loud.start, abs=0.2)


def test_a_curt_no_is_heard():
    assert len(find_phrases(spoken('non', 'fr'))) == 1


def test_real_words_are_found_even_through_a_faint_microphone():
    folder = data_set('speech-fr-keywords')
    with (folder / 'index.csv').open() as file:
        clips = [read_sound(folder / row['audio']) for row in csv.DictReader(file)][::7]
    assert [len(find_phrases(0.02 * clip)) for clip in clips] == [1] * 10


def test_endless_talk_is_cut_into_phrases_that_lose_nothing():
    talk = np.tile(spoken(), 22)
    phrases = find_phrases(talk)
    assert duration(talk) > 30
    assert max(duration(phrase.sound) for phrase in phrases) < 16
    assert talk.tobytes() in b''.join(phrase.sound.tobytes() for phrase in phrases)


def test_all_of_a_recordings_speech_is_transcribed_a_few_phrases_at_a_time():
    recogniser, recording = Stopwatch(), np.concatenate(6 * [spoken(), silence(2)])
    text = hear(recording, recogniser, ['lego'])
    sounds, words = zip(*recogniser.calls, strict=True)
    assert 1 < text.count('seconds') == len(sounds) < 6
    assert max(map(duration, sounds)) <= 7
    assert words == len(sounds) * (['lego'],)
    phrases = [phrase.sound for phrase in find_phrases(recording)]
    assert np.array_equal(np.concatenate(sounds), np.concatenate(phrases))
