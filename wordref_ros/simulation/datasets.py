"""Simulations of the thesis's four data sets (sections 3.1 and 4.1), whose originals are private.

The counts are the thesis's. Which shapes lack which colours, the pictures and the sentences are
drawn from a seed. As in the thesis, adjectives do not agree.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import product

import numpy as np

from wordref_ros.errors import unknown
from wordref_ros.messages.camera import Camera, Frame
from wordref_ros.simulation.figures import FIGURES, draw_figure
from wordref_ros.simulation.palette import COLOURS
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.speaker import Mention, Speaker
from wordref_ros.simulation.world import Decal, Light, Thing, Viewpoint

_CAMERA = Camera(320, 240, 525.0, 525.0, 159.5, 119.5)  # the middle of an Xtion's view
_OFF_CENTRE = 0.04  # metres
_LIGHT_DRIFT = 0.05  # the thesis kept its lighting under control
_SHAPES_A = ('ring', 'lego', 'cup', 'car')
_SHAPES_B = (*_SHAPES_A, 'apple', 'compass', 'book')
_SHAPES_C = ('ring', 'lego', 'cup', 'apple', 'compass', 'book', 'raft', 'wall', 'stool', 'triangle')
_PRIMARIES = ('red', 'yellow', 'green', 'blue')

Kind = tuple[str, str]
"""A shape and a colour, by their English names."""


@dataclass(frozen=True)
class Sample:
    """One object, shown once and described once.

    Attributes:
        text: The sentence, as heard.
        keywords: Those of `truth` that are in the sentence.
        truth: The noun, then the colour word. For scoring only.
        instance: Which physical object this is. For scoring only.
        thing: The object, in place. For scoring only.
        seed: For the light and the camera's noise.
    """

    text: str
    keywords: tuple[str, ...]
    truth: tuple[str, str]
    instance: str
    thing: Thing
    seed: int

    def frame(self) -> Frame:
        """Render it from above: a toy on black without depth, or a cube on wood with depth."""
        is_cube = self.thing.decal is not None
        drift = np.random.default_rng(self.seed).uniform(-_LIGHT_DRIFT, _LIGHT_DRIFT)
        renderer = Renderer(
            table='wood' if is_cube else 'black',
            light=Light(1 + drift),
            viewpoint=Viewpoint.facing_table(tilt=90, distance=0.8 if is_cube else 0.65),
            camera=_CAMERA,
            depth=is_cube,
            seed=self.seed,
        )
        return renderer.render([self.thing])[0]


@dataclass(frozen=True)
class DataSet:
    """Samples to learn from, in random order, and (for C, T1 and T3 only) samples to test on."""

    name: str
    train: tuple[Sample, ...]
    test: tuple[Sample, ...]


def simulate(name: str, seed: int = 0, language: str = 'fr') -> DataSet:
    """Draw one of `DATA_SETS`. Nothing is rendered until a sample's `frame` is called."""
    if name not in DATA_SETS:
        raise unknown('data set', name, DATA_SETS)
    studio = _Studio(seed, language)
    train, test = DATA_SETS[name](studio)
    return DataSet(name, tuple(studio.shuffled(train)), tuple(test))


class _Studio:
    """Where the samples of one draw are recorded."""

    def __init__(self, seed: int, language: str) -> None:
        self.random = np.random.default_rng(seed)
        seeds = self.random.integers(2**31, size=10).tolist()
        self.speakers = [Speaker(language, agreement=False, seed=each) for each in seeds]
        self._instance = seed

    def kinds(self, shapes: Sequence[str], colours: Sequence[str], count: int) -> list[Kind]:
        """Choose `count` combinations, spreading the missing ones over shapes and colours."""
        rows, columns = self.random.permutation(shapes), self.random.permutation(colours)
        missing = {
            (rows[k % len(rows)], columns[(k + k // len(rows)) % len(columns)])
            for k in range(len(rows) * len(columns) - count)
        }
        kinds = [kind for kind in product(shapes, colours) if kind not in missing]
        return [kinds[index] for index in self.random.permutation(count)]

    def record(self, kind: Kind, *, speakers: int = 10, printed: bool = False) -> Sample:
        """Put an object down at any angle, and have one of the first speakers describe it."""
        shape, colour = kind
        x, y = self.random.uniform(-_OFF_CENTRE, _OFF_CENTRE, 2).tolist()
        thing = Thing('cube', decal=_face(kind)) if printed else Thing(shape, colour)
        thing = replace(thing, x=x, y=y, angle=self.random.uniform(0, 360), instance=self._instance)
        speaker = self.speakers[self.random.integers(speakers)]
        noun, adjective = speaker.keywords(Mention(shape), Mention(None, colour))
        text, seed = speaker.describe(Mention(shape, colour)), int(self.random.integers(2**31))
        return Sample(text, (noun, adjective), (noun, adjective), f'{shape}-{colour}', thing, seed)

    def misheard(self, sample: Sample, losses: int) -> Sample:
        """Lose one or both keywords."""
        lost = self.random.choice(sample.truth, losses, replace=False).tolist()
        kept = tuple(word for word in sample.truth if word not in lost)
        return replace(sample, text=self.speakers[0].mishear(sample.text, lost), keywords=kept)

    def shuffled(self, samples: Sequence[Sample]) -> list[Sample]:
        """Put samples in a random order."""
        return [samples[index] for index in self.random.permutation(len(samples))]


_Split = tuple[list[Sample], list[Sample]]


@lru_cache(maxsize=120)
def _face(kind: Kind) -> Decal:
    return Decal(draw_figure(kind[0], COLOURS[kind[1]]))


def _set_a(studio: _Studio) -> _Split:
    """16 objects, 50 samples. They were laid the same way round by hand, all but a few."""
    kinds = studio.kinds(_SHAPES_A, _PRIMARIES, 16)
    samples = [studio.record(kind, speakers=1) for kind in (4 * kinds)[:50]]
    aligned = [
        replace(sample, thing=replace(sample.thing, angle=studio.random.normal(0, 3)))
        for sample in samples[3:]
    ]
    return samples[:3] + aligned, []


def _set_b(studio: _Studio) -> _Split:
    """24 objects, 77 samples: 54 correct, 9 half-correct and 14 corrupted."""
    kinds = studio.kinds(_SHAPES_B, _PRIMARIES, 24)
    samples = studio.shuffled([studio.record(kind, speakers=3) for kind in (4 * kinds)[:77]])
    losses = 54 * [0] + 9 * [1] + 14 * [2]
    return [studio.misheard(*pair) for pair in zip(samples, losses, strict=True)], []


def _set_c(studio: _Studio) -> _Split:
    """39 objects, 3 samples of each to learn from, and a fourth of 36 of them to test on."""
    kinds = studio.kinds(_SHAPES_C, (*_PRIMARIES, 'purple'), 39)
    # One object is spared for each of three shapes, so the test has every keyword.
    spared = list({kind[0]: kind for kind in kinds}.values())[:3]
    train = [studio.record(kind) for kind in 3 * kinds]
    return train, [studio.record(kind) for kind in kinds if kind not in spared]


def _set_d(studio: _Studio, takes: int | None) -> _Split:
    """20 cubes of 6 faces, each recorded 7 times.

    With `takes`, one sample of one face of each cube is the test, and that many samples of each
    other face are for learning. The test is the same for any number of takes.
    """
    train: list[Sample] = []
    test: list[Sample] = []
    for figure in FIGURES:
        colours = studio.random.permutation([*_PRIMARIES, 'purple', 'cyan']).tolist()
        faces = [[studio.record((figure, c), printed=True) for _ in range(7)] for c in colours]
        if takes is not None:
            test.append(faces.pop()[0])
        train += [sample for face in faces for sample in face[:takes]]
    return train, test


DATA_SETS: dict[str, Callable[[_Studio], _Split]] = {
    'S-OBJ-A': _set_a,
    'S-OBJ-B': _set_b,
    'S-OBJ-C': _set_c,
    'S-OBJ-D': partial(_set_d, takes=None),
    'S-OBJ-D-T1': partial(_set_d, takes=1),
    'S-OBJ-D-T3': partial(_set_d, takes=3),
}
