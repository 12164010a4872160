"""Whether a bag of a live simulated session gives the same lessons, resegmented and replayed."""

import os
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.harness.clocks import wordref
from wordref_ros.cli.output import print_table
from wordref_ros.messages.lessons import Lesson
from wordref_ros.ros.domains import private_domain
from wordref_ros.tutoring.memory import Memory

SEEDS = (1, 2)  # of the live sessions; the code was developed on 0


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
    print('Live sessions: lessons with the same sentence and object')
    print_table(('seed', 'resegmented', 'replayed'), rows)


if __name__ == '__main__':
    with TemporaryDirectory(prefix='wordref-') as folder:
        live(Path(folder))
