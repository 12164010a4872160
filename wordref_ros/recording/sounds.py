"""Sounds from files."""

from pathlib import Path

import numpy as np
import soundfile

from wordref_ros.errors import WordrefError
from wordref_ros.messages.arrays import Sound
from wordref_ros.speech.samples import resample

RATES = range(4000, 768_001)
"""The samples a second that a recording of speech may have."""

_BLOCK = 2**16  # frames


def read_sound(path: Path) -> Sound:
    """Read a WAV, FLAC, Ogg or MP3 file of any rate and any number of channels."""
    try:
        with path.open('rb') as file, soundfile.SoundFile(file.fileno(), closefd=False) as sound:
            rate = sound.samplerate
            if rate not in RATES:
                excess = 'few to hold speech' if rate < RATES.start else 'many to be sound'
                raise WordrefError(f'{path}: {rate} samples a second are too {excess}')
            # In blocks, since a damaged header may claim any length.
            blocks, peak = [np.zeros(0, np.float32)], 1.0
            while len(block := sound.read(_BLOCK, 'float32', always_2d=True)):
                if not np.isfinite(block).all():
                    raise WordrefError(f'{path}: some of its samples are not numbers')
                peak = max(peak, float(np.abs(block).max()))  # floats may go past full scale
                blocks.append((block / sound.channels).sum(axis=1))
    except OSError as error:
        raise WordrefError(f'{path}: {error.strerror}') from error
    except soundfile.SoundFileError as error:
        raise WordrefError(f'{path}: it cannot be decoded as WAV, FLAC, Ogg or MP3') from error
    return np.clip(resample(np.concatenate(blocks) / np.float32(peak), rate), -1, 1)
