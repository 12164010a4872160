"""Evidence from the objects: a name is said of things that are alike, and of most such things.

Each hypothesis is a ball round one of the word's own objects. Every other use of the word inside
it is a coincidence, the more striking the fewer things the ball holds. Likelihoods are ratios to
that of a word which names nothing. Arrays end in (channels, kinds of region).
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import xlogy

from wordref_ros.learning.aligned import polysemy
from wordref_ros.learning.aligned.arrays import TINY, Flags, Floats, shares, spread
from wordref_ros.learning.aligned.channel import RADII, RATES, STRAYS, Channel
from wordref_ros.learning.aligned.experience import Experience
from wordref_ros.learning.aligned.review import Review
from wordref_ros.learning.aligned.space import ABSENT, FAR, nearness

_BACKGROUND = 256  # objects, about, from which a region's size is judged
_WRONGLY_DENIED = 0.1


@dataclass(frozen=True)
class Verdict:
    """What the words are believed to name.

    Attributes:
        chances: (senses, channels), that each sense names something in each channel.
        links: (links, channels), the chance that the mention names that object, given that its
            sense does name something in the channel.
        anchors: (anchors, channels, kinds), the chance of each region, given the same.
    """

    chances: Floats
    links: Floats
    anchors: Floats


class Regions:
    """The regions that a review's words may name.

    Args:
        experience: The lessons.
        review: The words.
        weights: From 0 to 1, how far each mention is a fresh piece of evidence.
    """

    def __init__(self, experience: Experience, review: Review, weights: Floats) -> None:
        self._review = review
        measures = [_measure(experience, review, channel) for channel in experience.channels]
        members, self._sizes, lessons, self._allowed, self._present = (
            np.stack(parts, axis=1) for parts in zip(*measures, strict=True)
        )
        cells, anchor = review.pair_cell, review.cell_anchor.of
        self._inside = np.minimum(cells.sum(members), 1)
        hits = review.cell_anchor.sum(
            self._inside * review.stands_for[review.cell_mention, None, None]
        )
        self._sizes = np.maximum(self._sizes, np.maximum(hits, 1))
        surprise = ((1 - STRAYS) * lessons[..., None] / self._sizes).astype(np.float32)
        evenly = (1 / review.shown[review.cell_mention[cells.of], None, None]).astype(np.float32)
        self._fits = members * surprise[anchor[cells.of]] + STRAYS * evenly
        # The mention that an anchor comes from is no coincidence: it only picks one of its objects.
        own = review.cell_mention == review.anchor_mention[anchor]
        is_anchor = review.pair_link.of == review.anchors[anchor[cells.of]]
        self._fits[own[cells.of]] = (evenly * is_anchor[:, None, None])[own[cells.of]]
        self._weights = np.where(own, 1, weights[review.cell_mention]).astype(np.float32)
        self._silences = self._explain_silences(hits)

    def divide(self, offers: Floats, room: Floats, kinds: Floats, rates: Floats) -> None:
        """Decide which words have two senses. The arguments are those of `Slots` and `weigh`."""
        review = self._review
        fits = self._cells(offers)[1] * np.exp(room)[review.cell_mention, :, None]
        priors = self._allowed * kinds * np.einsum('ackr,cr->ack', self._silences, rates)
        senses = polysemy.divide(review, fits, np.log(priors + TINY), self._weights)
        if senses.any():
            review.divide(senses)
            counts = review.cell_counts * review.stands_for[review.cell_mention]
            self._silences = self._explain_silences(
                review.cell_anchor.sum(self._inside * counts[:, None, None])
            )

    def _explain_silences(self, hits: Floats) -> Floats:
        """Give (anchors, channels, kinds, rates): how well each rate fits the times unnamed."""
        misses = np.maximum(self._sizes - hits, 0)
        best = xlogy(hits, hits / self._sizes) + xlogy(misses, misses / self._sizes)
        logs = hits[..., None] * np.log(RATES) + misses[..., None] * np.log1p(-RATES)
        likelihoods: Floats = np.exp(logs - best[..., None]) + TINY
        return likelihoods

    def _cells(self, offers: Floats) -> tuple[Floats, Floats]:
        """Give each pair's fit, weighted by what its link is offered, and each cell's sum."""
        review = self._review
        pairs = self._fits * offers.astype(np.float32)[review.pair_link.of, :, None]
        cells = review.pair_cell.sum(pairs) + np.float32(TINY)
        cells[~self._present[review.cell_mention]] = 1  # what was not seen tells nothing
        return pairs, cells

    def weigh(self, offers: Floats, odds: Floats, kinds: Floats, rates: Floats) -> Verdict:
        """Weigh every region of every sense against its naming nothing.

        Args:
            offers: (links, channels), how the sentence favours each object for a mention.
            odds: (senses, channels), the log odds from all other evidence.
            kinds: (channels, kinds), the prior.
            rates: (channels, rates), the prior.
        """
        review, senses = self._review, self._review.anchor_sense
        pairs, cells = self._cells(offers)
        weights = self._weights * review.cell_counts
        logs = review.cell_anchor.sum(np.log(cells) * weights[:, None, None]).astype(float)
        tried = senses.sum(
            self._present[review.anchor_mention] / review.shown[review.anchor_mention, None]
        )
        prior = self._allowed * kinds / np.maximum(tried, 1)[senses.of, :, None]
        logs += np.log(prior * np.einsum('ackr,cr->ack', self._silences, rates) + 1e-300)

        peaks = np.full(odds.shape, -1e4)
        np.maximum.at(peaks, senses.of, logs.max(axis=2))
        anchors = np.exp(logs - peaks[senses.of, :, None])
        totals = senses.sum(anchors.sum(axis=2)) + TINY
        anchors /= totals[senses.of, :, None]
        evidence = odds + peaks + np.log(totals)
        chances = np.exp(evidence - np.logaddexp.reduce(evidence, axis=1, initial=0)[:, None])

        blame = anchors.astype(np.float32)[review.cell_anchor.of] / cells
        blame *= review.cell_counts[:, None, None]
        links = review.pair_link.sum(np.einsum('pck,pck->pc', pairs, blame[review.pair_cell.of]))
        return Verdict(chances, np.minimum(links, 1).astype(float), anchors)

    def habits(self, verdict: Verdict, rates: Floats) -> tuple[Floats, Floats]:
        """Give each sense's chances of each kind of region, and of each rate, by channel."""
        senses = self._review.anchor_sense
        by_rate = shares(self._silences * rates[:, None]) * verdict.anchors[..., None]
        return senses.sum(verdict.anchors), senses.sum(by_rate.sum(axis=2))


def _measure(
    experience: Experience, review: Review, channel: Channel
) -> tuple[Floats, Floats, Floats, Floats, Flags]:
    """Measure the regions of one channel.

    Returns:
        Each pair's membership; each region's number of objects, the number of lessons that these
        are out of, and what denials leave of its prior; and whether each mention saw the channel.
    """
    rows, total = channel.objects['row'], len(experience.lessons)
    sample = spread(total, max(_BACKGROUND * total // len(rows), 1))
    owners, background = experience.objects_of(sample)
    denials = experience.denials
    standing = np.isin(denials['word'], review.words) & ~denials['retracted']
    centres, anchor = np.unique(review.objects[review.anchors], return_inverse=True)
    others = np.concatenate([review.objects, background, denials['object'][standing]])
    to_links, to_background, to_denied = np.split(
        channel.space.between(rows[centres], rows[others]),
        np.cumsum([len(review.objects), len(background)]),
        axis=1,
    )
    pair_centre = anchor[review.cell_anchor.of[review.pair_cell.of]]
    members = nearness(to_links[pair_centre, review.pair_link.of, None], RADII)

    # A centre counts once, whether or not the sample holds it.
    to_background = np.where(centres[:, None] == background, FAR, to_background)
    sizes = 1 + nearness(to_background, RADII[:, None, None]).sum(axis=2).T * total / len(sample)
    seen = len(np.unique(owners[rows[background] != ABSENT])) * total / len(sample)

    allowed = np.ones((len(anchor), len(RADII))) * (rows[centres] != ABSENT)[anchor, None]
    words = review.words[review.word[review.anchor_mention]]
    denied, denial = np.nonzero(words[:, None] == denials['word'][standing])
    refuted = nearness(to_denied[anchor[denied], denial, None], RADII)
    np.multiply.at(allowed, denied, 1 - (1 - _WRONGLY_DENIED) * refuted)

    present = review.link_mention.sum(rows[review.objects] != ABSENT) > 0
    return members, sizes[anchor], np.full(len(anchor), max(seen, 1)), allowed, present
