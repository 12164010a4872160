"""The hearing node: a microphone in; the tutor's utterances out."""

import time
from dataclasses import replace

import rclpy.node

from wordref_ros.messages.health import Health
from wordref_ros.messages.talk import Utterance
from wordref_ros.messages.words import Word
from wordref_ros.ros import topics
from wordref_ros.ros.node import STEADY, Node
from wordref_ros.ros.setups import NONE, Setup
from wordref_ros.speech import LISTENING, RECOGNISERS
from wordref_ros.speech.hearing import METER_PERIOD, Hearing
from wordref_ros.speech.transcription import likely_words
from wordref_ros.speech.untranscribed import Untranscribed


class HearingNode(Node):
    """Listens on the machine's steady clock, since sound keeps its pace whatever ROS time does."""

    def __init__(self, ros: rclpy.node.Node, setup: Setup) -> None:
        super().__init__(ros, setup)
        self._utterance = self.publisher(topics.UTTERANCE)
        self._hearing = Hearing(
            Untranscribed()
            if setup.recogniser == NONE
            else RECOGNISERS.build(setup.recogniser, {**setup.set, 'language': setup.language}),
            LISTENING.build(LISTENING.default, setup.set),
            setup.microphone,
            on_utterance=self._publish,
            on_talking=self.publisher(topics.TALKING),
        )
        self._hearing.listener.sends_audio = setup.needs_audio
        deafness = self._hearing.listener.deafness
        self._muted = self.publisher(topics.HEARING_MUTED)
        for topic in (topics.MUTE, topics.MUTED):
            self.subscribe(topic, self._mute)
        self.subscribe(topics.SPEAKING, lambda on: deafness.speak(on, time.monotonic()))
        self.subscribe(topics.LEXICON, self._expect)
        meter = self.publisher(topics.METER)
        ros.create_timer(METER_PERIOD, lambda: meter(self._hearing.meter()), clock=STEADY)

    def health(self) -> Health:
        """Report on the microphone and the recogniser."""
        return self._hearing.health()

    def close(self) -> None:
        """Release the microphone."""
        self._hearing.close()

    def _mute(self, on: bool) -> None:
        self._hearing.listener.deafness.mute(on, time.monotonic())
        self._muted(on)

    def _expect(self, lexicon: list[Word]) -> None:
        self._hearing.listener.words = likely_words(lexicon)

    def _publish(self, utterance: Utterance) -> None:
        offset = self.now() - time.monotonic()
        start, end = (stamp and stamp + offset for stamp in (utterance.start, utterance.end))
        self._utterance(replace(utterance, start=start, end=end))
