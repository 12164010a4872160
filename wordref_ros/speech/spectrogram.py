"""The log-mel spectrogram on which Whisper was trained."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from wordref_ros.messages.arrays import SAMPLE_RATE, Sound

HOP = 160
_FRAME = 400
_DECADES_OF_RANGE = 8
_LEAST_POWER = 1e-10


def log_mel(sound: Sound, bands: int, frames: int) -> NDArray[np.float32]:
    """Give the (bands, frames) spectrogram of a sound followed by silence."""
    padded = np.pad(np.pad(sound, (0, _FRAME)), _FRAME // 2, 'reflect')
    windows = np.lib.stride_tricks.sliding_window_view(padded, _FRAME)[::HOP][:frames]
    spectra = np.abs(np.fft.rfft(windows * np.hanning(_FRAME + 1)[:-1])) ** 2
    power = np.zeros((bands, frames), np.float32)
    # Unlike @, einsum leaves BLAS's threads asleep: they would spin beside the recogniser.
    power[:, : len(windows)] = np.einsum('bf,tf->bt', _filters(bands), spectra)
    decades = np.log10(np.maximum(power, _LEAST_POWER))
    scaled: NDArray[np.float32] = (np.maximum(decades, decades.max() - _DECADES_OF_RANGE) + 4) / 4
    return scaled


@cache
def _filters(bands: int) -> NDArray[np.float64]:
    """Make triangles of equal area on Slaney's scale: linear to 1 kHz, then logarithmic."""
    knee, step = 15, np.log(6.4) / 27
    mels = np.linspace(0, knee + np.log(SAMPLE_RATE / 2 / 1000) / step, bands + 2)
    edges = 1000 * np.where(mels < knee, mels / knee, np.exp((mels - knee) * step))
    hertz = np.fft.rfftfreq(_FRAME, 1 / SAMPLE_RATE)
    corners = np.lib.stride_tricks.sliding_window_view(edges, 3)
    return np.array([np.interp(hertz, at, [0, 2 / (at[2] - at[0]), 0]) for at in corners])
