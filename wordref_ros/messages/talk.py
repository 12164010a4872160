"""What the tutor and the robot say to each other."""

from dataclasses import dataclass, field

from wordref_ros.messages.camera import Point
from wordref_ros.messages.scene import View

SOUND = '♪'
"""The text of speech that nobody has written down."""


@dataclass(frozen=True)
class Answered:
    """The words of a recorded robot that a sentence answered, and the objects that they were of."""

    words: tuple[str, ...] = ()
    views: tuple[View, ...] = ()


@dataclass(frozen=True)
class Utterance:
    """One sentence of the tutor's.

    Attributes:
        id: Unique; the reply carries it.
        text: The sentence as heard or typed.
        start: When the speech began, in seconds of ROS time; None if typed, so timed on receipt.
        end: When it ended.
        audio: The speech as a FLAC file; sent only if the setup has a use for it.
        answered: In a replay, what it answered at the time, which may be nothing. The robot that
            now runs was not heard by the tutor, so its own words are never what is answered.
    """

    id: str
    text: str
    start: float | None = None
    end: float | None = None
    audio: bytes | None = field(default=None, repr=False)
    answered: Answered | None = None


@dataclass(frozen=True)
class Reply:
    """One sentence of the robot's.

    Attributes:
        text: What it says.
        to: The id of the utterance that it answers; None when it speaks first.
        heard: The text of that utterance.
        lesson: The id of the lesson that it acknowledges, if any.
        shown: Where the object is that the robot itself designates, by asking or by finding it.
        audio: A FLAC file that it plays in place of saying `text`.
    """

    text: str
    to: str | None = None
    heard: str = ''
    lesson: int | None = None
    shown: Point | None = None
    audio: bytes | None = field(default=None, repr=False)


def printable(text: str) -> str:
    """Keep a user's text from moving the terminal's cursor."""
    return ''.join(letter if letter.isprintable() else ' ' for letter in text)


@dataclass(frozen=True)
class Quiz:
    """How the robot did in the simulated tutor's quiz.

    Attributes:
        lessons: How many sentences it was taught.
        img2t: The mean overlap, from 0 to 1, between the words that it said and the right ones.
        answers: The right words and the robot's reply, if one came, for each question.
    """

    lessons: int
    img2t: float
    answers: tuple[tuple[str, str | None], ...]
