"""A long session with the simulated tutor, to show that memory and latency stay flat.

Run `.venv/bin/python -m benchmarks.soak`. The robot has its default parts and a page of the
console open; it speaks and listens in a private room, where there is a sound server.
"""

import argparse
import os
import statistics
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from benchmarks.harness.clocks import load
from benchmarks.harness.page import Page
from benchmarks.harness.report import MISSED, duration, print_table, target
from benchmarks.harness.stage import pause, private_graph, room_if_any
from support.graph import FIRST_RUN, Graph
from wordref_ros.cli.demo import free_port
from wordref_ros.messages.talk import Reply
from wordref_ros.ros import topics

_STRETCHES = 6
# What still counts as flat, as a ratio of the last stretch to the first.
_MORE_MEMORY = 1.05
_MORE_WAIT = 1.5


class Stopwatch:
    """Times each of the tutor's sentences, from its topic to that of the reply."""

    def __init__(self, graph: Graph) -> None:
        self.waits: list[float] = []
        self.lessons = 0
        self._said = 0.0
        graph.subscribe(topics.HEARD, self._start)
        graph.subscribe(topics.REPLY, self._stop)

    def _start(self, _: str) -> None:
        self._said = time.perf_counter()

    def _stop(self, reply: Reply) -> None:
        self.lessons += reply.lesson is not None
        if reply.heard and self._said:
            self.waits.append(time.perf_counter() - self._said)


def own_megabytes(robot: psutil.Process) -> float:
    """Sum what the processes have allocated. Unlike PSS, it ignores who else uses a library."""
    sizes = (process.memory_info() for process in (robot, *robot.children(recursive=True)))
    return float(sum(size.rss - size.shared for size in sizes) / 1e6)


def soak(minutes: float, stack: ExitStack) -> bool:
    """Print a row for each stretch of the session, and say whether all stayed flat."""
    scratch = Path(stack.enter_context(TemporaryDirectory(prefix='wordref-soak-')))
    os.environ['ROS_HOME'] = str(scratch)
    sound = ['hearing:=whisper'] if room_if_any(stack) else ['voice:=none']
    graph = stack.enter_context(private_graph(scratch))
    stopwatch, addresses = Stopwatch(graph), graph.record(topics.CONSOLE)
    arguments = ['shape:=embedding', f'memory:={scratch}/memory.db', f'console:={free_port(0)}']
    started = graph.wordref('teach', 'setup:=sim', 'set:=lessons=20000', *arguments, *sound)
    graph.until(lambda: addresses and stopwatch.lessons >= 4, 'the first lessons', FIRST_RUN)
    stack.enter_context(closing(Page(addresses[0])))
    robot = psutil.Process(started.pid)
    nodes, rows, medians, sizes = set(robot.children()), [], [], []
    for stretch in range(1, _STRETCHES + 1):
        stopwatch.waits.clear()
        cores, pss = load(robot.pid, lambda: pause(graph, 60 * minutes / _STRETCHES))
        graph.until(lambda: stopwatch.waits, 'a sentence')  # a short stretch may hold none
        medians.append(statistics.median(stopwatch.waits))
        sizes.append(own_megabytes(robot))
        waits = map(duration, (medians[-1], np.percentile(stopwatch.waits, 95)))
        minute = f'{minutes * stretch / _STRETCHES:.3g}'
        rows.append((minute, stopwatch.lessons, *waits, cores, pss, sizes[-1]))
        print(f'minute {minute}: {stopwatch.lessons} lessons', file=sys.stderr)
    header = ('minute', 'lessons', 'median wait', 'p95', 'cores', 'PSS, MB', 'allocated, MB')
    print_table('A simulated session. The cores include the simulator.', header, rows)
    verdicts = [
        target(f'memory grows at most {_MORE_MEMORY}x', sizes[-1] <= _MORE_MEMORY * sizes[0]),
        target(f'the wait grows at most {_MORE_WAIT}x', medians[-1] <= _MORE_WAIT * medians[0]),
        target('no node was restarted', set(robot.children()) == nodes),
    ]
    print('', *verdicts, sep='\n')
    return not any(MISSED in verdict for verdict in verdicts)


def main() -> int:
    """Give status 1 if memory or latency grew."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('--minutes', type=float, default=30)
    with ExitStack() as stack:
        return int(not soak(parser.parse_args().minutes, stack))


if __name__ == '__main__':
    sys.exit(main())
