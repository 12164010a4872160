"""How commands show their results: a table for people, or JSON alone for programs."""

import argparse
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import msgspec

from wordref_ros.messages.talk import printable


def add_json_option(parser: argparse.ArgumentParser) -> None:
    """Offer `--json`."""
    parser.add_argument('--json', action='store_true', help='print JSON, and nothing else')


def print_json(value: object) -> None:
    """Print dataclasses, containers and numbers as JSON."""
    print(msgspec.json.format(msgspec.json.encode(value), indent=2).decode())


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print aligned columns."""
    lines = [list(header), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print('  '.join(map(str.ljust, line, widths)).rstrip())


@contextmanager
def stdout_on_stderr() -> Iterator[None]:
    """Keep standard output for a result: Fast DDS and the nodes print there too."""
    sys.stdout.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        os.dup2(saved, 1)
        os.close(saved)


def _cell(value: object) -> str:
    return f'{value:.2f}' if isinstance(value, float) else printable(str(value))
