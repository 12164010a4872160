"""Where a study stands."""

from dataclasses import dataclass
from typing import Literal

State = Literal['waiting', 'running', 'paused', 'finished']


@dataclass(frozen=True)
class Phase:
    """The current part of a study. The robot learns and answers only while it is `running`.

    Attributes:
        number: From 1, in this participant's order.
        count: How many phases there are.
        name: For the experimenter's eyes, not the participant's.
        state: Each phase waits to be started; `finished` is the end of the whole study.
        seconds_left: Of this phase.
        memory: The file that holds this phase's lessons.
        curiosity: Whether the robot looks at and asks about what it wants to learn.
        tests: Whether it answers the tutor's questions.
    """

    number: int
    count: int
    name: str
    state: State
    seconds_left: float
    memory: str
    curiosity: bool
    tests: bool
