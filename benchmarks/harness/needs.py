"""What a benchmark may lack: a public data set, a peer or a sound server."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

import pytest

from support.data import DATA
from support.room import Room, open_room


class Lacking(SystemExit):
    """Ends a script with its message; in `make bench` it ends only one part of a section."""


def data_set(name: str) -> Path:
    """Give a data set's folder."""
    if not (DATA / name).is_dir():
        raise Lacking(f'the {name} data set is not under $WORDREF_DATA')
    return DATA / name


def peer(name: str) -> ModuleType:
    """Import a peer."""
    if find_spec(name) is None:
        raise Lacking(f'{name} is not installed; run `make peers`')
    return import_module(name)


@contextmanager
def sound_server() -> Iterator[Room]:
    """Open a private room, in which the processes started meanwhile hear and speak."""
    with ExitStack() as stack:
        try:
            room = stack.enter_context(open_room())
        except pytest.skip.Exception as skip:
            raise Lacking(skip.msg) from None
        stack.enter_context(patch.dict(os.environ, room.environment))
        yield room
