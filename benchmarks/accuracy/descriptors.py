"""How well each descriptor names unseen objects from five examples a word.

Name the parts to run, or none for all: nouns, colours, tables. Embeddings take about six minutes
of one core the first time, and are then read from the cache.
"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np
from numpy.typing import NDArray

from benchmarks.accuracy.few_shot import (
    accuracy,
    directions,
    photographs,
    print_row,
    turned_views,
)
from benchmarks.harness.toys import rendered_views
from wordref_ros.features import COLOURS, SHAPES
from wordref_ros.features.senses import Senses
from wordref_ros.hub import cache_folder
from wordref_ros.messages.arrays import Vector
from wordref_ros.messages.scene import View
from wordref_ros.simulation import palette, room, shapes
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.world import Light, Thing, scatter

LIGHTS = {
    'same light': (1.0, 1.0, 1.0),
    'warm': (1.1, 1.0, 0.85),
    '30% less': (0.7, 0.7, 0.7),
    'cool': (0.88, 1.0, 1.12),
    'warm, dim': (0.77, 0.7, 0.595),
}
CLOTHS = {**room.TABLES, 'cream': (232.0, 218.0, 190.0), 'pale grey': (180.0, 180.0, 180.0)}

Views = Sequence[View | None]


def nouns() -> None:
    """Teach upright pictures, and ask about upright and turned ones."""
    print_row('Nouns', ['upright', 'held out', 'turned', 'held out', 'both turned'])
    for name in ('objects-eth80', 'objects-fashion'):
        pictures = photographs(name)
        poses = [picture.view() for picture in pictures], turned_views(pictures)
        words, instances = [each.noun for each in pictures], [each.instance for each in pictures]
        held_out = [picture.held_out for picture in pictures]
        for shape in SHAPES.choices:
            describe = partial(_channel, Senses(shape, cache=cache_folder()), 'shape')
            upright, turned = (directions(describe, views) for views in poses)
            scores = [accuracy(upright, asked, words, instances) for asked in (upright, turned)]
            cells = [part.mean() for each in scores for part in (each, each[held_out])]
            print_row(
                f'{name}, {shape}', [*cells, accuracy(turned, turned, words, instances).mean()]
            )


def colours() -> None:
    """Teach photographs as they are, and ask about them in other lights."""
    print_row('Colours, objects-fashion', list(LIGHTS))
    pictures = photographs('objects-fashion')
    lit = [[picture.view(gains=gains) for picture in pictures] for gains in LIGHTS.values()]
    words, instances = [each.colour for each in pictures], [each.instance for each in pictures]
    for colour in COLOURS.choices:
        scores = _colour_scores(colour, lit[0], lit, words, instances, histories=3)
        print_row(colour, scores.mean(axis=1))
        held_out = scores[:, [picture.held_out for picture in pictures]]
        print_row(f'{colour}, held out', held_out.mean(axis=1))
        print_row(f'{colour}, uncorrected', _uncorrected(colour, lit, words, instances))


def tables() -> None:
    """Teach 12 colours on a simulated table; ask in other lights, then on other tables."""
    random = np.random.default_rng(1)
    kinds = product(shapes.SHAPES, palette.COLOURS)
    things = [scatter([Thing(*kind, instance=1)], random)[0] for kind in kinds]
    words, instances = [thing.colour for thing in things], [str(thing) for thing in things]
    laid = {name: rendered_views(Renderer(table=_cloth(name)), things) for name in CLOTHS}
    score = partial(_colour_scores, COLOURS.default, words=words, instances=instances)
    taught_on = ('white', 'wood', 'blue', 'black')

    print_row('Colours, simulated, in other lights', list(LIGHTS))
    for table in taught_on:
        lights = [Light(cast=gains) for gains in LIGHTS.values()][1:]
        lit = [rendered_views(Renderer(table=table, light=light), things) for light in lights]
        lit.insert(0, laid[table])
        print_row(table, score(lit[0], lit).mean(axis=1))
        print_row(f'{table}, uncorrected', _uncorrected(COLOURS.default, lit, words, instances))
    print_row('Colours, simulated, on other tables', list(CLOTHS))
    for table in taught_on:
        scores = score(laid[table], list(laid.values()))
        print_row(f'taught on {table}', scores.mean(axis=1))

    # Some cloths cannot be told from a change of light, so these are not chosen by hand.
    print_row('Colours, simulated, on 200 random cloths', ['mean', 'worst', 'red, worst'])
    cloths = np.clip(random.uniform(20, 240, (200, 1)) * random.lognormal(0, 0.2, (200, 3)), 0, 250)
    for table in taught_on:
        moved = [[v and replace(v, background=tuple(rgb)) for v in laid[table]] for rgb in cloths]
        scores = score(laid[table], moved)
        each, red = (s.mean(axis=1) for s in (scores, scores[:, np.array(words) == 'red']))
        print_row(f'taught on {table}', [each.mean(), each.min(), red.min()])


def _cloth(name: str) -> str | palette.Rgb:
    return name if name in room.TABLES else CLOTHS[name]  # by name, wood has its grain


def _channel(senses: Senses, channel: str, view: View) -> Vector:
    others = {name: np.zeros(1, np.float32) for name in senses.signatures if name != channel}
    return senses.perceive(view, known=others)[channel]


def _colour_scores(
    colour: str,
    taught: Views,
    conditions: Sequence[Views],
    words: Sequence[str],
    instances: Sequence[str],
    histories: int = 1,
) -> NDArray[np.float64]:
    """Score (conditions, views), with the backgrounds of 50 random lessons remembered."""
    scores = np.zeros((len(conditions), len(words)))
    for seed in range(histories):
        senses = Senses(colour=colour)
        for index in np.random.default_rng(seed).choice(len(taught), 50):
            if view := taught[index]:
                senses.remember(view.background)
        describe = partial(_channel, senses, 'colour')
        examples = directions(describe, taught)
        for row, views in enumerate(conditions):
            scores[row] += accuracy(examples, directions(describe, views), words, instances)
    return scores / histories


def _uncorrected(
    colour: str, lit: Sequence[Views], words: Sequence[str], instances: Sequence[str]
) -> list[float]:
    vectors = [directions(COLOURS.build(colour).describe, views) for views in lit]
    return [accuracy(vectors[0], asked, words, instances).mean() for asked in vectors]


if __name__ == '__main__':
    parts = {part.__name__: part for part in (nouns, colours, tables)}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    for name in sys.argv[1:] or parts:
        parts[name]()
        print()
