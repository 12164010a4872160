"""All that is kept for one channel, and what is expected of any channel before the first lesson."""

import numpy as np

from wordref_ros.learning.aligned.arrays import Floats, Ints, Table
from wordref_ros.learning.aligned.space import ABSENT, Space

SENSES = 2
"""The most meanings of one word. Sense `SENSES * word` is its first."""

UNLIKELY = 0.01
"""The chance below which a word is taken to name nothing."""

# The kinds of region: a radius as a share of the channel's scale, the share of a name's uses that
# fall outside it, and a prior weight, which the channel's own names soon outweigh.
RADII = np.array([0.12, 0.25, 0.45, 0.65, 0.45], np.float32)
STRAYS = np.array([0.02, 0.02, 0.03, 0.05, 0.3], np.float32)
KIND_PRIOR = np.array([0.25, 0.3, 0.25, 0.15, 0.05])

# How often a name is said when its thing is there, and the prior weights, likewise.
RATES = np.array([0.97, 0.75, 0.5, 0.25, 0.1, 0.03])
RATE_PRIOR = np.array([0.55, 0.25, 0.12, 0.05, 0.025, 0.005])

_UNTESTED = 0.3  # the least doubt about a first name
_SHARP = 0.8  # the focus from which the mean is that of the right objects


class Channel:
    """A channel's vectors, and the beliefs about it.

    Attributes:
        objects: Each object's `row` in the space, and the `load`: the sum of the claims on it.
        links: For each mention and object of a lesson, the odds with which the word would `claim`
            this channel of that object were it free, and the chance, its `leaning`, that it does
            name it, leaving aside the words beside it.
        denials: Whether each has `lapsed`: the word has since been said of such a thing.
        senses: The `chance` that each sense names something here. If it does: the chances of each
            `kind` of region and each `rate`, and its `share` of that region's names; whether it
            is `repeated`; the `mean` of its objects and the `width` between two of them; the
            `count` of its uses, and of those `trusted`; and the `focus`, the chance that its
            objects are the right ones among those that were shown together.
    """

    def __init__(self, name: str, length: int) -> None:
        self.space = Space(name, length)
        self.objects = Table(row=ABSENT, load=0.0)
        self.links = Table(claim=0.0, leaning=0.0)
        self.denials = Table(lapsed=False)
        self.senses = Table(
            chance=0.0,
            kind=np.zeros(len(RADII)),
            rate=np.zeros(len(RATES)),
            share=0.0,
            repeated=False,
            mean=np.zeros(length, np.float32),
            count=0.0,
            trusted=0.0,
            width=0.0,
            focus=0.0,
        )

    @property
    def confidences(self) -> Floats:
        """For each sense, the chance that it names what its mean says."""
        chances, counts = self.senses['chance'], np.maximum(self.senses['count'], 1)
        repeats = chances @ (counts - 1)
        # Until names recur, they vouch for one another on word order alone.
        most = 1 - _UNTESTED / (counts * np.sqrt(1 + repeats))
        focus = np.minimum(self.senses['focus'] / _SHARP, 1)
        confidences: Floats = np.minimum(chances, most) * focus
        return confidences

    def filled(self, objects: Ints) -> Floats:
        """Give the chance that some word has named each of these objects here."""
        loads = np.maximum(self.objects['load'][objects], 0)
        chances: Floats = loads / (1 + loads)
        return chances

    def claim(self, links: Ints, objects: Ints, claims: Floats | float) -> None:
        """Change some links' claims on their objects."""
        np.add.at(self.objects['load'], objects, claims - self.links['claim'][links])
        self.links['claim'][links] = claims

    def forget(self) -> None:
        """Drop every belief."""
        self.objects['load'][:] = self.senses['chance'][:] = 0
        self.links['claim'][:] = self.links['leaning'][:] = 0
