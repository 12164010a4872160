"""Processes to be killed, forked from one that has already paid for the imports."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from support.toys import QUICK, course, lessons, view
from support.waiting import PATIENCE
from wordref_ros.cli.main import main
from wordref_ros.messages.scene import Scene, Sighting, Track
from wordref_ros.messages.talk import Utterance
from wordref_ros.robot import Robot
from wordref_ros.tutoring.thinker import Outlets, Thinker


class Victims:
    def __init__(self, parent):
        self._parent, self._lines = parent, SimpleQueue()
        Thread(target=lambda: [*map(self._lines.put, parent.stdout)], daemon=True).start()

    def start(self, *words):
        """Run `teach MEMORY`, which prints each reply after its lesson's id, or else a command."""
        print(*words, sep='\t', file=self._parent.stdin, flush=True)
        self._pid = int(self.line())

    def line(self):
        return self._lines.get(timeout=PATIENCE).removesuffix('\n')

    def kill(self):
        """`kill -9`, and give the lines that were printed but not yet read."""
        os.kill(self._pid, signal.SIGKILL)
        print(file=self._parent.stdin, flush=True)
        return list(iter(self.line, 'gone'))


@contextmanager
def victims(*prefix):
    command = [*prefix, sys.executable, '-m', __name__]
    environment = {**os.environ, 'PYTHONPATH': os.pathsep.join(sys.path)}
    pipes = {'stdin': subprocess.PIPE, 'stdout': subprocess.PIPE, 'encoding': 'utf-8'}
    with subprocess.Popen(command, env=environment, start_new_session=True, **pipes) as parent:
        try:
            yield Victims(parent)
        finally:
            os.killpg(parent.pid, signal.SIGKILL)


def _tell(*values):
    os.write(1, f'{" ".join(map(str, values))}\n'.encode())  # whole, or not at all


def _teach(memory):
    """Do what the learner node does, for a tutor who never draws breath."""
    replies = SimpleQueue()
    ignored = dict.fromkeys(('mute', 'change', 'lexicon', 'beliefs'), lambda _: None)
    outlets = Outlets(reply=replies.put, failure=lambda error: _tell(None, error), **ignored)
    thinker = Thinker(QUICK, 'fr', lambda: None, lambda: 100.0, outlets)
    thinker.use(Path(memory))
    for track, (text, *toy) in enumerate(cycle(course())):
        thinker.sight(Sighting(track, 1, view(*toy)))
        thinker.see(Scene(100.0, (Track(track, (0, 0, 1, 1), (0, 0, 1), (), 1, 'pointed'),)))
        thinker.hear(Utterance(str(track), text))
        reply = replies.get()
        _tell(reply.lesson, reply.text)


def _serve():
    with Robot(shape='hog') as robot:  # loads what every victim would
        robot.teach('un anneau', lessons()[0].views[0].crop)
    while request := sys.stdin.readline():
        words = request.rstrip('\n').split('\t')
        if not (pid := os.fork()):
            _tell(os.getpid())
            _teach(words[1]) if words[0] == 'teach' else _tell('status', main(words))
            os._exit(0)
        sys.stdin.readline()  # until it is reaped, its id cannot go to another process
        os.waitpid(pid, 0)
        _tell('gone')


if __name__ == '__main__':
    _serve()
