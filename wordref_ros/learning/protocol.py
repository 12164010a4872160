"""What the robot, the commands and the experiments ask of a learner."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from numpy.typing import NDArray

from wordref_ros.messages.arrays import Vector
from wordref_ros.messages.words import Guess

Percept = Mapping[str, Vector]
"""One object: a vector for each channel, such as `shape` or `colour`. A channel may be absent."""

Snapshot = Mapping[str, NDArray[Any]]
"""A learner's whole state, as arrays that need no pickling."""


class Learner(Protocol):
    """Learns what words name from the objects that they were said of.

    Only `learn` changes a learner: the same lessons and the same `seed`, where the constructor
    takes one, give the same answers, whatever was asked in between.
    """

    def learn(
        self, objects: Sequence[Percept], words: Sequence[str], denied: Sequence[str] = ()
    ) -> None:
        """Take one lesson: the words said of these objects, in order, and any said to be wrong."""

    def describe(self, thing: Percept) -> list[Guess]:
        """Give the best word of each channel that has one, however unsure, the surest first."""

    def find(self, words: Sequence[str], objects: Sequence[Percept]) -> list[float]:
        """Score from 0 to 1 how well each object fits a phrase; all 0 if no word of it is known."""

    def interest(self, thing: Percept) -> float:
        """Say from 0 to 1 how much there is left to learn from this object."""

    def lexicon(self) -> list[Guess]:
        """List the words believed to name something, once for each channel that they name in."""


@runtime_checkable
class Restorable(Protocol):
    """A learner that can skip the replay of its lessons on a restart."""

    def snapshot(self) -> Snapshot:
        """Give the whole state, random generator included."""

    def restore(self, snapshot: Snapshot) -> None:
        """Become the learner, built with the same settings, that gave this snapshot."""
