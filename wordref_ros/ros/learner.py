"""The learner node: sightings and sentences in; replies, lessons, beliefs and the lexicon out."""

import uuid
from contextlib import suppress
from pathlib import Path

import rclpy.node

from wordref_ros.curiosity import STRATEGIES
from wordref_ros.curiosity.protocol import Strategy
from wordref_ros.language.tokens import MAX_SENTENCE
from wordref_ros.messages.health import Health
from wordref_ros.messages.study import Phase
from wordref_ros.messages.talk import Reply, Utterance, printable
from wordref_ros.messages.words import Word
from wordref_ros.ros import topics
from wordref_ros.ros.node import Node
from wordref_ros.ros.setups import NONE, TEMPORARY, Setup
from wordref_ros.tutoring.recipe import Recipe
from wordref_ros.tutoring.thinker import Outlets, Thinker


class LearnerNode(Node):
    """Teaches the setup's memory or, in a study, that of each phase in turn."""

    def __init__(self, ros: rclpy.node.Node, setup: Setup) -> None:
        super().__init__(ros, setup)
        self._say = self.publisher(topics.SAY)
        self._reply = self.publisher(topics.KEPT_REPLY)
        self._lexicon = self.publisher(topics.LEXICON)
        self._is_ready = False
        outlets = Outlets(
            reply=self._speak,
            mute=self.publisher(topics.MUTE),
            change=self.publisher(topics.LESSON),
            lexicon=self._know,
            beliefs=self.publisher(topics.BELIEFS),
            failure=self.raise_soon,
        )
        recipe = Recipe(setup.learner, setup.shape, setup.colour, setup.set)
        self._thinker = thinker = Thinker(recipe, setup.language, self._strategy, self.now, outlets)
        if setup.study == NONE:
            thinker.use(None if setup.memory == TEMPORARY else Path(setup.memory).expanduser())
        else:
            self.subscribe(topics.PHASE, self._enter)
        # Of messages that arrive together, the executor takes first those subscribed first.
        self.subscribe(topics.SIGHTING, thinker.sight)
        self.subscribe(topics.SCENE, thinker.see)
        self.subscribe(topics.POINT, lambda spot: thinker.point(spot.point))
        self.subscribe(topics.HEARD, lambda text: thinker.hear(Utterance(uuid.uuid4().hex, text)))
        self.subscribe(topics.UTTERANCE, thinker.hear)
        self.subscribe(topics.WONDER, lambda wonder: thinker.wonder(wonder.track))
        self.subscribe(topics.EDIT, thinker.edit)
        self._muted = self.publisher(topics.MUTED)
        self._knows_muting = False
        self.subscribe(topics.MUTE, self._mute)
        self.subscribe(topics.HEARING_MUTED, self._recall_muting)

    def health(self) -> Health:
        """Report a recent failure, or else what the learner is doing."""
        return self._thinker.health()

    def close(self) -> None:
        """Release the memory."""
        self._thinker.close(patience=1.0)

    def _strategy(self) -> Strategy | None:
        choice = self.setup.curiosity
        return None if choice == NONE else STRATEGIES.build(choice, self.setup.set)

    def _enter(self, phase: Phase) -> None:
        if phase.state != 'running':
            self._thinker.use(Path(phase.memory), 'paused')
        else:
            self._thinker.use(Path(phase.memory), 'open' if phase.tests else 'no_tests')

    def _mute(self, on: bool) -> None:
        self._knows_muting = True
        self._muted(on)

    def _recall_muting(self, on: bool) -> None:
        if not self._knows_muting:
            self._mute(on)

    def _know(self, words: list[Word]) -> None:
        self._lexicon(words)
        if not self._is_ready:
            self._is_ready = True
            self.ros.get_logger().info(f'ready, with {len(words)} words')

    def _speak(self, reply: Reply) -> None:
        if not reply.audio:
            self._say(reply.text)
        self._reply(reply)
        # Printed, not logged: the log would keep on the disk what the robot is told to forget.
        with suppress(OSError):  # nobody is reading any more
            if reply.heard:
                print(f'tutor: {printable(reply.heard[:MAX_SENTENCE])}')
            print(f'robot: {printable(reply.text)}', flush=True)
