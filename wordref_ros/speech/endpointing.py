"""Finding the phrases in a stream of sound."""

from dataclasses import dataclass

import numpy as np

from wordref_ros.messages.arrays import SAMPLE_RATE, Sound
from wordref_ros.speech.listening import Listening
from wordref_ros.speech.silero import Silero

BLOCK = 512
"""The samples that Silero judges at a time."""

BLOCK_SECONDS = BLOCK / SAMPLE_RATE

# In blocks.
_LEAD = 10  # kept before the onset, which is noticed late
_GAP = 4  # of quiet, after which a phrase may be over
_SHORTEST = 3  # of sure speech, so that a curt "non" counts and a click does not
_LONGEST = 470  # 15 s
_CUT_WITHIN = 120  # of that limit, at the moment least like speech

# The edges of a phrase are less like speech than its heart. These are fractions of the threshold.
_ONSET = 0.6
_OFFSET = 0.4

# Silero misses faint speech, so what it judges is amplified: up to 20 dB, towards this peak.
_MOST_GAIN = 10.0
_PEAK = 0.25
_RECOVERY = 10 ** (3 / 20 * BLOCK_SECONDS)  # 3 dB a second


@dataclass(frozen=True, eq=False)
class Phrase:
    """Speech between two pauses: its sound with a margin, and when it began and ended."""

    sound: Sound
    start: float
    end: float


@dataclass(frozen=True, eq=False)
class _Block:
    sound: Sound
    start: float
    chance: float


class Endpointer:
    """Cuts phrases with Silero's detector, which knows speech from other loud sounds.

    Attributes:
        chance: That the latest block was speech.
        draft: The phrase that `feed` will give if the present gap turns out to be a pause.
    """

    def __init__(self, listening: Listening) -> None:
        self.chance = 0.0
        self.draft: Phrase | None = None
        self._threshold = listening.speech_threshold
        self._pause = round(listening.pause / BLOCK_SECONDS)
        self._detector = Silero()
        self._blocks: list[_Block] = []
        self._voiced: list[int] = []  # which of those are speech
        self._quiet = _GAP  # blocks since the last speech, heeded or not
        self._skipping = False
        self._gain = _MOST_GAIN

    @property
    def talking(self) -> bool:
        """Whether a phrase is under way."""
        return sum(self._blocks[at].chance >= self._threshold for at in self._voiced) >= _SHORTEST

    def feed(self, block: Sound, start: float, *, heed: bool = True) -> Phrase | None:
        """Take the next `BLOCK` samples, and give the phrase that they end, if any.

        Speech that touches a block not to be heeded is dropped whole, back to the pause before
        and on to the gap after: half of "ce n'est pas une pomme" would teach the opposite.
        """
        gain = self._gain_for(block)
        if heed:  # the robot's own voice is far louder than the tutor's
            self._gain = gain
        self.chance = self._detector.chance(gain * block)
        ongoing = self._quiet < _GAP
        voiced = self.chance >= self._threshold * (_OFFSET if ongoing else _ONSET)
        self._quiet = 0 if voiced else self._quiet + 1
        self._skipping = not heed or (self._skipping and ongoing)
        if self._skipping:
            return self.interrupt()
        self._blocks.append(_Block(block, start, self.chance))
        if voiced:
            self._voiced.append(len(self._blocks) - 1)
            self.draft = None
        if not self._voiced or self._quiet >= self._pause:
            return self._close()
        if voiced and len(self._blocks) >= _LONGEST:
            return self._cut()
        if self._quiet == _GAP and self.talking:
            self.draft = self._phrase(self._voiced, len(self._blocks))
        return None

    def interrupt(self) -> Phrase | None:
        """Break off, giving the phrase under way only if it had come to a gap."""
        self._blocks.clear()
        return self._close()

    def _gain_for(self, block: Sound) -> float:
        peak = max(float(np.abs(block).max()), _PEAK / _MOST_GAIN)
        return max(min(self._gain * _RECOVERY, _PEAK / peak), 1.0)

    def _close(self) -> Phrase | None:
        phrase, self.draft = self.draft, None
        self._voiced.clear()
        del self._blocks[:-_LEAD]
        return phrase

    def _cut(self) -> Phrase | None:
        chances = [block.chance for block in self._blocks[-_CUT_WITHIN:]]
        cut = len(self._blocks) - _CUT_WITHIN + int(np.argmin(chances))
        before = [index for index in self._voiced if index < cut]
        phrase = self._phrase(before, cut) if self.talking else None
        self._voiced = [index - cut for index in self._voiced[len(before) :]]
        del self._blocks[:cut]
        return phrase

    def _phrase(self, voiced: list[int], stop: int) -> Phrase:
        sound = np.concatenate([block.sound for block in self._blocks[:stop]])
        first, last = self._blocks[voiced[0]], self._blocks[voiced[-1]]
        return Phrase(sound, first.start, last.start + BLOCK_SECONDS)
