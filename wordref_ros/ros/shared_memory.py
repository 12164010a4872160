"""Clearing up the files in /dev/shm that Fast DDS leaves when a process is killed.

A process marks those that it uses with the sticky bit, which Linux ignores on a file. The mark
outlives the process, and keeps the sweep away from other programs' files.
"""

import ctypes
import fcntl
import os
import re
import signal
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_FOLDER = Path('/dev/shm')


def mark() -> None:
    """Mark this process's segment, and the ports that it has open."""
    mapped = os.fsdecode(Path('/proc/self/maps').read_bytes())
    paths = re.findall(rf'{_FOLDER}/fastrtps_port\d+$', mapped, re.MULTILINE)
    for descriptor in Path('/proc/self/fd').iterdir():
        with suppress(OSError):  # it has just been closed
            # Only the owner of a segment holds its lock file; its readers merely map it.
            paths += re.findall(rf'^({_FOLDER}/fastrtps_\w+)_el$', str(descriptor.readlink()))
    for path in map(Path, paths):
        with suppress(OSError):  # gone, or another user's
            path.chmod(path.stat().st_mode | stat.S_ISVTX)


def sweep() -> None:
    """Remove the marked files that no process has open or mapped, with their locks."""
    for path in _FOLDER.glob('fastrtps_*'):
        with suppress(OSError):  # gone, another user's, or in use
            if path.stat().st_mode & stat.S_ISVTX:
                _remove_if_unused(path)


def _remove_if_unused(path: Path) -> None:
    with path.open('rb') as file:
        # A lease is granted only to a file's sole user. Whoever opens the file meanwhile has us
        # signalled, by default with SIGIO, which would end us; SIGURG is ignored.
        fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)
        fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)
        with _port_mutex(path.name):
            if os.path.samestat(os.fstat(file.fileno()), path.stat()):  # not yet replaced
                for name in ('{}_el', '{}_sl', '{}', 'sem.{}_mutex'):
                    path.with_name(name.format(path.name)).unlink(missing_ok=True)


@contextmanager
def _port_mutex(name: str) -> Iterator[None]:
    """Take the semaphore under which Fast DDS opens or replaces a port. A segment has none."""
    libc = ctypes.CDLL(None)
    libc.sem_open.restype = ctypes.c_void_p
    with ExitStack() as stack:
        if semaphore := ctypes.c_void_p(libc.sem_open(f'/{name}_mutex'.encode(), 0)):
            stack.callback(libc.sem_close, semaphore)
            if libc.sem_trywait(semaphore):
                raise BlockingIOError(f'{name} is being opened')
            stack.callback(libc.sem_post, semaphore)
        yield
