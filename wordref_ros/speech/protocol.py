"""What a recogniser and a voice offer. Constructors take `language`, and load nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from wordref_ros.messages.arrays import Sound


class Recogniser(Protocol):
    """Turns speech into text."""

    def load(self) -> None:
        """Get ready, downloading what is missing, or raise `WordrefError`. Cheap once done."""

    def transcribe(self, sound: Sound, words: Sequence[str] = ()) -> str:
        """Write down one phrase, in which `words` are likely; '' if it is not speech."""


@dataclass(frozen=True, eq=False)
class Speech:
    """A spoken sentence, at the rate of the voice that made it.

    Attributes:
        samples: Mono, from -1 to 1.
        rate: Samples a second.
        trouble: Why another voice stood in for the chosen one, if one did.
    """

    samples: NDArray[np.float32]
    rate: int
    trouble: str = ''


class Voice(Protocol):
    """Turns text into speech."""

    def load(self) -> None:
        """Get ready, downloading what is missing, or raise `WordrefError`. Cheap once done."""

    def synthesise(self, text: str) -> Speech:
        """Say plain text: nothing in it is markup."""
