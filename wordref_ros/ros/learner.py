"""The learner node: sightings and sentences in; replies, lessons, beliefs and the lexicon out."""

import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NoReturn, TypeVar

import rclpy.node

from wordref_ros.curiosity import STRATEGIES
from wordref_ros.errors import WordrefError
from wordref_ros.language.tokens import MAX_SENTENCE
from wordref_ros.messages.beliefs import Beliefs, Wonder
from wordref_ros.messages.health import Health, Level
from wordref_ros.messages.lessons import Change, Edit
from wordref_ros.messages.scene import Scene, Sighting
from wordref_ros.messages.talk import Reply, Utterance, printable
from wordref_ros.ros import topics
from wordref_ros.ros.node import Node
from wordref_ros.ros.setups import NONE, TEMPORARY, Setup
from wordref_ros.ros.topics import Spot, Topic
from wordref_ros.tutoring.dialogue import Turn
from wordref_ros.tutoring.memory import Memory, Outline
from wordref_ros.tutoring.pupil import Pupil
from wordref_ros.tutoring.recipe import Recipe
from wordref_ros.tutoring.session import Session

Value = TypeVar('Value')

_BACKLOG = 1000  # tasks, past which messages are dropped
_IDLE_CHECK = 0.25  # seconds
_TROUBLE_SHOWS = 30.0  # seconds


class LearnerNode(Node):
    """The session runs on a thread of its own, so that a rebuild never stalls the node."""

    def __init__(self, ros: rclpy.node.Node, setup: Setup) -> None:
        super().__init__(ros, setup)
        path = None if setup.memory == TEMPORARY else Path(setup.memory).expanduser()
        self._memory = Memory(path, write=True)
        self._tasks: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._closing = False
        self._replies: dict[str, Reply | None] = {}  # by recent utterance
        self._believed: Beliefs | None = None
        self._state = Health(Level.OK, 'waking up')
        self._trouble = (Health(Level.OK, ''), 0.0)

        self._say = self.publisher(topics.SAY)
        self._reply = self.publisher(topics.REPLY)
        self._lesson = self.publisher(topics.LESSON)
        self._lexicon = self.publisher(topics.LEXICON)
        self._beliefs = self.publisher(topics.BELIEFS)
        self._mute = self.publisher(topics.MUTE)

        # Of messages that arrive together, the executor takes first those subscribed first.
        self._serve_topic(topics.SIGHTING, self._sight)
        self.subscribe(topics.SCENE, self._see)
        self._serve_topic(topics.POINT, self._point)
        self._serve_topic(topics.HEARD, self._read)
        self._serve_topic(topics.UTTERANCE, self._hear)
        self._serve_topic(topics.WONDER, self._wonder)
        self._serve_topic(topics.EDIT, self._edit)
        self._thread = Thread(target=self._think, daemon=True)
        self._thread.start()

    def health(self) -> Health:
        """Report a recent failure, or else what the learner is doing."""
        trouble, until = self._trouble
        return trouble if time.monotonic() < until else self._state

    def close(self) -> None:
        """Cache the learner if there is time. Every lesson is on the disk already."""
        self._closing = True
        self._nudge()
        self._thread.join(1.0)

    def _serve_topic(self, topic: Topic[Value], handler: Callable[[Value, float], None]) -> None:
        self.subscribe(topic, lambda value: self._do(partial(handler, value, self.now())))

    def _see(self, scene: Scene) -> None:
        if self._tasks.qsize() < _BACKLOG // 2:  # leave room for what the tutor says
            now = self.now()
            self._do(lambda: self._session.attention.see(scene, now))

    def _do(self, task: Callable[[], object]) -> None:
        if self._tasks.qsize() < _BACKLOG:
            self._tasks.put(task)
        else:
            self._complain('messages arrive faster than they can be handled; some are dropped')

    # All that follows runs on the session's thread.

    def _think(self) -> None:
        try:
            self._wake_up()
            while not self._closing:
                with suppress(Empty):
                    self._tasks.get(timeout=_IDLE_CHECK)()
                self._catch_up()
            self._pupil.save(snapshot=True)
            self._memory.close()
        except Exception as error:  # noqa: BLE001
            self.call_soon(partial(_raise, error))

    def _wake_up(self) -> None:
        setup = self.setup
        recipe = Recipe(setup.learner, setup.shape, setup.colour, setup.set)
        self._pupil = Pupil(self._memory, recipe, self._progress)
        strategy = None if setup.curiosity == NONE else STRATEGIES.build(setup.curiosity, setup.set)
        self._session = Session(self._pupil, strategy, setup.language, ThreadPoolExecutor(1))
        self._publish_lexicon()

    def _catch_up(self) -> None:
        while turn := self._session.respond(self.now()):
            self._speak(turn)
        if self._tasks.empty():
            if (beliefs := self._session.beliefs(self.now())) != self._believed:
                self._believed = beliefs
                self._beliefs(beliefs)
            if trouble := self._session.trouble(self.now()):
                self._complain(trouble)

    def _sight(self, sighting: Sighting, now: float) -> None:
        self._session.sight(sighting, now, done=self._nudge)

    def _nudge(self) -> None:
        self._tasks.put(lambda: None)

    def _point(self, spot: Spot, now: float) -> None:
        self._session.attention.point(spot.point, now)

    def _read(self, text: str, now: float) -> None:
        self._hear(Utterance(uuid.uuid4().hex, text), now)

    def _hear(self, utterance: Utterance, now: float) -> None:
        if utterance.id not in self._replies:
            if utterance.text.strip():
                self._replies[utterance.id] = None
                self._session.hear(utterance, now)
        elif reply := self._replies[utterance.id]:  # its sender missed the reply, and sent it again
            self._reply(reply)

    def _wonder(self, wonder: Wonder, now: float) -> None:
        if turn := self._session.wonder(wonder.track, now):
            self._speak(turn)

    def _speak(self, turn: Turn) -> None:
        self._say(turn.reply.text)
        self._reply(turn.reply)
        _show(turn.reply)
        if turn.reply.to is not None:
            self._replies[turn.reply.to] = turn.reply
            if len(self._replies) > _BACKLOG:
                del self._replies[next(iter(self._replies))]
        if turn.mute is not None:
            self._mute(turn.mute)
        if turn.trouble:
            self._complain(turn.trouble)
        if turn.change:
            self._announce(turn.change)

    def _edit(self, edit: Edit, _now: float) -> None:
        try:
            self._announce(self._session.edit(edit))
        except WordrefError as error:
            self._complain(str(error))

    def _announce(self, change: Change) -> None:
        self._lesson(change)
        self._publish_lexicon()

    def _publish_lexicon(self) -> None:
        words = self._pupil.save()
        self._lexicon(words)
        self._state = Health(Level.OK, 'ready', {'words': str(len(words))})

    def _progress(self, lessons: Sequence[Outline]) -> Iterator[Outline]:
        for done, lesson in enumerate(lessons):
            percent = done * 10 // len(lessons) * 10
            self._state = Health(Level.WARN, f'going over {len(lessons)} lessons: {percent}%')
            yield lesson

    def _complain(self, message: str) -> None:
        self._trouble = (Health(Level.ERROR, message), time.monotonic() + _TROUBLE_SHOWS)


def _show(reply: Reply) -> None:
    """Print the dialogue. The ROS log would keep on the disk what the tutor later has forgotten."""
    with suppress(OSError):  # nobody is reading any more
        if reply.heard:
            print(f'tutor: {printable(reply.heard[:MAX_SENTENCE])}')
        print(f'robot: {printable(reply.text)}', flush=True)


def _raise(error: Exception) -> NoReturn:
    raise error
