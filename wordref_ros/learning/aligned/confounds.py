"""Names whose channel is a mere guess, and which are therefore not stretched to other things.

"Tasse rouge", said of one object, cannot show which word is the noun. Either is true of things
that are like that object in every channel, and until the lessons tell, that is all that is claimed.
A name that comes alone, as in "une tasse", has no such rival, and is taken for a noun.
"""

from collections.abc import Sequence

import numpy as np

from wordref_ros.learning.aligned.arrays import Floats, Ints
from wordref_ros.learning.aligned.channel import SENSES
from wordref_ros.learning.aligned.experience import Experience
from wordref_ros.learning.aligned.meanings import Meanings
from wordref_ros.learning.aligned.order import LONG_WORD
from wordref_ros.learning.protocol import Percept
from wordref_ros.messages.words import SURE_ENOUGH

_UNLIKE = 0.5  # of a channel's scale, between two of a word's objects


def confounded(experience: Experience) -> Ints:
    """List the words that have mostly been said beside another that could as well be the name.

    There are none once any name has been said of things that are alike in its channel and not in
    another: word order then carries that role over to the other words.
    """
    channels = experience.channels
    if len(channels) < 2:
        return np.zeros(0, int)
    is_varied = np.array([c.senses['width'] > _UNLIKE * c.space.scale for c in channels])
    is_varied &= [channel.senses['repeated'] for channel in channels]
    is_name = np.array([channel.confidences >= SURE_ENOUGH for channel in channels])
    if (is_name & ~is_varied & is_varied.any(axis=0)).any():
        return np.zeros(0, int)
    is_long = np.fromiter(map(len, experience.words), int) >= LONG_WORD
    could_name, mentions = is_long & ~is_varied[:, ::SENSES].all(axis=0), experience.mentions
    has_rival = could_name[mentions['before']] | could_name[mentions['after']]
    return np.flatnonzero(np.bincount(mentions['word'], has_rival - 0.5) > 0)


def resemblance(
    experience: Experience, channels: Sequence[Meanings], words: Ints, things: Sequence[Percept]
) -> Floats:
    """Give (words, objects): the chance that each is like a word's own objects in every channel."""
    chances = np.ones((len(words), len(things)))
    for channel, meanings in zip(experience.channels, channels, strict=True) if len(words) else ():
        means, units = channel.senses['mean'][SENSES * words], channel.space.units(things)
        is_seen = np.outer(means.any(axis=1), units.any(axis=1))
        np.minimum(chances, meanings.likeness(means, units), out=chances, where=is_seen)
    return chances
