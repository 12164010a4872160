"""The thread that compresses and writes, so that whoever hands it messages never waits."""

import math
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread

from wordref_ros.errors import WordrefError
from wordref_ros.messages import wire
from wordref_ros.messages.health import Health, Level
from wordref_ros.recording.bags import format as fmt
from wordref_ros.recording.bags.packing import pack
from wordref_ros.recording.bags.writer import BagWriter

RESERVE = 200_000_000
"""Bytes of the disk that are left free, so that the robot can go on saving its lessons."""

_FLUSH_EVERY = 1.0  # seconds, which is what a crash can cost
_BACKLOG = 32  # messages, past which camera frames are skipped


class Recorder:
    """Writes to one bag at a time. A failure of the disk stops it for good, and nothing else."""

    def __init__(self, conditions: fmt.Conditions) -> None:
        self._conditions = conditions
        self._tasks: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._folder: Path | None = None
        self._writer: BagWriter | None = None
        self._failure: str | None = None
        self._skipped = 0
        self._is_closing = False
        self._flushed = -math.inf
        self._thread = Thread(target=self._work, daemon=True)
        self._thread.start()

    def use(self, folder: Path | None) -> None:
        """Write to this bag from now on, or to none. It is made with its first message."""
        self._tasks.put(partial(self._switch, folder))

    def add(self, topic: str, kind: str, now: float, serialise: Callable[[], bytes]) -> None:
        """Queue a message. A camera's is skipped if the disk or the processor is behind."""
        if kind == fmt.COMPRESSED_IMAGE and self._tasks.qsize() > _BACKLOG:
            self._skipped += 1
        elif now:  # simulated time is zero until its first tick
            self._tasks.put(partial(self._write, topic, kind, now, serialise))

    def health(self) -> Health:
        """Say where the recording goes, or why it stopped."""
        values = {'images skipped': str(self._skipped)}
        if self._failure:
            return Health(Level.ERROR, self._failure, values)
        return Health(Level.OK, f'recording to {self._folder}' if self._folder else 'idle', values)

    def close(self) -> None:
        """Finish the bag. Time is short, so of what is queued only the images are left out."""
        self._is_closing = True
        self.use(None)
        self._tasks.put(None)
        self._thread.join()

    def _work(self) -> None:
        while task := self._next():
            self._attempt(task)
            self._attempt(self._flush)

    def _attempt(self, task: Callable[[], object]) -> None:
        try:
            task()
        except Exception as error:  # noqa: BLE001  (a dead thread would lose the rest in silence)
            self._fail(getattr(error, 'strerror', None) or str(error))

    def _next(self) -> Callable[[], object] | None:
        with suppress(Empty):
            return self._tasks.get(timeout=_FLUSH_EVERY)
        return lambda: None

    def _switch(self, folder: Path | None) -> None:
        if folder != self._folder:
            writer, self._writer = self._writer, None
            if writer:
                writer.close()
            self._folder = folder

    def _write(self, topic: str, kind: str, now: float, serialise: Callable[[], bytes]) -> None:
        is_late = self._is_closing and kind == fmt.COMPRESSED_IMAGE
        if self._failure or self._folder is None or is_late:
            return
        try:
            data = serialise()
        except WordrefError:  # vision gets the same frame, and says what is wrong with it
            self._skipped += 1
            return
        if self._writer is None:
            self._writer = BagWriter(self._folder)
            conditions = pack(fmt.STRING, data=wire.encode(self._conditions))
            self._writer.write(fmt.CONDITIONS, fmt.STRING, now, conditions)
        self._writer.write(topic, kind, now, data)

    def _flush(self) -> None:
        if self._writer and self._folder and time.monotonic() - self._flushed >= _FLUSH_EVERY:
            self._flushed = time.monotonic()
            self._writer.flush()
            if shutil.disk_usage(self._folder).free < RESERVE:
                raise WordrefError(f'the disk is full, with under {RESERVE // 10**6} MB left')

    def _fail(self, cause: str) -> None:
        failure = (
            f'the recording to {self._folder} has stopped: {cause}; '
            'what it holds is kept, and the session goes on'
        )
        with suppress(OSError, WordrefError):
            self._switch(None)
        self._failure = failure
