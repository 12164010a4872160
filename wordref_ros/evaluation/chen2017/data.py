"""The simulated sets, seen through the thesis's segmenters and descriptors."""

from dataclasses import replace

from wordref_ros.evaluation.material import Item, Material, prepare
from wordref_ros.evaluation.simulated import SimulatedSource
from wordref_ros.features.senses import Senses
from wordref_ros.recording.examples import Reader
from wordref_ros.simulation.datasets import simulate

_FIRST_DRAW = 2017  # no setting was tuned on this draw of the sets
_CHANNELS = ('shape', 'colour')


def perceive(name: str, seed: int) -> Material:
    """Render `S-OBJ-<name>`, and describe its objects. A set without a test is its own."""
    data = simulate(f'S-OBJ-{name}', _FIRST_DRAW + seed)
    if name.startswith('D'):
        reader, senses = Reader('fr', {}, 'depth_band', 'classifier'), Senses('hog', 'hue')
    else:
        # The thesis's gradient method leaves the simulated bricks in two orientations.
        reader, senses = Reader('fr', {}, 'brightness', 'moments'), Senses('pixels', 'hue')
    test = SimulatedSource(data.name, data.test) if data.test else None
    material = prepare(SimulatedSource(data.name, data.train), test, reader, senses).material
    train = [_without_size(item) for item in material.train]
    return Material.of(train, [_without_size(item) for item in material.test] or train)


def _without_size(item: Item) -> Item:
    objects = ({name: thing[name] for name in _CHANNELS} for thing in item.objects)
    return replace(item, objects=tuple(objects))
