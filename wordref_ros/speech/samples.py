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

RATES = range(4000, 768_001)
"""The samples a second that a recording of speech may have."""

SILENT = -120.0
"""The decibels of a sound that does not vary at all."""

_FULL_SCALE = 32768
_LONGEST_SENTENCE = 120  # seconds
_LOUDEST = 2.0**32  # a file of floats may hold the values of 32-bit integers
_BLOCK = 2**14  # frames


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
        return decode_sound(data, seconds=_LONGEST_SENTENCE)
    except WordrefError as error:
        raise WordrefError(f'the sound of a sentence: {error}') from error


def decode_sound(file: bytes | int, rate: int = SAMPLE_RATE, seconds: float = math.inf) -> Samples:
    """Read a WAV, FLAC, Ogg or MP3 file of any rate and any number of channels.

    Args:
        file: Its content, or an open file's descriptor.
        rate: That of the result.
        seconds: The most that is read.
    """
    source = io.BytesIO(file) if isinstance(file, bytes) else file
    try:
        with soundfile.SoundFile(source, closefd=False) as sound:
            samples, peak = _mixed_down(sound, rate, seconds)
    except soundfile.SoundFileError as error:
        raise WordrefError('it cannot be decoded as WAV, FLAC, Ogg or MP3') from error
    samples /= peak
    return np.clip(samples, -1, 1, out=samples)


def _mixed_down(sound: soundfile.SoundFile, rate: int, seconds: float) -> tuple[Samples, float]:
    """Give the mono samples, and full scale or the peak beyond it that a file of floats has."""
    if sound.samplerate not in RATES:
        excess = 'few to hold speech' if sound.samplerate < RATES.start else 'many to be sound'
        raise WordrefError(f'{sound.samplerate} samples a second are too {excess}')
    resampler = soxr.ResampleStream(sound.samplerate, rate, 1)
    pieces, peak, left = [], 1.0, seconds * sound.samplerate
    # In blocks, since a damaged header may claim any length, and only the result need be held.
    while len(block := sound.read(int(min(left, _BLOCK)), 'float32', always_2d=True)):
        left -= len(block)
        loudest = float(np.abs(block).max())
        if not loudest < _LOUDEST:
            raise WordrefError('some of its samples are not numbers, or far too large')
        peak = max(peak, loudest)
        pieces.append(resampler.resample_chunk(block.mean(axis=1)))
    pieces.append(resampler.resample_chunk(np.zeros(0, np.float32), last=True))
    return np.concatenate(pieces), peak


def decibels(samples: Samples) -> float:
    """Give the power relative to full scale, without any constant offset."""
    power = float(samples.var())
    return max(10 * math.log10(power), SILENT) if power else SILENT
