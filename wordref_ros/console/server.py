"""The console's web server, on loopback and on a thread of its own."""

import asyncio
import errno
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TypeVar

from aiohttp import web

from wordref_ros.console.board import Board
from wordref_ros.console.desk import LIMITS, MAX_UPLOAD, Controls, Desk, RefusalError
from wordref_ros.console.feed import Feed
from wordref_ros.console.guard import add_headers, refuse_strangers
from wordref_ros.errors import WordrefError
from wordref_ros.messages.health import Health, Level
from wordref_ros.messages.toys import Result

Value = TypeVar('Value')

HOST = '127.0.0.1'

_PAGE = Path(__file__).with_name('page')
_TYPES = {'.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript'}
_PARTICIPANT_SEES = ('settings', 'countdown')
_TICK = 1.0  # seconds


class Server:
    """Serves the pages until closed. A port that is in use is tried again every second.

    Attributes:
        desk: Takes the pages' requests.
        address: Where the page is, once it is being served.
        wants_pictures: Whether a page is open and being looked at.
    """

    def __init__(self, board: Board, controls: Controls, language: str, port: int) -> None:
        self.desk = Desk(board, controls)
        self.address: str | None = None
        self.wants_pictures = False
        self._board = board
        self._port = port
        self._trouble: str | None = None
        self._feeds: set[Feed] = set()
        board.post('settings', {'language': language, 'limits': LIMITS})
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def relay(self, handler: Callable[[Value], object]) -> Callable[[Value], None]:
        """Make a method of the board or the desk safe to call from another thread."""

        def call(value: Value) -> None:
            with suppress(RuntimeError):  # the server has closed
                self._loop.call_soon_threadsafe(handler, value)

        return call

    def health(self) -> Health:
        """Say where the page is, or why it is not."""
        if self._trouble:
            return Health(Level.ERROR, self._trouble)
        message = f'the console is at {self.address}' if self.address else 'starting'
        return Health(Level.OK, message, {'pages': str(len(self._feeds))})

    def close(self) -> None:
        """Drop the pages and free the port."""
        self.relay(asyncio.Event.set)(self._closing)
        self._thread.join(1.0)

    def _run(self) -> None:
        try:
            self._loop.run_until_complete(self._serve())
        finally:
            self._trouble = 'the console has stopped'
            self._loop.close()

    async def _serve(self) -> None:
        runner = web.AppRunner(self._application(), access_log=None, shutdown_timeout=0.2)
        await runner.setup()
        reader = asyncio.create_task(self._board.follow_memory())
        while not self._closing.is_set():
            if self.address is None:
                await self._listen(runner)
            self._board.age()
            self.desk.repeat()
            self._count_watchers()
            with suppress(asyncio.TimeoutError):
                await asyncio.wait_for(self._closing.wait(), _TICK)
        reader.cancel()
        await runner.cleanup()

    async def _listen(self, runner: web.AppRunner) -> None:
        site = web.TCPSite(runner, HOST, self._port)
        try:
            await site.start()
        except OSError as error:
            await site.stop()
            is_taken = error.errno == errno.EADDRINUSE
            cause = 'another program is using it' if is_taken else os.strerror(error.errno or 0)
            self._trouble = (
                f'the console cannot have port {self._port}: {cause}. The robot runs on without '
                'its page; free the port, or choose another with console:=PORT'
            )
        else:
            self._trouble, self.address = None, f'http://{HOST}:{runner.addresses[0][1]}'

    def _count_watchers(self) -> None:
        self.wants_pictures = any(feed.wants_pictures for feed in self._feeds)

    def _application(self) -> web.Application:
        application = web.Application(
            middlewares=[refuse_strangers], client_max_size=MAX_UPLOAD + 1
        )
        application.on_response_prepare.append(add_headers)
        files = {f'/{path.name}': path for path in _PAGE.iterdir() if path.suffix in _TYPES}
        files |= {'/': _PAGE / 'index.html', '/study': _PAGE / 'study.html'}
        application.add_routes(
            [
                *(web.get(address, _file(path)) for address, path in files.items()),
                web.get('/favicon.ico', _nothing),
                web.get('/feed', self._feed),
                web.get('/study/feed', self._feed),
                web.get(r'/crops/{lesson:[0-9]{1,15}}/{position:[0-9]{1,3}}.png', self._crop),
                web.post('/do', _action(self.desk.obey)),
                web.post('/photograph', _action(self.desk.put_photograph)),
            ]
        )
        return application

    async def _feed(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(heartbeat=20, compress=False, max_msg_size=64)
        await socket.prepare(request)
        feed = Feed(socket, self._board, None if request.path == '/feed' else _PARTICIPANT_SEES)
        self._feeds.add(feed)
        self._count_watchers()
        try:
            await feed.run()
        finally:
            self._feeds.discard(feed)
            self._count_watchers()
        return socket

    async def _crop(self, request: web.Request) -> web.Response:
        lesson, position = (int(request.match_info[key]) for key in ('lesson', 'position'))
        try:
            png = await asyncio.to_thread(self._board.album.thumbnail, lesson, position)
        except WordrefError as error:
            raise web.HTTPNotFound(text='there is no such picture') from error
        return web.Response(body=png, content_type='image/png')


_Handler = Callable[[web.Request], Awaitable[web.Response]]


def _file(path: Path) -> _Handler:
    body = path.read_bytes()

    async def serve(_request: web.Request) -> web.Response:
        return web.Response(body=body, content_type=_TYPES[path.suffix], charset='utf-8')

    return serve


async def _nothing(_request: web.Request) -> web.Response:
    return web.Response(status=204)


def _action(act: Callable[[bytes], Awaitable[Result]]) -> _Handler:
    async def serve(request: web.Request) -> web.Response:
        try:
            return web.json_response({'result': await act(await _body(request))})
        except RefusalError as refusal:
            answer = {'refusal': refusal.reason, 'message': str(refusal)}
            return web.json_response(answer, status=refusal.status)

    return serve


async def _body(request: web.Request) -> bytes:
    try:
        return await request.read()
    except web.HTTPRequestEntityTooLarge:
        message = f'a request has at most {LIMITS["megabytes"]} MB'
        raise RefusalError('too_large', message, 413) from None
