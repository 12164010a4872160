"""A bag of any kind, opened: its topics, and their messages in order of time."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import zstandard
from rosbags import rosbag1, rosbag2
from rosbags.interfaces import Connection

from wordref_ros.errors import WordrefError
from wordref_ros.messages.talk import printable
from wordref_ros.recording.bags import storage_files
from wordref_ros.recording.bags.definitions import types_for
from wordref_ros.recording.bags.salvage import MAGIC, Salvage, has_sound_index
from wordref_ros.recording.yaml_files import read_yaml

Storage = rosbag1.Reader | rosbag2.Reader | Salvage
_Raw = tuple[Connection, int, bytes]


@dataclass(frozen=True)
class Entry:
    """A message, and the time in seconds at which it was recorded."""

    topic: str
    time: float
    message: Any


class Bag:
    """A rosbag2 folder, one of its files, or a ROS 1 bag. It gives whatever is still readable.

    The readers underneath raise all manner of errors on damaged bytes, hence the broad excepts.

    Attributes:
        types: The type of each topic that has messages.
        counts: How many it has.
        start: The time of the first message, in seconds.
        end: That of the last.
    """

    def __init__(self, path: Path) -> None:
        self.path = path.parent if path.name == 'metadata.yaml' else path
        self._cleanup = ExitStack()
        self._faults: dict[str, str] = {}  # by file or topic
        self._unreadable: set[tuple[str, float]] = set()
        self._storages: dict[Path, Storage] = {}
        for file in self._files():
            try:
                self._open(file)
            except Exception as error:  # noqa: BLE001, PERF203
                self._faults[file.name] = f'cannot be read ({_cause(error)})'
        self._survey()
        if not self.types:
            self.close()
            raise self.error('it holds no message')

    def close(self) -> None:
        """Release the files."""
        self._cleanup.close()

    def read(self, topics: Collection[str | None]) -> Iterator[Entry]:
        """Give the messages of these topics. Those that cannot be decoded are counted as lost."""
        streams = [self._entries(file, topics) for file in self._storages]
        return heapq.merge(*streams, key=lambda entry: entry.time)

    def first(self, topic: str) -> Any:
        """Give a topic's first message; None if none can be read."""
        entries = (entry for file in self._storages for entry in self._entries(file, [topic]))
        return next((entry.message for entry in entries), None)

    def lose(self, topic: str, time: float) -> None:
        """Note that a message makes no sense."""
        self._unreadable.add((topic, time))

    def lose_rest(self, topic: str, seconds: float) -> None:
        """Note that a stream, such as compressed sound, makes no sense past its first seconds."""
        self._faults[topic] = f'is damaged, and its first {seconds:.0f} s were recovered'

    def damage(self) -> list[str]:
        """Say what has been found wrong so far."""
        faults = [f'{name} {fault}' for name, fault in self._faults.items()]
        lost = Counter(topic for topic, _ in self._unreadable)
        faults += [
            f'{n} messages of {topic} cannot be decoded' for topic, n in sorted(lost.items())
        ]
        return [printable(fault) for fault in faults]

    def error(self, cause: str) -> WordrefError:
        """Build an error that names the bag, and any damage, since that may be the true cause."""
        return WordrefError(f'{self.path}: {"; ".join([*self.damage(), printable(cause)])}')

    def _files(self) -> list[Path]:
        if not self.path.exists():
            raise self.error('there is no such file or folder')
        if not self.path.is_dir():
            return [self.path]
        files = storage_files(self.path)
        if not files:
            raise self.error('this folder is not a bag: it has no .mcap, .db3 or .bag file')
        for name in _listed(self.path / 'metadata.yaml') - {file.name for file in files}:
            self._faults[name] = 'is missing'
        return files

    def _open(self, file: Path) -> None:
        if file.suffix == '.zstd':
            scratch = self._cleanup.enter_context(TemporaryDirectory(prefix='wordref-'))
            packed, file = file, Path(scratch, file.stem)
            with packed.open('rb') as source, file.open('wb') as target:
                zstandard.ZstdDecompressor().copy_stream(source, target)
        try:
            if file.suffix == '.mcap' and not has_sound_index(file):
                raise WordrefError('its index is missing or damaged')
            reader = (rosbag2 if file.suffix in ('.mcap', '.db3') else rosbag1).Reader(file)
            reader.open()
            self._storages[file] = self._cleanup.enter_context(closing(reader))
        except Exception as error:
            if file.suffix != '.mcap':
                raise
            self._salvage(file, error)

    def _salvage(self, file: Path, error: Exception) -> Salvage:
        with file.open('rb') as content:
            if content.read(len(MAGIC)) != MAGIC:
                raise WordrefError('it does not begin as an MCAP file does')
        salvage = self._storages[file] = Salvage(file)
        count = sum(connection.msgcount for connection in salvage.connections)
        seconds = max(salvage.end_time - salvage.start_time, 0) * 1e-9
        self._faults[file.name] = (
            f'is cut short or damaged ({_cause(error)}), '
            f'and {count} messages over {seconds:.0f} s were recovered'
        )
        return salvage

    def _survey(self) -> None:
        self.types: dict[str, str] = {}
        self.counts: Counter[str] = Counter()
        for storage in self._storages.values():
            for connection in storage.connections:
                if connection.msgcount:
                    self.types.setdefault(connection.topic, connection.msgtype)
                    self.counts[connection.topic] += connection.msgcount
        self.start = min((each.start_time for each in self._storages.values()), default=0) * 1e-9
        self.end = max((each.end_time for each in self._storages.values()), default=0) * 1e-9

    def _entries(self, file: Path, topics: Collection[str | None]) -> Iterator[Entry]:
        is_ros1 = isinstance(self._storages[file], rosbag1.Reader)
        for connection, nanoseconds, data in self._raw(file, topics):
            time, kind = nanoseconds * 1e-9, connection.msgtype
            try:
                types = types_for(kind, connection.msgdef, ros1=is_ros1)
                if not is_ros1 and data[:4] == zstandard.FRAME_HEADER:  # CDR begins with a zero
                    data = zstandard.ZstdDecompressor().decompressobj().decompress(data)  # noqa: PLW2901
                message = (types.deserialize_ros1 if is_ros1 else types.deserialize_cdr)(data, kind)
            except Exception:  # noqa: BLE001
                self.lose(connection.topic, time)
            else:
                yield Entry(connection.topic, time, message)

    def _raw(self, file: Path, topics: Collection[str | None]) -> Iterator[_Raw]:
        """Read a file up to its first fault, and an MCAP file beyond it."""
        last, given = 0, Counter[int]()
        try:
            for raw in self._select(self._storages[file], topics):
                last = raw[1]
                given[raw[0].id] += 1
                yield raw
        except Exception as error:  # noqa: BLE001
            if file.suffix != '.mcap':
                seconds = max(last * 1e-9 - self.start, 0)
                fault = (
                    f'is damaged ({_cause(error)}), and its first {seconds:.0f} s were recovered'
                )
                self._faults[file.name] = fault
                return
            for raw in self._select(self._salvage(file, error), topics):
                given[raw[0].id] -= 1
                if given[raw[0].id] < 0:
                    yield raw

    def _select(self, storage: Storage, topics: Collection[str | None]) -> Iterator[_Raw]:
        wanted = [
            connection
            for connection in storage.connections
            if connection.topic in topics and connection.msgtype == self.types.get(connection.topic)
        ]
        return storage.messages(wanted) if wanted else iter(())  # to `rosbags`, none means all


def _listed(metadata: Path) -> set[str]:
    """Name the files that a bag should have. They describe themselves, so this is only a check."""
    try:
        paths = read_yaml(metadata)['rosbag2_bagfile_information']['relative_file_paths']
        return {Path(path).name for path in paths}
    except (WordrefError, KeyError, TypeError):
        return set()


def _cause(error: Exception) -> str:
    return ' '.join(str(error).split())[:200].rstrip('.') or type(error).__name__
