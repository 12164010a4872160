"""A memory with no robot round it, through the commands and from Python. Pictures are VGA."""

import statistics
from collections import defaultdict
from functools import partial
from pathlib import Path

from benchmarks.harness.clocks import Cost, seconds, wordref
from benchmarks.harness.memories import memory, sizes
from benchmarks.harness.report import duration, print_table
from benchmarks.harness.section import Run, perform
from benchmarks.harness.toys import name, toys, write_table
from wordref_ros import Robot
from wordref_ros.messages.camera import Frame
from wordref_ros.simulation.renderer import Renderer


def commands(run: Run) -> None:
    """Time each command whole, on a small memory and on a large one."""
    random, renderer, (small, _, large) = run.random(), Renderer(seed=run.seed), sizes(run)
    shown, count = toys(4, random), run.size(50, 2)
    picture = write_table(run.scratch / 'four.csv', [shown], renderer)
    one, many = (
        write_table(run.scratch / f'{rows}.csv', [toys(1, random) for _ in range(rows)], renderer)
        for rows in (1, count)
    )

    def costs(lessons: int) -> dict[str, Cost]:
        tasks: dict[str, list[object]] = {
            '`describe`, 4 toys': ['describe', picture],
            '`find`, among 4 toys': ['find', name(shown[0]), picture, '--all'],
            '`words`': ['words'],
            '`lessons`': ['lessons'],
            '`learn`, 1 lesson': ['learn', one],
            '`lessons --remove` it': ['lessons', '--remove', lessons + 1],
            '`words` after that': ['words'],
            f'`learn`, {count} lessons': ['learn', many],
            '`lessons --export`': ['lessons', '--export', run.scratch / f'export{lessons}'],
        }
        path = memory(run, lessons)
        return {title: wordref(*words, '--memory', path) for title, words in tasks.items()}

    wordref('learn', one, '--memory', run.scratch / 'warm.db')  # a first run compiles the kernels
    few, all_ = costs(small), costs(large)
    print_table(
        'Commands, start-up included.',
        ('command', *(h for n in (small, large) for h in (f'{n:,} lessons', 'CPU', 'peak MB'))),
        [(title, *few[title].cells, *all_[title].cells) for title in few],
    )


def python(run: Run) -> None:
    """Time `Robot`'s methods, on a small memory and on a large one."""
    small, _, large = sizes(run)
    few, all_ = (robot_waits(run, memory(run, lessons)) for lessons in (small, large))
    for waits, lessons in ((few, small), (all_, large)):
        with Robot(memory(run, lessons)) as robot:
            waits['forget the oldest lesson'] = seconds(partial(robot.forget, [1]))
    print_table(
        '`Robot`, shown one toy: median wait. Describing its crop is most of a short one.',
        ('task', f'{small:,} lessons', f'{large:,} lessons'),
        [(task, duration(few[task]), duration(all_[task])) for task in few],
    )


def robot_waits(run: Run, path: Path, learner: str | None = None) -> dict[str, float]:
    """Give the median seconds of each task, leaving out a first round that loads the code."""
    random, renderer = run.random(), Renderer(seed=run.seed)
    Robot(path, learner=learner).close()
    waits = defaultdict(list)
    waits['open'] = [seconds(lambda: Robot(path).close()) for _ in range(2)]
    with Robot(path) as robot:
        for _ in range(1 + run.size(3, 1)):
            (toy,) = toys(1, random)
            for task, wait in _round(robot, name(toy), renderer.render([toy])[0]).items():
                waits[task].append(wait)
    return {task: statistics.median(each[1:]) for task, each in waits.items()}


def _round(robot: Robot, phrase: str, frame: Frame) -> dict[str, float]:
    taught: list[int] = []
    return {
        'teach a lesson': seconds(lambda: taught.append(robot.teach(f'this is a {phrase}', frame))),
        'ask': seconds(partial(robot.describe, frame)),
        'find': seconds(partial(robot.find, phrase, frame, everything=True)),
        'list the words': seconds(robot.words),
        'forget the last lesson': seconds(partial(robot.forget, taught)),
    }


if __name__ == '__main__':
    perform(commands, python)
