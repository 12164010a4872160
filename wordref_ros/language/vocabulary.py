"""The words heard so far, and the forms in which the tutor says them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import msgspec

from wordref_ros.language.families import family

_Counts = dict[str, int]


@dataclass
class _Heard:
    """A vocabulary's whole state. The order of each dictionary breaks ties."""

    by_form: dict[str, str] = field(default_factory=dict)
    by_family: dict[str, dict[str, str]] = field(default_factory=dict)  # for each language
    lessons: _Counts = field(default_factory=dict)
    forms: dict[str, _Counts] = field(default_factory=dict)  # of each word
    near: dict[str, _Counts] = field(default_factory=dict)  # the forms said close to each form
    before: dict[str, _Counts] = field(default_factory=dict)  # and just before it


class Vocabulary:
    """Maps spellings to words. A word goes by the first of its forms that was heard."""

    def __init__(self) -> None:
        self._heard = _Heard()

    def __len__(self) -> int:
        """Count the distinct words, said or denied."""
        return len(set(self._heard.by_form.values()))

    def word(self, form: str, language: str) -> str:
        """Give the word that a spelling stands for; one never heard stands for itself."""
        relatives = self._heard.by_family.get(language, {})
        return self._heard.by_form.get(form) or relatives.get(family(form, language), form)

    def enter(self, forms: Sequence[str], language: str) -> list[str]:
        """Give the words of these spellings, making new words of the unknown ones."""
        by_form, relatives = self._heard.by_form, self._heard.by_family.setdefault(language, {})
        for form in forms:
            by_form[form] = self.word(form, language)
            relatives.setdefault(family(form, language), by_form[form])
        return [by_form[form] for form in forms]

    def hear(self, forms: Sequence[str], language: str) -> list[str]:
        """Enter the words of one lesson, and note how the tutor put them."""
        heard, words = self._heard, self.enter(forms, language)
        for word in dict.fromkeys(words):
            heard.lessons[word] = self.lessons(word) + 1
        for index, (word, form) in enumerate(zip(words, forms, strict=True)):
            _count(heard.forms, word, form)
            # Agreement is local: a longer reach would tie a noun to the next object's colour.
            for other in forms[max(0, index - 2) : index]:
                _count(heard.near, form, other)
                _count(heard.near, other, form)
        for previous, form in pairwise(forms):
            _count(heard.before, form, previous)
        return words

    def lessons(self, word: str) -> int:
        """Count the lessons in which a word was said."""
        return self._heard.lessons.get(word, 0)

    def forms(self, word: str) -> tuple[str, ...]:
        """List a word's spellings, the most frequent first."""
        counts = self._heard.forms.get(word, {word: 0})
        return tuple(sorted(counts, key=counts.__getitem__, reverse=True))

    def agreeing(self, word: str, noun: str) -> str:
        """Choose the form of a word that goes with a noun's form.

        That is one heard beside the noun or else, with no grammar needed, one heard beside the
        noun's usual article: "une tasse" and "une pomme verte" give "tasse verte".
        """
        articles = self._heard.before.get(noun, {})

        def support(form: str) -> tuple[int, int]:
            near = self._heard.near.get(form, {})
            shared = sum(count * near.get(other, 0) for other, count in articles.items())
            return near.get(noun, 0), shared

        return max(self.forms(word), key=support)

    def snapshot(self) -> bytes:
        """Give the whole state, as JSON."""
        return msgspec.json.encode(self._heard)

    def restore(self, snapshot: bytes) -> None:
        """Become the vocabulary that gave this snapshot, or raise `msgspec.DecodeError`."""
        self._heard = msgspec.json.decode(snapshot, type=_Heard)


def _count(table: dict[str, _Counts], row: str, column: str) -> None:
    counts = table.setdefault(row, {})
    counts[column] = counts.get(column, 0) + 1
