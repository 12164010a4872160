"""The console node: the robot's topics in, the tutor's page out, and back."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import rclpy.node
from diagnostic_msgs.msg import DiagnosticArray

from wordref_ros.console.board import Board
from wordref_ros.console.desk import Controls
from wordref_ros.console.server import Server
from wordref_ros.errors import WordrefError
from wordref_ros.learning import ACOUSTIC
from wordref_ros.messages.health import Health, Level
from wordref_ros.ros import topics
from wordref_ros.ros.node import DIAGNOSTICS, Node
from wordref_ros.ros.setups import NONE, TEMPORARY, Setup
from wordref_ros.ros.table import NODES

_PREFIX = 'wordref: '  # of our nodes' names in /diagnostics
_CHECK = 0.2  # seconds


class ConsoleNode(Node):
    """Asks vision for pictures only while somebody is looking at the page."""

    def __init__(self, ros: rclpy.node.Node, setup: Setup) -> None:
        super().__init__(ros, setup)
        # A study names its own memories, and the user's must not show even for a moment.
        has_file = setup.memory != TEMPORARY and setup.study == NONE
        memory = Path(setup.memory).expanduser() if has_file else None
        others = [
            name for name, entry in NODES.items() if name != 'console' and entry.wanted(setup)
        ]
        board = self._board = Board(memory, others, self.now)
        board.post('by_ear', setup.learner == ACOUSTIC)
        self._server = Server(board, self._controls(), setup.language, int(setup.console))
        self._announce = self.publisher(topics.CONSOLE)
        self._is_announced = False
        self._previews: Any = None

        relay = self._server.relay
        self.subscribe(topics.PHASE, relay(board.enter))
        self.subscribe(topics.REPLY, relay(board.hear))
        self.subscribe(topics.LESSON, relay(board.note))
        self.subscribe(topics.LEXICON, relay(board.know))
        self.subscribe(topics.BELIEFS, relay(board.believe))
        self.subscribe(topics.LOOK_AT, relay(lambda spot: board.look(spot.point)))
        self.subscribe(topics.TALKING, relay(partial(board.post, 'talking')))
        self.subscribe(topics.METER, relay(partial(board.post, 'meter')))
        self.subscribe(topics.PLAYROOM, relay(partial(board.post, 'playroom')))
        self.subscribe(topics.QUIZ, relay(partial(board.post, 'quiz')))
        self.subscribe(topics.ARRANGED, relay(self._server.desk.conclude))
        ros.create_subscription(DiagnosticArray, DIAGNOSTICS, relay(self._note), topics.EVENTS)
        ros.create_timer(_CHECK, self._follow_server)

    def health(self) -> Health:
        """Say where the page is, or why it cannot be served."""
        return self._server.health()

    def close(self) -> None:
        """Free the port."""
        self._server.close()

    def _controls(self) -> Controls:
        point = self.publisher(topics.POINT)
        return Controls(
            say=self.publisher(topics.UTTERANCE),
            point=lambda place, scene: point(topics.Spot(place, scene.frame_id, scene.stamp)),
            edit=self.publisher(topics.EDIT),
            mute=self.publisher(topics.MUTE),
            run_study=self.publisher(topics.STUDY_RUN),
            arrange=self.publisher(topics.ARRANGE),
        )

    def _follow_server(self) -> None:
        if (address := self._server.address) and not self._is_announced:
            self._is_announced = True
            self._announce(address)
            self.ros.get_logger().info(f'the console is at {address}')
        topic = topics.PREVIEW
        if self._server.wants_pictures and self._previews is None:
            self._previews = self.ros.create_subscription(
                topic.message_type, topic.name, self._see, topic.qos
            )
        elif not self._server.wants_pictures and self._previews is not None:
            self.ros.destroy_subscription(self._previews)
            self._previews = None

    def _see(self, message: Any) -> None:
        with suppress(WordrefError):
            self._server.relay(self._board.see)(topics.PREVIEW.unpack(message))

    def _note(self, report: DiagnosticArray) -> None:
        for status in report.status:
            if status.name.startswith(_PREFIX):
                level = Level(min(status.level[0], Level.ERROR))
                values = {pair.key: pair.value for pair in status.values}
                health = Health(level, status.message, values)
                self._board.report(status.name.removeprefix(_PREFIX), health)
