"""The voice node: sentences in; sound, and whether the robot is speaking, out."""

import rclpy.node

from wordref_ros.messages.health import Health
from wordref_ros.ros import topics
from wordref_ros.ros.node import Node
from wordref_ros.ros.setups import Setup
from wordref_ros.speech import VOICES
from wordref_ros.speech.speaking import Speaking


class VoiceNode(Node):
    """Speaks whatever is published on `/wordref/say`."""

    def __init__(self, ros: rclpy.node.Node, setup: Setup) -> None:
        super().__init__(ros, setup)
        self._speaking = Speaking(
            VOICES.build(setup.voice, {**setup.set, 'language': setup.language}),
            setup.loudspeaker,
            on_speaking=self.publisher(topics.SPEAKING),
        )
        self.subscribe(topics.SAY, self._speaking.say)

    def health(self) -> Health:
        """Report on the loudspeaker and the voice."""
        return self._speaking.health()

    def close(self) -> None:
        """Fall silent."""
        self._speaking.close()
