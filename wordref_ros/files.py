"""Faults that name their file, and writing that a crash cannot leave half done."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from wordref_ros.errors import WordrefError


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Put a file's name before the disk's refusal, or before a fault found in its content."""
    try:
        yield
    except OSError as error:
        raise WordrefError(f'{path}: {error.strerror or error}') from error
    except WordrefError as error:
        raise WordrefError(f'{path}: {error}') from error


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn the disk's refusal into a line that names what was being written."""
    try:
        yield
    except OSError as error:
        raise WordrefError(f'cannot write {path}: {error.strerror or error}') from error


def replace_files(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Write files by name. None takes its place until all are on the disk; then each in turn."""
    with (
        writing(folder / next(iter(contents)) if len(contents) == 1 else folder),
        TemporaryDirectory(prefix='.draft-', dir=folder) as drafts,
    ):
        for name, content in contents.items():
            write_through(Path(drafts, name), content)
        for name in contents:
            Path(drafts, name).replace(folder / name)


def write_through(path: Path, content: bytes) -> None:
    """Write a file, and wait until it would survive a power cut."""
    with path.open('wb') as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def append(path: Path, content: bytes) -> None:
    """Add to the end of a file: all of the content, or none."""
    with writing(path):
        path.touch()
        length = path.stat().st_size
        try:
            with path.open('ab') as file:
                file.write(content)
        except OSError:
            os.truncate(path, length)
            raise
