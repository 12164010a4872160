"""Sounds from files."""

from pathlib import Path

import numpy as np
import soundfile

from wordref_ros.errors import WordrefError
from wordref_ros.messages.arrays import Sound
from wordref_ros.speech.samples import resample

LOWEST_RATE = 4000


def read_sound(path: Path) -> Sound:
    """Read a WAV, FLAC, Ogg or MP3 file of any rate and any number of channels."""
    try:
        with path.open('rb') as file:
            samples, rate = soundfile.read(
                file.fileno(), dtype='float32', always_2d=True, closefd=False
            )
    except OSError as error:
        raise WordrefError(f'{path}: {error.strerror}') from error
    except soundfile.SoundFileError as error:
        raise WordrefError(f'{path}: it cannot be decoded as WAV, FLAC, Ogg or MP3') from error
    if rate < LOWEST_RATE:
        raise WordrefError(f'{path}: {rate} samples a second are too few to hold speech')
    if not np.isfinite(samples).all():
        raise WordrefError(f'{path}: some of its samples are not numbers')
    # Files of floats may go past full scale.
    mono = samples.mean(axis=1) / np.abs(samples).max(initial=1)
    return np.clip(resample(mono, rate), -1, 1)
