"""How soon the commands and the robot are ready, on a new memory and on a large one."""

import statistics
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import mkdtemp

from benchmarks.harness.clocks import Cost, wordref
from benchmarks.harness.memories import memory, sizes
from benchmarks.harness.report import duration, print_table, target
from benchmarks.harness.section import Run, perform
from benchmarks.harness.stage import Table, private_graph, room_if_any, teach
from benchmarks.harness.toys import name, toys
from support.room import Room
from wordref_ros import Robot
from wordref_ros.messages.talk import Utterance
from wordref_ros.ros import topics


def commands(run: Run) -> None:
    """Time the commands that should answer at once."""
    new, lessons = run.scratch / 'new.db', sizes(run)[-1]
    Robot(new).close()
    cases = [
        ('`wordref --help`', ['--help'], 0.3),
        ('`wordref words`, new memory', ['words', '--memory', new], 1),
        (f'`wordref words`, {lessons:,} lessons', ['words', '--memory', memory(run, lessons)], 1),
    ]
    rows = []
    for title, words, limit in cases:
        cost = Cost.median(wordref(*words) for _ in range(run.size(5, 1)))
        verdict = target(f'under {limit} s', cost.wall < limit)
        rows.append((title, *cost.cells, verdict))
    print_table('Medians.', ('command', 'waited', 'CPU', 'peak MB', 'target'), rows)


def robot(run: Run) -> None:
    """Time `wordref teach`, with the camera already running."""

    def new() -> Path:
        return Path(mkdtemp(dir=run.scratch)) / 'new.db'

    lessons, rows = sizes(run)[-1], []
    memories = {'new': new, f'{lessons:,} lessons': lambda: memory(run, lessons)}
    with ExitStack() as stack:
        room = room_if_any(stack)
        _launch(run, new(), room)  # a first start converts Whisper and compiles the kernels
        for title, make in memories.items():
            launches = [_launch(run, make(), room) for _ in range(run.size(3, 1))]
            times = {key: statistics.median(each[key] for each in launches) for key in launches[0]}
            verdict = target('ready in under 5 s', times['ready'] < 5)
            rows.append((title, *map(duration, times.values()), verdict))
    print_table(
        '`wordref teach` with its default parts: median time until it does each thing. Ready is '
        'the last of those before it. Hearing reports that Whisper is loaded only once a second.',
        ('memory', *times, 'target'),
        rows,
    )


def _launch(run: Run, path: Path, room: Room | None) -> dict[str, float]:
    """Start the robot, type to it as soon as it can hear, and give the seconds to each sign."""
    with private_graph(run.scratch) as graph:
        table = Table(graph, run.seed)
        table.things = toys(1, run.random())
        replies, scenes = graph.record(topics.KEPT_REPLY), graph.record(topics.SCENE)
        sightings, send = graph.record(topics.SIGHTING), graph.publisher(topics.UTTERANCE)
        signs = {'replies': lambda: replies, 'sees': lambda: scenes}
        signs |= {'listens': graph.is_listening} if room else {}
        awaited = signs | {'first lesson': lambda: any(reply.lesson for reply in replies)}
        times: dict[str, float] = {}

        def type_again() -> None:  # the learner answers each id once, however often it is sent
            lesson = Utterance(f'lesson {len(replies)}', f'this is a {name(table.things[0])}')
            if 'first lesson' not in times:
                send(lesson if replies and sightings else Utterance('greeting', 'hello'))

        def has_done_all() -> bool:
            for sign in (sign for sign, shows in awaited.items() if shows()):
                times.setdefault(sign, time.monotonic() - start)
            return len(times) == len(awaited)

        graph.ros.create_timer(0.05, type_again)
        start = time.monotonic()
        teach(graph, path, room)
        graph.until(has_done_all, 'the robot to start', patience=600)
    ready = {sign: times[sign] for sign in signs}
    return {**ready, 'ready': max(ready.values()), 'first lesson': times['first lesson']}


if __name__ == '__main__':
    perform(commands, robot)
