"""The console's server on a free port, with a memory of its own and no robot behind it."""

import time
from collections import defaultdict
from dataclasses import fields

import pytest

from support.waiting import until
from wordref_ros.console.board import Board
from wordref_ros.console.desk import Controls
from wordref_ros.console.overlay import shrink, to_jpeg
from wordref_ros.console.server import Server
from wordref_ros.messages.preview import Preview
from wordref_ros.messages.scene import Scene, Track
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.tutoring.memory import Memory

TRACKS = (Track(7, (100, 200, 60, 60), (-0.2, 0, 0.8)), Track(8, (400, 200, 60, 60), (0.2, 0, 0.8)))


def preview():
    frame, _ = Renderer().render()
    return Preview(to_jpeg(shrink(frame.colour)), frame.camera, Scene(0.0, TRACKS))


class Console:
    """`asked` lists what the pages have had each of the controls do."""

    def __init__(self, path):
        self.path = path
        self.memory = Memory(path, write=True)
        self.asked = defaultdict(list)
        self.start()

    def start(self, language='fr', port=0):
        def control(name):
            return lambda value, *_: self.asked[name].append(value)

        controls = Controls(**{field.name: control(field.name) for field in fields(Controls)})
        self.board = Board(self.path, ['learner'], time.time)
        self.server = Server(self.board, controls, language, port)
        self.address = until(lambda: self.server.address)
        self.port = int(self.address.rpartition(':')[2])

    def tell(self, method, *values):
        """Give the board some news, on its own thread."""
        self.server.relay(lambda _: getattr(self.board, method)(*values))(None)


@pytest.fixture
def console(tmp_path, monkeypatch):
    for module in ('board', 'feed'):  # its nodes report only once, and its pages may be slow
        monkeypatch.setattr(f'wordref_ros.console.{module}.SILENCE', 600)
    served = Console(tmp_path / 'memory.db')
    yield served
    served.server.close()
    served.memory.close()
