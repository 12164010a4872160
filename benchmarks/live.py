"""The whole robot, with its defaults, taught aloud in English through a PulseAudio null sink.

The table and the pointing hand are simulated, and the tutor has Piper's voices. It measures the
quiz, the wait from the end of a sentence to the first sound of the reply, the wait for a typed
question's reply, and what the nodes cost between sentences.
"""

import os
import statistics
import sys
import time
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from wordref_ros.messages.arrays import SAMPLE_RATE, Sound
from wordref_ros.ros import topics
from wordref_ros.simulation.curriculum import Curriculum
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.world import Hand, Thing, scatter
from wordref_ros.speech import VOICES
from wordref_ros.speech.samples import resample

sys.path.append(str(Path(__file__).parents[1] / 'test'))

from support.graph import Graph
from support.room import AUDIBLE, Room, open_room
from support.xtion import Xtion

PIPER_VOICES = ('en_US-ljspeech-medium', 'en_US-john-medium')
OPENERS = ('This is a', 'Here is a', 'Look at the', "That's a", 'I have a')
QUESTION = 'What is this?'
TYPED_QUESTIONS = 200


class Tutor:
    """Lays the table, points and speaks; it knows only what the robot says and where it looks."""

    def __init__(self, graph: Graph, room: Room) -> None:
        self._graph, self._room = graph, room
        self._renderer, self._random = Renderer(seed=0), np.random.default_rng(0)
        self._things: list[Thing] = []
        self._hand: Hand | None = None
        self._voices = cycle(
            [VOICES.build('piper', {'language': 'en', 'speaker': name}) for name in PIPER_VOICES]
        )
        Xtion(graph, lambda: self._renderer.render(self._things, self._hand)[0], rate=15)
        self.replies = graph.record(topics.REPLY)
        self._speaking = graph.record(topics.SPEAKING)
        self.waits: list[float] = []

    def pause(self, seconds: float) -> None:
        """Let the robot look."""
        self._graph.while_spinning(time.sleep, seconds)

    def lay(self, things: list[Thing]) -> list[Thing]:
        """Clear the table, and put these out."""
        self._things, self._hand = [], None
        self.pause(1)
        self._things = scatter(things, self._random, gap=0.1)
        self.pause(1.5)
        return self._things

    def point(self, thing: Thing) -> None:
        """Point, and keep pointing."""
        self._hand = Hand.pointing_at(thing)
        self.pause(1)

    def say(self, sentence: str) -> str:
        """Speak, saying it again if need be, and give the reply."""
        count = len(self.replies)
        for _ in range(3):
            speech = self._graph.while_spinning(next(self._voices).synthesise, sentence)
            clip: Sound = resample(speech.samples, speech.rate)
            self._speaking.clear()
            with self._room.recording() as tape:
                self._graph.while_spinning(self._room.play, clip)
                deadline = time.monotonic() + 8
                self._graph.until(lambda: self._has_spoken() or time.monotonic() > deadline)  # noqa: B023
                self.pause(0.5)
            if len(self.replies) > count:
                self.waits.append(silence_after(clip, tape.sound))
                print(f'{sentence:32} {self.replies[-1].text}', file=sys.stderr)
                return str(self.replies[-1].text)
        return ''

    def _has_spoken(self) -> bool:
        return True in self._speaking and not self._speaking[-1]


def silence_after(clip: Sound, recording: Sound) -> float:
    """Give the seconds from the clip's last audible sample to the next sound in the recording."""
    own, heard = (np.flatnonzero(np.abs(sound) > AUDIBLE) for sound in (clip, recording))
    end = heard[0] + np.ptp(own)
    return float(heard[heard > end + SAMPLE_RATE // 10][0] - end) / SAMPLE_RATE


def spoken_session(tutor: Tutor) -> float:
    """Teach 4 shapes and 4 colours, with one slip that is corrected, and give the quiz's Img2T."""
    curriculum = Curriculum(lessons=24, shapes=('ring', 'cup', 'book', 'car'))
    lessons, quiz = curriculum.plan(np.random.default_rng(0))
    openers = cycle(OPENERS)
    for number, things in enumerate(lessons):
        for place, thing in enumerate(tutor.lay(things)):
            tutor.point(thing)
            if (number, place) == (3, 0):
                tutor.say(f'This is a {thing.colour} {things[1].shape}.')
                tutor.say(f'No, it is a {thing.colour} {thing.shape}.')
            else:
                tutor.say(f'{next(openers)} {thing.colour} {thing.shape}.')
    scores = []
    for things in quiz:
        for thing in tutor.lay(things):
            tutor.point(thing)
            said = set(tutor.say(QUESTION).split(',')[0].split()) - {'I', 'would', 'say'}
            truth = {thing.shape, thing.colour}
            scores.append(len(said & truth) / len(said | truth))
    return statistics.mean(scores)


def typed_waits(graph: Graph, tutor: Tutor) -> list[float]:
    """Time typed questions, from their publication to the reply on `/wordref/say`."""
    ask, said, waits = graph.publisher(topics.HEARD), graph.record(topics.SAY), []
    tutor.pause(2)
    for _ in range(TYPED_QUESTIONS):
        said.clear()
        start = time.perf_counter()
        ask(QUESTION)
        graph.until(lambda: said)
        waits.append(time.perf_counter() - start)
        tutor.pause(0.037)  # out of step with the frames
    return waits


def cost(robot: psutil.Process, tutor: Tutor, seconds: float = 10) -> tuple[float, float]:
    """Give the cores that the nodes use between sentences, and their summed PSS in MB."""
    processes = [robot, *robot.children(recursive=True)]

    def cpu() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in processes)

    before = cpu()
    tutor.pause(seconds)
    memory = sum(process.memory_full_info().pss for process in processes)
    return (cpu() - before) / seconds, memory / 1e6


def main() -> None:
    """Print the figures."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        room = stack.enter_context(open_room())
        os.environ.update(room.environment, ROS_HOME=str(folder))
        os.environ['ROS_AUTOMATIC_DISCOVERY_RANGE'] = 'LOCALHOST'
        graph = Graph(folder, stack)
        tutor = Tutor(graph, room)
        robot = graph.wordref('teach', 'language:=en', 'curiosity:=none', 'console:=none')
        graph.until_listening()
        img2t = spoken_session(tutor)
        cores, megabytes = cost(psutil.Process(robot.pid), tutor)
        typed = typed_waits(graph, tutor)
    print(f'quiz Img2T, spoken session (simulated)         {img2t:.2f}')
    print(f'end of speech to first sound, median of {len(tutor.waits)}     ', end='')
    print(f'{statistics.median(tutor.waits):.2f} s')
    print(f'typed question to reply, p95 of {len(typed)}            ', end='')
    print(f'{1000 * np.percentile(typed, 95):.1f} ms')
    print(f'between sentences, VGA at 15 Hz                {cores:.2f} cores, {megabytes:.0f} MB')


if __name__ == '__main__':
    main()
