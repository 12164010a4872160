"""A language's data file: the dialogue's cues, and the robot's phrases."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
import regex
import yaml

from wordref_ros.errors import unknown
from wordref_ros.language import LANGUAGES


@dataclass(frozen=True, eq=False)
class Rules:
    """One language. `fr.yaml` explains the fields."""

    pieces: dict[str, str]
    cues: dict[str, str]
    suffixes: tuple[str, ...]
    endings: dict[str, str]
    order: tuple[str, ...]
    phrases: dict[str, str]

    def say(self, phrase: str, words: str = '') -> str:
        """Fill in one of the robot's phrases."""
        return self.phrases[phrase].format(words=words)

    def place(self, channel: str) -> int:
        """Say where a channel's word comes in a description."""
        return self.order.index(channel) if channel in self.order else len(self.order)


@cache
def rules(language: str) -> Rules:
    """Read a language's file."""
    if language not in LANGUAGES:
        raise unknown('language', language, LANGUAGES)
    text = Path(__file__).with_name(f'{language}.yaml').read_bytes()
    return msgspec.convert(yaml.safe_load(text), Rules)


@cache
def cue(language: str, name: str) -> 'regex.Pattern[str]':
    """Compile a cue. One that the language does not have matches nothing."""
    pattern, pieces = rules(language).cues.get(name, '(?!)'), rules(language).pieces
    while '{' in pattern:
        pattern = pattern.format_map(pieces)
    return regex.compile(pattern)
