"""Writing a rosbag2 folder of MCAP files, so that a crash costs only what was not yet flushed."""

import os
from collections import Counter
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import yaml
from mcap.writer import CompressionType, Writer

from wordref_ros.errors import WordrefError
from wordref_ros.files import replace_files
from wordref_ros.recording.bags import storage_files
from wordref_ros.recording.bags.definitions import standard_types
from wordref_ros.recording.yaml_files import read_yaml

_ROOT = 'rosbag2_bagfile_information'
_VERSION = 5  # Humble's, which every later distribution reads


class BagWriter:
    """Adds a new file to a bag's folder, and never touches those that are there."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds a person's face and voice
        self._metadata = folder / 'metadata.yaml'
        self._files: list[dict[str, Any]] = []
        self._counts: Counter[tuple[str, str]] = Counter()  # by topic and type, over every file
        if self._metadata.exists():
            self._resume()
        names = (f'{folder.name}_{number}.mcap' for number in count(len(storage_files(folder))))
        self._name = next(name for name in names if not (folder / name).exists())
        private = partial(os.open, mode=0o600)  # the folder may be an older one, open to all
        self._file = open(folder / self._name, 'xb', opener=private)  # noqa: SIM115
        self._mcap = Writer(self._file, compression=CompressionType.NONE)  # pictures already are
        self._mcap.start('ros2')
        self._schemas: dict[str, int] = {}
        self._channels: dict[str, int] = {}
        self._first = self._last = self._written = self._shift = 0

    def write(self, topic: str, kind: str, time: float, data: bytes) -> None:
        """Add a CDR message, received at this time in seconds."""
        nanoseconds = round(time * 1e9)
        # Readers sort by time, so after a clock jumps back the bag's own must carry on.
        self._shift = max(self._shift, self._last - nanoseconds)
        self._last = nanoseconds + self._shift
        self._first = self._first if self._written else self._last
        self._mcap.add_message(self._channel(topic, kind), self._last, data, nanoseconds)
        self._counts[topic, kind] += 1
        self._written += 1

    def flush(self) -> None:
        """Put all that was written on the disk."""
        self._mcap.flush()  # type: ignore[no-untyped-call]
        os.fsync(self._file.fileno())
        self._describe()

    def close(self) -> None:
        """Write the index."""
        with self._file:
            self._mcap.finish()  # type: ignore[no-untyped-call]
        self._describe()

    def _channel(self, topic: str, kind: str) -> int:
        if kind not in self._schemas:
            definition, _ = standard_types().generate_msgdef(kind, ros_version=2)
            self._schemas[kind] = self._mcap.register_schema(kind, 'ros2msg', definition.encode())
        if topic not in self._channels:
            self._channels[topic] = self._mcap.register_channel(
                topic, 'cdr', self._schemas[kind], {'offered_qos_profiles': ''}
            )
        return self._channels[topic]

    def _resume(self) -> None:
        earlier = read_yaml(self._metadata).get(_ROOT) or {}
        if (earlier.get('version'), earlier.get('storage_identifier')) != (_VERSION, 'mcap'):
            raise WordrefError(f'{self._metadata} describes a bag that wordref did not record')
        self._files = earlier['files']
        for entry in earlier['topics_with_message_count']:
            topic = entry['topic_metadata']
            self._counts[topic['name'], topic['type']] = entry['message_count']

    def _describe(self) -> None:
        files = [
            *self._files,
            {'path': self._name, **_span(self._first, self._last, self._written)},
        ]
        starts = [
            f['starting_time']['nanoseconds_since_epoch'] for f in files if f['message_count']
        ]
        topics = [
            {
                'topic_metadata': {
                    'name': name,
                    'type': kind,
                    'serialization_format': 'cdr',
                    'offered_qos_profiles': '',
                },
                'message_count': messages,
            }
            for (name, kind), messages in self._counts.items()
        ]
        information = {
            'version': _VERSION,
            'storage_identifier': 'mcap',
            **_span(min(starts, default=0), max([self._last, *starts]), self._counts.total()),
            'topics_with_message_count': topics,
            'compression_format': '',
            'compression_mode': '',
            'relative_file_paths': [file['path'] for file in files],
            'files': files,
        }
        text = yaml.safe_dump({_ROOT: information}, sort_keys=False)
        replace_files(self._metadata.parent, {self._metadata.name: text.encode()})


def _span(first: int, last: int, messages: int) -> dict[str, Any]:
    return {
        'starting_time': {'nanoseconds_since_epoch': first},
        'duration': {'nanoseconds': last - first},
        'message_count': messages,
    }
