"""Time and peak memory at ten times the size, each in a new process. `bags` has their length.

Work that must touch all of its input may grow in proportion; any other should not grow.
"""

import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, product
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.harness.clocks import apart, seconds
from benchmarks.harness.memories import memory, sizes
from benchmarks.harness.report import Figures, print_growth
from benchmarks.harness.section import Run, perform
from benchmarks.harness.toys import TEN_VGAS, touring_hand, toys
from benchmarks.speed.offline import robot_waits
from wordref_ros import Robot
from wordref_ros.learning import LEARNERS
from wordref_ros.learning.protocol import Percept
from wordref_ros.messages.camera import Camera
from wordref_ros.simulation.renderer import VGA, Renderer
from wordref_ros.simulation.world import Thing
from wordref_ros.vision.orientation import ORIENTATIONS
from wordref_ros.vision.segmentation import SEGMENTERS
from wordref_ros.vision.watcher import Watcher

cpu = partial(seconds, clock=time.process_time)


def lessons(run: Run) -> None:
    """Use `Robot` with each learner; with the default, up to the largest memory."""
    small, middling, large = sizes(run)
    for learner in LEARNERS.choices:
        counts = (middling, large) if learner == LEARNERS.default else (small, middling)
        figures = [apart(_robot_times, run, memory(run, count), learner) for count in counts]
        print_growth(
            f'Lessons: `Robot` with `{learner}`, shown one toy; median wait.',
            [f'{count:,} lessons' for count in counts],
            figures,
            flat=figures[0][0].keys() - {'open'},
        )


def words(run: Run) -> None:
    """Teach the default learner alone, on synthetic vectors, since the toys have few names."""
    taught = run.size(2_000, 60)
    print_growth(
        f'Words: `{LEARNERS.default}` after {taught:,} lessons of synthetic vectors; median CPU.',
        ['100 words', '1,000 words'],
        [apart(_learner_times, run, count, taught) for count in (100, 1_000)],
    )


def objects(run: Run) -> None:
    """Watch and describe a table with few toys, and with many."""
    print_growth(
        'Objects in view: small toys in VGA with depth; CPU.',
        ['4 toys', '40 toys'],
        [apart(_sight_times, run, _in_rows(count, run.random()), VGA) for count in (4, 40)],
    )


def pixels(run: Run) -> None:
    """Watch and describe four toys in VGA, and with ten times the pixels."""
    print_growth(
        "Picture size: 4 toys with depth; CPU. The peak includes the simulator's.",
        [f'{camera.width}x{camera.height}' for camera in (VGA, TEN_VGAS)],
        [apart(_sight_times, run, toys(4, run.random()), camera) for camera in (VGA, TEN_VGAS)],
    )


def _robot_times(run: Run, path: Path, learner: str) -> Figures:
    waits = robot_waits(run, path, learner)
    del waits['list the words']  # they are worked out with each lesson
    return waits


def _in_rows(count: int, random: np.random.Generator) -> list[Thing]:
    """Lay out toys of half the usual size, more of which fit in rows than if scattered."""
    places = random.permutation([*product(np.linspace(-0.3, 0.3, 8), np.linspace(-0.18, 0.18, 5))])
    return [replace(*toys(1, random, 0.5), x=x, y=y) for x, y in places[:count].tolist()]


def _sight_times(run: Run, things: list[Thing], camera: Camera) -> Figures:
    renderer = Renderer(camera=camera, seed=run.seed)
    segmenter = SEGMENTERS.build(SEGMENTERS.default, {'live': True})
    watcher, times = Watcher(segmenter, ORIENTATIONS.build(ORIENTATIONS.default)), []
    with threadpool_limits(1), Robot() as robot:
        for now in np.arange(run.size(45, 12)) / 15:
            frame, _ = renderer.render(
                things, touring_hand(things, now) if now > 0.4 else None, now
            )
            times.append(cpu(partial(watcher.watch, frame)))
        robot.teach('this is a toy', renderer.render([Thing('cup', 'red')])[0])
        still, described = renderer.render(things)[0], []
        figures = {
            'watch a frame with a moving hand': statistics.median(times[7:]),
            'name every toy': cpu(lambda: described.extend(robot.describe(still)[0].objects)),
            'teach a lesson about them all': cpu(partial(robot.teach, 'these are toys', still)),
        }
    if len(described) < len(things) / 2:
        raise RuntimeError(f'only {len(described)} of {len(things)} toys were found')
    return figures


def _learner_times(run: Run, count: int, taught: int) -> Figures:
    learner, stream = LEARNERS.build(LEARNERS.default), _synthetic_lessons(count, run.random())
    times = defaultdict(list)
    with threadpool_limits(1):
        for thing, said in islice(stream, taught):
            learner.learn([thing], said)
        for thing, said in islice(stream, 50):
            times['teach a lesson'].append(cpu(partial(learner.learn, [thing], said)))
            times['list the words'].append(cpu(learner.lexicon))
            times['ask'].append(cpu(partial(learner.describe, thing)))
            times['find'].append(cpu(partial(learner.find, said[-2:], [thing])))
    return {task: statistics.median(each) for task, each in times.items()}


def _synthetic_lessons(
    count: int, random: np.random.Generator
) -> Iterator[tuple[Percept, list[str]]]:
    """Make objects with the default descriptors' lengths, and sentences that end in their names."""
    fillers, hues = count // 5, 20
    shapes = random.normal(size=(count - fillers - hues, 384))
    colours, zipf = random.dirichlet([0.02] * 77, hues), 1 / np.arange(1, fillers + 1)
    while True:
        noun, colour = random.integers(len(shapes)), random.integers(hues)
        thing = {
            'shape': shapes[noun] + 0.6 * random.normal(size=384),
            'colour': random.dirichlet(100 * colours[colour] + 0.02),
            'size': random.dirichlet([0.1] * 33),
        }
        others = [f'word{k}' for k in random.choice(fillers, 3, p=zipf / zipf.sum())]
        percept = {name: vector.astype(np.float32) for name, vector in thing.items()}
        yield percept, [*others, f'noun{noun}', f'colour{colour}']


if __name__ == '__main__':
    perform(lessons, words, objects, pixels)
