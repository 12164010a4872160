"""Belief propagation among the three kinds of evidence, over the words of one review."""

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import logit

from wordref_ros.learning.aligned.arrays import TINY, Floats
from wordref_ros.learning.aligned.channel import SENSES, Channel
from wordref_ros.learning.aligned.experience import Experience
from wordref_ros.learning.aligned.order import Bigrams, Order
from wordref_ros.learning.aligned.regions import Regions, Verdict
from wordref_ros.learning.aligned.review import Review
from wordref_ros.learning.aligned.slots import Slots, first_fill_rates

_STEP = 0.5  # of each round's change; whole steps make rivals swap places for ever
_STEPS_AFRESH = (*[_STEP] * 10, 1.0)
_STEPS = (_STEP, 1.0)
_OPENING = 8  # lessons that may all be about one object
_FULLEST = 0.85  # however regular the tutor, the next slot may be left empty


def infer(experience: Experience, bigrams: Bigrams, review: Review, *, afresh: bool) -> None:
    """Bring the beliefs about some words up to date.

    Args:
        experience: The lessons, and the beliefs, which are changed.
        bigrams: The word order so far.
        review: The words.
        afresh: Start from no belief, so that an early mistake cannot last. It needs every word.
    """
    channels = experience.channels
    order, slots = Order(experience, bigrams, review), Slots(experience, review)
    echoes = experience.mentions['echoes'][review.mentions]
    freshness = order.freshness * _contrast(experience, review) / (1 + echoes)
    regions = Regions(experience, review, freshness)
    # The more words a tutor spends on an object, the less likely any one is to be its name.
    wordiness = np.log(max(len(experience.mentions) / len(channels[0].objects), 1)) / 2

    def update(hints: Floats | None, step: float) -> Verdict:
        offers, room = slots.offers()
        fill = first_fill_rates(experience) if hints is None else slots.fill_rates()
        # A few objects cannot take the noun's slot back from a last word, so they speak first.
        by_place = hints is not None or len(channels[0].objects) > _OPENING
        odds = logit(np.minimum(fill, _FULLEST)) - wordiness + order.hunches(by_place=by_place)
        odds += 0 if hints is None else hints
        verdict = regions.weigh(offers, odds + review.sense.sum(room))
        slots.claim(verdict.links * verdict.chances[review.link_sense.of], step)
        return verdict

    if afresh:
        for channel in channels:
            channel.forget()
        _believe(channels, review, update(None, _STEP), 1)
    steps = _STEPS_AFRESH if afresh else _STEPS
    for turn, step in enumerate(steps):
        if turn == (len(steps) - 1) // 2:  # not before the slots have been shared out
            regions.divide(*slots.offers())
        verdict = update(order.odds(word_chances(channels)), step)
        _believe(channels, review, verdict, step)
    trust = _trust(experience, review)
    for at, channel in enumerate(channels):
        _summarise(channel, review, verdict.links[:, at], trust)


def _contrast(experience: Experience, review: Review) -> Floats:
    """Say how far each mention can be judged by its object.

    A word of every lesson so far cannot, at first: the tutor may be turning one thing round.
    """
    lessons = len(experience.lessons)
    shares = np.minimum(review.use_counts[review.word] * review.stands_for / lessons, 1)
    contrast: Floats = 1 - shares**4 / (1 + (lessons / _OPENING) ** 4)
    return contrast


def _believe(channels: list[Channel], review: Review, verdict: Verdict, step: float) -> None:
    rows, repeated = review.senses, np.bincount(review.sense.of, minlength=review.sense.count) > 1
    for at, channel in enumerate(channels):
        senses = channel.senses
        senses['chance'][rows] = (1 - step) * senses['chance'][rows] + step * verdict.chances[:, at]
        senses['kind'][rows], senses['rate'][rows] = verdict.kinds[:, at], verdict.rates[:, at]
        senses['share'][rows], senses['repeated'][rows] = verdict.shares[:, at], repeated


def word_chances(channels: list[Channel]) -> Floats:
    """Give (words, channels): the share of each word's senses that name in each channel."""
    chances = np.stack([c.senses['chance'].reshape(-1, SENSES).sum(axis=1) for c in channels], 1)
    scaled: Floats = chances / np.maximum(chances.sum(axis=1, keepdims=True), 1)
    return scaled


def _trust(experience: Experience, review: Review) -> Floats:
    """Say how likely each mention is to have been heard right.

    Noise comes in bursts, so a word is suspect if the one beside it is an unusual name.
    """
    unusual = np.sum([c.senses['chance'] * (1 - c.senses['share']) for c in experience.channels], 0)
    usual = np.clip(1 - unusual.reshape(-1, SENSES).max(axis=1), 0, 1) ** 2
    before, after = (experience.mentions[side][review.mentions] for side in ('before', 'after'))
    trust: Floats = usual[before] * usual[after]
    return trust


def _summarise(channel: Channel, review: Review, links: Floats, trust: Floats) -> None:
    """Keep the mean of each sense's objects, and how closely they gather round it."""
    senses, vectors = review.link_sense, channel.space.vectors
    places = senses.of, channel.objects['row'][review.objects]
    sums = csr_matrix((links.astype(np.float32), places), (senses.count, len(vectors))) @ vectors
    lengths, counts, own = np.linalg.norm(sums, axis=1), senses.sum(links), senses.sum(links**2)
    alike = (lengths**2 - own) / np.maximum(counts**2 - own, TINY)  # the mean cosine of two
    uses = review.stands_for * review.link_mention.sum(links)
    likeliest = np.maximum.reduceat(links, review.first_link)
    table, rows = channel.senses, review.senses
    table['mean'][rows] = sums / (lengths[:, None] + TINY)
    table['width'][rows] = np.clip(1 - alike, 0, 1)
    table['count'][rows] = review.sense.sum(uses)
    table['trusted'][rows] = review.sense.sum(uses * trust)
    table['focus'][rows] = review.sense.sum(likeliest) / (counts + TINY)
