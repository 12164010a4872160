"""The settings that suit listening to a room and a tutor."""

from dataclasses import dataclass

from wordref_ros.errors import WordrefError


@dataclass(frozen=True)
class Listening:
    """When speech begins and ends.

    Attributes:
        speech_threshold: The chance of speech that a phrase must reach. It never adapts.
        pause: The seconds of quiet that end a phrase.
        echo_tail: The seconds for which the robot's voice lingers after it has spoken.
    """

    speech_threshold: float = 0.85
    pause: float = 0.5
    echo_tail: float = 0.3

    def __post_init__(self) -> None:
        if not 0 < self.speech_threshold < 1:
            raise WordrefError(
                f'speech_threshold must be between 0 and 1, not {self.speech_threshold}'
            )
        if not 0.2 <= self.pause <= 5:
            raise WordrefError(f'pause must be from 0.2 to 5 seconds, not {self.pause}')
        if not 0 <= self.echo_tail <= 5:
            raise WordrefError(f'echo_tail must be from 0 to 5 seconds, not {self.echo_tail}')
