"""Reading an MCAP file whose index is missing or damaged, as a crash leaves it."""

import io
import mmap
import re
import struct
import zlib
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import BinaryIO

from mcap.data_stream import ReadDataStream
from mcap.opcode import Opcode
from mcap.records import Channel, Chunk, McapRecord, Message, Schema
from mcap.stream_reader import breakup_chunk
from rosbags.interfaces import (
    Connection,
    ConnectionExtRosbag2,
    MessageDefinition,
    MessageDefinitionFormat,
)

MAGIC = b'\x89MCAP0\r\n'

_RECORD = struct.Struct('<BQ')  # the opcode, and the length of what follows
_FOOTER = struct.Struct('<BQQQI8s')  # ends with two offsets, the summary's CRC and the magic
_LONGEST = 2**28  # bytes; a longer record is taken for a damaged length
_CHUNK_START = re.compile(
    rb'\x06.{4}\0{4}.{20}\0{4}.{4}(\0{4}|\x04\0{3}zstd|\x03\0{3}lz4).{4}\0{4}', re.DOTALL
)


def has_sound_index(path: Path) -> bool:
    """Tell whether a file was finished, and its summary still passes its checksum."""
    with path.open('rb') as file:
        footer = file.seek(max(path.stat().st_size - _FOOTER.size, 0))
        *_, summary, _, crc, magic = _FOOTER.unpack(file.read().rjust(_FOOTER.size))
        if magic != MAGIC or not 0 <= footer - (summary or footer) < _LONGEST:
            return False
        file.seek(summary or footer)
        return not crc or crc == zlib.crc32(file.read()[: -4 - len(MAGIC)])


class Salvage:
    """Offers, as a reader of `rosbags` does, every record that is whole and passes its checksum."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._places: list[tuple[int, set[int]]] = []  # offsets, with the channels heard there
        self.start_time, self.end_time = 2**64, 0
        schemas: dict[int, Schema] = {}
        channels: dict[int, Channel] = {}
        counts: Counter[int] = Counter()
        for offset, records in self._scan():
            messages = [record for record in records if isinstance(record, Message)]
            for message in messages:
                counts[message.channel_id] += 1
                self.start_time = min(self.start_time, message.log_time)
                self.end_time = max(self.end_time, message.log_time)
            self._places.append((offset, {message.channel_id for message in messages}))
            # The first of each wins: those inside chunks have a checksum, and their copies none.
            schemas = {r.id: r for r in records if isinstance(r, Schema)} | schemas
            channels = {r.id: r for r in records if isinstance(r, Channel)} | channels
        self.connections = [
            _connection(channel, schemas[channel.schema_id], counts[channel.id])
            for channel in channels.values()
            if channel.schema_id in schemas
        ]

    def messages(
        self, connections: Collection[Connection]
    ) -> Iterator[tuple[Connection, int, bytes]]:
        """Give the messages of some connections, in the file's order."""
        wanted = {connection.id: connection for connection in connections}
        with self._path.open('rb') as file:
            for offset, channels in self._places:
                if not channels.isdisjoint(wanted):
                    file.seek(offset)
                    for record in _read(file):
                        if isinstance(record, Message) and record.channel_id in wanted:
                            yield wanted[record.channel_id], record.log_time, record.data

    def close(self) -> None:
        """Do nothing: the file is open only while it is being read."""

    def _scan(self) -> Iterator[tuple[int, list[McapRecord]]]:
        offset = sound = len(MAGIC)
        with self._path.open('rb') as file:
            while offset >= 0:
                file.seek(offset)
                try:
                    records = _read(file)
                except Exception:  # noqa: BLE001  (each decompressor has errors of its own)
                    # The fault may lie in the length of the record before.
                    offset = sound = _next_chunk(file, sound + 1)
                else:
                    following = file.tell()
                    if records:
                        yield offset, records
                    sound, offset = offset, following


def _read(file: BinaryIO) -> list[McapRecord]:
    """Read one record, and give what it holds of schemas, channels and messages."""
    opcode, length = _RECORD.unpack(file.read(_RECORD.size))
    Opcode(opcode)  # which refuses an unknown one
    if length > _LONGEST or len(body := file.read(length)) < length:
        raise EOFError
    stream = ReadDataStream(io.BytesIO(body))
    match opcode:
        case Opcode.CHUNK if (chunk := Chunk.read(stream)).uncompressed_size <= _LONGEST:
            return breakup_chunk(chunk, validate_crc=True)
        case Opcode.MESSAGE:
            return [Message.read(stream, length)]
        case Opcode.SCHEMA:
            return [Schema.read(stream)]
        case Opcode.CHANNEL:
            return [Channel.read(stream)]
    return []


def _next_chunk(file: BinaryIO, start: int) -> int:
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        found = _CHUNK_START.search(content, start)
        return found.start() if found else -1


def _connection(channel: Channel, schema: Schema, count: int) -> Connection:
    form = MessageDefinitionFormat['MSG' if schema.encoding == 'ros2msg' else 'NONE']
    definition = MessageDefinition(form, schema.data.decode(errors='replace'))
    extension = ConnectionExtRosbag2(channel.message_encoding, [])
    return Connection(
        channel.id, channel.topic, schema.name, definition, '', count, extension, None
    )
