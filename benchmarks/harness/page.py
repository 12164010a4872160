"""The console as its page uses it, over HTTP and a WebSocket, but with nothing drawn."""

import asyncio
import json
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection
from threading import Condition, Thread
from typing import Any

import aiohttp

_PATIENCE = 300  # seconds


class Page:
    """Follows the feed on a thread of its own, pictures included, until it is closed.

    Attributes:
        sections: The newest state of each, as the page's scripts get it.
    """

    def __init__(self, address: str) -> None:
        self.sections: dict[str, Any] = {'transcript': [], 'cards': []}
        self._address, self._is_open = address, True
        self._news = Condition()
        self._thread = Thread(target=asyncio.run, args=[self._follow()])
        self._thread.start()

    def close(self) -> None:
        """Leave."""
        self._is_open = False
        self._thread.join()

    def until(self, condition: Callable[[], object]) -> None:
        """Wait for the update that makes a condition hold."""
        with self._news:
            if not self._news.wait_for(condition, _PATIENCE):
                raise TimeoutError(f'the console did not show it within {_PATIENCE} s')

    def say(self, text: str) -> None:
        """Type a sentence, and wait until its reply is shown."""
        earlier = {exchange['key'] for exchange in self.sections['transcript']}
        self._post(do='say', text=text)
        self.until(
            lambda: any(
                exchange['heard'] == text and exchange['reply'] and exchange['key'] not in earlier
                for exchange in self.sections['transcript']
            )
        )

    def _post(self, **command: object) -> None:
        with closing(HTTPConnection(self._address.removeprefix('http://'))) as connection:
            connection.request('POST', '/do', json.dumps(command), {'Origin': self._address})
            if (response := connection.getresponse()).status != 200:
                raise RuntimeError(f'the console refused {command}: {response.read()!r}')

    async def _follow(self) -> None:
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(f'{self._address}/feed', origin=self._address) as feed,
        ):
            while self._is_open and not feed.closed:
                with suppress(asyncio.TimeoutError):
                    message = await feed.receive(timeout=0.2)
                    if message.type == aiohttp.WSMsgType.TEXT:
                        with self._news:
                            self.sections |= message.json()
                            self._news.notify_all()
                        await feed.send_str('ready')
