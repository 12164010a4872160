"""Simulated toys as the learner sees them, and tutors with different habits."""

from functools import cache
from itertools import product

import numpy as np

from wordref_ros.features.senses import Senses
from wordref_ros.language.tokens import tokenise
from wordref_ros.learning.aligned import AlignedLearner
from wordref_ros.recording.examples import Reader
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.speaker import Mention, Speaker
from wordref_ros.simulation.world import Thing, Viewpoint

SHAPES = ('wall', 'lego', 'apple', 'book', 'triangle', 'compass')
COLOURS = ('red', 'green', 'blue', 'yellow')
KINDS = list(product(SHAPES, COLOURS))


@cache
def toy(shape, colour, take=0, scale=1.0, tilt=90):
    """Render one toy with depth, and describe it. Take 3 is never taught."""
    thing = Thing(shape, colour, angle=70 * take + 10, scale=scale)
    # A shared renderer's noise would depend on which tests ran before.
    frame, truth = Renderer(viewpoint=Viewpoint.facing_table(tilt=tilt)).render([thing])
    ((_, view),) = Reader('fr', {}).views(frame, truth.labels)
    return Senses('hog').perceive(view)


def words(text):
    return list(tokenise(text, 'fr').words)


def names(shape=None, colour=None):
    return set(Speaker(agreement=False).keywords(Mention(shape, colour)))


def describe_fully(speaker, shape, colour, random):
    return speaker.describe(Mention(shape, colour))


def course(count, say=describe_fully, *, kinds=KINDS, seed=0, tilt=90):
    """Lessons of one toy each, going through the kinds in a shuffled order."""
    random, speaker = np.random.default_rng(seed), Speaker(agreement=False, seed=seed)
    order = np.concatenate([random.permutation(kinds) for _ in range(count // len(kinds) + 1)])
    return [
        ([toy(*kind, turn // len(kinds) % 3, tilt=tilt)], words(say(speaker, *kind, random)))
        for turn, kind in enumerate(order[:count].tolist())
    ]


def taught(lessons, learner=None):
    learner = learner or AlignedLearner()
    for lesson in lessons:
        learner.learn(*lesson)
    return learner


def channels(learner):
    """The lexicon, as the channels of each word."""
    entries = learner.lexicon()
    return {e.word: {other.channel for other in entries if other.word == e.word} for e in entries}
