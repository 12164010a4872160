"""Writing a report into a folder that may hold the user's own files."""

import csv
import hashlib
import io
import math
import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from wordref_ros.errors import WordrefError
from wordref_ros.files import replace_files, writing
from wordref_ros.recording.tables import spreadsheet_cell

PAGE = 'index.html'
_MANIFEST = '.wordref-report.json'

Values = Sequence[str | float | None]
"""A row of a CSV file."""


def spreadsheet(header: Sequence[str], rows: Iterable[Values]) -> str:
    """Write CSV in which no text is run as a formula, and a missing number is an empty cell."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator='\n')
    writer.writerows([_inert(value) for value in row] for row in (header, *rows))
    return file.getvalue()


def _inert(value: str | float | None) -> str | float:
    if isinstance(value, str):
        return spreadsheet_cell(value)
    return round(value, 6) if value is not None and math.isfinite(value) else ''


@dataclass(frozen=True)
class ReportFolder:
    """A file is a report's own only while it is as a report left it; no other is replaced.

    Attributes:
        path: The folder.
        names: The files that the report will have.
    """

    path: Path
    names: Sequence[str]

    def check(self) -> None:
        """Make the folder, or refuse it: before the long work, and again after."""
        with writing(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.path).close()
            own = self._own()
        for name in self.names:
            if os.path.lexists(self.path / name) and name not in own:
                raise self._refusal(name)

    def write(self, files: Mapping[str, str]) -> Path:
        """Replace any earlier report, and give the page's path."""
        self.check()
        contents = {name: files[name].encode() for name in self.names}
        earlier = self._own()
        digests = [_digest(name, content) for name, content in contents.items()]
        # Both reports' files count as ours until the end, in case writing is cut short.
        both = msgspec.json.encode([*earlier.values(), *digests])
        replace_files(self.path, {_MANIFEST: both, **contents})
        for name in earlier.keys() - contents.keys():
            (self.path / name).unlink()
        replace_files(self.path, {_MANIFEST: msgspec.json.encode(digests)})
        return self.path / PAGE

    def _own(self) -> dict[str, str]:
        manifest = self.path / _MANIFEST
        if not os.path.lexists(manifest):
            return {}
        try:
            listed = msgspec.json.decode(manifest.read_bytes(), type=list[str])
        except msgspec.DecodeError as error:
            raise self._refusal(_MANIFEST) from error
        names = {entry.partition(' ')[2] for entry in listed}
        files = [p for p in self.path.iterdir() if p.name in names and p.is_file()]
        found = {p.name: _digest(p.name, p.read_bytes()) for p in files if not p.is_symlink()}
        return {name: digest for name, digest in found.items() if digest in listed}

    def _refusal(self, name: str) -> WordrefError:
        return WordrefError(
            f'{self.path / name} is not from a report, or has been edited since; '
            'move it, or choose another folder'
        )


def _digest(name: str, content: bytes) -> str:
    return f'{hashlib.sha256(content).hexdigest()} {name}'
