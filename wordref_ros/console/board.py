"""All that the pages show, as named sections of which only the newest state is kept."""

import asyncio
import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from wordref_ros.console.album import Album
from wordref_ros.console.annotation import annotate
from wordref_ros.console.transcript import Transcript
from wordref_ros.messages.beliefs import Beliefs
from wordref_ros.messages.camera import Point
from wordref_ros.messages.health import Health
from wordref_ros.messages.lessons import Change
from wordref_ros.messages.preview import Preview
from wordref_ros.messages.study import Phase
from wordref_ros.messages.talk import Reply, Utterance
from wordref_ros.messages.words import Word

SILENCE = 5.0
"""Seconds after which a node that has not reported, or a camera with no picture, is missed."""

_STARTING = 30.0  # seconds for which a node that has never reported is thought to be on its way


class Board:
    """Takes the robot's news, all on the server's thread.

    Args:
        memory: The file that holds the lessons, if there is one.
        nodes: The names of those that should be running.
        clock: The robot's, by which lessons are timed.

    Attributes:
        sections: What to show. A value is replaced, never changed in place.
        preview: The latest picture, while it is fresh.
    """

    def __init__(
        self, memory: Path | None, nodes: Sequence[str], clock: Callable[[], float]
    ) -> None:
        empty = ('picture', 'annotation', 'playroom', 'quiz', 'phase', 'countdown')
        self.sections: dict[str, Any] = {**dict.fromkeys(empty), 'transcript': [], 'cards': []}
        self.preview: Preview | None = None
        self.album = Album(memory)
        self.transcript = Transcript(self.album.address)
        self._watchers: set[asyncio.Event] = set()
        self._depth = 1  # the most exchanges that any page has asked for
        self._clock = clock
        self._born = self._seen = time.monotonic()
        self._reports: dict[str, tuple[Health, float] | None] = dict.fromkeys(nodes)
        self._beliefs = Beliefs()
        self._gaze: Point | None = None
        self._words: list[Word] = []
        self._is_stale = asyncio.Event()
        self._post_health()

    @contextmanager
    def watched(self, changed: asyncio.Event) -> Iterator[None]:
        """Set an event whenever a section changes."""
        self._watchers.add(changed)
        self._is_stale.set()
        try:
            yield
        finally:
            self._watchers.discard(changed)

    def deepen(self, depth: int) -> None:
        """Have the transcript reach back at least so many exchanges."""
        self._depth = max(self._depth, depth)
        self._post_transcript()

    def post(self, name: str, value: object) -> None:
        """Replace a section."""
        if name not in self.sections or self.sections[name] != value:
            self.sections[name] = value
            for watcher in self._watchers:
                watcher.set()

    def see(self, preview: Preview | None) -> None:
        """Take the newest picture, or None when they have stopped."""
        self.preview, self._seen = preview, time.monotonic()
        self.post('picture', preview and preview.jpeg)
        self._annotate()

    def believe(self, beliefs: Beliefs) -> None:
        """Take the objects' names, and which of them the talk is about."""
        self._beliefs = beliefs
        self._annotate()

    def look(self, point: Point) -> None:
        """Take the gaze, which shows with the next picture."""
        self._gaze = point

    def type(self, utterance: Utterance) -> None:
        """Take a sentence typed on a page."""
        self.transcript.type(utterance, self._clock())
        self._post_transcript()

    def hear(self, reply: Reply) -> None:
        """Take something that the robot said."""
        self.transcript.hear(reply, self._clock())
        self._post_transcript()

    def note(self, change: Change) -> None:
        """Take a change to the memory."""
        self.transcript.note(change)
        self._post_transcript()
        self._is_stale.set()

    def know(self, words: list[Word]) -> None:
        """Take the lexicon."""
        self._words = words
        self._is_stale.set()

    def report(self, node: str, health: Health) -> None:
        """Take a node's account of itself."""
        self._reports[node] = health, time.monotonic()
        self._post_health()

    def enter(self, phase: Phase) -> None:
        """Take the state of the study. Another memory is another conversation."""
        if (memory := Path(phase.memory) if phase.memory else None) != self.album.path:
            self.album = Album(memory)
            self.transcript = Transcript(self.album.address)
            self.post('cards', [])
            self._post_transcript()
            self._is_stale.set()
        countdown = {'state': phase.state, 'seconds': max(math.ceil(phase.seconds_left), 0)}
        self.post('countdown', countdown)
        self.post('phase', {'number': phase.number, 'count': phase.count, 'name': phase.name})

    def is_running(self, node: str) -> bool:
        """Say whether a node has reported lately."""
        report = self._reports.get(node)
        return report is not None and time.monotonic() - report[1] < SILENCE

    def age(self) -> None:
        """Notice what has stopped coming; to be called about once a second."""
        if self.preview and time.monotonic() - self._seen > SILENCE:
            self.see(None)
        if self.transcript.waiting():
            self.transcript.give_up(self._clock())
            self._post_transcript()
        self._post_health()

    async def follow_memory(self) -> None:
        """Read the memory again whenever it has changed and a page is open, for ever."""
        while await self._is_stale.wait():
            self._is_stale.clear()
            if not self._watchers:
                continue
            album = self.album
            lessons, cards = await asyncio.to_thread(album.read, self._words)
            if album is self.album:
                self.transcript.recall(lessons)
                self._post_transcript()
                self.post('cards', cards)

    def _annotate(self) -> None:
        seen = self.preview
        self.post(
            'annotation', seen and annotate(seen.scene, seen.camera, self._beliefs, self._gaze)
        )

    def _post_transcript(self) -> None:
        self.post('transcript', self.transcript.latest(self._depth))

    def _post_health(self) -> None:
        self.post('health', [self._health(node) for node in self._reports])

    def _health(self, node: str) -> dict[str, Any]:
        report = self._reports[node]
        if report and self.is_running(node):
            return {**asdict(report[0]), 'node': node, 'level': report[0].level.name.lower()}
        is_starting = report is None and time.monotonic() - self._born < _STARTING
        level = 'starting' if is_starting else 'silent'
        return {'node': node, 'level': level, 'message': '', 'values': {}}
