"""Evidence from the sentence: an object gets one word for each channel, its slot.

So a word that is known explains its slot away, and leaves the others to the words that are not.
Words side by side, as in "tasse rouge", also tend to be about the same object.
"""

import numpy as np

from wordref_ros.learning.aligned.arrays import TINY, Floats, Groups, Ints
from wordref_ros.learning.aligned.experience import EDGE, Experience
from wordref_ros.learning.aligned.review import Review
from wordref_ros.learning.aligned.space import ABSENT

_SHARED = 0.02  # the odds of a second word in one slot, as in "puppy dog"
_SUREST = 0.999
_RECENT = 200  # objects from which the tutor's habits are judged
_FIRST_FILL = 0.85  # how often the richest channel is expected to be named
_RICHNESS = 0.75  # the power of a vector's length to which that is in proportion
_FIRST_FILL_WEIGHT = 5  # objects
_FIRST_BOND = 0.75  # the chance that two names side by side are about one object
_FIRST_BOND_WEIGHT = 4  # pairs


def first_fill_rates(experience: Experience) -> Floats:
    """Give the share of objects for which a tutor is expected to name each channel.

    A longer vector is taken to tell more kinds apart, and so to be the likelier subject of a new
    word. Children have such a bias, for shape.
    """
    lengths = np.array([channel.space.length for channel in experience.channels])
    rates: Floats = _FIRST_FILL * (lengths / lengths.max()) ** _RICHNESS
    return rates


def fill_rates(experience: Experience) -> Floats:
    """Give the share of objects for which this tutor has lately named each channel."""
    filled, shown = _tally(experience)
    return filled / shown


def _tally(experience: Experience) -> tuple[Floats, Floats]:
    """Count by channel the latest objects that were named, and all of them, with the prior's."""
    filled = _FIRST_FILL_WEIGHT * first_fill_rates(experience)
    shown = np.full(len(filled), float(_FIRST_FILL_WEIGHT))
    for at, channel in enumerate(experience.channels):
        objects = np.arange(max(len(channel.objects) - _RECENT, 0), len(channel.objects))
        objects = objects[channel.objects['row'][objects] != ABSENT]
        filled[at] += channel.filled(objects).sum()
        shown[at] += len(objects)
    return filled, shown


class Slots:
    """The claims of a review's words on the objects of their lessons. Arrays end in channels."""

    def __init__(self, experience: Experience, review: Review) -> None:
        self._experience, self._channels, self._review = experience, experience.channels, review
        mention = review.link_mention.of
        self._shown = review.shown[mention]
        keys = review.objects * len(review.words) + review.word[mention]
        distinct, groups = np.unique(keys, return_inverse=True)
        self._same_word = Groups(groups, len(distinct))  # a word is no rival to itself
        self._present = np.stack(
            [c.objects['row'][review.objects] != ABSENT for c in self._channels], 1
        )
        self._has_neighbour = [
            (experience.mentions[side][review.mentions] != EDGE)[mention] & (self._shown > 1)
            for side in ('before', 'after')
        ]
        keys = experience.lessons['sentence'][review.lessons] * len(review.words) + review.word
        _, groups, repeats = np.unique(keys, return_inverse=True, return_counts=True)
        self._once = 1 / repeats[groups]  # the same sentence again is the same contest again
        self._vacancies: Floats = np.ones(self._present.shape)
        self._bonds: Floats = np.ones(self._present.shape)

    def offers(self) -> tuple[Floats, Floats]:
        """Give how each link is favoured among its mention's, and each mention's log of room."""
        review = self._review
        loads = np.stack([c.objects['load'][review.objects] for c in self._channels], axis=1)
        own = self._same_word.sum(self._read('claim', review.links))[self._same_word.of]
        rivals = np.maximum(loads - own, 0)
        self._vacancies = (1 + _SHARED * rivals) / (1 + rivals)
        vacancies = self._vacancies * self._present
        room = np.maximum.reduceat(vacancies, review.first_link)
        room[room == 0] = 1
        if any(has.any() for has in self._has_neighbour):
            self._bonds = self._bond()
        offers = vacancies * self._bonds / room[review.link_mention.of]
        return offers, np.log(room) * self._once[:, None]

    def fill_rates(self) -> Floats:
        """Give each sense the fill rates of the objects that it has no part in, after `offers`.

        Otherwise an article would show, by its own claims, that the tutor names colours.
        """
        review = self._review
        filled, shown = _tally(self._experience)
        loads = np.stack([c.objects['load'][review.objects] for c in self._channels], axis=1)
        is_recent = review.objects >= len(self._channels[0].objects) - _RECENT
        weights = (is_recent * review.stands_for[review.link_mention.of])[:, None] * self._present
        own = review.link_sense.sum(weights * self._read('claim', review.links) / (1 + loads))
        free = review.link_sense.sum(weights * self._vacancies / self._shown[:, None])
        others = np.maximum(filled - own, _FIRST_FILL_WEIGHT * first_fill_rates(self._experience))
        rates: Floats = others / np.maximum(shown - np.maximum(own, free), others + 0.1)
        return rates

    def claim(self, beliefs: Floats, step: float) -> None:
        """Move the claims towards what these chances, one for each link and channel, imply."""
        review, mentions = self._review, self._review.link_mention
        beliefs = np.minimum(beliefs, _SUREST)
        # What a slot is told leaves out what it said itself, or a guess would confirm itself.
        wanted = beliefs / (1 - beliefs) / self._vacancies
        old = self._read('claim', review.links)
        claims = np.expm1((1 - step) * np.log1p(old) + step * np.log1p(wanted))
        leanings = beliefs / self._bonds
        leanings *= (mentions.sum(beliefs) / (mentions.sum(leanings) + TINY))[mentions.of]
        for at, channel in enumerate(self._channels):
            channel.claim(review.links, review.objects, claims[:, at])
            channel.links['leaning'][review.links] = leanings[:, at]

    def _bond(self) -> Floats:
        """Favour the object that the word on either side names in another channel."""
        review, mentions = self._review, self._review.link_mention
        own, shown = self._read('leaning', review.links), self._shown[:, None]
        bonds = np.ones(own.shape)
        for direction, has in zip((-1, 1), self._has_neighbour, strict=True):
            theirs = self._read('leaning', review.links + direction * self._shown * has)
            theirs *= has[:, None]
            named = mentions.sum(theirs)
            # (mentions, own channel, their channel): how much likelier than chance they agree.
            both = mentions.sum(own)[:, :, None] * named[:, None]
            same = _FIRST_BOND * mentions.sum(shown[..., None] * own[:, :, None] * theirs[:, None])
            bound = both * same / (same + (1 - _FIRST_BOND) * both + TINY)
            strength = (bound.sum(axis=0) + _FIRST_BOND_WEIGHT * _FIRST_BOND) / (
                both.sum(axis=0) + _FIRST_BOND_WEIGHT
            )
            np.fill_diagonal(strength, 0)
            bonds *= 1 + (shown * theirs - named[mentions.of]) @ strength.T
        return bonds

    def _read(self, column: str, links: Ints) -> Floats:
        return np.stack([channel.links[column][links] for channel in self._channels], axis=1)
