"""The regions that are tried in one channel: balls of each radius round each anchor."""

import numpy as np

from wordref_ros.learning.aligned.arrays import Floats, spread
from wordref_ros.learning.aligned.channel import RADII, Channel
from wordref_ros.learning.aligned.experience import Experience
from wordref_ros.learning.aligned.review import Review
from wordref_ros.learning.aligned.space import ABSENT, FAR, nearness

_BACKGROUND = 256  # objects, about, from which a ball's contents are judged
_WRONGLY_DENIED = 0.1


class Balls:
    """What each ball holds. Arrays end in the kinds of region.

    Attributes:
        members: For each pair, how far its object is in the ball.
        sizes: For each anchor, how many objects of all the lessons are.
        lessons: How many lessons had the channel.
        allowed: For each anchor, what the tutor's denials leave of the ball's prior.
        present: Whether each link's object has the channel.
    """

    def __init__(self, experience: Experience, review: Review, channel: Channel) -> None:
        self._channel = channel
        rows, total = channel.objects['row'], len(experience.lessons)
        sample = spread(total, max(_BACKGROUND * total // len(rows), 1))
        owners, self._background = experience.objects_of(sample)
        self._stands_for = total / len(sample)
        denied_words, denied = experience.standing_denials(review.words, channel)
        centres, self._centre = np.unique(review.objects[review.anchors], return_inverse=True)
        others = np.concatenate([review.objects, self._background, denied])
        to_links, to_background, to_denied = np.split(
            channel.space.between(rows[centres], rows[others]),
            np.cumsum([len(review.objects), len(self._background)]),
            axis=1,
        )
        pair_centre = self._centre[review.cell_anchor.of[review.pair_cell.of]]
        self.members = nearness(to_links[pair_centre, review.pair_link.of, None], RADII)
        self.present = rows[review.objects] != ABSENT

        # The centre is counted apart, so that it counts once whether or not the sample holds it.
        to_background = np.where(centres[:, None] == self._background, FAR, to_background)
        self._holds = nearness(to_background, RADII[:, None, None])
        self.sizes = self._count(np.ones(len(self._background)))
        self.lessons = len(set(owners[rows[self._background] != ABSENT])) * self._stands_for

        self.allowed = np.outer(self.present[review.anchors], np.ones(len(RADII)))
        words = review.words[review.word[review.anchor_mention]]
        anchor, denial = np.nonzero(words[:, None] == denied_words)
        refuted = nearness(to_denied[self._centre[anchor], denial, None], RADII)
        np.multiply.at(self.allowed, anchor, 1 - (1 - _WRONGLY_DENIED) * refuted)

    def named(self) -> Floats:
        """Count the objects of each ball that, as things stand, some word has named."""
        return self._count(self._channel.filled(self._background))

    def _count(self, weights: Floats) -> Floats:
        others = self._holds @ weights.astype(np.float32)
        counts: Floats = 1 + self._stands_for * others.T[self._centre]
        return counts
