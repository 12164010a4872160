"""The SQLite file under a memory: telling it from other files, locking it, and its errors."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from wordref_ros.errors import WordrefError

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b'wref', 'big')
_PATIENCE = 30  # seconds that a reader and the writer wait for each other
_WRITER_SETTINGS = (
    'foreign_keys = ON',
    'secure_delete = ON',  # a removed lesson leaves no bytes behind
    'synchronous = EXTRA',  # a committed one survives a power cut
    'cache_spill = OFF',  # a long import keeps readers out only while it commits
)


class StorageError(WordrefError):
    """The memory could not be read or written; it is as it was before."""


class Database:
    """One connection. There may be one writer to a file, and any number of readers.

    The rollback journal is used, not the write-ahead log, so that the file alone is the whole
    memory and can be copied or read from a read-only disk.
    """

    def __init__(self, path: Path | None, *, write: bool) -> None:
        self.path = path
        self.writable = write
        with ExitStack() as stack:
            self._open(stack)
            self._resources = stack.pop_all()

    def close(self) -> None:
        """Release the file."""
        self._resources.close()

    def rows(self, query: str, *values: object) -> list[Any]:
        """Run a statement. Its rows are all fetched, so that no reader holds up the writer."""
        with self._errors():
            return self._connection.execute(query, values).fetchall()

    def insert(self, query: str, rows: Iterable[tuple[object, ...]]) -> None:
        """Run a statement once for each row."""
        with self._errors():
            self._connection.executemany(query, rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Put all of a block's changes on the disk, or none. Nested blocks join the outer one."""
        if self._connection.in_transaction:
            yield
            return
        self.rows('BEGIN IMMEDIATE' if self.writable else 'BEGIN')
        try:
            yield
            self.rows('COMMIT')
        finally:
            with self._errors():
                self._connection.rollback()

    def _open(self, stack: ExitStack) -> None:
        address = ':memory:'
        if self.path is not None:
            self._prepare_file(self.path)
            # Not mode=ro, even for a reader: it must be able to roll back after a writer's crash.
            address = f'{self.path.resolve().as_uri()}?mode=rw'
        with self._errors():
            self._connection = sqlite3.connect(
                address, timeout=_PATIENCE, uri=True, isolation_level=None, check_same_thread=False
            )
        stack.callback(self._connection.close)
        is_blank = self._check_format()
        if not self.writable:
            if is_blank:
                raise StorageError(f'{self.path} is empty, not a wordref memory')
            self.rows('PRAGMA query_only = ON')
            return
        if self.path is not None:
            stack.enter_context(_sole_writer(self.path))
        for setting in _WRITER_SETTINGS:
            self.rows(f'PRAGMA {setting}')
        if self._check_format():
            schema = Path(__file__).with_name('schema.sql').read_text('utf-8')
            stamp = f'PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT};'
            with self._errors():
                self._connection.executescript(f'BEGIN; {stamp}\n{schema}\nCOMMIT;')

    def _prepare_file(self, path: Path) -> None:
        if path.is_dir():
            raise StorageError(f'{path} is a folder; a memory is a file')
        if path.exists():
            return
        if not self.writable:
            raise StorageError(f'there is no memory at {path}')
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # it will hold a person's words and belongings
        except OSError as error:
            raise StorageError(f'cannot create the memory {path}: {error.strerror}') from error

    def _check_format(self) -> bool:
        """Refuse what is not ours, or too new, and say whether the file is still blank."""
        if not self.rows('PRAGMA page_count')[0][0]:
            # SQLite takes a file of one byte for a blank one, and would overwrite it.
            if self.path is None or not self.path.stat().st_size:
                return True
            raise StorageError(f'{self.path} is not a wordref memory')
        if self.rows('PRAGMA application_id')[0][0] != _APPLICATION_ID:
            raise StorageError(f'{self.path} is not a wordref memory')
        if (version := self.rows('PRAGMA user_version')[0][0]) > FORMAT:
            raise StorageError(
                f'{self.path} has format {version}, from a newer release of wordref; '
                f'this one reads up to {FORMAT}'
            )
        return False

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if 'not a database' in str(error):
                raise StorageError(f'{self.path} is not a wordref memory') from error
            raise StorageError(f'the memory {self.path}: {error}') from error


@contextmanager
def _sole_writer(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    # A file of its own: on NFS, a lock on the database would collide with SQLite's.
    lock = FileLock(f'{path.resolve()}.lock', thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise StorageError(
            f'the memory {path} is being written by another robot or command; stop that one first'
        ) from None
    except OSError as error:
        raise StorageError(f'cannot write beside the memory {path}: {error.strerror}') from error
    try:
        yield
    finally:
        lock.release()
