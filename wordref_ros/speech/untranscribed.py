"""What stands in for a recogniser when the learner takes the sound itself."""

from collections.abc import Sequence

from wordref_ros.messages.arrays import Sound
from wordref_ros.messages.talk import SOUND


class Untranscribed:
    """Loads no model, and writes every phrase down as the same mark."""

    def load(self) -> None:
        """Be ready already."""

    def transcribe(self, sound: Sound, words: Sequence[str] = ()) -> str:  # noqa: ARG002
        """Give the mark."""
        return SOUND
