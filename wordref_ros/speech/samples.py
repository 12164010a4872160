"""Conversions between forms of sound."""

import io
import math

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from wordref_ros.errors import WordrefError
from wordref_ros.messages.arrays import SAMPLE_RATE

Samples = NDArray[np.float32]
"""Mono samples from -1 to 1, at a rate that is given beside them."""

SILENT = -120.0
"""The decibels of a sound that does not vary at all."""

_FULL_SCALE = 32768
_LONGEST = 120 * SAMPLE_RATE


def resample(samples: Samples, rate: int, new_rate: int = SAMPLE_RATE) -> Samples:
    """Change the rate, keeping pitch and duration."""
    resampled: Samples = samples if rate == new_rate else soxr.resample(samples, rate, new_rate)
    return resampled


def from_pcm(data: bytes) -> Samples:
    """Read 16-bit samples."""
    return (np.frombuffer(data, np.int16) / _FULL_SCALE).astype(np.float32)


def to_pcm(samples: Samples) -> bytes:
    """Write 16-bit samples."""
    return np.clip(samples * _FULL_SCALE, -_FULL_SCALE, _FULL_SCALE - 1).astype(np.int16).tobytes()


def to_flac(sound: Samples) -> bytes:
    """Write a file of 16-bit samples, which are at `SAMPLE_RATE`."""
    file = io.BytesIO()
    soundfile.write(file, np.clip(sound, -1, 1), SAMPLE_RATE, format='FLAC')
    return file.getvalue()


def from_flac(data: bytes) -> Samples:
    """Read what `to_flac` wrote, up to a length that no sentence has."""
    try:
        samples, rate = soundfile.read(io.BytesIO(data), _LONGEST, dtype='float32', always_2d=True)
    except soundfile.SoundFileError as error:
        raise WordrefError('the sound of a sentence cannot be decoded as FLAC') from error
    return resample(samples.mean(axis=1), rate)


def decibels(samples: Samples) -> float:
    """Give the power relative to full scale, without any constant offset."""
    power = float(samples.var())
    return max(10 * math.log10(power), SILENT) if power else SILENT
