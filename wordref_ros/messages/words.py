"""What a learner believes about words."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

import msgspec

from wordref_ros.messages.parsing import parse

SURE_ENOUGH = 0.5
"""The confidence from which the robot says a word."""


@dataclass(frozen=True)
class Guess:
    """A word, the channel that it is about, and the chance from 0 to 1 that this is right."""

    word: str
    channel: str
    confidence: float


@dataclass(frozen=True)
class Word:
    """An entry of the robot's lexicon.

    Attributes:
        word: Its most frequent spelling.
        forms: Every spelling heard, the most frequent first.
        channel: What it names, such as `shape` or `colour`.
        confidence: From 0 to 1.
        lessons: How many lessons hold it.
        referent: The symbol that it names, where the lessons had symbols.
    """

    word: str
    forms: tuple[str, ...]
    channel: str
    confidence: float
    lessons: int
    referent: str | None = None


def encode_lexicon(words: Iterable[Word]) -> str:
    """Write a lexicon as a JSON list, with `referent` only where there is one."""
    entries = [
        {key: value for key, value in asdict(word).items() if value is not None} for word in words
    ]
    return msgspec.json.encode(entries).decode()


def decode_lexicon(text: str) -> list[Word]:
    """Read what `encode_lexicon` wrote."""
    return parse(text, list[Word], 'lexicon')
