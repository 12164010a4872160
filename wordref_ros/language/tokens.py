"""Sentences as words, and as the plain letters in which cues are looked for."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import accumulate, pairwise, zip_longest

import regex

from wordref_ros.errors import WordrefError
from wordref_ros.language.rules import rules

MAX_SENTENCE = 1000
"""Characters: about a minute of speech."""

# An apostrophe ends a word ("l'anneau"); a hyphen does not ("porte-clés").
_WORD = regex.compile(r'[\p{L}\p{N}][\p{L}\p{N}\p{M}_]*(?:-[\p{L}\p{N}][\p{L}\p{N}\p{M}_]*)*')
_MARKS = {'?': '?', '.': '.!…', ',': ',;:'}  # each with the punctuation that it stands for
_TYPOGRAPHY = str.maketrans(
    {'’': "'", 'ʼ': "'", '´': "'", '‐': '-', 'œ': 'oe', '\xad': None, '\u200b': None}
)


@dataclass(frozen=True)
class Tokens:
    """The words of a sentence.

    Attributes:
        words: In lower case.
        marks: What comes before each word, and after the last: '?', '.', ',' or nothing.
    """

    words: tuple[str, ...]
    marks: tuple[str, ...]

    @cached_property
    def plain(self) -> str:
        """The words without accents or hyphens, with single spaces between."""
        return ' '.join(map(_plain, self.words))

    def index(self, offset: int) -> int:
        """Count the words that begin before an offset in `plain`."""
        starts = accumulate((len(_plain(word)) + 1 for word in self.words), initial=0)
        return next((at for at, start in enumerate(starts) if start >= offset), len(self.words))

    def cut(self, start: int, end: int | None = None) -> 'Tokens':
        """Keep a run of words."""
        end = len(self.words) if end is None else end
        return Tokens(self.words[start:end], self.marks[start : end + 1])

    def starts(self, marks: str) -> list[int]:
        """List the first word, and each that follows one of these marks."""
        return [0, *(at for at, mark in enumerate(self.marks[1:-1], 1) if mark and mark in marks)]

    def split(self, marks: str) -> Iterator['Tokens']:
        """Split at these marks."""
        return (self.cut(*span) for span in pairwise([*self.starts(marks), len(self.words)]))


def tokenise(text: str, language: str) -> Tokens:
    """Split a sentence, however it was typed."""
    if len(text) > MAX_SENTENCE:
        raise WordrefError(
            f'a sentence of {len(text)} characters is past the limit of {MAX_SENTENCE}'
        )
    text = _normalised(text)
    words = (
        reduce(str.removesuffix, rules(language).suffixes, word) for word in _WORD.findall(text)
    )
    return Tokens(tuple(words), tuple(map(_mark, _WORD.split(text))))


def quote(words: Sequence[str], text: str, language: str) -> str:
    """Write out some of a sentence's words, with their apostrophes; all of them, as typed."""
    if tuple(words) == tokenise(text, language).words:
        return text.strip()
    text = _normalised(text)
    joints = ["'" if f"{word}'{after}" in text else ' ' for word, after in pairwise(words)]
    return ''.join(word + joint for word, joint in zip_longest(words, joints, fillvalue=''))


def _normalised(text: str) -> str:
    return unicodedata.normalize('NFKC', text.lower().translate(_TYPOGRAPHY)).lower()


@lru_cache(maxsize=2**8)
def _mark(gap: str) -> str:
    return next((mark for mark, signs in _MARKS.items() if set(gap) & set(signs)), '')


@lru_cache(maxsize=2**14)
def _plain(word: str) -> str:
    return regex.sub(r'\p{M}', '', unicodedata.normalize('NFD', word)).replace('-', ' ')
