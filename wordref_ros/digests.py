"""Telling one version of some source files from another, so that no cache outlives its code."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def digest_files(files: Iterable[Path]) -> str:
    """Identify the contents of files, wherever they are installed."""
    digest = hashlib.sha256()
    for path in sorted(files):
        with suppress(OSError):  # such as an editor's dangling link
            digest.update(path.read_bytes())
    return digest.hexdigest()
