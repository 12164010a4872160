"""Where the lessons of an experiment come from."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from wordref_ros.messages.scene import View
from wordref_ros.progress import progress
from wordref_ros.recording.examples import Reader, read_lesson_table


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


class Source(Protocol):
    """Lessons in the order of their recording. Making one checks it, and is quick."""

    @property
    def name(self) -> str:
        """What to call it in messages and reports."""

    def records(self, reader: Reader) -> Iterable[Record | str]:
        """Give each lesson, or one line that says why there is none."""


class TableSource:
    """A lesson table. One that is only tested on needs no sentences."""

    def __init__(self, path: Path, *, taught: bool = True) -> None:
        self.name = str(path)
        self._taught = taught
        self._rows = read_lesson_table(path, needs_sentences=taught)

    def records(self, reader: Reader) -> Iterator[Record | str]:
        """Give each row's lesson, or one line that says why it has none."""
        for example in reader.examples(progress(self._rows, 'rows')):
            row, image = example.row, example.row.file('image')
            text = reader.sentence(row) if self._taught else ''
            if not example.objects:
                yield str(row.error(f'no object can be found in {row["image"] or "it"}'))
            elif self._taught and not text:
                yield str(row.error(f'no speech can be heard in {row["audio"]}'))
            else:
                picture = hashlib.sha256(image.read_bytes()).hexdigest() if image else ''
                yield Record(example.objects, text, row['truth'], row['instance'], picture)


def open_source(path: Path, *, taught: bool = True) -> Source:
    """Open the lessons at a path."""
    return TableSource(path.expanduser(), taught=taught)
