"""The simulated table, as a visitor sees and changes it."""

from dataclasses import dataclass
from typing import Literal

from wordref_ros.messages.arrays import Picture
from wordref_ros.messages.camera import Point

Action = Literal['put', 'remove', 'shuffle', 'clear', 'take_over', 'hand_back']
Result = Literal['done', 'uncut', 'full', 'refused']
"""`uncut`: no object stood out from a photograph's background, so the whole of it was put out."""


@dataclass(frozen=True)
class Choice:
    """A shape or colour of toy: its key, its name in the tutor's language, and a colour's RGB."""

    key: str
    name: str
    rgb: tuple[float, float, float] | None = None


@dataclass(frozen=True)
class Playroom:
    """Where the simulated tutor has got to, and what a visitor can put on the table.

    Attributes:
        tutor: What it is doing.
        done: How many lessons it has given or, in the quiz, questions it has asked.
        planned: Out of how many.
        things: How many objects are on the table.
        shapes: The toys on offer.
        colours: Their colours.
    """

    tutor: Literal['waiting', 'teaching', 'quizzing', 'gone']
    done: int
    planned: int
    things: int
    shapes: tuple[Choice, ...]
    colours: tuple[Choice, ...]


@dataclass(frozen=True, eq=False)
class Arrangement:
    """A visitor's request. Any but `hand_back` sends the simulated tutor away.

    Attributes:
        id: Unique; the outcome carries it.
        action: What to do.
        shape: The key of the toy to put out.
        colour: The key of its colour.
        photograph: What to put out in place of a toy.
        point: The object nearest to this is the one to remove.
    """

    id: str
    action: Action
    shape: str = ''
    colour: str = ''
    photograph: Picture | None = None
    point: Point | None = None

    def __post_init__(self) -> None:
        if self.photograph is not None and self.photograph.shape[2:] != (3,):
            raise ValueError('a photograph must be an RGB picture')


@dataclass(frozen=True)
class Outcome:
    """What came of an arrangement, with the cause if it was refused."""

    id: str
    result: Result
    cause: str = ''
