"""How well each orientation lets HOG name unseen objects from five examples a word.

HOG has no tolerance of rotation of its own, so its accuracy measures the orientation. Only objects
on which no setting was chosen are scored.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, product

import numpy as np

from benchmarks.accuracy.few_shot import (
    accuracy,
    directions,
    photographs,
    print_row,
    turned_views,
)
from benchmarks.harness.toys import largest_view, rendered_views
from wordref_ros.features.hog import Hog
from wordref_ros.messages.scene import View
from wordref_ros.simulation import palette, shapes
from wordref_ros.simulation.datasets import simulate
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.world import Thing, Viewpoint, scatter
from wordref_ros.vision.orientation import ORIENTATIONS


@dataclass(frozen=True)
class Trial:
    """Views, with the noun of each, which object it shows, and whether it is scored."""

    title: str
    views: Sequence[View | None]
    nouns: Sequence[str]
    instances: Sequence[str]
    held_out: Sequence[bool] | None = None

    def score(self, name: str) -> float:
        """Show the views to a new orientation in random order, then name them."""
        orientation = ORIENTATIONS.build(name)
        oriented = list(self.views)
        for index in np.random.default_rng(0).permutation(len(oriented)):
            if view := oriented[index]:
                oriented[index] = replace(view, angle=orientation.angle(view))
        vectors = directions(Hog().describe, oriented)
        scores = accuracy(vectors, vectors, self.nouns, self.instances)
        return float(np.average(scores, weights=self.held_out))


def simulated() -> Iterator[Trial]:
    """Put toys and printed cubes down at any angle."""
    random = np.random.default_rng(1)
    kinds = product(shapes.SHAPES, palette.COLOURS)
    things = [scatter([Thing(*kind, instance=100)], random)[0] for kind in kinds]
    nouns, instances = [thing.shape for thing in things], [str(thing) for thing in things]
    for tilt in (90, 55, 35):
        views = rendered_views(Renderer(viewpoint=Viewpoint.facing_table(tilt), seed=1), things)
        yield Trial(f'simulated toys, camera {tilt} degrees down', views, nouns, instances)

    cubes = simulate('S-OBJ-D', seed=1).train
    yield Trial(
        'simulated printed cubes, from above',
        [largest_view(cube.frame()) for cube in cubes],
        [cube.truth[0] for cube in cubes],
        [cube.instance for cube in cubes],
    )


def photographed() -> Iterator[Trial]:
    """Take real objects as they stand, and turned as if they lay flat."""
    for name in ('objects-eth80', 'objects-fashion'):
        pictures = photographs(name)
        trial = partial(
            Trial,
            nouns=[picture.noun for picture in pictures],
            instances=[picture.instance for picture in pictures],
            held_out=[picture.held_out for picture in pictures],
        )
        yield trial(f'{name}, turned', turned_views(pictures))
        yield trial(f'{name}, standing', [picture.view() for picture in pictures])


def main() -> None:
    """Print a row a trial."""
    names = list(ORIENTATIONS.choices)
    print_row('Nouns by HOG', names)
    for trial in chain(simulated(), photographed()):
        print_row(trial.title, [trial.score(name) for name in names])


if __name__ == '__main__':
    main()
