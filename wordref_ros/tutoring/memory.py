"""The memory: every lesson, in one file."""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from wordref_ros.errors import WordrefError
from wordref_ros.messages.lessons import Kind, Lesson
from wordref_ros.messages.png import from_png, to_png
from wordref_ros.messages.scene import View
from wordref_ros.tutoring.database import Database
from wordref_ros.tutoring.derived import Derived

Background = tuple[float, float, float] | None


@dataclass(frozen=True)
class Outline:
    """A lesson without its pixels and sound, which is quick to read by the thousand."""

    id: int
    time: float
    language: str
    kind: Kind
    text: str
    answered: tuple[str, ...]
    backgrounds: tuple[Background, ...]  # one for each view
    symbols: tuple[str, ...]

    @classmethod
    def of(cls, lesson: Lesson) -> 'Outline':
        """Outline a lesson."""
        head = (lesson.id, lesson.time, lesson.language, lesson.kind, lesson.text, lesson.answered)
        return cls(*head, tuple(view.background for view in lesson.views), lesson.symbols)


class Memory:
    """A memory file, opened to read or as its only writer. With no path it lives in RAM.

    Attributes:
        derived: What is cached beside the lessons.
    """

    def __init__(self, path: Path | None, *, write: bool = False) -> None:
        self._database = Database(path, write=write)
        self.writable = write
        self.derived = Derived(self._database)
        self.transaction = self._database.transaction

    def close(self) -> None:
        """Release the file."""
        self._database.close()

    def add(self, lesson: Lesson) -> Lesson:
        """Store a lesson, and give it back with its id."""
        with self.transaction():
            self._database.rows(
                'INSERT INTO lessons (time, language, kind, text, answered, audio) '
                'VALUES (?, ?, ?, ?, ?, ?)',
                *(lesson.time, lesson.language, lesson.kind, lesson.text),
                *(json.dumps(lesson.answered, ensure_ascii=False), lesson.audio),
            )
            [(number,)] = self._database.rows('SELECT last_insert_rowid()')
            self._database.insert(
                'INSERT INTO objects VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
                [(number, place, *_columns(thing)) for place, thing in enumerate(lesson.objects)],
            )
            self.derived.invalidate(number)
        return replace(lesson, id=number)

    def reword(self, number: int, text: str, kind: Kind) -> None:
        """Replace the sentence of a lesson."""
        with self.transaction():
            self._check(number)
            self._database.rows(
                'UPDATE lessons SET text = ?, kind = ? WHERE id = ?', text, kind, number
            )
            self.derived.invalidate(number)

    def remove(self, numbers: Collection[int]) -> None:
        """Erase lessons, and all that was derived from them: all of them, or none."""
        with self.transaction():
            for number in sorted(set(numbers)):
                self._check(number)
                self._database.rows('DELETE FROM lessons WHERE id = ?', number)
            if numbers:
                self.derived.invalidate(min(numbers))

    def language(self) -> str | None:
        """Give the language of the latest lesson."""
        rows = self._database.rows('SELECT language FROM lessons ORDER BY id DESC LIMIT 1')
        return rows[0][0] if rows else None

    def outlines(self, after: int = 0) -> list[Outline]:
        """List the lessons past an id, oldest first."""
        with self.transaction():
            heads = self._database.rows(
                'SELECT id, time, language, kind, text, answered FROM lessons '
                'WHERE id > ? ORDER BY id',
                after,
            )
            objects = self._database.rows(
                'SELECT lesson, symbol, red, green, blue FROM objects '
                'WHERE lesson > ? ORDER BY lesson, position',
                after,
            )
        backgrounds: defaultdict[int, list[Background]] = defaultdict(list)
        symbols: defaultdict[int, list[str]] = defaultdict(list)
        for number, symbol, red, green, blue in objects:
            if symbol is None:
                backgrounds[number].append(None if red is None else (red, green, blue))
            else:
                symbols[number].append(symbol)
        return [
            Outline(
                *(number, time, language, kind, text),
                *(tuple(json.loads(answered)), tuple(backgrounds[number]), tuple(symbols[number])),
            )
            for number, time, language, kind, text, answered in heads
        ]

    def lesson(self, number: int) -> Lesson:
        """Read one lesson, whole."""
        with self.transaction():
            self._check(number)
            [(time, language, kind, text, answered, audio)] = self._database.rows(
                'SELECT time, language, kind, text, answered, audio FROM lessons WHERE id = ?',
                number,
            )
            objects = self._database.rows(
                'SELECT symbol, angle, metres_per_pixel, red, green, blue, mask, crop '
                'FROM objects WHERE lesson = ? ORDER BY position',
                number,
            )
        views = tuple(
            View(from_png(crop), from_png(mask), angle, scale, None if r is None else (r, g, b))
            for symbol, angle, scale, r, g, b, mask, crop in objects
            if symbol is None
        )
        symbols = tuple(symbol for symbol, *_ in objects if symbol is not None)
        words = tuple(json.loads(answered))
        return Lesson(text, language, time, views, symbols, kind, words, audio, number)

    def audio(self, number: int) -> bytes | None:
        """Read only the sound of a lesson, if it was kept."""
        rows = self._database.rows('SELECT audio FROM lessons WHERE id = ?', number)
        return rows[0][0] if rows else None

    def _check(self, number: int) -> None:
        query = 'SELECT 1 FROM lessons WHERE id = ?'
        if not 0 < number < 2**63 or not self._database.rows(query, number):
            raise WordrefError(f'there is no lesson {number}')


def _columns(thing: View | str) -> tuple[object, ...]:
    if isinstance(thing, str):
        return (thing, *[None] * 7)
    background = thing.background or (None, None, None)
    pixels = (to_png(thing.mask), to_png(thing.crop))
    return (None, thing.angle, thing.metres_per_pixel, *background, *pixels)
