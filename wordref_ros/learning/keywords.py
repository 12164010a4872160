"""The statistical word filter: TF-IDF over groups of objects that look alike (2.2, 4.5.2)."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

import numpy as np


@dataclass
class _Document:
    """What was said of one group of objects."""

    samples: int = 0
    counts: Counter[int] = field(default_factory=Counter)
    frequent: set[int] = field(default_factory=set)


class WordFilter:
    """Picks keywords: words that are usual for some objects, yet neither common nor rare.

    Args:
        tf_share: The share of a group's samples that must hold a word. The thesis's adaptive
            threshold is 1; at 0 every word passes.
        eta_low: Where common words end, from the lowest IDF (0) to the highest (1); equation 2.1.
        eta_high: Where rare words start, on the same scale.
    """

    def __init__(self, tf_share: float, eta_low: float, eta_high: float) -> None:
        self._tf_share, self._eta_low, self._eta_high = tf_share, eta_low, eta_high
        self._documents: defaultdict[Hashable, _Document] = defaultdict(_Document)
        self._spread: Counter[int] = Counter()  # in how many documents each word is frequent

    def clear(self) -> None:
        """Forget every sample."""
        self._documents.clear()
        self._spread.clear()

    def add(self, groups: Iterable[Hashable], words: Iterable[int]) -> None:
        """Count the words of a lesson towards the group of each of its objects."""
        said = set(words)
        for group in set(groups) if said else ():
            document = self._documents[group]
            document.samples += 1
            document.counts.update(said)
            most = max(document.counts.values())
            # Until a word repeats, frequency cannot tell keywords from the rest.
            needed = self._tf_share * document.samples if most > 1 else 0
            frequent = {word for word, count in document.counts.items() if count >= needed}
            self._spread.update(frequent - document.frequent)
            self._spread.subtract(document.frequent - frequent)
            document.frequent = frequent

    def select(self) -> list[int]:
        """Give the keywords, in order of number."""
        words = sorted(word for word, spread in self._spread.items() if spread)
        if not words:
            return []
        idf = np.log(len(self._documents) / (1 + np.array([self._spread[word] for word in words])))
        low, extent = idf.min(), np.ptp(idf)
        above = idf - low
        kept = (above >= self._eta_low * extent) & (above <= self._eta_high * extent)
        return [word for word, keep in zip(words, kept.tolist(), strict=True) if keep]
