"""The times at which the robot does not listen: while it is muted, and while it speaks."""

import math
import threading
from collections import deque
from dataclasses import dataclass

HEARTBEAT = 0.1
"""The seconds after which our own voice repeats that it is speaking."""

# A voice may die without saying that it has finished. One that repeats itself is soon missed.
_REPEATS_WITHIN = 0.5
_LAPSE_OF_REPEATS = 1.5
_LAPSE = 20.0

_REMEMBERED = 64  # spells; far more than fit in the microphone's queue


@dataclass
class _Spell:
    start: float
    end: float
    renewed: float = -math.inf
    repeats: bool = False


class Deafness:
    """Remembers spells of time, since sound is judged by when it was captured. Thread-safe.

    Args:
        echo_tail: The seconds for which a spell of speaking is prolonged.
    """

    def __init__(self, echo_tail: float) -> None:
        self._tail = echo_tail
        self._spells: deque[_Spell] = deque(maxlen=_REMEMBERED)
        self._muting: _Spell | None = None
        self._speech: _Spell | None = None
        self._lock = threading.Lock()

    @property
    def muted(self) -> bool:
        """Whether the last call to `mute` turned it on."""
        return self._muting is not None

    def mute(self, on: bool, now: float) -> None:
        """Note that the robot is muted until further notice, or no longer."""
        with self._lock:
            if on and not self._muting:
                self._muting = _Spell(now, math.inf)
            elif self._muting and not on:
                self._spells.append(_Spell(self._muting.start, now))
                self._muting = None

    def speak(self, on: bool, now: float) -> None:
        """Note that the robot has begun to speak, is still speaking, or has finished."""
        with self._lock:
            spell = self._speech if self._speech and now < self._speech.end else None
            if on:
                if not spell:
                    spell = _Spell(now, now)
                    self._spells.append(spell)
                spell.repeats |= now - spell.renewed < _REPEATS_WITHIN
                spell.renewed = now
                spell.end = now + self._tail + (_LAPSE_OF_REPEATS if spell.repeats else _LAPSE)
            elif spell:
                spell.end = now + self._tail
            self._speech = spell if on else None

    def covers(self, start: float, end: float) -> bool:
        """Tell whether any of the sound captured between two times must be ignored."""
        with self._lock:
            spells = [*self._spells, self._muting] if self._muting else self._spells
            return any(spell.start < end and start < spell.end for spell in spells)
