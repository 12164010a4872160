"""From cepstra to histograms, allowing for who is speaking."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from wordref_ros.features.cepstra import Cepstra, Voice
from wordref_ros.features.hac import Hac

# Beside the paper's: coarser codebooks and shared frames, so that two takes of a word have events
# in common, and longer lags, which keep the order of its sounds.
_SIZES, _LAGS, _NEIGHBOURS = (50, 50, 30), (2, 5, 10, 20), 3


@dataclass(frozen=True, eq=False)
class Speech:
    """An utterance, and its speaker's name: empty if nobody knows."""

    cepstra: Cepstra
    speaker: str = ''


@dataclass(frozen=True)
class Ear:
    """Codebooks, and the voices that they were learnt from; with none, no voice is removed."""

    hac: Hac
    voices: dict[str, Voice]

    @classmethod
    def fit(cls, utterances: Sequence[Speech], random: np.random.Generator) -> 'Ear':
        """Learn the voices, and codebooks for what is left without them."""
        voices = _voices(utterances, Voice.of([one.cepstra for one in utterances]))
        plain = [voices[one.speaker].removed_from(one.cepstra) for one in utterances]
        return cls(Hac.fit(plain, random, _SIZES, _LAGS, _NEIGHBOURS), voices)

    @classmethod
    def as_in_paper(cls, utterances: Sequence[Speech], random: np.random.Generator) -> 'Ear':
        """Learn the paper's codebooks."""
        return cls(Hac.fit([one.cepstra for one in utterances], random), {})

    def histograms(self, utterances: Sequence[Speech]) -> csr_matrix:
        """Count each utterance's events."""
        return self.hac.histograms(self.standardised(utterances))

    def standardised(self, utterances: Sequence[Speech]) -> list[Cepstra]:
        """Remove each speaker's voice. A new one is measured on all that it says here."""
        if not self.voices:
            return [one.cepstra for one in utterances]
        usual = Voice(*np.mean([(v.mean, v.spread) for v in self.voices.values()], axis=0))
        strangers = [one for one in utterances if one.speaker not in self.voices]
        voices = self.voices | _voices(strangers, usual)
        return [voices[one.speaker].removed_from(one.cepstra) for one in utterances]


def _voices(utterances: Sequence[Speech], usual: Voice) -> dict[str, Voice]:
    said: dict[str, list[Cepstra]] = {}
    for one in utterances:
        said.setdefault(one.speaker, []).append(one.cepstra)
    return {speaker: Voice.of(cepstra, usual) for speaker, cepstra in said.items()}
