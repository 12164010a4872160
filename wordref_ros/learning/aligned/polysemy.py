"""Words with two meanings: "orange" in two channels, or "souris" in one.

A word is split where two regions explain its uses far better than one does, or none. Its senses
are then inferred as if they were two words.
"""

import numpy as np

from wordref_ros.learning.aligned.arrays import Flags, Floats, Ints, firsts
from wordref_ros.learning.aligned.review import Review

_FEWEST_USES = 2  # of each sense
_PRIOR = np.log(0.05)


def divide(review: Review, fits: Floats, priors: Floats, weights: Floats) -> Ints:
    """Give each mention's sense, 0 or 1.

    Args:
        review: The words.
        fits: (cells, ...), how much likelier each region makes each mention.
        priors: (anchors, ...), the log prior of each region.
        weights: (cells,), how far each is fresh evidence.
    """
    senses = np.zeros(len(review.mentions), int)
    anchors = np.bincount(review.word[review.anchor_mention])
    uses = review.use_counts
    starts = firsts(uses), firsts(anchors), firsts(uses * anchors)
    for word in np.flatnonzero(uses >= 2 * _FEWEST_USES):
        mention, anchor, cell = (start[word] for start in starts)
        shape = anchors[word], uses[word]
        cells = slice(cell, cell + shape[0] * shape[1])
        table = fits[cells].reshape(*shape, -1).transpose(0, 2, 1).reshape(-1, uses[word])
        prior = priors[anchor : anchor + anchors[word]].ravel()
        weight = weights[cells].reshape(shape).min(axis=0)
        senses[mention : mention + uses[word]] = _split(table, prior, weight)
    return senses


def _split(fits: Floats, priors: Floats, weights: Floats) -> Flags:
    """Say which uses go to a second sense, from (regions, uses) fits."""
    alone = np.log(fits) @ weights + priors
    # The first sense need only do well on some uses; the second is then the best complement.
    first = np.argmax(np.log((fits + 1) / 2) @ weights + priors)
    together = np.log((fits + fits[first]) / 2) @ weights + priors + priors[first] + _PRIOR
    second: Flags = fits[together.argmax()] > fits[first]
    is_better = together.max() > max(alone.max(), 0)
    is_shared = _FEWEST_USES <= second.sum() <= len(second) - _FEWEST_USES
    return second if is_better and is_shared else np.zeros_like(second)
