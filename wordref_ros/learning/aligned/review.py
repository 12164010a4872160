"""The part of the past that new lessons reopen. Its size is bounded, and so is a lesson's cost."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from wordref_ros.learning.aligned.arrays import Groups, Ints, firsts, ranges, spread
from wordref_ros.learning.aligned.channel import SENSES
from wordref_ros.learning.aligned.experience import Experience

USES = 40
"""The most mentions of one word in a review, spread over its history."""

_ANCHORS = 12  # objects round which one word's regions are tried
_ANCHORED_USES = 3  # at least, unless they have more than
_MOST_ANCHORS = 48  # objects between them
_MOST_LINKS = 640  # of one word: where the table is crowded, fewer of its uses are reviewed
_MOST_PAIRS = 400_000  # of one review, which then takes about a fifth of a second


@dataclass(frozen=True)
class _Sample:
    """The `mentions` that stand for a word's `uses`, those `anchored`, and their `pairs`."""

    word: int
    uses: int
    mentions: Ints
    anchored: Ints
    pairs: int

    @classmethod
    def of(cls, experience: Experience, word: int, first_new: int) -> '_Sample':
        uses = experience.uses[word]
        new = min(len(uses) - bisect_left(uses, first_new), USES // 2)
        old = len(uses) - new
        mentions = np.array([uses[at] for at in spread(old, USES - new).tolist()] + uses[old:])
        shown = experience.lessons['count'][experience.mentions['lesson'][mentions]]
        each = int(shown.sum()) / len(shown)
        kept = spread(len(mentions), max(int(_MOST_LINKS // each), 2))
        mentions, shown = mentions[kept], shown[kept]
        most = max(_ANCHORS // each, min(_MOST_ANCHORS // each, _ANCHORED_USES), 1)
        anchored = spread(len(mentions), int(most))
        return cls(word, len(uses), mentions, anchored, int(shown[anchored].sum() * shown.sum()))


def _affordable(samples: list[_Sample]) -> list[_Sample]:
    """Keep as many as one review can hold, from the least heard: a use tells most about those."""
    order = np.argsort([sample.uses for sample in samples], kind='stable')
    count = 1 + np.searchsorted(np.cumsum([samples[at].pairs for at in order]), _MOST_PAIRS)
    return [samples[at] for at in np.sort(order[:count])]


class Review:
    """Some words' mentions, laid flat so that all are worked on at once.

    A *link* joins a mention to an object of its lesson. An *anchor* is a link whose object is tried
    as the centre of the word's region. A *cell* is an anchor with one mention of the same word,
    and a *pair* is a cell with one link of that mention. Rows are in the order of the words.

    Args:
        experience: The lessons.
        words: Those to review.
        whole: Whether to hold them all, whatever the cost.
        since: The first lesson of which nothing is believed. The latest mentions from there on
            come first in each sample, or their objects would pass for unnamed.

    Attributes:
        words: By their numbers in the experience, as are `mentions`, `links` and `objects`.
            Each has a mention that stands. Unless the review is `whole`, some may have to wait.
        stands_for: How many of its word's mentions each mention here represents.
        sense: The sense of each mention, counted within the review.
    """

    def __init__(self, experience: Experience, words: Ints, *, whole: bool, since: int) -> None:
        first_new = experience.first_mention(since)
        samples = [_Sample.of(experience, word, first_new) for word in words.tolist()]
        samples = samples if whole else _affordable(samples)
        self.words: Ints = np.array([sample.word for sample in samples])
        self.mentions = np.concatenate([sample.mentions for sample in samples])
        self.use_counts = np.array([len(sample.mentions) for sample in samples])
        self.word = np.repeat(np.arange(len(samples)), self.use_counts)
        self.stands_for = ([sample.uses for sample in samples] / self.use_counts)[self.word]

        self.lessons = experience.mentions['lesson'][self.mentions]
        self.shown = experience.lessons['count'][self.lessons]
        self.first_link = firsts(self.shown)
        mention, self.objects = experience.objects_of(self.lessons)
        self.links = ranges(experience.mentions['link'][self.mentions], self.shown)[1]
        self.link_mention = Groups(mention, len(self.mentions))

        starts = zip(firsts(self.use_counts), samples, strict=True)
        anchored = np.concatenate([start + sample.anchored for start, sample in starts])
        self.anchors = ranges(self.first_link[anchored], self.shown[anchored])[1]
        self.anchor_mention = mention[self.anchors]
        word = self.word[self.anchor_mention]
        anchor, self.cell_mention = ranges(firsts(self.use_counts)[word], self.use_counts[word])
        self.cell_anchor = Groups(anchor, len(self.anchors))
        cell, link = ranges(self.first_link[self.cell_mention], self.shown[self.cell_mention])
        self.pair_cell, self.pair_link = Groups(cell, len(anchor)), Groups(link, len(self.links))
        self.divide(np.zeros(len(self.mentions), int))

    @property
    def senses(self) -> Ints:
        """The numbers, in the experience, of every sense of the words."""
        return (SENSES * self.words[:, None] + np.arange(SENSES)).ravel()

    def divide(self, senses: Ints) -> None:
        """Give each mention to its word's first sense, 0, or to its second, 1."""
        count = SENSES * len(self.words)
        self.sense = Groups(SENSES * self.word + senses, count)
        self.anchor_sense = Groups(self.sense.of[self.anchor_mention], count)
        self.link_sense = Groups(self.sense.of[self.link_mention.of], count)
        self.cell_counts = (
            self.sense.of[self.cell_mention] == self.anchor_sense.of[self.cell_anchor.of]
        )
