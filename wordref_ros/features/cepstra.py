"""Mel-frequency cepstra with their derivatives, and the removal of a voice's bias from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.fft import dct, rfft
from scipy.ndimage import correlate1d

from wordref_ros.messages.arrays import SAMPLE_RATE, Sound

Cepstra: TypeAlias = NDArray[np.float32]
"""(frames, 3 * COEFFICIENTS): the coefficients, their slopes, and the slopes of those."""

COEFFICIENTS = 13
HOP = SAMPLE_RATE // 100
WINDOW = 2 * HOP

_FFT = 512
_FILTERS = 30
_BAND = (60, 3800)  # hertz; what even an 8 kHz recording holds, so that all rates compare
_EMPHASIS = 0.97
_RANGE = 1e-5  # of the greatest power; 50 dB down, one room's silence is like another's
_SLOPE = np.arange(-2, 3) / 10  # least squares over five frames
_PRIOR_FRAMES = 200  # a few words, whose mean is more theirs than their speaker's


def cepstra(sound: Sound) -> Cepstra:
    """Describe each 10 ms of a sound, whatever its loudness."""
    padded = np.pad(sound, (1, max(0, WINDOW - len(sound))))
    emphasised = padded[1:] - _EMPHASIS * padded[:-1]
    windows = np.lib.stride_tricks.sliding_window_view(emphasised, WINDOW)[::HOP]
    spectra = np.abs(rfft(windows * np.hamming(WINDOW).astype(np.float32), _FFT)) ** 2
    power = spectra @ _filters()
    static = dct(np.log(power / (power.max() or 1) + _RANGE), norm='ortho')[:, :COEFFICIENTS]
    slopes = correlate1d(static, _SLOPE, axis=0, mode='nearest')
    bends = correlate1d(slopes, _SLOPE, axis=0, mode='nearest')
    return np.hstack([static, slopes, bends]).astype(np.float32)


@dataclass(frozen=True)
class Voice:
    """The mean and the spread of each coefficient, for one speaker and microphone."""

    mean: NDArray[np.float32]
    spread: NDArray[np.float32]

    @classmethod
    def of(cls, utterances: Sequence[Cepstra], usual: 'Voice | None' = None) -> 'Voice':
        """Measure a voice. The less it has said, the more it is taken to be the `usual` one."""
        frames = np.vstack(utterances)
        mean, spread = frames.mean(axis=0), frames.std(axis=0) + np.float32(1e-3)
        if usual is None:
            return cls(mean, spread)
        doubt = np.float32(_PRIOR_FRAMES / (_PRIOR_FRAMES + len(frames)))
        return cls(mean + doubt * (usual.mean - mean), spread + doubt * (usual.spread - spread))

    def removed_from(self, utterance: Cepstra) -> Cepstra:
        """Standardise an utterance of this voice."""
        return (utterance - self.mean) / self.spread


@cache
def _filters() -> NDArray[np.float32]:
    """Make triangles that are evenly spaced in mels: (frequencies, filters)."""
    low, high = np.log1p(np.array(_BAND) / 700)
    edges = 700 * np.expm1(np.linspace(low, high, _FILTERS + 2))
    hertz = np.fft.rfftfreq(_FFT, 1 / SAMPLE_RATE)
    triangles = [np.interp(hertz, edges[at : at + 3], [0, 1, 0]) for at in range(_FILTERS)]
    return np.array(triangles, np.float32).T
