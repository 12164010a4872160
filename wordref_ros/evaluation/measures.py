"""The thesis's measures, as formulas. Scores are fractions, where the thesis has percentages."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

GOOD = 0.9
"""The score whose cost in objects is reported."""


def overlap(said: Collection[str], truth: Collection[str], wanted: int | None = None) -> float:
    """Score one description by equation 4.4: the right words, over all words said or wanted.

    Args:
        said: The learner's words.
        truth: The words that are right.
        wanted: How many of them make a full answer, if some are synonyms.
    """
    wanted = len(set(truth)) if wanted is None else wanted
    right = len(set(said) & set(truth))
    wrong = len(set(said)) - right
    return min(right, wanted) / (wanted + wrong)


def pointing(scores: ArrayLike, right: ArrayLike) -> float:
    """Give the chance of pointing at a right object (4.2.1), where ties are broken at random."""
    values = np.nan_to_num(np.asarray(scores, np.float64))
    return float(np.asarray(right)[values == values.max()].mean())


def word_score(kept: Collection[str], reference: Collection[str]) -> float:
    """Score the words taken for keywords by equation 4.5: their precision times their recall."""
    return dictionary_score(kept, reference, dict.fromkeys(reference, 0.0))


def dictionary_score(
    kept: Collection[str], reference: Collection[str], distances: Mapping[str, float]
) -> float:
    """Score a dictionary by equation 4.6, given each right entry's distance from its reference."""
    shared = sorted(set(kept) & set(reference))
    if not shared:
        return 0.0
    likeness = sum(math.exp(-distances[word]) for word in shared)
    return likeness * len(shared) / (len(set(kept)) * len(set(reference)))


def area(taught: Sequence[int], scores: Sequence[float]) -> float:
    """Give the area under a curve, held level before its first point: its mean height."""
    points = pairwise(zip([0, *taught], [scores[0], *scores], strict=True))
    return sum((x1 - x0) * (y0 + y1) / 2 for (x0, y0), (x1, y1) in points) / taught[-1]


def needed(taught: Sequence[int], scores: Sequence[float], level: float = GOOD) -> float:
    """Count the objects taught when a score first reaches a level; infinite if it never does."""
    reached = (count for count, score in zip(taught, scores, strict=True) if score >= level - 1e-9)
    return next(reached, math.inf)


def repeated_next(lessons: Sequence[Sequence[str]]) -> float:
    """Give R-NXT (5.5.1): how many of a lesson's keywords the one before it had, on average."""
    counts = [sum(word in before for word in lesson) for before, lesson in pairwise(lessons)]
    return sum(counts) / max(len(counts), 1)


def repeated_within(lessons: Sequence[Sequence[str]]) -> float:
    """Give R-WHT (5.5.1): how many of a lesson's keywords it had already, on average."""
    return sum(len(lesson) - len(set(lesson)) for lesson in lessons) / max(len(lessons), 1)
