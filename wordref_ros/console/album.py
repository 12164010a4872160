"""What the page shows of the memory: the lessons, and the pictures that go with each word."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice, zip_longest
from pathlib import Path
from zlib import crc32

import numpy as np
from PIL import Image

from wordref_ros.errors import WordrefError
from wordref_ros.language.intents import as_statement
from wordref_ros.messages.png import to_png
from wordref_ros.messages.scene import View
from wordref_ros.messages.words import Word
from wordref_ros.tutoring.memory import Memory, Outline

_EXAMPLES = 4  # on a word's card
_THUMBNAIL_SIDE = 96  # pixels

Rgb = tuple[int, int, int]


@dataclass(frozen=True)
class Card:
    """A word, with the addresses of objects that it was said of and, for a colour, its RGB."""

    word: Word
    examples: tuple[str, ...] = ()
    rgb: Rgb | None = None


class Album:
    """Reads a memory that another process writes. No file, as yet, is a memory with no lessons.

    The file is open only during a call, so calls may come from any thread.
    """

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._tag = f'{crc32(bytes(path or Path())):x}'
        self._colours: dict[int, Rgb] = {}  # by lesson, whose views never change

    def read(self, words: Sequence[Word]) -> tuple[list[Outline], list[Card]]:
        """List the lessons, and make a card for each word."""
        with suppress(WordrefError), self._open() as memory:
            lessons = memory.outlines()
            examples = _examples(lessons, words)
            return lessons, [
                self._card(memory, *each) for each in zip(words, examples, strict=True)
            ]
        return [], [Card(word) for word in words]

    def address(self, lesson: int, position: int) -> str:
        """Name a thumbnail. Each memory of a study numbers its lessons from 1, hence the query."""
        return f'/crops/{lesson}/{position}.png?{self._tag}'

    def thumbnail(self, lesson: int, position: int) -> bytes:
        """Give one object of a lesson as a small PNG, transparent outside its mask."""
        with self._open() as memory:
            views = memory.lesson(lesson).views
        if position >= len(views):
            raise WordrefError(f'lesson {lesson} has no object {position}')
        view = views[position]
        image = Image.fromarray(np.dstack([view.crop, view.mask * np.uint8(255)]))
        image.thumbnail((_THUMBNAIL_SIDE, _THUMBNAIL_SIDE))
        return to_png(np.asarray(image))

    def _open(self) -> closing[Memory]:
        if self.path is None:
            raise WordrefError('the memory is not a file')
        return closing(Memory(self.path))

    def _card(self, memory: Memory, word: Word, lessons: list[int]) -> Card:
        addresses = tuple(self.address(lesson, 0) for lesson in lessons)
        if word.channel != 'colour' or not lessons:
            return Card(word, addresses)
        for lesson in set(lessons) - self._colours.keys():
            with suppress(WordrefError):  # it was removed a moment ago
                self._colours[lesson] = _colour(memory.lesson(lesson).views[0])
        colours = [self._colours[lesson] for lesson in lessons if lesson in self._colours]
        return Card(word, addresses, _typical(colours) if colours else None)


def _examples(lessons: Sequence[Outline], words: Sequence[Word]) -> list[list[int]]:
    """Choose lessons about one object for each word: the latest, and as varied as can be.

    "rouge" is better shown by a red cup, ring and car than by three red cups.
    """
    by_form = defaultdict(list)
    for place, word in enumerate(words):
        for form in word.forms:
            by_form[form].append(place)
    # For each word, its lessons by the company of known words in which it was said.
    groups: list[dict[frozenset[int], list[int]]] = [{} for _ in words]
    for lesson in reversed(lessons):
        if len(lesson.backgrounds) == 1:
            forms = _affirmed(lesson.text, lesson.language, lesson.answered)
            company = frozenset(place for form in forms for place in by_form.get(form, ()))
            for place in company:
                if len(groups[place]) < _EXAMPLES:
                    groups[place].setdefault(company, []).append(lesson.id)
    turns = (chain(*zip_longest(*by_company.values())) for by_company in groups)
    return [list(islice(filter(None, in_turn), _EXAMPLES)) for in_turn in turns]


@lru_cache(maxsize=2**16)
def _affirmed(text: str, language: str, answered: tuple[str, ...]) -> tuple[str, ...]:
    sentence = as_statement(text, language)
    return (*sentence.words, *(answered if sentence.verdict and not sentence.denied else ()))


def _colour(view: View) -> Rgb:
    pixels = view.crop[view.mask] if view.mask.any() else view.crop.reshape(-1, 3)
    red, green, blue = np.median(pixels, axis=0).astype(int).tolist()
    return (red, green, blue)


def _typical(colours: Sequence[Rgb]) -> Rgb:
    """Pick the colour nearest to the others. A blend could be one that was never shown."""
    return min(colours, key=lambda colour: float(np.abs(np.subtract(colours, colour)).sum()))
