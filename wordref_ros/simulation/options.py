"""What `set:=key=value` can change about the simulated tutor."""

from dataclasses import dataclass
from typing import Literal

from wordref_ros.parts import Family


@dataclass(frozen=True)
class TutorOptions:
    """The tutor's pace, the length of its session, the table's surface, and its random draws."""

    pace: Literal['watchable', 'brisk'] = 'watchable'
    lessons: int = 24
    questions: int = 12
    table: str = 'wood'
    seed: int = 0


TUTORS: Family[TutorOptions] = Family('tutor', {'sim': f'{__name__}:TutorOptions'})
