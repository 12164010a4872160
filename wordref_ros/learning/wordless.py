"""A learner that knows no word, for where something else does the learning."""

from collections.abc import Sequence

from wordref_ros.learning.protocol import Percept
from wordref_ros.messages.words import Guess


class Wordless:
    """Learns nothing, and says so to every question."""

    def learn(self, *_: object, **__: object) -> None:
        """Ignore a lesson."""

    def describe(self, _thing: Percept) -> list[Guess]:
        """Say nothing."""
        return []

    def find(self, _words: Sequence[str], objects: Sequence[Percept]) -> list[float]:
        """Find nothing."""
        return [0.0] * len(objects)

    def interest(self, _thing: Percept) -> float:
        """Want nothing."""
        return 0.0

    def lexicon(self) -> list[Guess]:
        """Know nothing."""
        return []
