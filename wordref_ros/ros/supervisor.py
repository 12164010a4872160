"""Runs the table's processes where `ros2 launch` is missing, and restarts any that dies."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import TracebackType

from wordref_ros.errors import WordrefError
from wordref_ros.ros import shared_memory
from wordref_ros.ros.main import REFUSED
from wordref_ros.ros.table import Process

_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_PATIENCE = 1.8  # seconds between asking the nodes to end and killing them
_MOST_CRASHES = 5  # of one node within a minute
_PR_SET_PDEATHSIG = 1
# Not `-m`, with which a user's own random.py in the current folder would hide Python's.
_NODE = """import sys; sys.path[:] = filter(None, sys.path)
from wordref_ros.ros.main import main; main()"""


class Supervisor:
    """A context inside which the nodes run. Enter it from the main thread."""

    def __init__(self, processes: Sequence[Process]) -> None:
        self._plans = {process.name: process for process in processes}
        self._running: dict[str, subprocess.Popen[bytes]] = {}
        self._crashes = {name: deque[float](maxlen=_MOST_CRASHES) for name in self._plans}
        self._is_stopping = False

    def __enter__(self) -> 'Supervisor':
        self._handlers = {number: signal.signal(number, self._stop) for number in _SIGNALS}
        for name in self._plans:
            self._start(name)
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        for child in self._running.values():
            child.terminate()
        deadline = time.monotonic() + _PATIENCE
        for child in self._running.values():
            with suppress(subprocess.TimeoutExpired):
                child.wait(max(deadline - time.monotonic(), 0))
            child.kill()
            child.wait()
        shared_memory.sweep()
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def watch(self, is_done: Callable[[], object] = lambda: time.sleep(0.1)) -> int:
        """Keep the nodes running until a signal or `is_done`, which should block for a moment.

        Returns:
            0, or `REFUSED` when a node gave up, having said why, or the status of the player.
        """
        while not is_done() and not self._is_stopping:
            for name, child in self._running.items():
                if child.poll() == REFUSED:
                    return REFUSED
                if child.returncode is not None and self._plans[name].ends_all:
                    return abs(child.returncode)
                if child.returncode is not None and not self._is_stopping:
                    self._restart(name, child.returncode)
        return 0

    def _stop(self, *_: object) -> None:
        self._is_stopping = True

    def _restart(self, name: str, status: int) -> None:
        crashes = self._crashes[name]
        if status not in (0, -signal.SIGKILL, -signal.SIGTERM):  # nobody asked it to end
            crashes.append(time.monotonic())
        if len(crashes) == _MOST_CRASHES and crashes[-1] - crashes[0] < 60:
            raise WordrefError(f'the {name} node keeps crashing; its error is above')
        print(f'the {name} node ended with status {status}; starting it again', file=sys.stderr)
        self._start(name)

    def _start(self, name: str) -> None:
        plan = self._plans[name]
        prctl = ctypes.CDLL(None).prctl
        self._running[name] = subprocess.Popen(
            [sys.executable, '-c', _NODE, *plan.arguments],
            env={**os.environ, **plan.environment},
            stdin=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C comes to us alone, even while a node is starting
            # No node outlives us, even after `kill -9`.
            preexec_fn=lambda: prctl(_PR_SET_PDEATHSIG, signal.SIGTERM),  # noqa: PLW1509
        )
