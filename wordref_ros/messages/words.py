"""What a learner believes about words."""

from dataclasses import dataclass

SURE_ENOUGH = 0.5
"""The confidence from which the robot says a word."""


@dataclass(frozen=True)
class Guess:
    """A word, the channel that it is about, and the chance from 0 to 1 that this is right."""

    word: str
    channel: str
    confidence: float
