"""Writing files so that a crash or a full disk leaves the old content or the new, never a part."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from wordref_ros.errors import WordrefError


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
            with Path(drafts, name).open('wb') as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        for name in contents:
            Path(drafts, name).replace(folder / name)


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
