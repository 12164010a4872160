"""`reproduce mangin2013`, from the recordings to the figures."""

from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from wordref_ros.errors import WordrefError
from wordref_ros.evaluation.mangin2013.data import CONDITIONS, Corpus
from wordref_ros.evaluation.mangin2013.experiments import (
    PRINTED,
    Key,
    fold_scores,
    specialisation,
)
from wordref_ros.progress import progress


@dataclass(frozen=True)
class Entry:
    """One figure: its mean, its value in each fold, and the paper's own if it has one."""

    condition: str
    table: str
    row: str
    column: str
    score: float
    folds: list[float]
    paper: float | None


@dataclass(frozen=True)
class Reproduction:
    """What the command prints as JSON. `information` is figure 4: bits, (classes, coefficients)."""

    speakers: list[str]
    subjects: list[int]
    folds: int
    seed: int
    tables: list[Entry]
    information: list[list[float]]

    def entry(self, condition: str, key: Key) -> Entry:
        """Look a figure up."""
        wanted = (condition, *key)
        return next(e for e in self.tables if (e.condition, e.table, e.row, e.column) == wanted)


def reproduce(data: Path, folds: int = 4, seed: int = 0) -> Reproduction:
    """Run every experiment in every condition."""
    if folds < 2:
        raise WordrefError(f'a verdict needs at least 2 folds, not {folds}')
    corpus, random = Corpus.read(data), np.random.default_rng(seed)
    found: dict[tuple[str, Key], list[float]] = {}
    for condition, fold in progress(list(product(CONDITIONS, range(folds))), 'folds'):
        for key, score in fold_scores(*corpus.split(condition, fold, random), seed + fold).items():
            found.setdefault((condition, key), []).append(score)
    entries = [
        Entry(condition, *key, float(np.mean(scores)), scores, PRINTED.get(key))
        for (condition, key), scores in found.items()
    ]
    bits = specialisation(corpus.split('one', 0, random)[0], seed)
    return Reproduction(corpus.speakers, corpus.subjects, folds, seed, entries, bits)
