"""Work done by a child process, which answers requests on a pipe and ends with its parent.

Speech engines run there because they are under the GPL, and model conversion because it needs
four times the memory that listening does.
"""

import os
import queue
import struct
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

from wordref_ros.errors import WordrefError

_HEADER = struct.Struct('<?I')  # whether all went well, and the number of bytes that follow


class Child:
    """A module that calls `serve`, started at the first request and again after a failure."""

    def __init__(self, name: str, module: str, *arguments: str) -> None:
        self._name = name
        self._command = [sys.executable, '-m', module, *arguments]
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, request: bytes) -> bytes:
        """Wait for the answer to one request."""
        process = self._process or self._start()
        answer = None
        if process.stdin and process.stdout:
            with suppress(BrokenPipeError):
                _send(process.stdin, request)
            answer = _receive(process.stdout)
        if answer is None:
            self.close()
            raise WordrefError(f'{self._name} stopped with status {process.returncode}')
        succeeded, content = answer
        if not succeeded:
            raise WordrefError(content.decode())
        return content

    def close(self) -> None:
        """End the process, if there is one."""
        if self._process:
            self._process = None
            self._end()

    def _start(self) -> 'subprocess.Popen[bytes]':
        self._process = subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[2],  # -m would import from the user's working folder
            start_new_session=True,  # Ctrl-C is for the parent
        )
        self._end = weakref.finalize(self, _end, self._process)
        self._end.atexit = False  # a thread may be waiting for it, and it ends with us anyway
        return self._process


def serve(answer: Callable[[bytes], bytes]) -> None:
    """Answer the parent's requests, and stop at once when it goes, even in the middle of one."""
    answers = os.fdopen(os.dup(1), 'wb')
    os.dup2(2, 1)  # what libraries print must stay out of the answers
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def watch() -> None:
        with os.fdopen(os.dup(0), 'rb') as pipe:
            while message := _receive(pipe):
                requests.put(message[1])
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
    while True:
        try:
            content, succeeded = answer(requests.get()), True
        except (WordrefError, OSError) as error:
            content, succeeded = str(error).encode(errors='replace'), False
        with suppress(BrokenPipeError):
            _send(answers, content, succeeded=succeeded)


def _end(process: 'subprocess.Popen[bytes]') -> None:
    process.kill()
    process.communicate()


def _send(pipe: IO[bytes], content: bytes, *, succeeded: bool = True) -> None:
    pipe.write(_HEADER.pack(succeeded, len(content)) + content)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> tuple[bool, bytes] | None:
    header = pipe.read(_HEADER.size)
    if len(header) < _HEADER.size:
        return None
    succeeded, size = _HEADER.unpack(header)
    content = pipe.read(size)
    return (succeeded, content) if len(content) == size else None
