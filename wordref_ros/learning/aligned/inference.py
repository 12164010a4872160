"""Belief propagation among the three kinds of evidence, over the words of one review."""

import numpy as np
from scipy.sparse import csr_matrix

from wordref_ros.learning.aligned.arrays import TINY, Floats, Ints, shares
from wordref_ros.learning.aligned.channel import KIND_PRIOR, RATE_PRIOR, SENSES, Channel
from wordref_ros.learning.aligned.experience import Experience
from wordref_ros.learning.aligned.order import Bigrams, Order
from wordref_ros.learning.aligned.regions import Regions
from wordref_ros.learning.aligned.review import Review
from wordref_ros.learning.aligned.slots import Slots, fill_rates, first_fill_rates

_ROUNDS_AFRESH = 12
_ROUNDS = 3
_STEP = 0.5  # of each round's change; whole steps make rivals swap places for ever
_PRIOR_WEIGHT = 3  # names' worth of belief in the prior kinds and rates
_FULLEST = 0.85
_ECHO = 1.0


def infer(experience: Experience, bigrams: Bigrams, words: Ints, *, afresh: bool) -> None:
    """Bring the beliefs about some words up to date.

    Args:
        experience: The lessons, and the beliefs, which are changed.
        bigrams: The word order so far.
        words: Each has a mention that stands.
        afresh: Start from no belief, so that an early mistake cannot last. It needs every word.
    """
    channels, review = experience.channels, Review(experience, words)
    order, slots = Order(experience, bigrams, review), Slots(experience, review)
    echoes = experience.mentions['echoes'][review.mentions]
    regions = Regions(experience, review, order.freshness / (1 + _ECHO * echoes))
    if afresh:
        slots.clear()
        for channel in channels:
            channel.senses['chance'][:] = 0
    rounds = _ROUNDS_AFRESH if afresh else _ROUNDS
    for turn in range(rounds):
        is_blank = afresh and turn == 0
        kinds, rates = _habit(channels, 'kind', KIND_PRIOR), _habit(channels, 'rate', RATE_PRIOR)
        offers, room = slots.offers()
        if turn == (rounds // 2 if afresh else 0):
            regions.divide(offers, room, kinds, rates)
        fill = np.minimum((first_fill_rates if is_blank else fill_rates)(experience), _FULLEST)
        odds = np.log(fill / (1 - fill)) + order.hunches() + review.sense.sum(room)
        if not is_blank:
            odds += order.odds(word_chances(channels))
        verdict = regions.weigh(offers, odds, kinds, rates)
        step = 1 if is_blank or turn == rounds - 1 else _STEP
        slots.claim(
            verdict.links * verdict.chances[review.link_sense.of], _STEP if is_blank else step
        )
        kind, rate = regions.habits(verdict, rates)
        for at, channel in enumerate(channels):
            senses, rows = channel.senses, review.senses
            senses['chance'][rows] += step * (verdict.chances[:, at] - senses['chance'][rows])
            senses['kind'][rows], senses['rate'][rows] = kind[:, at], rate[:, at]
    for at, channel in enumerate(channels):
        _summarise(channel, review, verdict.links[:, at])


def word_chances(channels: list[Channel]) -> Floats:
    """Give (words, channels): the share of each word's senses that name in each channel."""
    chances = np.stack([c.senses['chance'].reshape(-1, SENSES).sum(axis=1) for c in channels], 1)
    scaled: Floats = chances / np.maximum(chances.sum(axis=1, keepdims=True), 1)
    return scaled


def _habit(channels: list[Channel], column: str, prior: Floats) -> Floats:
    """Expect of a new name what holds of its channel's other names."""
    seen = np.stack([channel.senses['chance'] @ channel.senses[column] for channel in channels])
    return shares(seen + _PRIOR_WEIGHT * prior)


def _summarise(channel: Channel, review: Review, links: Floats) -> None:
    """Keep the mean of each sense's objects, and how closely they gather round it."""
    senses, rows = review.link_sense, channel.objects['row'][review.objects]
    weights = csr_matrix(
        (links.astype(np.float32), (senses.of, rows)), (senses.count, len(channel.space.table))
    )
    sums = weights @ channel.space.vectors
    lengths = np.linalg.norm(sums, axis=1)
    counts = senses.sum(links)
    best = review.sense.sum(np.maximum.reduceat(links, review.first_link))
    # The mean cosine between two different objects of the sense.
    own = senses.sum(links**2)
    alike = (lengths**2 - own) / np.maximum(counts**2 - own, TINY)
    table, at = channel.senses, review.senses
    table['mean'][at] = sums / (lengths[:, None] + TINY)
    table['count'][at] = review.sense.sum(review.stands_for * review.link_mention.sum(links))
    table['width'][at] = np.clip(1 - alike, 0, 1)
    table['focus'][at] = best / (counts + TINY)
