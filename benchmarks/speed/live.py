"""The whole robot with its defaults, a page of the console open, and four toys in VGA at 15 Hz."""

import re
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial

from benchmarks.harness.clocks import load, seconds, wordref
from benchmarks.harness.memories import memory, sizes
from benchmarks.harness.page import Page
from benchmarks.harness.report import duration, print_table, target
from benchmarks.harness.section import Run, perform
from benchmarks.harness.stage import Table, Voice, pause, private_graph, room_if_any, teach
from benchmarks.harness.toys import name, toys
from support.graph import Graph
from support.room import Room
from wordref_ros.ros import topics

# What is said, and how a reply begins if the robot has done the work.
TALK = {
    'ask': ('what is this?', "I would say|I don't know$"),
    'find': ('where is the {}?', 'there|.* I see none'),
    'teach a lesson': ('this is a {}', 'okay'),
    'forget it': ('forget that', 'I forgot'),
}


class Visit:
    """One run of the robot, during which the talk is about one toy.

    Attributes:
        waits: For each task and way, the seconds of each try.
    """

    def __init__(self, run: Run, lessons: int, room: Room | None, stack: ExitStack) -> None:
        path = memory(run, lessons)
        graph: Graph = stack.enter_context(private_graph(run.scratch))
        self._run, self._room, self._graph = run, room, graph
        self._table = Table(graph, run.seed)
        self._replies, addresses = graph.record(topics.REPLY), graph.record(topics.CONSOLE)
        self._send, scenes = graph.publisher(topics.HEARD), graph.record(topics.SCENE)
        self._robot = teach(graph, path, room)
        graph.until(lambda: addresses and scenes, 'the console and vision')
        if room:
            graph.until_listening()
        self._address = addresses[0]
        self._page = stack.enter_context(closing(Page(self._address)))
        graph.while_spinning(self._page.until, lambda: self._page.sections['cards'])
        self._toy = self._table.lay(toys(4, run.random()))[0]
        self.waits: dict[tuple[str, str], list[float]] = defaultdict(list)

    def write(self) -> None:
        """Do each task in each way, and check the reply."""
        spin = self._graph.while_spinning
        ways: dict[str, tuple[Callable[[str], float], int]] = {
            'topics': (lambda text: seconds(partial(self._publish, text)), 5),
            '`wordref say`': (lambda text: spin(wordref, 'say', text).wall, 2),
            'console': (lambda text: spin(seconds, partial(self._page.say, text)), 5),
        }
        for way, (say, repeats) in ways.items():
            for task, (frame, expected) in [*TALK.items()] * self._run.size(repeats, 1):
                text = frame.format(name(self._toy))
                self._table.click(self._toy)
                self._replies.clear()
                self.waits[task, way].append(say(text))
                if not re.match(expected, reply := self._reply_to(text)):
                    raise RuntimeError(f'to {text!r}, the robot said {reply!r}')

    def browse(self) -> None:
        """Subscribe to the lexicon; open a page, which shows the words and the latest lessons."""
        for _ in range(self._run.size(5, 1)):
            self.waits['list the words', 'topics'].append(seconds(self._subscribe))
            for task, section in (('list the words', 'cards'), ('list the lessons', 'transcript')):
                self.waits[task, 'console'].append(self._graph.while_spinning(self._open, section))

    def speak(self) -> None:
        """Ask aloud, where there is a room."""
        if self._room:
            voice = Voice(self._graph, self._room)
            for _ in range(self._run.size(3, 1)):
                self._table.click(self._toy)
                if not voice.say('What is this?'):
                    raise RuntimeError('the robot did not hear the question')
            self.waits['ask', 'speech'] = voice.waits

    def idle(self) -> tuple[float, float]:
        """Give the cores and the MB that it uses while nobody talks and the hand keeps moving."""
        self._table.is_toured = True
        return load(self._robot.pid, partial(pause, self._graph, self._run.size(10, 2)))

    def _publish(self, text: str) -> None:
        self._send(text)
        self._reply_to(text)

    def _reply_to(self, text: str) -> str:
        found = self._graph.until(lambda: [r for r in self._replies if r.heard == text], text)
        return str(found[0].text)

    def _subscribe(self) -> None:
        lexicons = self._graph.record(topics.LEXICON)
        self._graph.until(lambda: lexicons, 'the lexicon')
        self._graph.ros.destroy_subscription([*self._graph.ros.subscriptions][-1])

    def _open(self, section: str) -> float:
        start = time.perf_counter()
        with closing(Page(self._address)) as page:
            page.until(lambda: page.sections[section])
            return time.perf_counter() - start


def robot(run: Run) -> None:
    """Visit a robot with a small memory, and one with a large one."""
    small, _, large = sizes(run)
    waits, loads = [], []
    with ExitStack() as house:
        room = room_if_any(house)
        for lessons in (small, large):
            with ExitStack() as stack:
                visit = Visit(run, lessons, room, stack)
                visit.speak()
                visit.write()
                visit.browse()
                cores, megabytes = visit.idle()
            waits.append(visit.waits)
            verdicts = target('at most 1 core', cores <= 1), target('under 1,500', megabytes < 1500)
            loads.append((lessons, cores, verdicts[0], megabytes, verdicts[1]))
    print_table(
        'Median wait for the reply. With speech, it runs from the end of the question to the first '
        'sound of the answer. `wordref say` is timed whole.',
        ('task', 'through', f'{small:,} lessons', f'{large:,} lessons'),
        [
            (*key, *(duration(statistics.median(each[key])) for each in waits))
            for key in sorted(waits[0])
        ],
    )
    print_table(
        'All its processes between sentences, while the hand goes from toy to toy.',
        ('lessons', 'cores', 'target', 'summed PSS, MB', 'target'),
        loads,
    )


if __name__ == '__main__':
    perform(robot)
