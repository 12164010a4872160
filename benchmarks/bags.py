"""Speed, memory and fidelity of learning from bags. Every session here is simulated.

    python benchmarks/bags.py [speed] [long] [live]

`speed` and `long` repeat one filmed stretch of teaching, so that their bags are quick to make.
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from wordref_ros.cli.output import print_table
from wordref_ros.messages import wire
from wordref_ros.messages.lessons import Change, Lesson
from wordref_ros.messages.talk import Answered, Utterance
from wordref_ros.recording.bags import format as fmt
from wordref_ros.recording.bags.definitions import standard_types
from wordref_ros.recording.bags.packing import pack, pack_colour, pack_depth
from wordref_ros.recording.bags.rerun import rerun
from wordref_ros.recording.bags.writer import BagWriter
from wordref_ros.ros.domains import private_domain
from wordref_ros.ros.film import image_message
from wordref_ros.ros.topics import stamp_of
from wordref_ros.simulation.curriculum import Curriculum
from wordref_ros.simulation.session import WATCHABLE, Session
from wordref_ros.tutoring.memory import Memory
from wordref_ros.vision.orientation import ORIENTATIONS
from wordref_ros.vision.segmentation import SEGMENTERS
from wordref_ros.vision.watcher import Watcher

RATE = 15
START = 1.8e9
# Minutes, one frame in how many, and descriptor. Frames pass through while lessons stay,
# so the long bag has all its lessons and saves on the rest.
SIZES = {'speed': (10, 1, 'embedding'), 'long': (100, 10, 'hog')}
SEEDS = (1, 2)  # of the live sessions; the code was developed on 0
COLOUR, DEPTH = '/camera/rgb/image_raw/compressed', '/camera/depth/image_raw/compressedDepth'


class Stretch:
    """Twelve lessons at the demo's pace, watched frame by frame by the robot's own code."""

    def __init__(self) -> None:
        self.frames: list[list[Any]] = []
        watcher = Watcher(
            SEGMENTERS.build(SEGMENTERS.default, {'live': True}),
            ORIENTATIONS.build(ORIENTATIONS.default),
        )
        found = rerun(self._film(), watcher, 'fr')
        self.lessons = [lesson for lesson in found if isinstance(lesson, Lesson)]

    def _film(self) -> Iterator[tuple[float, Any]]:
        pace = replace(WATCHABLE, gaze_wait=0)  # nobody looks back
        tutor = Session(pace=pace, curriculum=Curriculum(12, 0), seed=1)
        while not tutor.finished:
            now = START + len(self.frames) / RATE
            frame, sentence = tutor.step(now)
            tutor.hear("d'accord", now)
            depth = np.rint(frame.depth * 1000).astype('<u2')
            packed = [
                pack_colour(image_message(frame.colour, 'rgb8')),
                pack_depth(image_message(depth, '16UC1')),
            ]
            decode = standard_types().deserialize_cdr
            self.frames.append([decode(data, fmt.COMPRESSED_IMAGE) for data in packed])
            yield now, frame
            if sentence:
                yield now, Utterance('', sentence, answered=Answered())

    def write(self, folder: Path, minutes: float, every: int = 1) -> list[Lesson]:
        """Write a bag that repeats the stretch, keeping one frame in `every`; give its lessons."""
        said = {round((lesson.time - START) * RATE): lesson for lesson in self.lessons}
        lessons: list[Lesson] = []
        with closing(BagWriter(folder)) as bag:
            for number in range(round(minutes * 60 * RATE)):
                now, place = START + number / RATE, number % len(self.frames)
                for topic, image in zip((COLOUR, DEPTH), self.frames[place], strict=True):
                    if number % every == 0:
                        image.header.stamp = stamp_of(now)
                        data = standard_types().serialize_cdr(image, fmt.COMPRESSED_IMAGE)
                        bag.write(topic, fmt.COMPRESSED_IMAGE, now, bytes(data))
                if place in said:
                    lessons.append(replace(said[place], time=now, id=len(lessons) + 1))
                    change = wire.encode(Change('added', len(lessons), lessons[-1]))
                    for topic, text in ((fmt.HEARD, lessons[-1].text), (fmt.LESSON, change)):
                        bag.write(topic, fmt.STRING, now, pack(fmt.STRING, data=text))
        return lessons


def wordref(*words: object) -> tuple[float, float, float]:
    """Run a command, and give its wall seconds, CPU seconds and peak megabytes."""
    # A child's peak starts from its parent's size, so a small Python stands between.
    measure = (
        'import os, subprocess, sys; '
        'child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL); '
        '_, status, used = os.wait4(child.pid, 0); '
        'print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1000); sys.exit(status != 0)'
    )
    command = [sys.executable, '-c', measure, sys.executable, '-m', 'wordref_ros', *map(str, words)]
    start = time.monotonic()
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    if ran.returncode:
        sys.exit(ran.stderr)
    cpu, megabytes = map(float, ran.stdout.split())
    return time.monotonic() - start, cpu, megabytes


def lessons_of(path: Path) -> list[Lesson]:
    """Read a memory."""
    with closing(Memory(path)) as memory:
        return [memory.lesson(outline.id) for outline in memory.outlines()]


def agreement(wanted: list[Lesson], path: Path) -> str:
    """Count the lessons that a memory has too: at that time, with that sentence and that object."""

    def look(lesson: Lesson) -> np.ndarray:  # the size in pixels and the mean colour
        return np.hstack([(*v.mask.shape, *v.crop[v.mask].mean(axis=0)) for v in lesson.views])

    def is_same(one: Lesson, other: Lesson) -> bool:
        alike = one.text == other.text and len(one.views) == len(other.views)
        return alike and abs(one.time - other.time) < 3 and abs(look(one) - look(other)).max() < 10

    found = lessons_of(path)
    return f'{sum(any(is_same(one, other) for other in found) for one in wanted)}/{len(wanted)}'


def speed(stretch: Stretch, scratch: Path, minutes: float, every: int, shape: str) -> None:
    """Time `wordref learn`, start-up and descriptors included."""
    bag = scratch / f'bag{minutes}'
    lessons = stretch.write(bag, minutes, every)
    size = sum(file.stat().st_size for file in bag.iterdir()) / 1e9
    rows = []
    for options in ([], ['--resegment']):
        memory = scratch / f'{minutes}-{len(options)}.db'
        wall, cpu, megabytes = wordref('learn', bag, '--memory', memory, '--shape', shape, *options)
        figures = wall, cpu, minutes * 60 / wall, minutes * 60 / cpu, round(megabytes)
        rows.append((' '.join(['learn', *options]), *figures, agreement(lessons, memory)))
        print(*rows[-1], file=sys.stderr)  # the next may take minutes
    print(f'\n{minutes} minutes of VGA at {RATE / every:.1f} Hz, {size:.1f} GB, shape {shape}')
    print_table(('command', 'wall s', 'CPU s', 'x wall', 'x CPU', 'peak MB', 'same'), rows)


def live(scratch: Path) -> None:
    """Record the demo, and compare what is made of its bag with the lessons that it committed."""
    rows = []
    for seed in SEEDS:
        bag = scratch / f'live{seed}'
        taught, resegmented, replayed = (scratch / f'{seed}{name}.db' for name in 'abc')
        wordref('demo', '--headless', '--record', bag, '--set', f'seed={seed}')
        wordref('learn', bag, '--memory', taught, '--shape', 'hog')
        wordref('learn', bag, '--memory', resegmented, '--shape', 'hog', '--resegment')
        with private_domain() as domain:
            os.environ['ROS_DOMAIN_ID'] = str(domain)
            choices = 'learner:=lda', 'shape:=hog', 'console:=none', 'rate:=100'
            wordref('play', bag, f'memory:={replayed}', *choices)
        lessons = lessons_of(taught)
        rows.append((seed, agreement(lessons, resegmented), agreement(lessons, replayed)))
    print('\nLive sessions: lessons with the same sentence and object')
    print_table(('seed', 'resegmented', 'replayed'), rows)


def main() -> None:
    """Run the parts named, or all."""
    parts = sys.argv[1:] or ['speed', 'long', 'live']
    stretch = Stretch() if {'speed', 'long'} & set(parts) else None
    for part in parts:
        with TemporaryDirectory(prefix='wordref-') as scratch:
            if part == 'live':
                live(Path(scratch))
            elif stretch:
                speed(stretch, Path(scratch), *SIZES[part])
        sys.stdout.flush()


if __name__ == '__main__':
    main()
