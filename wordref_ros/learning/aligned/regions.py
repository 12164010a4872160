"""Evidence from the objects: a name is said of things that are alike, and of most such things.

Each hypothesis is a ball round one of the word's own objects. Every other use of the word inside
it is a coincidence, the more striking the fewer things the ball holds. Against it count the times
that such a thing went unnamed, and still more the times that it got another name. Likelihoods are
ratios to that of a word which names nothing. Arrays end in (channels, kinds of region).
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import xlogy

from wordref_ros.learning.aligned import polysemy
from wordref_ros.learning.aligned.arrays import TINY, Floats, shares
from wordref_ros.learning.aligned.balls import Balls
from wordref_ros.learning.aligned.channel import KIND_PRIOR, RATE_PRIOR, RATES, STRAYS
from wordref_ros.learning.aligned.experience import Experience
from wordref_ros.learning.aligned.review import Review

_ROUGH = 4  # uses, beyond which a rate is known no better: true rates lie between those tried
_EXCLUSIVITY = 1.5  # the power of its share of a region's names by which a word is weighed
_KIND_WEIGHT = 3  # names' worth of belief in the prior kinds of region
_RATE_WEIGHT = 20  # and in the prior rates, or rare words would vouch for one another
_CENTRE = 0.5  # of the object that a ball was drawn round is left out of its size
_IMPOSSIBLE = 1e-300


@dataclass(frozen=True)
class Verdict:
    """What the senses are believed to name. All but `chances` suppose that they name something.

    Attributes:
        chances: (senses, channels), that each sense names something in each channel.
        links: (links, channels), the chance that the mention names that object.
        kinds: (senses, channels, kinds), the chance of each kind of region.
        rates: (senses, channels, rates), the chance of each rate.
        shares: (senses, channels), its share of the names given to the things of its region.
    """

    chances: Floats
    links: Floats
    kinds: Floats
    rates: Floats
    shares: Floats


class Regions:
    """The regions that a review's words may name.

    Args:
        experience: The lessons.
        review: The words.
        freshness: From 0 to 1, how far each mention is a new piece of evidence.
    """

    def __init__(self, experience: Experience, review: Review, freshness: Floats) -> None:
        self._channels, self._review = experience.channels, review
        self._balls = balls = [Balls(experience, review, channel) for channel in self._channels]
        members = np.stack([each.members for each in balls], axis=1)
        self._allowed = np.stack([each.allowed for each in balls], axis=1)
        self._seen = review.link_mention.sum(np.stack([each.present for each in balls], 1)) > 0
        cell, anchor = review.pair_cell.of, review.cell_anchor.of
        self._inside = np.minimum(review.pair_cell.sum(members), 1)
        self._sizes = np.stack([each.sizes for each in balls], axis=1)
        self._count_uses()

        lessons = np.array([[max(each.lessons, 1)] for each in balls])
        surprise = ((1 - STRAYS) * (lessons - _CENTRE) / (self._sizes - _CENTRE)).astype(np.float32)
        evenly = (1 / review.shown).astype(np.float32)[review.cell_mention[cell], None, None]
        self._fits = members * surprise[anchor[cell]] + STRAYS * evenly
        # The mention that an anchor comes from is no coincidence: it only picks one of its objects.
        own = review.cell_mention == review.anchor_mention[anchor]
        is_anchor = review.pair_link.of == review.anchors[anchor[cell]]
        self._fits[own[cell]] = (evenly * is_anchor[:, None, None])[own[cell]]
        self._weights = np.where(own, 1, freshness[review.cell_mention]).astype(np.float32)

    def divide(self, offers: Floats, room: Floats) -> None:
        """Decide which words have two senses, given what `Slots.offers` gives."""
        review = self._review
        fits = self._match(offers)[1] * np.exp(room)[review.cell_mention, :, None]
        senses = polysemy.divide(review, fits, self._priors()[0], self._weights)
        if senses.any():
            review.divide(senses)
            self._count_uses()

    def weigh(self, offers: Floats, odds: Floats) -> Verdict:
        """Weigh every region of every sense against its naming nothing.

        Args:
            offers: (links, channels), how the sentence favours each object for a mention.
            odds: (senses, channels), the log odds from all other evidence.
        """
        review, senses = self._review, self._review.anchor_sense
        pairs, cells = self._match(offers)
        priors, rates, share = self._priors()
        weights = (self._weights * review.cell_counts)[:, None, None]
        logs = priors + review.cell_anchor.sum(np.log(cells) * weights)

        peaks = np.full(odds.shape, np.log(_IMPOSSIBLE) * 10)
        np.maximum.at(peaks, senses.of, logs.max(axis=2))
        regions = np.exp(logs - peaks[senses.of, :, None])
        totals = senses.sum(regions.sum(axis=2)) + TINY
        regions /= totals[senses.of, :, None]
        tried = senses.sum((self._seen / review.shown[:, None])[review.anchor_mention])
        evidence = odds + peaks + np.log(totals / np.maximum(tried, 1))
        chances = np.exp(evidence - np.logaddexp.reduce(evidence, axis=1, initial=0)[:, None])

        credit = regions.astype(np.float32)[review.cell_anchor.of] / cells
        credit *= review.cell_counts[:, None, None]
        links = review.pair_link.sum(np.einsum('pck,pck->pc', pairs, credit[review.pair_cell.of]))
        return Verdict(
            chances,
            np.minimum(links, 1, dtype=float),
            senses.sum(regions),
            senses.sum(np.einsum('ack,ackr->acr', regions, rates)),
            senses.sum((regions * share).sum(axis=2)),
        )

    def _count_uses(self) -> None:
        """Count each sense's uses in each ball, and see how well each rate would explain them."""
        review = self._review
        counts = review.cell_counts * review.stands_for[review.cell_mention]
        self._hits = hits = review.cell_anchor.sum(self._inside * counts[:, None, None])
        self._sizes = np.maximum(self._sizes, hits)
        misses = self._sizes - hits
        best = xlogy(hits, hits / self._sizes) + xlogy(misses, misses / self._sizes)
        logs = hits[..., None] * np.log(RATES) + misses[..., None] * np.log1p(-RATES)
        self._rate_fits = np.exp((logs - best[..., None]) / (1 + hits[..., None] / _ROUGH)) + TINY

    def _priors(self) -> tuple[Floats, Floats, Floats]:
        """Give each region's log prior, the chance of each rate, and the word's share of its names.

        A new name is expected to be as wide, and as often said, as its channel's other names.
        """
        tables = [channel.senses for channel in self._channels]
        # A word heard once says nothing of widths, though the narrowest always suits it best.
        kinds = np.array([(t['chance'] * t['repeated']) @ t['kind'] for t in tables])
        kinds = shares(kinds + _KIND_WEIGHT * KIND_PRIOR)
        rates = shares(
            np.array([t['chance'] @ t['rate'] for t in tables]) + _RATE_WEIGHT * RATE_PRIOR
        )
        rates = self._rate_fits * rates[:, None]
        silence = rates.sum(axis=3)
        named = np.stack([each.named() for each in self._balls], axis=1)
        # Nor does a word escape its rivals by drawing its region narrower than theirs.
        named = np.maximum(named, (named * kinds).sum(axis=2, keepdims=True))
        share = np.minimum(self._hits / named, 1)
        priors = self._allowed * kinds * silence * share**_EXCLUSIVITY
        return np.log(priors + _IMPOSSIBLE), rates / silence[..., None], share

    def _match(self, offers: Floats) -> tuple[Floats, Floats]:
        """Give each pair's fit, weighted by what its link is offered, and each cell's sum."""
        review = self._review
        pairs = self._fits * offers.astype(np.float32)[review.pair_link.of, :, None]
        cells = review.pair_cell.sum(pairs) + np.float32(TINY)
        cells[~self._seen[review.cell_mention]] = 1  # what was not seen tells nothing
        return pairs, cells
