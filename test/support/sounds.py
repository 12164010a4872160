"""Speech, noise and a recogniser for the tests."""

from functools import cache

import numpy as np
import pytest

from wordref_ros.errors import WordrefError
from wordref_ros.messages.arrays import SAMPLE_RATE
from wordref_ros.speech.offline_voices import Espeak
from wordref_ros.speech.samples import resample
from wordref_ros.speech.whisper import Whisper
from wordref_ros.speech.whisper_store import prepare

SENTENCE = 'this is a yellow banana'
KEYWORD = 'yellow'


def small_whisper():
    """The name of a quick model; the calling test skips if it cannot be had."""
    try:
        prepare('openai/whisper-base')
    except WordrefError as error:
        if 'cannot download' not in str(error):
            raise
        pytest.skip(str(error))
    return 'openai/whisper-base'


@cache
def spoken(text=SENTENCE, language='en'):
    """A sentence from a fresh espeak-ng, which says it the same way every time."""
    speech = Espeak(language, words_a_minute=140).synthesise(text)
    return resample(speech.samples, speech.rate)


def silence(seconds):
    return np.zeros(round(seconds * SAMPLE_RATE), np.float32)


def duration(sound):
    return len(sound) / SAMPLE_RATE


def noise(seconds, seed=0):
    """A noisy room: hiss, rumble and mains hum whose levels change, with knocks and beeps."""
    random = np.random.default_rng(seed)
    time = np.arange(SAMPLE_RATE) / SAMPLE_RATE
    pieces = []
    for _ in range(seconds):
        white = random.normal(size=SAMPLE_RATE)
        sounds = [
            white,
            np.convolve(white, np.ones(40) / 6, 'same'),
            np.sin(2 * np.pi * 50 * time) + np.sin(2 * np.pi * 150 * time),
            np.roll(8 * white * np.exp(-40 * time), random.integers(SAMPLE_RATE)),
            np.sin(2 * np.pi * random.uniform(300, 3000) * time) * (time < 0.3),
        ]
        levels = 10 ** random.uniform(-4, -1.3, len(sounds))
        pieces.append(levels @ np.array(sounds))
    return np.clip(np.concatenate(pieces), -1, 1).astype(np.float32)


class Stopwatch:
    """A recogniser that takes any phrase for speech, and writes down how long it was."""

    def __init__(self):
        self.calls = []

    def load(self):
        pass

    def transcribe(self, sound, words=()):
        self.calls.append((sound, words))
        return f'{duration(sound):.1f} seconds'


class Telltale(Whisper):
    """Whisper, which also shows the words that it was told to expect."""

    def transcribe(self, sound, words=()):
        return f'{super().transcribe(sound, words)} {words}'
