"""What the live tutor teaches, and what it holds back for the quiz."""

from dataclasses import dataclass

import numpy as np

from wordref_ros.errors import WordrefError
from wordref_ros.simulation.world import Thing

Tables = list[list[Thing]]
"""The objects that are put out together, one list after another."""

_AT_A_TIME = 4


@dataclass(frozen=True)
class Curriculum:
    """Each shape is taught in every colour but one; the quiz asks only about those held back."""

    lessons: int = 24
    questions: int = 8
    shapes: tuple[str, ...] = ('ring', 'cup', 'lego', 'car')
    colours: tuple[str, ...] = ('red', 'green', 'blue', 'yellow')

    def __post_init__(self) -> None:
        if min(self.lessons, self.questions) < 0:
            raise WordrefError('the numbers of lessons and questions cannot be negative')
        for names in (self.shapes, self.colours):
            if len(set(names)) < max(len(names), 2):
                raise WordrefError('a curriculum needs 2 or more shapes and colours, all different')
        for shape in self.shapes:
            for colour in self.colours:
                Thing(shape, colour)  # refuses an unknown name now, not in mid-session

    def plan(self, random: np.random.Generator) -> tuple[Tables, Tables]:
        """Draw the tables of the lessons, and those of the quiz."""
        colours = random.permutation(self.colours).tolist()

        def tables(count: int, shifts: range) -> Tables:
            # The diagonals of a Latin square: each pass over the shapes also varies the colours.
            things = [
                Thing(self.shapes[row], colours[(row + shifts[turn % len(shifts)]) % len(colours)])
                for turn in range(count // len(self.shapes) + 1)
                for row in random.permutation(len(self.shapes))
            ][:count]
            return [things[start : start + _AT_A_TIME] for start in range(0, count, _AT_A_TIME)]

        return tables(self.lessons, range(1, len(colours))), tables(self.questions, range(1))
