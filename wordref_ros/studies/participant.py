"""A participant's folder, which holds all that a study keeps about them."""

import csv
import io
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, TypeVar

import msgspec

from wordref_ros.errors import WordrefError
from wordref_ros.files import append, replace_files, write_through, writing
from wordref_ros.recording.tables import spreadsheet_cell
from wordref_ros.studies.protocol import Protocol, Scenario, check_name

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

    done: Annotated[int, msgspec.Meta(ge=0)] = 0
    seconds: Annotated[float, msgspec.Meta(ge=0)] = 0.0


class Participant:
    """Makes a newcomer's folder, or opens that of one whose study was interrupted.

    Args:
        protocol: The study.
        name: The participant's id.
        setup: The robot's settings, which must not change in mid-study.
    """

    def __init__(self, protocol: Protocol, name: str, setup: Mapping[str, Any]) -> None:
        check_name('participant', name)
        self.folder = Path(protocol.folder) / name
        self._unwritten: list[Sequence[object]] = []  # events
        with writing(self.folder):
            if not self.folder.exists():
                self._enrol(protocol, setup)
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

    def log(self, phase: str, event: str, text: str = '', lesson: int | None = None) -> None:
        """Note an event, for `save` to add to `events.csv`."""
        now = datetime.now(timezone.utc).isoformat(timespec='milliseconds')
        seconds = f'{self.progress.seconds:.2f}'
        self._unwritten.append([now, phase, seconds, event, spreadsheet_cell(text), lesson])

    def save(self) -> None:
        """Write the new events and the progress. What the disk refuses waits for the next time."""
        if self._unwritten:
            path, rows = self.folder / 'events.csv', io.StringIO()
            is_new = not (path.exists() and path.stat().st_size)
            csv.writer(rows).writerows([*[_EVENT_COLUMNS] * is_new, *self._unwritten])
            append(path, rows.getvalue().encode('utf-8-sig' if is_new else 'utf-8'))
            self._unwritten.clear()
        replace_files(self.folder, {'progress.json': _encode(self.progress)})

    def _enrol(self, protocol: Protocol, setup: Mapping[str, Any]) -> None:
        """Make the folder whole or not at all, since half of one would bar the id."""
        from importlib.metadata import version

        name = self.folder.name
        enrolment = Enrolment(name, version('wordref'), _rarest_order(protocol), dict(setup))
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix='.draft-', dir=self.folder.parent) as drafts:
            draft = Path(drafts, name)
            draft.mkdir(mode=0o700)
            write_through(draft / 'settings.json', _encode(enrolment))
            write_through(draft / 'progress.json', _encode(Progress()))
            draft.rename(self.folder)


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
    except (OSError, WordrefError, msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise WordrefError(
            f"{path.parent} exists, but is not a participant's folder: it has no good {path.name}"
        ) from error


def _encode(record: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(record))
