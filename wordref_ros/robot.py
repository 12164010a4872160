"""The robot's mind with no robot round it: what the offline commands and Python programs use."""

import os
import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from wordref_ros.errors import WordrefError
from wordref_ros.language import LANGUAGES
from wordref_ros.language.intents import Intent, as_statement, understand
from wordref_ros.language.rules import rules
from wordref_ros.language.tokens import tokenise
from wordref_ros.learning.protocol import Percept
from wordref_ros.messages.arrays import Picture
from wordref_ros.messages.camera import Camera, Frame
from wordref_ros.messages.lessons import Lesson
from wordref_ros.messages.scene import Box, View
from wordref_ros.messages.words import Guess, Word
from wordref_ros.parts import check_settings
from wordref_ros.progress import progress
from wordref_ros.recording.bags import Reading, is_bag
from wordref_ros.recording.examples import Reader, read_lesson_table
from wordref_ros.recording.frames import read_frame
from wordref_ros.recording.tables import Row
from wordref_ros.threads import ahead
from wordref_ros.tutoring.answers import Answers
from wordref_ros.tutoring.memory import Memory
from wordref_ros.tutoring.pupil import Pupil
from wordref_ros.tutoring.recipe import choose_recipe
from wordref_ros.tutoring.wording import kind_of

File = str | os.PathLike[str]
Source = File | Picture | Frame
"""A lesson table, or one picture: a file, an RGB array, or a `Frame` with its depth."""

_TABLE_SUFFIXES = ('.csv', '.tsv', '.txt')


@dataclass(frozen=True)
class Named:
    """An object, and the words that the robot would say of it. A symbol has no box."""

    box: Box | None
    words: list[Guess]


@dataclass(frozen=True)
class Description:
    """The objects of one picture, or of one row of a table."""

    image: str
    objects: list[Named]


@dataclass(frozen=True)
class Found:
    """An object, and how well it fits a phrase, from 0 to 1."""

    image: str
    box: Box | None
    score: float


@dataclass(frozen=True)
class Imported:
    """How many lessons were added, and what was skipped or lost on the way."""

    lessons: int
    skipped: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Shown:
    """The objects of one picture or row, each with its box."""

    image: str
    things: list[tuple[Box | None, View | str]]


class Robot:
    """Learns from pictures and sentences, and names what it is shown. It needs no ROS.

    A choice left as None is the one that the memory was last taught with, or else the default.

    Args:
        memory: A file, created if need be; with None, the lessons last as long as this object.
        learner: A learner's name, or `module:Class`.
        shape: Likewise, the descriptor of shape.
        colour: Likewise, the descriptor of colour.
        language: `fr` or `en`.
        settings: The parts' parameters, as for `--set`.
        read_only: Open a memory that exists, even while a live robot writes it.
    """

    def __init__(
        self,
        memory: File | None = None,
        *,
        learner: str | None = None,
        shape: str | None = None,
        colour: str | None = None,
        language: str | None = None,
        settings: Mapping[str, Any] | None = None,
        read_only: bool = False,
    ) -> None:
        path = None if memory is None else Path(memory).expanduser()
        self._memory = Memory(path, write=not read_only)
        self._is_closed = False
        try:
            self.language = language or self._memory.language() or LANGUAGES[0]
            rules(self.language)  # which refuses an unknown one
            given = dict(settings or {})
            recipe = choose_recipe(self._memory.derived.recipe(), learner, shape, colour, given)
            self._reader = Reader(self.language, given)
            if given:
                check_settings(given, [*recipe.parts, *self._reader.parts()])
            self._pupil = Pupil(self._memory, recipe, lambda all_: progress(all_, 'lessons'))
        except BaseException:
            self._memory.close()
            raise

    def __enter__(self) -> 'Robot':
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None and not self._is_closed:
            self._pupil.save(snapshot=True)
        self._is_closed = True
        self._memory.close()

    def close(self) -> None:
        """Cache the model and release the memory. Every lesson is on the disk already."""
        self.__exit__(None)

    def teach(self, text: str, picture: Source) -> int:
        """Learn from a sentence about the objects of one picture, and give the lesson's id."""
        if not tokenise(text, self.language).words:
            raise WordrefError(f'{text!r} has no word to learn from')
        views = tuple(view for _, view in self._cut(picture))
        if not views:
            raise WordrefError('no object can be found in the picture')
        number = self._pupil.add(self._lesson(text, views)).id
        self._pupil.save()
        return number

    def learn(self, *sources: File, reading: Reading | None = None) -> Imported:
        """Learn from lesson tables and bags: from all of them or, if any is refused, from none."""
        skipped: list[str] = []
        with ExitStack() as bags:
            # Each is checked as it is opened, before the slow work on any.
            opened = [self._open(Path(path).expanduser(), reading, bags) for path in sources]
            count = len(self._pupil.add_all(_sift(chain.from_iterable(opened), skipped)))
        self._pupil.save(snapshot=True)
        return Imported(count, skipped)

    def forget(self, lessons: Collection[int]) -> None:
        """Remove lessons by id."""
        self._pupil.remove(lessons)
        self._pupil.save(snapshot=True)

    def describe(self, source: Source) -> list[Description]:
        """Name the objects of a picture, or of each row of a table."""
        names = self._pupil.model.names
        return [
            Description(image, [Named(box, names(thing, self.language)) for box, thing in objects])
            for image, objects in self._perceive(source)
        ]

    def find(self, text: str, source: Source, *, everything: bool = False) -> list[Found]:
        """List the objects that a phrase names, best first; or rank them all."""
        answers = Answers(self._pupil.model, self.language)
        question = understand(f'{text} ?', self.language)
        if question.intent in (Intent.OTHER_QUESTION, Intent.ASK):
            raise WordrefError(f'{text!r} is not a plain name; say only what the object is')
        asked = question.words
        unknown = answers.unknown_word(asked)
        keywords = answers.keywords(asked)
        if not keywords or (unknown and not everything):
            raise WordrefError(f'the memory has not learnt what {unknown or text!r} means')
        objects = [
            (image, box, thing)
            for image, things in self._perceive(source)
            for box, thing in things
            if everything or answers.is_named(keywords, thing)
        ]
        scores = self._pupil.model.fit(keywords, [thing for *_, thing in objects], self.language)
        found = [Found(row[0], row[1], score) for row, score in zip(objects, scores, strict=True)]
        return sorted(found, key=lambda entry: -entry.score)

    def words(self) -> list[Word]:
        """List the words believed to name something, the surest first."""
        return self._pupil.model.words()

    def _open(self, path: Path, reading: Reading | None, bags: ExitStack) -> Iterator[Lesson | str]:
        if not is_bag(path):
            rows = read_lesson_table(path)
            written = (self._reader.sentence(row) for row in rows if row['text'])
            self._pupil.model.check_room(written, self.language)
            known = [] if all(row['text'] for row in rows) else self.words()
            return self._lessons(rows, [entry.word for entry in known])
        from wordref_ros.recording.bags.recorded import RecordedSession

        session = bags.enter_context(closing(RecordedSession(path, reading or Reading())))
        lessons = session.lessons(self.language, self._reader.settings)
        return bags.enter_context(closing(lessons))

    def _lessons(self, rows: Sequence[Row], words: Sequence[str]) -> Iterator[Lesson | str]:
        for found in self._reader.lessons(rows, words=words):
            if isinstance(found, str):
                yield found
            else:
                example, text = found
                yield self._lesson(text, example.views, example.symbols, example.answered)

    def _lesson(
        self,
        text: str,
        views: tuple[View, ...],
        symbols: tuple[str, ...] = (),
        answered: tuple[str, ...] = (),
    ) -> Lesson:
        kind = kind_of(as_statement(text, self.language), answered)
        return Lesson(text, self.language, time.time(), views, symbols, kind, answered)

    def _perceive(self, source: Source) -> Iterator[tuple[str, list[tuple[Box | None, Percept]]]]:
        def perceive(shown: _Shown) -> tuple[str, list[tuple[Box | None, Percept]]]:
            return shown.image, [(box, self._pupil.perceive(thing)) for box, thing in shown.things]

        return ahead(perceive, self._show(source))

    def _show(self, source: Source) -> Iterable[_Shown]:
        name = os.fspath(source) if isinstance(source, str | os.PathLike) else ''
        if not name.lower().endswith(_TABLE_SUFFIXES):
            return [_Shown(name, list(self._cut(source)))]
        rows = read_lesson_table(Path(name), needs_sentences=False)
        return (
            _Shown(
                example.row['image'],
                list(zip_longest(example.boxes, example.objects)),
            )
            for example in self._reader.examples(progress(rows, 'rows'))
        )

    def _cut(self, picture: Source) -> list[tuple[Box, View]]:
        if isinstance(picture, np.ndarray):
            if picture.dtype != np.uint8 or picture.shape[2:] != (3,) or not picture.size:
                raise WordrefError('a picture must be a (height, width, 3) array of uint8, in RGB')
            height, width, _ = picture.shape
            picture = Frame(np.ascontiguousarray(picture), None, Camera.typical(width, height))
        return self._reader.views(
            picture if isinstance(picture, Frame) else read_frame(Path(picture))
        )


def check_source(path: Path, reading: Reading) -> None:
    """Refuse a table or bag as `Robot.learn` would on opening it, with no memory made for it."""
    if is_bag(path):
        from wordref_ros.recording.bags.recorded import RecordedSession

        RecordedSession(path, reading).close()
    else:
        read_lesson_table(path)


def _sift(found: Iterable[Lesson | str], skipped: list[str]) -> Iterator[Lesson]:
    """Pass on the lessons and note the rest. With no lesson at all, the first note is the cause."""
    is_empty = True
    for each in found:
        if isinstance(each, str):
            skipped.append(each)
        else:
            is_empty = False
            yield each
    if is_empty and skipped:
        raise WordrefError(skipped[0])
