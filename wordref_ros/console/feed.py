"""One page's connection. The page asks for each update, so a slow one skips and never queues."""

import asyncio
import time
from collections.abc import Collection
from contextlib import suppress
from typing import Any

import msgspec
from aiohttp import web

from wordref_ros.console.board import SILENCE, Board

PAGEFUL = 60
"""How many exchanges a page is given at first, and how many more each time that it asks."""


class Feed:
    """Sends the sections that have changed: the picture as bytes, then the others as one JSON.

    Args:
        socket: The page says `ready` when it has drawn an update, and `earlier` for more history.
        board: What to show.
        only: The sections that this page may have; None for all.
    """

    def __init__(
        self, socket: web.WebSocketResponse, board: Board, only: Collection[str] | None
    ) -> None:
        self._socket = socket
        self._board = board
        self._only = only
        self._sent: dict[str, Any] = {}
        self._depth = 0
        self._changed = asyncio.Event()
        self._ready = asyncio.Event()
        self._sent_at = time.monotonic()

    @property
    def wants_pictures(self) -> bool:
        """Whether anyone is looking. A hidden tab draws nothing, and so stops asking."""
        is_awake = self._ready.is_set() or time.monotonic() - self._sent_at < SILENCE
        return self._only is None and is_awake

    async def run(self) -> None:
        """Serve the page until it goes."""
        self._deepen()
        self._ready.set()
        sender = asyncio.create_task(self._send())
        try:
            with self._board.watched(self._changed):
                async for message in self._socket:
                    if message.data == 'ready':
                        self._ready.set()
                    elif message.data == 'earlier':
                        self._deepen()
        finally:
            sender.cancel()

    def _deepen(self) -> None:
        self._depth += PAGEFUL
        self._board.deepen(self._depth + 1)  # the one more tells that there is more
        self._changed.set()

    async def _send(self) -> None:
        with suppress(ConnectionError):
            while await self._ready.wait() and await self._changed.wait():
                self._changed.clear()
                if news := self._news():
                    self._ready.clear()
                    self._sent_at = time.monotonic()
                    if picture := news.pop('picture', None):
                        await self._socket.send_bytes(picture)
                    await self._socket.send_str(msgspec.json.encode(news).decode())

    def _news(self) -> dict[str, Any]:
        sections = dict(self._board.sections)
        exchanges = sections['transcript']
        sections['transcript'] = exchanges[-self._depth :]
        sections['has_earlier'] = len(exchanges) > self._depth
        news = {
            name: value
            for name, value in sections.items()
            if self._only is None or name in self._only
            if name not in self._sent or self._sent[name] != value
        }
        self._sent |= news
        return news
