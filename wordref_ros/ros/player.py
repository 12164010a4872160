"""The player: a bag's camera, sentences and designations, published on the bag's own clock."""

import sys
import time
import uuid
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from threading import Condition, Thread

import rclpy.node
from rcl_interfaces.srv import GetParameters
from rosgraph_msgs.msg import Clock

from wordref_ros.errors import WordrefError
from wordref_ros.messages.camera import Frame
from wordref_ros.messages.health import Health, Level
from wordref_ros.messages.talk import Reply, Utterance
from wordref_ros.recording.bags.footage import Footage
from wordref_ros.recording.bags.recorded import RecordedSession
from wordref_ros.recording.bags.rerun import timeline
from wordref_ros.ros import topics
from wordref_ros.ros.film import CameraOutput
from wordref_ros.ros.node import Node, Port
from wordref_ros.ros.setups import NONE, Setup
from wordref_ros.threads import prefetch
from wordref_ros.tutoring.session import SETTLING

CLOCK = '/clock'

_TICK = 0.05  # seconds of our own between two ticks of the clock
_RECHECK = 3.0  # seconds of waiting between two looks at who is there
_PATIENCE = 600.0  # seconds for a node to answer; its first work may be to compile
_ANSWERED_BY = SETTLING + 1  # seconds of the bag's
_THIN_FROM = 2.0  # the rate past which only frames that can matter are sent


class Player:
    """Keeps step with the nodes, so that a high rate or a slow machine loses nothing.

    Another thread must run the port's callbacks while `play` runs.
    """

    def __init__(self, port: Port, setup: Setup) -> None:
        self._port, self._setup = port, setup
        self._clock = port.ros.create_publisher(Clock, CLOCK, 10)
        self._camera = CameraOutput(port.ros, setup.camera)
        self._utterances, self._points = (
            port.ros.create_publisher(topic.message_type, topic.name, topic.qos)
            for topic in (topics.UTTERANCE, topics.POINT)
        )
        self._learner = port.ros.create_client(GetParameters, '/wordref/learner/get_parameters')
        self._news = Condition()  # guards the next four
        self._is_awake = self._is_seen = False
        self._unanswered: dict[str, float] = {}  # the time of each sentence, by id
        self._lessons = 0
        self._now = self._ticked = 0.0
        self.state = 'reading the bag'
        port.subscribe(topics.LEXICON, lambda _: self._note(awake=True))
        port.subscribe(topics.SCENE, lambda _: self._note(seen=True))
        port.subscribe(topics.KEPT_REPLY, self._note)

    def play(self, session: RecordedSession) -> None:
        """Publish a session from start to end, and say what came of it."""
        setup = self._setup
        cues = session.cues(setup.language, setup.set)
        footage = Footage(session.bag, session.camera)
        frames = footage.telling_frames(cues) if setup.rate > _THIN_FROM else footage.every_frame()
        self._now, self.state = session.bag.start, 'waiting for the nodes'
        print(f'{session.bag.path} will play when the nodes are ready', file=sys.stderr)
        while not self._wait(self._is_ready, _RECHECK):
            self._check_alone()
        self._check_alone()
        self._tick()
        self._let_learner_catch_up()  # with a clock that may have jumped back
        self.state, self._ticked = 'playing', time.monotonic()
        for moment, event in prefetch(timeline(frames, cues)):
            self._advance(moment)
            if isinstance(event, Frame):
                self._show(event)
            elif isinstance(event, Utterance):
                self._say(event)
            else:
                self._points.publish(topics.POINT.pack(topics.Spot(event, stamp=moment)))
            self._let_learner_catch_up()
        self._now += _ANSWERED_BY
        self._await_replies(self._now)
        for trouble in (*session.bag.damage(), *footage.complaints):
            print(f'{session.bag.path}: {trouble}', file=sys.stderr)
        print(f'{session.bag.path} has been replayed: {self._lessons} lessons', flush=True)

    def _note(self, reply: Reply | None = None, *, awake: bool = False, seen: bool = False) -> None:
        with self._news:
            self._is_awake |= awake
            self._is_seen |= seen
            if reply and self._unanswered.pop(reply.to or '', None) is not None:
                self._lessons += reply.lesson is not None
            self._news.notify()

    def _is_ready(self) -> bool:
        """Tell whether each publisher has matched all who listen, among them those that must."""
        wanted = [(self._utterances, 'learner'), (self._points, 'learner')]
        wanted += [(self._camera.colour, 'vision')]
        wanted += [(self._utterances, 'recorder')] * (self._setup.record != NONE)
        return (
            self._is_awake
            and self._learner.service_is_ready()
            and self._clock.get_subscription_count() >= len(self._port.listeners(CLOCK))
            and all(self._port.reaches(publisher, node) for publisher, node in wanted)
        )

    def _check_alone(self) -> None:
        if self._port.listeners(topics.UTTERANCE.name).count('learner') > 1:
            raise WordrefError(
                'another robot is running in this ROS domain, and would learn from the replay; '
                'stop it, or set another ROS_DOMAIN_ID'
            )

    def _wait(self, condition: Callable[[], object], seconds: float) -> bool:
        """Hold the clock until a condition holds. Ticks are best effort, so they are repeated."""
        deadline = time.monotonic() + seconds
        with self._news:
            while not self._news.wait_for(condition, _TICK):
                self._tick()
                if time.monotonic() > deadline:
                    return False
        return True

    def _tick(self) -> None:
        self._clock.publish(Clock(clock=topics.stamp_of(self._now)))

    def _advance(self, moment: float) -> None:
        """Run the clock up to a moment, at the rate asked or slower. One that is past is now."""
        while self._now < moment:
            step = min(moment - self._now, _TICK * self._setup.rate)
            due = self._ticked + step / self._setup.rate
            time.sleep(max(due - time.monotonic(), 0))
            self._ticked = max(due, time.monotonic() - _TICK)
            self._now = min(self._now + max(step, 1e-6), moment)
            self._tick()
        self._await_replies(self._now - _ANSWERED_BY)

    def _await_replies(self, until: float) -> None:
        def is_answered() -> bool:
            return all(said > until for said in self._unanswered.values())

        if not self._wait(is_answered, _PATIENCE):
            raise WordrefError(f'the learner node has not replied for {_PATIENCE:.0f} s')

    def _let_learner_catch_up(self) -> None:
        """Hold the clock until the learner, which times all that it gets, has got the last event.

        Any request will do, since a node serves those after the messages that are waiting.
        """
        answer = self._learner.call_async(GetParameters.Request())
        answer.add_done_callback(lambda _: self._note())
        self._wait(answer.done, _RECHECK)

    def _show(self, frame: Frame) -> None:
        """Send a frame and wait for its scene. It is sent again only to a restarted vision node."""
        self._is_seen = False
        sent_to = None
        for _ in range(round(_PATIENCE / _RECHECK)):
            ends = self._port.ros.get_subscriptions_info_by_topic(self._camera.colour.topic_name)
            if (eyes := [end.endpoint_gid for end in ends if end.node_name == 'vision']) != sent_to:
                sent_to = eyes
                self._camera.publish(frame)
            if self._wait(lambda: self._is_seen, _RECHECK):
                return
        raise WordrefError(
            f'the vision node has used no frame for {_PATIENCE:.0f} s; see /diagnostics for why'
        )

    def _say(self, utterance: Utterance) -> None:
        # A robot that keeps its own time must be told when the sentence was said on that clock.
        ahead = 0.0 if 'learner' in self._port.listeners(CLOCK) else time.time() - self._now
        start, end = (moment and moment + ahead for moment in (utterance.start, utterance.end))
        audio = utterance.audio if self._setup.needs_audio else None
        utterance = replace(utterance, id=uuid.uuid4().hex, start=start, end=end, audio=audio)
        with self._news:
            self._unanswered[utterance.id] = self._now
        self._utterances.publish(topics.UTTERANCE.pack(utterance))


class PlayerNode(Node):
    """Plays the bag of `bag:=` once. Its end is the end of the robot."""

    def __init__(self, ros: rclpy.node.Node, setup: Setup) -> None:
        super().__init__(ros, setup)
        self._player = Player(self, setup)
        Thread(target=self._play, daemon=True).start()

    def health(self) -> Health:
        """Say what the player is doing."""
        return Health(Level.OK, self._player.state)

    def _play(self) -> None:
        ending: BaseException = SystemExit()
        try:
            with closing(RecordedSession(Path(self.setup.bag), self.setup.reading)) as session:
                self._player.play(session)
        except Exception as error:  # noqa: BLE001
            ending = error
        self.raise_soon(ending)
