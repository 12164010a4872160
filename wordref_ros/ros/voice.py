"""The voice node: sentences in; sound, and whether the robot is speaking, out."""

import rclpy.node
from rclpy.duration import Duration

from wordref_ros.errors import WordrefError
from wordref_ros.messages.arrays import SAMPLE_RATE
from wordref_ros.messages.health import Health
from wordref_ros.messages.talk import Reply
from wordref_ros.ros import topics
from wordref_ros.ros.node import Node
from wordref_ros.ros.setups import Setup
from wordref_ros.speech import VOICES
from wordref_ros.speech.protocol import Speech
from wordref_ros.speech.samples import from_flac
from wordref_ros.speech.speaking import Speaking


class VoiceNode(Node):
    """Speaks whatever is published on `/wordref/say`, and plays the replies that are recordings."""

    def __init__(self, ros: rclpy.node.Node, setup: Setup) -> None:
        super().__init__(ros, setup)
        self._speaking = Speaking(
            VOICES.build(setup.voice, {**setup.set, 'language': setup.language}),
            setup.loudspeaker,
            on_speaking=self.publisher(topics.SPEAKING),
        )
        self.subscribe(topics.SAY, self._speaking.say)
        self.subscribe(topics.REPLY, self._play)

    def health(self) -> Health:
        """Report on the loudspeaker and the voice."""
        return self._speaking.health()

    def close(self) -> None:
        """Fall silent, and linger: DDS drops a message that arrives after its sender has left."""
        self._speaking.close()
        for publisher in self.ros.publishers:
            if publisher.topic_name == topics.SPEAKING.name:
                publisher.wait_for_all_acked(Duration(seconds=0.3))

    def _play(self, reply: Reply) -> None:
        try:
            if reply.audio:
                self._speaking.say(Speech(from_flac(reply.audio), SAMPLE_RATE))
        except WordrefError as error:
            self.ros.get_logger().warning(f'{topics.REPLY.name}: {error}')
