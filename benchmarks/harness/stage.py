"""What a live robot has before it: a simulated table under a camera, and a tutor's voice."""

import math
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from subprocess import Popen
from tempfile import mkdtemp
from unittest.mock import patch

import numpy as np

from benchmarks.harness.needs import Lacking, sound_server
from benchmarks.harness.toys import touring_hand
from support.graph import Graph
from support.room import AUDIBLE, Room
from wordref_ros.cli.demo import free_port
from wordref_ros.messages.arrays import SAMPLE_RATE, Sound
from wordref_ros.ros import topics
from wordref_ros.ros.film import CameraOutput
from wordref_ros.ros.setups import CameraSetup
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.world import Hand, Thing, scatter
from wordref_ros.speech import VOICES
from wordref_ros.speech.samples import resample

_PIPER_VOICES = ('en_US-ljspeech-medium', 'en_US-john-medium')


@contextmanager
def private_graph(folder: Path) -> Iterator[Graph]:
    """Open a ROS domain of our own, for every process started meanwhile."""
    with ExitStack() as stack:
        graph = Graph(Path(mkdtemp(dir=folder)), stack)
        with patch.dict(os.environ, graph.environment, ROS_AUTOMATIC_DISCOVERY_RANGE='LOCALHOST'):
            yield graph


def room_if_any(stack: ExitStack) -> Room | None:
    """Open a private room for as long as the stack lasts, or say why there can be none."""
    try:
        return stack.enter_context(sound_server())
    except Lacking as lack:
        print(f'\nSkipped hearing and voice, so this robot is not whole: {lack}.')
        return None


def teach(graph: Graph, memory: Path, room: Room | None) -> Popen[bytes]:
    """Start `wordref teach` in English with its default parts, less sound if there is no room."""
    silent = [] if room else ['hearing:=none', 'voice:=none']
    arguments = 'language:=en', f'memory:={memory}', f'console:={free_port(0)}', *silent
    robot: Popen[bytes] = graph.wordref('teach', *arguments)
    return robot


def pause(graph: Graph, seconds: float) -> None:
    """Let the camera and the robot go on, however long."""
    end = time.monotonic() + seconds
    graph.until(lambda: time.monotonic() >= end, patience=math.inf)


class Table:
    """Filmed in VGA on an Xtion's topics, for as long as the graph spins.

    Attributes:
        things: What is on it.
        is_toured: Whether the tutor's hand goes from thing to thing.
    """

    def __init__(self, graph: Graph, seed: int, rate: float = 15, *, depth: bool = True) -> None:
        self._graph, self._random = graph, np.random.default_rng(seed)
        self._renderer = Renderer(depth=depth, seed=seed)
        self._camera = CameraOutput(graph.ros, CameraSetup())
        self._designate = graph.publisher(topics.POINT)
        self._hand: Hand | None = None
        self.things: list[Thing] = []
        self.is_toured = False
        graph.ros.create_timer(1 / rate, self._film)

    def lay(self, things: list[Thing]) -> list[Thing]:
        """Clear the table, put these out, and let the robot look."""
        self.things, self._hand = [], None
        pause(self._graph, 1)
        self.things = scatter(things, self._random, gap=0.1)
        pause(self._graph, 1.5)
        return self.things

    def point(self, thing: Thing) -> None:
        """Point, and keep pointing."""
        self._hand = Hand.pointing_at(thing)
        pause(self._graph, 1)

    def click(self, thing: Thing) -> None:
        """Designate on `/wordref/point`, which cannot miss as a gesture may."""
        self._designate(topics.Spot(self._renderer.viewpoint.point(thing.centre)))
        pause(self._graph, 0.237)  # out of step with the frames

    def _film(self) -> None:
        now = self._graph.now()
        hand = touring_hand(self.things, now) if self.is_toured else self._hand
        self._camera.publish(self._renderer.render(self.things, hand, now)[0])


class Voice:
    """Speaks English into the room, with two of Piper's voices in turn.

    Attributes:
        waits: The seconds from the end of each sentence to the first sound of its reply.
    """

    def __init__(self, graph: Graph, room: Room) -> None:
        self._graph, self._room = graph, room
        self._voices = cycle(
            [VOICES.build('piper', {'language': 'en', 'speaker': name}) for name in _PIPER_VOICES]
        )
        self._replies = graph.record(topics.REPLY)
        self._speaking = graph.record(topics.SPEAKING)
        self.waits: list[float] = []

    def say(self, sentence: str) -> str:
        """Speak, saying it again if need be, and give the reply."""
        for _ in range(3):
            speech = self._graph.while_spinning(next(self._voices).synthesise, sentence)
            clip = resample(speech.samples, speech.rate)
            self._speaking.clear()
            self._replies.clear()
            with self._room.recording() as tape:
                self._graph.while_spinning(self._room.play, clip)
                self._until_spoken(time.monotonic() + 8)
                pause(self._graph, 0.5)
            if self._replies and self._replies[0].heard:  # not a question of the robot's own
                self.waits.append(_silence_after(clip, tape.sound))
                return str(self._replies[0].text)
        return ''

    def _until_spoken(self, deadline: float) -> None:
        flags = self._speaking
        self._graph.until(lambda: (True in flags and not flags[-1]) or time.monotonic() > deadline)


def _silence_after(clip: Sound, recording: Sound) -> float:
    """Give the seconds from the clip's last audible sample to the next sound in the recording."""
    own, heard = (np.flatnonzero(np.abs(sound) > AUDIBLE) for sound in (clip, recording))
    end = heard[0] + np.ptp(own)
    return float(heard[heard > end + SAMPLE_RATE // 10][0] - end) / SAMPLE_RATE
