"""Learning from bags and playing them, in VGA with depth at 15 Hz.

A bag repeats one filmed stretch of simulated teaching, so that it is quick to make.
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks.accuracy.bags import agreement
from benchmarks.harness.clocks import Cost, wordref
from benchmarks.harness.report import PEAK, print_growth, print_table
from benchmarks.harness.section import Run, perform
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
from wordref_ros.vision.orientation import ORIENTATIONS
from wordref_ros.vision.segmentation import SEGMENTERS
from wordref_ros.vision.watcher import Watcher

RATE = 15
START = 1.8e9
COLOUR, DEPTH = '/camera/rgb/image_raw/compressed', '/camera/depth/image_raw/compressedDepth'


class Stretch:
    """Four lessons at the demo's pace, watched frame by frame by the robot's own code."""

    def __init__(self, seed: int) -> None:
        self.frames: list[list[Any]] = []
        watcher = Watcher(
            SEGMENTERS.build(SEGMENTERS.default, {'live': True}),
            ORIENTATIONS.build(ORIENTATIONS.default),
        )
        found = rerun(self._film(seed), watcher, 'fr')
        self.lessons = [lesson for lesson in found if isinstance(lesson, Lesson)]

    def _film(self, seed: int) -> Iterator[tuple[float, Any]]:
        pace = replace(WATCHABLE, gaze_wait=0)  # nobody looks back
        tutor = Session(pace=pace, curriculum=Curriculum(4, 0), seed=seed)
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

    def write(self, folder: Path, minutes: float) -> list[Lesson]:
        """Write a bag that repeats the stretch, and give its lessons."""
        said = {round((lesson.time - START) * RATE): lesson for lesson in self.lessons}
        lessons: list[Lesson] = []
        with closing(BagWriter(folder)) as bag:
            for number in range(round(minutes * 60 * RATE)):
                now, place = START + number / RATE, number % len(self.frames)
                for topic, image in zip((COLOUR, DEPTH), self.frames[place], strict=True):
                    image.header.stamp = stamp_of(now)
                    data = standard_types().serialize_cdr(image, fmt.COMPRESSED_IMAGE)
                    bag.write(topic, fmt.COMPRESSED_IMAGE, now, bytes(data))
                if place in said:
                    lessons.append(replace(said[place], time=now, id=len(lessons) + 1))
                    change = wire.encode(Change('added', len(lessons), lessons[-1]))
                    for topic, text in ((fmt.HEARD, lessons[-1].text), (fmt.LESSON, change)):
                        bag.write(topic, fmt.STRING, now, pack(fmt.STRING, data=text))
        return lessons


def commands(run: Run) -> None:
    """Time each command whole, with the default parts, on a bag and on one ten times as long."""
    stretch, lengths, rows = Stretch(run.seed), run.size((0.5, 5.0), (0.2, 0.3)), []
    costs: dict[str, list[Cost]] = defaultdict(list)
    for minutes in lengths:
        bag = run.scratch / f'bag{minutes}'
        lessons = stretch.write(bag, minutes)
        memories = [run.scratch / f'{minutes}-{number}.db' for number in range(3)]
        cases = {
            '`learn`': ['learn', bag, '--memory', memories[0]],
            '`learn --resegment`': ['learn', bag, '--memory', memories[1], '--resegment'],
            '`play --rate 100`': [
                *('play', bag, f'memory:={memories[2]}', 'console:=none', 'voice:=none'),
                *('--rate', 100),
            ],
        }
        for (title, words), memory in zip(cases.items(), memories, strict=True):
            with private_domain() as domain, patch.dict(os.environ, ROS_DOMAIN_ID=str(domain)):
                costs[title].append(cost := wordref(*words))
            speed = 60 * minutes / cost.wall
            rows.append((f'{minutes:g}', title, speed, *cost.cells, agreement(lessons, memory)))
    print_table(
        'Commands, start-up included. The peak of `play` is that of its largest process.',
        ('minutes', 'command', 'times real time', 'waited', 'CPU', PEAK, 'same lessons'),
        rows,
    )
    for title, pair in costs.items():
        print_growth(
            f'Bag length: {title}.',
            [f'{minutes:g} minutes' for minutes in lengths],
            [({'waited': cost.wall}, cost.megabytes) for cost in pair],
            flat=[PEAK],
        )


if __name__ == '__main__':
    perform(commands)
