"""What the robot and the experiments ask of a curiosity strategy."""

from collections.abc import Sequence
from typing import Protocol

from wordref_ros.learning.protocol import Learner, Percept


class Strategy(Protocol):
    """Says which objects the robot would rather be taught next."""

    def rate(
        self,
        learner: Learner,
        objects: Sequence[Percept],
        taught: Sequence[Percept],
        count: int = 1,
    ) -> list[float]:
        """Rate each object from 0 to 1; the `count` best rated are shown together next.

        Args:
            learner: The learner as it stands; it is only asked, never taught.
            objects: The candidates.
            taught: The objects of the lessons so far, oldest first.
            count: How many objects the next lesson holds.
        """
