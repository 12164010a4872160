"""Lessons: the only things that the robot keeps. Every model is derived from them."""

from dataclasses import dataclass
from typing import Literal

from wordref_ros.messages.parsing import Id
from wordref_ros.messages.scene import View

Kind = Literal['teach', 'confirm', 'correct', 'deny']


@dataclass(frozen=True, eq=False)
class Lesson:
    """One sentence, and the objects that it was about.

    Attributes:
        text: The sentence as heard.
        language: Its language's code.
        time: Seconds since 1970.
        views: The objects, as seen.
        symbols: The objects, where a corpus gives symbols in place of pictures.
        kind: What the sentence does.
        answered: The words of the robot's that it confirms, corrects or denies.
        audio: The sentence as spoken, as a sound file's bytes, where it is kept.
        id: Given by the memory, and never given again; 0 before that.
    """

    text: str
    language: str
    time: float
    views: tuple[View, ...] = ()
    symbols: tuple[str, ...] = ()
    kind: Kind = 'teach'
    answered: tuple[str, ...] = ()
    audio: bytes | None = None
    id: Id = 0

    @property
    def objects(self) -> tuple[View | str, ...]:
        """The views, then the symbols."""
        return (*self.views, *self.symbols)


@dataclass(frozen=True, eq=False)
class Change:
    """What happened to a lesson; `lesson` is as it now stands, or None once removed."""

    action: Literal['added', 'edited', 'removed']
    id: Id
    lesson: Lesson | None = None


@dataclass(frozen=True)
class Edit:
    """A request to replace the sentence of a lesson or, with no text, to remove the lesson."""

    lesson: Id
    text: str | None = None
