"""The paper's measures."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import rel_entr

from wordref_ros.learning.histograms import Matrix

_BINS = 10


def matching(similarities: Matrix, tests: ArrayLike, references: ArrayLike) -> float:
    """Give the chance that a test's own class wins, among one reference of each class (IV-A).

    It is the exact mean over every way to draw those references. A tie is a loss.

    Args:
        similarities: (tests, references).
        tests: The class of each row.
        references: The class of each column.
    """
    names, classes, sizes = np.unique(references, return_inverse=True, return_counts=True)
    chances = []
    for row, truth in zip(similarities, np.asarray(tests), strict=True):
        right = np.sort(np.fmax(row[(names == truth)[classes]], -np.inf))  # NaN beats nothing
        # A reference is beaten by the right ones from its own rank up: (classes, right ones).
        ranks, width = right.searchsorted(row, 'right'), len(right) + 1
        counts = np.bincount(classes * width + ranks, minlength=len(names) * width)
        beaten = counts.reshape(-1, width)[:, :-1].cumsum(axis=1) / sizes[:, None]
        chances.append(beaten[names != truth].prod(axis=0).mean())
    return float(np.mean(chances))


def information(coefficients: Matrix, members: ArrayLike) -> float:
    """Give the bits that one coefficient, cut into even bins, tells of being in a class (IV-C)."""
    joint = np.histogram2d(coefficients, np.asarray(members, float), (_BINS, 2))[0]
    joint /= joint.sum()
    return float(rel_entr(joint, np.outer(joint.sum(axis=1), joint.sum(axis=0))).sum() / np.log(2))
