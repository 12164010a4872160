"""A study's file: its scenarios, and the orders in which participants meet them."""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import msgspec

from wordref_ros.errors import WordrefError
from wordref_ros.files import reading
from wordref_ros.recording.yaml_files import fill, read_yaml
from wordref_ros.tutoring import default_memory


def check_name(what: str, name: str) -> None:
    """Refuse a participant's id or a scenario's name that could not name a file."""
    if not re.fullmatch(r'\w[\w.-]{0,63}', name):
        raise WordrefError(
            f'the {what} {name!r} must be letters, digits, "-", "_" or ".", and at most 64 of them'
        )


@dataclass(frozen=True)
class Scenario:
    """One timed phase: whether the tutor may test the robot, and whether the robot is curious."""

    name: str
    minutes: Annotated[float, msgspec.Meta(gt=0, le=1440)]
    tests: bool = True
    curiosity: bool = True

    def __post_init__(self) -> None:
        check_name('name', self.name)


@dataclass(frozen=True)
class Protocol:
    """The scenarios, a practice before them if any, and the folder of the participants' folders."""

    scenarios: Annotated[tuple[Scenario, ...], msgspec.Meta(min_length=1)]
    practice: Scenario | None = None
    folder: str = ''

    def __post_init__(self) -> None:
        if len({scenario.name for scenario in self.scenarios}) < len(self.scenarios):
            raise ValueError('two scenarios have the same name')
        if not self.folder.isprintable():
            raise ValueError(f'{self.folder!r} is not the name of a folder')

    def orders(self) -> list[tuple[Scenario, ...]]:
        """List the orders of a Williams design, each after the practice.

        Over them, a scenario comes equally often in each place, and after each other scenario.
        """
        count = len(self.scenarios)
        first = [(step + 1) // 2 if step % 2 else -(step // 2) for step in range(count)]
        rows = [[self.scenarios[(at + shift) % count] for at in first] for shift in range(count)]
        if count % 2 and count > 1:
            rows += [row[::-1] for row in rows]
        return [(*([self.practice] if self.practice else []), *row) for row in rows]


def read_protocol(path: Path) -> Protocol:
    """Read a study's file. The folder that it gives back is absolute."""
    values = read_yaml(path)
    with reading(path):
        protocol = fill(Protocol, values)
    folder = default_memory().parent / 'studies' / path.stem
    if protocol.folder:
        folder = path.parent / os.path.expanduser(protocol.folder)  # noqa: PTH111  (never fails)
    return replace(protocol, folder=str(folder.absolute()))
