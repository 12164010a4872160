"""Finished runs, kept until their experiment ends so that it can resume after an interruption."""

import hashlib
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from uuid import uuid4

import msgspec

from wordref_ros.evaluation.runner import Run

_PACKAGE = Path(__file__).parents[1]
_LIBRARIES = ('numpy', 'scipy', 'numba')
_LOADED = time.time()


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
    """Identify this copy of wordref, wherever it is installed."""
    return _digest(_PACKAGE.rglob('*.py'))


def code_digest(classes: Iterable[type]) -> str:
    """Identify what a run executes: wordref, its libraries, and all the code beside these parts."""
    files = set(_PACKAGE.rglob('*.py'))
    for part in classes:
        top = sys.modules[part.__module__.partition('.')[0]]
        if hasattr(top, '__path__'):
            files.update(path for folder in top.__path__ for path in Path(folder).rglob('*.py'))
        elif file := getattr(top, '__file__', None):
            files.update(Path(file).parent.glob('*.py'))
        else:
            return uuid4().hex  # typed at a prompt: nothing says that it is unchanged
    # After an edit this process may still hold the old code, so its runs are for itself alone.
    is_edited = any(path.is_file() and path.stat().st_mtime > _LOADED for path in files)
    libraries = [version(name) for name in _LIBRARIES]
    return f'{_digest(files)} {sys.version} {libraries} {_LOADED if is_edited else ""}'


def _digest(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(files):
        with suppress(OSError):  # such as an editor's dangling link
            digest.update(path.read_bytes())
    return digest.hexdigest()
