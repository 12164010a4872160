"""How much a lesson about an object is expected to lower the entropy of the lexicon."""

from collections.abc import Sequence

import numpy as np
from scipy.special import entr

from wordref_ros.learning.aligned.arrays import Floats, spread
from wordref_ros.learning.aligned.experience import Experience
from wordref_ros.learning.aligned.meanings import Meanings
from wordref_ros.learning.aligned.slots import fill_rates
from wordref_ros.learning.protocol import Percept

_NEW_NAME = 6.0  # nats in a word never heard: one of some hundreds
_REMEMBERED = 256  # objects
_OPENING = 12  # objects, after which the roles of words are taken to be settled
_UNSETTLED = 0.4  # of the gain from a wholly new object, until then
_PATIENCE = 3  # lessons on things like it, after which half of a doubt is put down to noise


def expected_gains(
    experience: Experience, channels: Sequence[Meanings], things: Sequence[Percept]
) -> tuple[Floats, Floats]:
    """Give (objects, channels) gains, and the share of each object's that can be had at once.

    The gain is the entropy of the name that the tutor would give, less the part that no lesson
    would remove. That part grows with the lessons already spent on such things, so that the
    robot does not dwell on what it cannot learn, nor on a channel that the tutor never names.

    At first, a wholly new object leaves it open which of its words is which. One that is familiar
    in just one channel settles that, for the earlier words too.
    """
    fill = fill_rates(experience)
    named = np.minimum(2 * fill / fill.max(), 1)
    gains, familiar = np.zeros((2, len(things), len(channels)))
    for at, (channel, meanings) in enumerate(zip(experience.channels, channels, strict=True)):
        units, rows = channel.space.units(things), channel.objects['row']
        seen = channel.space.vectors[rows[spread(len(rows), _REMEMBERED)]]
        lessons = meanings.likeness(units, seen).sum(axis=1)
        familiar[:, at] = np.minimum(lessons, 1)
        truths = meanings.truths(units)
        known = truths.max(axis=1, initial=0)
        rivals = truths / np.maximum(truths.sum(axis=1, keepdims=True), 1)
        entropy = entr(rivals).sum(axis=1) + (1 - known) * _NEW_NAME
        learnable = 1 / (1 + (lessons / _PATIENCE) ** 2)
        gains[:, at] = (
            np.minimum(entropy / _NEW_NAME, 1) * learnable * named[at] * units.any(axis=1)
        )
    spoken = np.flatnonzero(named > named.mean() / 2).tolist()
    at_once = 1 if _is_settled(experience, channels, spoken) else _UNSETTLED
    return gains, np.maximum(familiar[:, spoken].max(axis=1), at_once)


def _is_settled(experience: Experience, channels: Sequence[Meanings], spoken: list[int]) -> bool:
    """Say whether two objects have been alike in one of these channels and not in another."""
    if len(experience.channels[0].objects) > _OPENING:
        return True
    alike = []
    for at in spoken:
        seen = channels[at].space.vectors[experience.channels[at].objects['row']]
        alike.append(channels[at].likeness(seen, seen))
    return len(spoken) < 2 or bool(np.ptp(alike, axis=0).max() > 0.5)
