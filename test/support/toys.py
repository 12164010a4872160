"""Simulated toys on a table, cut out by their true masks: input for all that follows vision."""

import csv
from functools import cache
from itertools import product

from PIL import Image

from wordref_ros.messages.lessons import Lesson
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.world import Thing, Viewpoint
from wordref_ros.tutoring.recipe import Recipe
from wordref_ros.vision.orientation import ORIENTATIONS
from wordref_ros.vision.segmentation import Segmentation
from wordref_ros.vision.views import cut_views

QUICK = Recipe(shape='hog')
"""The default learner, with no model to download."""

NOUNS = {'ring': 'un anneau', 'lego': 'un lego', 'cup': 'une tasse', 'car': 'une voiture'}
COLOURS = {
    'red': ('rouge', 'rouge'),
    'green': ('vert', 'verte'),
    'blue': ('bleu', 'bleue'),
    'yellow': ('jaune', 'jaune'),
}
HELD_OUT = ('cup', 'green')
_OPENERS = ('voici', "c'est", 'regarde', '', 'il y a')


@cache
def _frame(shape, colour, angle):
    renderer = Renderer(table='black', viewpoint=Viewpoint.facing_table(tilt=90), depth=False)
    return renderer.render([Thing(shape, colour, angle=angle)], None, 0.0)


@cache
def view(shape, colour, angle=0):
    frame, truth = _frame(shape, colour, angle)
    orientation = ORIENTATIONS.build(ORIENTATIONS.default)
    return cut_views(frame, Segmentation(truth.labels), orientation)[0][1]


def photograph(path, shape, colour, angle=0):
    Image.fromarray(_frame(shape, colour, angle)[0].colour[140:340, 220:420]).save(path)
    return path


def course():
    """(sentence, shape, colour, angle) for each lesson: every toy but one, twice over."""
    toys = [toy for toy in product(NOUNS, COLOURS) if toy != HELD_OUT]
    for turn in range(2 * len(toys)):
        shape, colour = toys[turn * 7 % len(toys)]
        adjective = COLOURS[colour][NOUNS[shape].startswith('une')]
        opener = _OPENERS[turn % 11 % len(_OPENERS)]
        yield (
            f'{opener} {NOUNS[shape]} {adjective}'.strip(),
            shape,
            colour,
            50 * (turn // len(toys)),
        )


def lessons():
    return [Lesson(text, 'fr', 0.0, (view(*toy),)) for text, *toy in course()]


def write_table(folder):
    """Write the course as a lesson table, with its photographs."""
    with (folder / 'lessons.csv').open('w', newline='', encoding='utf-8') as file:
        table = csv.writer(file)
        table.writerow(['text', 'image'])
        for number, (text, *toy) in enumerate(course()):
            table.writerow([text, photograph(folder / f'{number}.png', *toy).name])
    return folder / 'lessons.csv'
