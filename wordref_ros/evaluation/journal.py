"""Finished runs, kept until their experiment ends so that it can resume after an interruption."""

import hashlib
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import msgspec

from wordref_ros.evaluation.runner import Run

_PACKAGE = Path(__file__).parents[1]
_LIBRARIES = ('numpy', 'scipy', 'numba')


@dataclass(frozen=True)
class Journal:
    """A file for each run. If the folder cannot be used, runs are simply made again."""

    folder: Path

    def read(self, key: str) -> Run | None:
        """Give the run that was kept under a key."""
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.msgpack.decode((self.folder / key).read_bytes(), type=Run)
        return None

    def write(self, key: str, run: Run) -> None:
        """Keep a run. A file that is cut short does not decode, and counts as missing."""
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / key).write_bytes(msgspec.msgpack.encode(run))

    def discard(self, keys: Iterable[str]) -> None:
        """Drop the runs of an experiment that has ended."""
        for key in keys:
            with suppress(OSError):
                (self.folder / key).unlink()


def package_digest() -> str:
    """Identify all the code that a run executes: once objects are described, no other matters."""
    folders = ('curiosity', 'evaluation', 'learning', 'messages', 'tutoring')
    files = [path for name in folders for path in (_PACKAGE / name).glob('*.py')]
    return _digest([*files, *_PACKAGE.glob('*.py')])


def environment_digest(classes: Iterable[type]) -> str:
    """Identify the libraries, and the users' own parts with all that they import from nearby."""
    files: set[Path] = set()
    for part in classes:
        top = sys.modules[part.__module__.partition('.')[0]]
        for package in getattr(top, '__path__', ()):
            if Path(package) != _PACKAGE:
                files.update(Path(package).rglob('*.py'))
        if not hasattr(top, '__path__'):
            if not getattr(top, '__file__', None):
                return os.urandom(16).hex()  # typed at a prompt: nothing says that it is unchanged
            files.update(Path(str(top.__file__)).parent.glob('*.py'))
    return f'{_digest(files)} {sys.version} {[version(name) for name in _LIBRARIES]}'


def _digest(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(files):
        with suppress(OSError):  # such as an editor's dangling link
            digest.update(path.read_bytes())
    return digest.hexdigest()
