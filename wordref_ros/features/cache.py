"""Costly vectors, kept on disk so that no run and no process computes one twice."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wordref_ros.messages.arrays import Vector
from wordref_ros.messages.scene import View

_STORED = np.dtype('<f4')


@dataclass(frozen=True)
class VectorCache:
    """One SQLite file in a folder. If it cannot be used, vectors are simply computed.

    Attributes:
        folder: Made when first needed.
        capacity: How many vectors are kept; the oldest go first. An embedding takes 2 kB.
    """

    folder: Path
    capacity: int = 100_000

    def vector(
        self, signature: str, view: View, describe: Callable[[View], Vector | None]
    ) -> Vector | None:
        """Give what `describe`, whose signature this is, makes of a view."""
        key = _key(signature, view)
        with suppress(sqlite3.Error, OSError), self._open() as table:
            for (stored,) in table.execute('SELECT vector FROM vectors WHERE key = ?', (key,)):
                return np.frombuffer(stored, _STORED).astype(np.float32)
        vector = describe(view)
        if vector is not None:
            with suppress(sqlite3.Error, OSError), self._open() as table:
                stored = vector.astype(_STORED).tobytes()
                table.execute('INSERT OR IGNORE INTO vectors VALUES (?, ?)', (key, stored))
                table.execute(
                    'DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?',
                    (self.capacity,),
                )
        return vector

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        # A connection for each use, as none may cross a thread or a fork.
        self.folder.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.folder / 'vectors.db')) as connection, connection:
            connection.execute('CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, vector BLOB)')
            yield connection


def _key(signature: str, view: View) -> bytes:
    facts = (signature, view.crop.shape, float(view.angle), view.metres_per_pixel, view.background)
    return hashlib.sha256(repr(facts).encode() + view.crop.tobytes() + view.mask.tobytes()).digest()
