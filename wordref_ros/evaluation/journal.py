"""Finished runs, kept until their experiment ends so that it can resume after an interruption."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from wordref_ros.evaluation.runner import Run


@dataclass(frozen=True)
class Journal:
    """A file for each run. If the folder cannot be used, runs are simply made again."""

    folder: Path

    def read(self, key: str) -> Run | None:
        """Give the run that was kept under a key."""
        with suppress(OSError, msgspec.DecodeError, UnicodeError):
            return msgspec.msgpack.decode((self.folder / key).read_bytes(), type=Run)
        return None

    def write(self, key: str, run: Run) -> None:
        """Keep a run. A file that is cut short does not decode, and counts as missing."""
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # runs hold a tutor's words
            (self.folder / key).write_bytes(msgspec.msgpack.encode(run))

    def discard(self, keys: Iterable[str]) -> None:
        """Drop the runs of an experiment that has ended."""
        for key in keys:
            with suppress(OSError):
                (self.folder / key).unlink()
