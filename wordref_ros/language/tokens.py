"""Sentences as words, and as the plain letters in which cues are looked for."""

import unicodedata
from bisect import bisect_left
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate

import regex

from wordref_ros.errors import WordrefError
from wordref_ros.language.rules import rules

MAX_SENTENCE = 1000
"""Characters: about a minute of speech."""

# An apostrophe ends a word ("l'anneau"); a hyphen does not ("porte-clés").
_WORD = regex.compile(r'[\p{L}\p{N}][\p{L}\p{N}\p{M}_]*(?:-[\p{L}\p{N}][\p{L}\p{N}\p{M}_]*)*')
_PAUSE = regex.compile(r'[,;:.!?…]')
_TYPOGRAPHY = str.maketrans({'ʼ': "'", '´': "'", '‐': '-', 'œ': 'oe', '\xad': None, '\u200b': None})


@dataclass(frozen=True)
class Tokens:
    """The words of a sentence.

    Attributes:
        words: In lower case.
        pauses: The index of each word that follows punctuation.
        asked: Whether it holds a question mark.
    """

    words: tuple[str, ...]
    pauses: frozenset[int] = frozenset()
    asked: bool = False

    @property
    def plain(self) -> str:
        """The words without accents or hyphens, with single spaces between."""
        return ' '.join(map(_plain, self.words))

    def index(self, offset: int) -> int:
        """Count the words that begin before an offset in `plain`."""
        starts = accumulate((len(_plain(word)) + 1 for word in self.words[:-1]), initial=0)
        return min(bisect_left(list(starts), offset), len(self.words))

    def after(self, start: int) -> 'Tokens':
        """Drop the first words."""
        pauses = frozenset(pause - start for pause in self.pauses if pause > start)
        return Tokens(self.words[start:], pauses, self.asked)


def tokenise(text: str, language: str) -> Tokens:
    """Split a sentence, however it was typed."""
    if len(text) > MAX_SENTENCE:
        raise WordrefError(
            f'a sentence of {len(text)} characters is past the limit of {MAX_SENTENCE}'
        )
    text = unicodedata.normalize('NFKC', text.lower().translate(_TYPOGRAPHY)).lower()
    words: list[str] = []
    pauses, end = set(), 0
    for match in _WORD.finditer(text):
        if _PAUSE.search(text, end, match.start()):
            pauses.add(len(words))
        words.append(reduce(str.removesuffix, rules(language).suffixes, match[0]))
        end = match.end()
    return Tokens(tuple(words), frozenset(pauses), asked='?' in text)


def _plain(word: str) -> str:
    return regex.sub(r'\p{M}', '', unicodedata.normalize('NFD', word)).replace('-', ' ')
