"""How a part of the robot is doing, as shown in `/diagnostics`."""

from dataclasses import dataclass, field
from enum import IntEnum


class Level(IntEnum):
    """The levels of REP 107."""

    OK = 0
    WARN = 1
    ERROR = 2


@dataclass(frozen=True)
class Health:
    """A verdict. Past `OK`, the message says what is wrong and what to do."""

    level: Level
    message: str
    values: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Meter:
    """The microphone at this moment. 0 dB is full scale."""

    level_db: int
    muted: bool
