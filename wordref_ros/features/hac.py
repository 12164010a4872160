"""Histograms of acoustic co-occurrences (Van hamme 2008; Mangin and Oudeyer 2013, III-B).

An event is one codeword followed, a few frames later, by another. Counts add up, so that a
sentence's histogram is close to the sum of those of its words.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from wordref_ros.features.cepstra import Cepstra
from wordref_ros.features.quantising import Points, codewords, nearest


@dataclass(frozen=True)
class Hac:
    """Codebooks, and how their events are counted.

    Attributes:
        codebooks: For the coefficients, their slopes, and the slopes of those.
        lags: The frames from an event's first codeword to its second.
        neighbours: A frame counts as this many of its nearest codewords.
    """

    codebooks: tuple[Points, ...]
    lags: tuple[int, ...]
    neighbours: int

    @classmethod
    def fit(
        cls,
        utterances: Sequence[Cepstra],
        random: np.random.Generator,
        sizes: Sequence[int] = (150, 150, 100),
        lags: tuple[int, ...] = (2, 5),
        neighbours: int = 1,
    ) -> 'Hac':
        """Learn the codebooks. The defaults are the paper's, and give 110,000 events."""
        streams = zip(np.hsplit(np.vstack(utterances), len(sizes)), sizes, strict=True)
        return cls(tuple(codewords(*stream, random) for stream in streams), lags, neighbours)

    @property
    def size(self) -> int:
        """The number of different events."""
        return len(self.lags) * sum(len(codebook) ** 2 for codebook in self.codebooks)

    def histograms(self, utterances: Sequence[Cepstra]) -> csr_matrix:
        """Count the events of each utterance: (utterances, size)."""
        counted = [np.unique(self.events(one)[1], return_counts=True) for one in utterances]
        events, counts = zip(*counted, strict=True)
        starts = np.cumsum([0, *map(len, events)])
        return csr_matrix(
            (np.concatenate(counts).astype(np.float32), np.concatenate(events), starts),
            (len(utterances), self.size),
        )

    def events(self, utterance: Cepstra) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """List an utterance's events: the frame in the middle of each, and its number."""
        frames, events, offset = [], [], 0
        streams = np.hsplit(utterance, len(self.codebooks))
        for stream, codebook in zip(streams, self.codebooks, strict=True):
            codes = nearest(stream, codebook, self.neighbours)
            for lag in self.lags:
                pairs = offset + codes[:-lag, :, None] * len(codebook) + codes[lag:, None, :]
                events.append(pairs.ravel())
                frames.append(np.repeat(np.arange(len(pairs)) + lag // 2, self.neighbours**2))
                offset += len(codebook) ** 2
        return np.concatenate(frames), np.concatenate(events)
