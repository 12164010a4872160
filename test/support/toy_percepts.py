"""Noisy percepts of four shapes in four colours, and lessons about them, without any pictures."""

from zlib import crc32

import numpy as np

NOUNS = {'pomme': 'une', 'tasse': 'une', 'lego': 'un', 'anneau': 'un'}
COLOURS = ('rouge', 'vert', 'bleu', 'jaune')
HELD_OUT = list(zip(NOUNS, COLOURS, strict=True))
TAUGHT = [(noun, COLOURS[(row + turn) % 4]) for turn in (1, 2, 3) for row, noun in enumerate(NOUNS)]
WORDS = {**dict.fromkeys(NOUNS, 'shape'), **dict.fromkeys(COLOURS, 'colour')}

_OPENINGS = (['voici'], ["c'est"], ['regarde', "c'est"], ['et', 'ça'], [])


class Toys:
    """Any name gives a shape of its own; any colour not in COLOURS is one more colour."""

    def __init__(self, seed=0, *, embedded=False):
        self.random = np.random.default_rng(seed)
        self._embedded = embedded

    def thing(self, noun, colour):
        form = np.random.default_rng(crc32(noun.encode())).normal(size=120)
        form = form + self.random.normal(0, 0.15, 120)
        hue = 4 + 8 * (COLOURS.index(colour) if colour in COLOURS else 4)
        paint = np.exp(-((np.arange(40) - self.random.normal(hue, 0.2)) ** 2) / 3)
        return {
            'shape': (form if self._embedded else np.exp(form)).astype(np.float32),
            'colour': paint.astype(np.float32),
        }

    def things(self, kinds):
        return [self.thing(*kind) for kind in kinds]

    def sentence(self, noun, colour):
        return [*_OPENINGS[self.random.integers(len(_OPENINGS))], NOUNS[noun], noun, colour]

    def lessons(self, count=24, *, sentences=False):
        """Pairs of objects and words, going round the taught kinds."""
        kinds = [TAUGHT[lesson % len(TAUGHT)] for lesson in range(count)]
        return [([self.thing(*k)], self.sentence(*k) if sentences else list(k)) for k in kinds]


def teach(learner, lessons):
    for lesson in lessons:
        learner.learn(*lesson)
    return learner


def spoken(learner, thing):
    """The words that the robot would say."""
    return {guess.word for guess in learner.describe(thing) if guess.confidence >= 0.5}
