"""What the tutor and the robot say to each other."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Utterance:
    """One sentence of the tutor's.

    Attributes:
        id: Unique; the reply carries it.
        text: The sentence as heard or typed.
        start: When the speech began, in seconds of ROS time; None if typed, so timed on receipt.
        end: When it ended.
    """

    id: str
    text: str
    start: float | None = None
    end: float | None = None


@dataclass(frozen=True)
class Reply:
    """One sentence of the robot's.

    Attributes:
        text: What it says.
        to: The id of the utterance that it answers; None when it speaks first.
        heard: The text of that utterance.
        lesson: The id of the lesson that it acknowledges, if any.
    """

    text: str
    to: str | None = None
    heard: str = ''
    lesson: int | None = None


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
