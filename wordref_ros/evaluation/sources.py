"""Where the lessons of an experiment come from."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

from wordref_ros.messages.lessons import Lesson
from wordref_ros.messages.scene import View
from wordref_ros.recording.bags import Reading, is_bag
from wordref_ros.recording.examples import Example, Reader, read_lesson_table
from wordref_ros.tutoring.memory import Memory


@dataclass(frozen=True)
class Record:
    """One lesson as it was recorded. Only `objects`, `text` and `answered` reach a learner.

    Attributes:
        objects: Views, or symbols.
        text: The tutor's sentence.
        truth: The words that are right of the objects, where known.
        instance: Which physical objects these are, where known.
        picture: Equal for two records that show the same picture; empty for symbols.
        answered: The robot's words that the sentence confirms or corrects.
    """

    objects: tuple[View | str, ...]
    text: str
    truth: str = ''
    instance: str = ''
    picture: str = ''
    answered: tuple[str, ...] = ()

    @classmethod
    def of(cls, lesson: Lesson) -> 'Record':
        """Take a lesson of the robot's, which has no truth."""
        return cls(lesson.objects, lesson.text, answered=lesson.answered)

    @classmethod
    def of_row(cls, example: Example, text: str) -> 'Record':
        """Take a row of a table."""
        row, image = example.row, example.row.file('image')
        picture = hashlib.sha256(image.read_bytes()).hexdigest() if image else ''
        return cls(example.objects, text, row['truth'], row['instance'], picture, example.answered)


class Source(Protocol):
    """Lessons in the order of their recording. Making one checks it, and is quick."""

    @property
    def name(self) -> str:
        """What to call it in messages and reports."""

    @property
    def language(self) -> str | None:
        """The tutor's, where the source says it."""

    def records(self, reader: Reader, /) -> Iterable[Record | str]:
        """Give each lesson, or one line that says why there is none."""


class TableSource:
    """A lesson table. One that is only tested on needs no sentences."""

    language = None

    def __init__(self, path: Path, *, taught: bool = True) -> None:
        self.name = str(path)
        self._taught = taught
        self._rows = read_lesson_table(path, needs_sentences=taught)

    def records(self, reader: Reader) -> Iterator[Record | str]:
        """Give each row's lesson, or one line that says why it has none."""
        bare = 0  # a corpus has hundreds, so they share a line
        for found in reader.lessons(self._rows, heard=self._taught):
            if isinstance(found, str):
                yield found
            elif found[0].objects:
                yield Record.of_row(*found)
            else:
                bare += 1
        if bare:
            yield f'{self.name}: no object is named in {bare} of its rows'


class BagSource:
    """A recorded session."""

    def __init__(self, path: Path, reading: Reading) -> None:
        from wordref_ros.recording.bags.recorded import RecordedSession

        self.name = str(path)
        self._open = partial(RecordedSession, path, reading)
        with closing(self._open()) as session:
            self.language = session.conditions.language if session.conditions else None

    def records(self, reader: Reader) -> Iterator[Record | str]:
        """Give each lesson, and one line for each thing that was lost."""
        with (
            closing(self._open()) as session,
            closing(session.lessons(reader.language, reader.settings)) as lessons,
        ):
            yield from (each if isinstance(each, str) else Record.of(each) for each in lessons)


class MemorySource:
    """A robot's memory."""

    def __init__(self, path: Path) -> None:
        self.name, self._path = str(path), path
        with closing(Memory(path)) as memory:
            self.language = memory.language()

    def records(self, _reader: Reader) -> Iterator[Record]:
        """Give each lesson."""
        with closing(Memory(self._path)) as memory:
            yield from (Record.of(memory.lesson(each.id)) for each in memory.outlines())


def open_source(path: Path, *, taught: bool = True, reading: Reading | None = None) -> Source:
    """Open the lessons of a table, a bag or a memory."""
    path = path.expanduser()
    if is_bag(path):
        return BagSource(path, reading or Reading())
    return MemorySource(path) if path.suffix == '.db' else TableSource(path, taught=taught)
