"""The study node: keeps the time, announces the phase, and writes down what happens."""

import time

import rclpy.node

from wordref_ros.messages.beliefs import Beliefs
from wordref_ros.messages.health import Health
from wordref_ros.messages.lessons import Change
from wordref_ros.messages.talk import Reply
from wordref_ros.ros import topics
from wordref_ros.ros.enrolment import enrol
from wordref_ros.ros.node import STEADY, Node
from wordref_ros.ros.setups import Setup
from wordref_ros.studies.conductor import Conductor

_TICK = 0.5  # seconds, which is also the most that a crash can add to a phase


class StudyNode(Node):
    """Runs the study of `study:=` for `participant:=`."""

    def __init__(self, ros: rclpy.node.Node, setup: Setup) -> None:
        super().__init__(ros, setup)
        participant = enrol(setup)
        self._conductor = Conductor(participant)
        self._focus: tuple[int, ...] = ()
        self._phase = self.publisher(topics.PHASE)
        self.subscribe(topics.STUDY_RUN, self._run)
        self.subscribe(topics.REPLY, self._note_reply)
        self.subscribe(topics.LESSON, self._note_change)
        self.subscribe(topics.BELIEFS, self._note_focus)
        ros.create_timer(_TICK, self._tick, clock=STEADY)
        ros.get_logger().info(
            f'{self.health().message}, in {participant.folder}; '
            f'start each phase from the console, or by publishing true on {topics.STUDY_RUN.name}'
        )

    def health(self) -> Health:
        """Say where the study stands."""
        return self._conductor.health()

    def close(self) -> None:
        """Stop the clock."""
        self._conductor.run(False, time.monotonic())

    def _tick(self) -> None:
        self._conductor.tick(time.monotonic())
        self._phase(self._conductor.phase())

    def _run(self, on: bool) -> None:
        self._conductor.run(on, time.monotonic())
        self._tick()

    def _log(self, event: str, text: str, lesson: int | None = None) -> None:
        """Write only while the clock runs: what is said in a pause is not part of the study."""
        self._tick()
        if self._conductor.state == 'running':
            self._conductor.log(event, text, lesson)

    def _note_reply(self, reply: Reply) -> None:
        if reply.to is not None:
            self._log('tutor', reply.heard, reply.lesson)
        self._log('robot' if reply.to else 'robot asks', reply.text)

    def _note_change(self, change: Change) -> None:
        if change.lesson and change.action == 'added':
            self._log('lesson', change.lesson.kind, change.id)
        else:
            self._conductor.log(
                change.action, change.lesson.text if change.lesson else '', change.id
            )

    def _note_focus(self, beliefs: Beliefs) -> None:
        if beliefs.focus and beliefs.focus != self._focus:
            self._log('designated', ' '.join(f'object {track}' for track in beliefs.focus))
        self._focus = beliefs.focus
