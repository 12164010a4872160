"""Whether a paper's claim holds in a run, decided by the run's figures."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.stats import t as student

from wordref_ros.evaluation.report.page import Outcome, Verdict

NEGLIGIBLE = 0.01
"""A difference below this is not an advantage."""

Judgement = tuple[Outcome, str]
"""An outcome, and the figures behind it."""


def tally(verdicts: Sequence[Verdict]) -> str:
    """Sum verdicts up in a sentence."""
    counts = Counter(verdict.outcome for verdict in verdicts)
    return (
        f'Of {len(verdicts)} conclusions, {counts["holds"]} hold here and {counts["fails"]} do '
        f'not; the run leaves {counts["unclear"]} unclear.'
    )


def decided(holds: bool, evidence: str) -> Judgement:
    """Judge a claim that needs no statistics."""
    return 'holds' if holds else 'fails', evidence


def exceeds(
    name: str, these: NDArray[np.float64], rival: str, those: NDArray[np.float64]
) -> Judgement:
    """Judge that one quantity is above another, from their values in the same seeded orders.

    It holds if the 95% interval of the paired difference is above zero, and fails if that
    interval rules out more than a negligible advantage.
    """
    differences = these - those
    count, mean = len(differences), float(differences.mean())
    margin = student.ppf(0.975, count - 1) * differences.std(ddof=1) / math.sqrt(count)
    low, high = mean - margin, mean + margin
    evidence = (
        f'{name} {these.mean():.3f}, {rival} {those.mean():.3f}; '
        f'difference {mean:+.3f} (95% interval {low:+.3f} to {high:+.3f})'
    )
    return 'fails' if high < NEGLIGIBLE else 'holds' if low > 0 else 'unclear', evidence
