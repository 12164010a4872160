"""What a memory caches beside its lessons, so that a restart is quick. None of it is pickled."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar
from zipfile import BadZipFile

import msgspec
import numpy as np
from numpy.typing import NDArray

from wordref_ros.learning.protocol import Percept, Snapshot
from wordref_ros.messages.arrays import Vector
from wordref_ros.messages.words import Word
from wordref_ros.tutoring.database import Database
from wordref_ros.tutoring.recipe import Recipe

if TYPE_CHECKING:
    from wordref_ros.tutoring.memory import Outline

Note = TypeVar('Note')

_REACH = 4  # removing a lesson replays at most about so many times the lessons since it
_VOCABULARY, _SENSES = 'wordref.vocabulary', 'wordref.senses'  # beside the learner's arrays
_DAMAGE = (ValueError, KeyError, OSError, EOFError, BadZipFile)


@dataclass(frozen=True)
class Summary:
    """The lexicon as of the last lesson, and the digest of the code that worked it out."""

    code: str
    words: list[Word]


@dataclass(frozen=True)
class State:
    """All that learning changes, as of one lesson."""

    learner: Snapshot
    vocabulary: bytes
    senses: NDArray[Any]


class Vectors:
    """The cached channels of every view; a channel that a view lacks is an empty vector."""

    def __init__(self, channels: int) -> None:
        self._channels = channels
        self.by_place: dict[tuple[int, int], dict[str, Vector]] = defaultdict(dict)

    def covers(self, lesson: 'Outline') -> bool:
        """Tell whether nothing of a lesson is left to compute."""
        return all(len(vectors) == self._channels for vectors in self._of(lesson))

    def views(self, lesson: 'Outline') -> list[Percept]:
        """Give what is known of each of a lesson's views."""
        return [{name: v for name, v in vectors.items() if v.size} for vectors in self._of(lesson)]

    def _of(self, lesson: 'Outline') -> list[dict[str, Vector]]:
        return [self.by_place[lesson.id, position] for position in range(len(lesson.backgrounds))]


class Derived:
    """The cache tables of a memory."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def invalidate(self, lesson: int) -> None:
        """Drop all that depends on a lesson that was added, edited or removed."""
        self._database.rows('DELETE FROM snapshots WHERE lesson >= ?', lesson)
        self._database.rows('DELETE FROM vectors WHERE lesson > ? AND adaptive', lesson)
        self._database.rows("DELETE FROM notes WHERE name = 'summary'")

    def vectors(self, signatures: Mapping[str, str], after: int) -> Vectors:
        """Give the cached vectors of these channels, for the lessons past an id."""
        channels = {signature: channel for channel, signature in signatures.items()}
        known = Vectors(len(channels))
        query = 'SELECT lesson, position, signature, vector FROM vectors WHERE lesson > ?'
        for lesson, position, signature, data in self._database.rows(query, after):
            if channel := channels.get(signature):
                known.by_place[lesson, position][channel] = np.frombuffer(data, '<f4').copy()
        return known

    def keep_vectors(
        self,
        place: tuple[int, int],
        percept: Percept,
        signatures: Mapping[str, str],
        adaptive: Collection[str],
    ) -> None:
        """Cache the channels of the view at a (lesson, position)."""
        self._database.insert(
            'INSERT OR REPLACE INTO vectors VALUES (?, ?, ?, ?, ?)',
            [
                (*place, signature, name in adaptive, np.array(percept.get(name, []), '<f4').data)
                for name, signature in signatures.items()
            ],
        )

    def snapshot(self, signature: str) -> tuple[int, State | None]:
        """Give a recipe's latest snapshot, if any, after the id of the last lesson in it."""
        query = 'SELECT lesson, arrays FROM snapshots WHERE signature = ? ORDER BY 1 DESC LIMIT 1'
        for lesson, data in self._database.rows(query, signature):
            with suppress(*_DAMAGE):  # a replay makes it again
                arrays = dict(np.load(BytesIO(data), allow_pickle=False))
                vocabulary, senses = arrays.pop(_VOCABULARY).tobytes(), arrays.pop(_SENSES)
                return lesson, State(arrays, vocabulary, senses)
        return 0, None

    def keep_snapshot(self, signature: str, lesson: int, state: State) -> None:
        """Cache a state, in place of any other recipe's, and thin out the older ones."""
        file = BytesIO()
        ours = {_VOCABULARY: np.frombuffer(state.vocabulary, np.uint8), _SENSES: state.senses}
        np.savez(file, **state.learner, **ours)  # type: ignore[arg-type]
        self._database.rows('DELETE FROM snapshots WHERE signature != ?', signature)
        self._database.rows(
            'INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)', lesson, signature, file.getvalue()
        )
        kept = [kept for (kept,) in self._database.rows('SELECT lesson FROM snapshots ORDER BY 1')]
        for spare in _spare(kept):
            self._database.rows('DELETE FROM snapshots WHERE lesson = ?', spare)

    def recipe(self) -> Recipe | None:
        """Give the recipe under which the memory was last written."""
        return self._note('recipe', Recipe)

    def summary(self) -> Summary | None:
        """Give the lexicon under that recipe, if no lesson has changed since."""
        return self._note('summary', Summary)

    def keep_summary(self, recipe: Recipe, summary: Summary) -> None:
        """Note the recipe and its lexicon."""
        self._database.insert(
            'INSERT OR REPLACE INTO notes VALUES (?, ?)',
            [
                (name, msgspec.json.encode(value).decode())
                for name, value in (('recipe', recipe), ('summary', summary))
            ],
        )

    def _note(self, name: str, kind: type[Note]) -> Note | None:
        for (value,) in self._database.rows('SELECT value FROM notes WHERE name = ?', name):
            with suppress(msgspec.DecodeError):  # another release's, to be made again
                return msgspec.json.decode(value, type=kind)
        return None


def _spare(lessons: Sequence[int]) -> Iterator[int]:
    """Pick, among the snapshots at these lessons, those that an older one can stand in for."""
    older = 0
    for lesson, newer in pairwise(lessons):
        if lessons[-1] - older <= _REACH * (lessons[-1] - newer):
            yield lesson
        else:
            older = lesson
