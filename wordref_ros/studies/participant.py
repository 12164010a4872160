"""A participant's folder, which holds all that a study keeps about them."""

import csv
import os
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timezone
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from wordref_ros.errors import WordrefError
from wordref_ros.recording.tables import spreadsheet_cell
from wordref_ros.studies.protocol import FILE_NAME, Protocol, Scenario

Record = TypeVar('Record')

_EVENT_COLUMNS = ('time', 'phase', 'seconds', 'event', 'text', 'lesson')


@dataclass(frozen=True)
class Enrolment:
    """`settings.json`: what was decided when the participant came."""

    participant: str
    version: str
    phases: tuple[Scenario, ...]
    setup: dict[str, Any]


@dataclass(frozen=True)
class Progress:
    """`progress.json`: how many phases are done, and the seconds spent in the next."""

    done: int = 0
    seconds: float = 0.0


class Participant:
    """Makes a newcomer's folder, or opens that of one whose study was interrupted.

    Args:
        protocol: The study.
        name: The participant's id.
        setup: The robot's settings, which must not change in mid-study.
    """

    def __init__(self, protocol: Protocol, name: str, setup: Mapping[str, Any]) -> None:
        if not re.match(FILE_NAME, name):
            raise WordrefError(f'the participant {name!r} must be letters, digits, "-", "_" or "."')
        self.folder = Path(protocol.folder) / name
        if not self.folder.exists():
            self._enrol(Enrolment(name, version('wordref'), _rarest_order(protocol), dict(setup)))
        enrolment = _read(self.folder / 'settings.json', Enrolment)
        self.phases = enrolment.phases
        self.progress = _read(self.folder / 'progress.json', Progress)
        if self.phases not in protocol.orders():
            raise WordrefError(f'{self.folder} was begun with other scenarios; choose another id')
        if changed := [key for key, value in setup.items() if enrolment.setup.get(key) != value]:
            raise WordrefError(
                f'{self.folder} was begun with {changed[0]}:={enrolment.setup.get(changed[0])}; '
                'resume with that, or choose another id'
            )

    @property
    def has_finished(self) -> bool:
        """Whether every phase is done."""
        return self.progress.done >= len(self.phases)

    def memory(self, index: int) -> Path:
        """Give the memory of a phase, by its place from 0."""
        return _memory(self.folder, index, self.phases[index])

    def save(self, progress: Progress) -> None:
        """Note how far the study has come."""
        self.progress = progress
        _write(self.folder / 'progress.json', progress)

    def log(self, phase: str, event: str, text: str = '', lesson: int | None = None) -> None:
        """Add a row to `events.csv`."""
        now = datetime.now(timezone.utc).isoformat(timespec='milliseconds')
        seconds = f'{self.progress.seconds:.2f}'
        with (self.folder / 'events.csv').open('a', newline='', encoding='utf-8-sig') as file:
            table = csv.writer(file)
            if not file.tell():
                table.writerow(_EVENT_COLUMNS)
            table.writerow([now, phase, seconds, event, spreadsheet_cell(text), lesson])

    def _enrol(self, enrolment: Enrolment) -> None:
        self.folder.mkdir(mode=0o700, parents=True)
        _write(self.folder / 'progress.json', Progress())
        _write(self.folder / 'settings.json', enrolment)


def bag_of(memory: Path) -> Path:
    """Give the folder of a phase's bag, which lies beside its memory."""
    return memory.with_suffix('')


def recorded_phases(folder: Path) -> list[tuple[str, str, Path]]:
    """List the participant, name and memory of each phase begun, under a study's folder."""
    phases = []
    for path in [*folder.glob('settings.json'), *sorted(folder.glob('*/settings.json'))]:
        enrolment = _read(path, Enrolment)
        for index, phase in enumerate(enrolment.phases):
            memory = _memory(path.parent, index, phase)
            if memory.exists() or bag_of(memory).exists():
                phases.append((path.parent.name, phase.name, memory))
    return phases


def _memory(folder: Path, index: int, phase: Scenario) -> Path:
    return folder / f'{index + 1}-{phase.name}.db'


def _rarest_order(protocol: Protocol) -> tuple[Scenario, ...]:
    """Choose the order least used so far, which also refills one whose participant withdrew."""
    used: Counter[tuple[Scenario, ...]] = Counter()
    for path in Path(protocol.folder).glob('*/settings.json'):
        with suppress(WordrefError):
            used[_read(path, Enrolment).phases] += 1
    return min(protocol.orders(), key=used.__getitem__)


def _read(path: Path, kind: type[Record]) -> Record:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (OSError, msgspec.DecodeError) as error:
        raise WordrefError(
            f"{path.parent} exists, but is not a participant's folder: it has no good {path.name}"
        ) from error


def _write(path: Path, record: object) -> None:
    """Replace a file whole, so that a crash leaves the old one or the new."""
    draft = path.with_suffix('.new')
    with draft.open('wb') as file:
        file.write(msgspec.json.format(msgspec.json.encode(record)))
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
