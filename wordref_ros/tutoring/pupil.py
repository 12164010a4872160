"""A memory and the model derived from it, kept in step."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from wordref_ros.features.senses import Senses
from wordref_ros.language.intents import as_statement
from wordref_ros.learning import LEARNERS
from wordref_ros.learning.protocol import Percept, Restorable
from wordref_ros.messages.lessons import Lesson
from wordref_ros.messages.scene import View
from wordref_ros.messages.words import Word
from wordref_ros.threads import ahead
from wordref_ros.tutoring.database import StorageError
from wordref_ros.tutoring.derived import State, Summary, Vectors
from wordref_ros.tutoring.memory import Memory, Outline
from wordref_ros.tutoring.model import Model
from wordref_ros.tutoring.recipe import Recipe, code_digest
from wordref_ros.tutoring.wording import kind_of

Progress = Callable[[Sequence[Outline]], Iterable[Outline]]
"""Wraps the lessons being replayed, as `tqdm` does."""

_SNAPSHOT_EVERY = 25  # lessons; a restart after a crash replays at most this many
_CACHE_EVERY = 200  # views; an interrupted rebuild keeps most of its work


class Pupil:
    """Learns from lessons, each of which is on the disk by the time that it has been added.

    Attributes:
        senses: The descriptors.
    """

    def __init__(self, memory: Memory, recipe: Recipe, progress: Progress = iter) -> None:
        self.memory = memory
        self.senses = Senses(recipe.shape, recipe.colour, recipe.settings)
        self._recipe = recipe
        self._progress = progress
        self._signature = recipe.signature(self.senses)
        self._channels = {
            name: signature
            for name, signature in self.senses.signatures.items()
            if name != 'symbol'
        }
        self._unsaved = 0  # lessons since the last snapshot
        self._taken: list[tuple[Outline, list[Percept]]] = []  # each lesson, with its objects
        self._rebuild()

    @property
    def model(self) -> Model:
        """What a replay of the memory's lessons would give, even after a failure or Ctrl-C."""
        if self._is_stale:
            self._rebuild()
        return self._model

    def perceive(self, thing: View | str, earlier: Percept | None = None) -> Percept:
        """Describe a thing under today's light, reusing what has not changed since `earlier`."""
        lasting = {k: v for k, v in (earlier or {}).items() if k not in self.senses.adaptive}
        return self.senses.perceive(thing, lasting)

    def add(self, lesson: Lesson, earlier: Sequence[Percept] = ()) -> Lesson:
        """Commit one lesson and learn it. `earlier` may hold its views' percepts."""
        with self._all_or_nothing():
            return self._add(lesson, earlier)

    def add_all(self, lessons: Iterable[Lesson]) -> list[int]:
        """Commit and learn every lesson or, if anything goes wrong, none. Give their ids."""
        described = ahead(lambda new: (new, list(map(self.perceive, new.views))), lessons)
        with self._all_or_nothing():
            return [self._add(lesson, earlier).id for lesson, earlier in described]

    def remove(self, numbers: Collection[int]) -> None:
        """Erase lessons, and become what the others alone would have made."""
        self.memory.remove(numbers)
        self._rebuild()

    def reword(self, number: int, text: str) -> Lesson:
        """Replace a misheard sentence, and give the lesson as it now stands."""
        lesson = self.memory.lesson(number)
        self.model.check_room([text], lesson.language)
        kind = kind_of(as_statement(text, lesson.language), lesson.answered)
        self.memory.reword(number, text, kind)
        self._rebuild()
        return self.memory.lesson(number)

    def save(self, *, snapshot: bool = False) -> list[Word]:
        """Cache what is new and give the lexicon. The learner is cached when asked, or when due."""
        words = self.model.words()
        if not self.memory.writable:
            return words
        self._cache_vectors()
        is_due = self._unsaved >= (1 if snapshot else _SNAPSHOT_EVERY)
        with suppress(StorageError), self.memory.transaction():  # nothing is lost but time
            self.memory.derived.keep_summary(self._recipe, Summary(code_digest(), words))
            if is_due and (state := self._snapshot()):
                self.memory.derived.keep_snapshot(self._signature, self._taken[-1][0].id, state)
                self._unsaved = 0
        return words

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        self._has_changed = False
        try:
            with self.memory.transaction():
                yield
        except BaseException:  # Ctrl-C too, after which a notebook carries on
            self._is_stale |= self._has_changed  # it has heard of lessons that were rolled back
            raise

    def _add(self, lesson: Lesson, earlier: Sequence[Percept]) -> Lesson:
        self.model.check_room([lesson.text], lesson.language)
        stored = self.memory.add(lesson)
        self._has_changed = True
        self._take(Outline.of(stored), self._describe(stored, earlier))
        return stored

    def _describe(self, lesson: Lesson, earlier: Sequence[Percept]) -> list[Percept]:
        percepts = []
        for position, view in enumerate(lesson.views):
            self.senses.remember(view.background)
            percepts.append(self.perceive(view, earlier[position] if earlier else None))
            self._uncached[lesson.id, position] = percepts[-1]
        return percepts

    def _cache_vectors(self) -> None:
        if self.memory.writable and self._uncached:
            with suppress(StorageError), self.memory.transaction():
                for place, percept in self._uncached.items():
                    self.memory.derived.keep_vectors(
                        place, percept, self._channels, self.senses.adaptive
                    )
        self._uncached.clear()

    def _objects(self, lesson: Outline, views: Sequence[Percept]) -> list[Percept]:
        return [*views, *map(self.senses.perceive, lesson.symbols)]

    def _take(self, lesson: Outline, views: Sequence[Percept]) -> None:
        self._taken.append((lesson, self._objects(lesson, views)))
        self._model.take(*self._taken[-1])
        self._unsaved += 1

    def _new_model(self) -> Model:
        return Model(LEARNERS.build(self._recipe.learner, self._recipe.settings))

    def _snapshot(self) -> State | None:
        if not isinstance(learner := self.model.learner, Restorable):
            return None
        return State(learner.snapshot(), self.model.vocabulary.snapshot(), self.senses.snapshot())

    def _rebuild(self) -> None:
        """Start from the latest snapshot that still holds, and replay the lessons after it."""
        self._is_stale = True
        model = self._new_model()
        with self.memory.transaction():
            last, state = self.memory.derived.snapshot(self._signature)
            # A snapshot vouches for the lessons before it, so those need not be read again.
            after = last if any(lesson.id == last for lesson, _ in self._taken) else 0
            taken = [entry for entry in self._taken if entry[0].id <= after]
            outlines = self.memory.outlines(after)
            cached = self.memory.derived.vectors(self._channels, after)
        self._model, self._taken, self._unsaved = model, [], 0
        self._uncached: dict[tuple[int, int], Percept] = {}
        self.senses.forget()
        known = [lesson for lesson in outlines if lesson.id <= last]
        if state and isinstance(model.learner, Restorable) and all(map(cached.covers, known)):
            model.learner.restore(state.learner)
            model.vocabulary.restore(state.vocabulary)
            self.senses.restore(state.senses)
            self._taken = taken + [(old, self._objects(old, cached.views(old))) for old in known]
            for entry in self._taken:
                model.recall(*entry)
            outlines = outlines[len(known) :]
        for lesson in self._progress(outlines):
            self._replay(lesson, cached)
        self._is_stale = False

    def _replay(self, lesson: Outline, cached: Vectors) -> None:
        views = cached.views(lesson)
        if cached.covers(lesson):
            for background in lesson.backgrounds:
                self.senses.remember(background)
        else:
            views = self._describe(self.memory.lesson(lesson.id), views)
        self._take(lesson, views)
        if len(self._uncached) >= _CACHE_EVERY:
            self._cache_vectors()
