"""How the simulator's data sets fare in the real vision code."""

from collections.abc import Sequence

import numpy as np

from wordref_ros.features.senses import Senses
from wordref_ros.messages.scene import View
from wordref_ros.simulation.datasets import Sample, simulate
from wordref_ros.vision.orientation import ORIENTATIONS
from wordref_ros.vision.segmentation import SEGMENTERS
from wordref_ros.vision.views import cut_views

# Each set, the thesis's segmenter for it, and its orientation method.
SETS = [
    ('S-OBJ-A', 'brightness', 'box'),
    ('S-OBJ-B', 'brightness', 'gradient'),
    ('S-OBJ-C', 'brightness', 'gradient'),
    ('S-OBJ-D-T1', 'depth_band', 'classifier'),
]
DESCRIPTORS = [('pixels', 'shape'), ('hog', 'shape'), ('hue', 'colour'), ('lab', 'colour')]


def single_views(samples: Sequence[Sample], segmenter: str, orientation: str) -> dict[Sample, View]:
    """Cut out the object of each sample in which exactly one is found."""
    orient, views = ORIENTATIONS.build(orientation), {}
    for sample in samples:
        frame = sample.frame()
        found = cut_views(frame, SEGMENTERS.build(segmenter).segment(frame), orient)
        if len(found) == 1:
            views[sample] = found[0][1]
    return views


def accuracy(views: dict[Sample, View], descriptor: str, channel: str) -> float:
    """Name each object by the nearest class mean of the other objects, given the true labels."""
    senses = Senses(descriptor) if channel == 'shape' else Senses('pixels', descriptor)
    roots = np.sqrt([senses.perceive(view)[channel] for view in views.values()])
    words = np.array([sample.truth[channel == 'colour'] for sample in views])
    instances = np.array([sample.instance for sample in views])
    right = 0
    for instance in set(instances):
        held_out = instances == instance
        classes = np.unique(words[~held_out])
        means = np.array([roots[~held_out & (words == word)].mean(axis=0) for word in classes])
        nearest = np.linalg.norm(roots[held_out, None] - means, axis=2).argmin(axis=1)
        right += int((classes[nearest] == words[held_out]).sum())
    return right / len(views)


def score_sets() -> None:
    """Print, for the thesis's methods and the defaults, what is found and how well it separates."""
    names = ''.join(f'{name:>8}' for name, _ in DESCRIPTORS)
    print(f'{"simulated set":<15}{"segmenter":<12}{"orientation":<13}{"one object":>10}{names}')
    for name, *thesis in SETS:
        data_set = simulate(name, seed=1)
        samples = data_set.train + data_set.test
        for segmenter, orientation in (thesis, (SEGMENTERS.default, ORIENTATIONS.default)):
            views = single_views(samples, segmenter, orientation)
            scores = ''.join(f'{accuracy(views, *pair):>8.2f}' for pair in DESCRIPTORS)
            found = f'{len(views)}/{len(samples)}'
            print(f'{name:<15}{segmenter:<12}{orientation:<13}{found:>10}{scores}', flush=True)


if __name__ == '__main__':
    score_sets()
