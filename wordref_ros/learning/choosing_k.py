"""The three ways in which chapter 3 chooses the number of NMF components."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import nnls
from sklearn.svm import OneClassSVM

from wordref_ros.learning.corpus import Corpus
from wordref_ros.learning.factorisation import divergences, encode, gini
from wordref_ros.learning.histograms import Matrix
from wordref_ros.learning.nmf import train
from wordref_ros.learning.protocol import Percept
from wordref_ros.learning.settings import require

SIZES = range(2, 15)
"""The values of k that the thesis tries."""

NUS = tuple(step / 20 for step in range(1, 20))
"""The values of nu that it tries."""

_UPDATES = 80
_ERROR_WEIGHT, _GINI_WEIGHT = 1 / 150, 50


@dataclass(frozen=True, eq=False)
class Candidate:
    """A dictionary that was learnt, and how well it does without a reference (3.2.2).

    Attributes:
        entries: One component a row, in the columns of `Samples.V`.
        error: The divergence of the samples from their reconstruction.
        impurity: One minus the mean Gini index of the components' word parts.
        nu: SV-NMF's parameter; None for NMF.
    """

    entries: Matrix
    error: float
    impurity: float
    nu: float | None = None

    @property
    def k(self) -> int:
        """The number of components."""
        return len(self.entries)

    @property
    def cost(self) -> float:
        """Equation 3.5; the best dictionary has the least."""
        return _ERROR_WEIGHT * self.error + _GINI_WEIGHT * self.impurity


@dataclass(frozen=True)
class Likeness:
    """How close a dictionary is to the reference: at best a correlation of 1, a distance of 0."""

    correlation: float
    distance: float


class Samples:
    """Single objects, each with its keywords.

    Attributes:
        V: One sample a row: the columns of `layout`, then one for each of `words`.
        layout: The visual columns.
        words: The keywords.
    """

    def __init__(self, objects: Sequence[Percept], keywords: Sequence[Sequence[str]]) -> None:
        require(len(objects) == len(keywords), 'each object needs one list of keywords')
        corpus = Corpus()
        corpus.widen(corpus.layout.including(objects))
        for row, words in zip(corpus.layout.rows(objects), keywords, strict=True):
            corpus.add(row[None], words, ())
        require(bool(corpus.words and corpus.layout.width), 'the samples hold no word or no vector')
        self.layout, self.words = corpus.layout, corpus.words
        self._counts = corpus.counts(range(len(corpus)), range(len(corpus.words)))
        self._scenes = corpus.objects
        self.V = np.hstack([self._scenes, self._counts])

    def reference(self, channels: Mapping[str, str]) -> Matrix:
        """Average each keyword's samples in its true channel (3.2.1). This is for scoring only."""
        visual = np.zeros((len(self.words), self.layout.width), np.float32)
        for number, word in enumerate(self.words):
            require(channels.get(word) in self.layout.spans, f'{word!r} has no known channel')
            span = self.layout.spans[channels[word]]
            visual[number, span] = self._scenes[self._counts[:, number] > 0, span].mean(axis=0)
        return np.hstack([visual, np.eye(len(visual), dtype=np.float32)])

    def nmf(self, k: int, seed: int = 0) -> Candidate:
        """Learn k components as in 2.3. With too few, the last words get none."""
        require(k >= 1, f'k must be at least 1, not {k}')
        start = np.random.default_rng([seed, k]).random((k, self.layout.width), np.float32)
        H, W = train(self._scenes, self._counts[:, :k], start, _UPDATES)
        return self._candidate(H, np.pad(W, ((0, 0), (0, self.V.shape[1] - W.shape[1]))))

    def sv_nmf(self, nu: float) -> Candidate | None:
        """Take a one-class SVM's margin support vectors as components (1.4.2.4), if it has any."""
        require(0 < nu < 1, f'nu must be between 0 and 1, not {nu}')
        directions = self.V / np.linalg.norm(self.V, axis=1, keepdims=True)
        machine = OneClassSVM(kernel='linear', nu=nu).fit(directions)
        # Those at the bound of 1 are outliers, on the wrong side of the hyperplane.
        W = self.V[machine.support_[machine.dual_coef_[0] < 1 - 1e-6]]
        if not len(W):
            return None
        H = np.array([nnls(W.T, sample)[0] for sample in self.V], np.float32)
        return self._candidate(H, W, nu)

    def _candidate(self, H: Matrix, W: Matrix, nu: float | None = None) -> Candidate:
        error = float(divergences(self.V, H, W).sum())
        return Candidate(W, error, 1 - float(gini(W[:, self.layout.width :]).mean()), nu)


def nmf_candidates(
    samples: Samples, sizes: Iterable[int] = SIZES, seed: int = 0
) -> list[Candidate]:
    """Learn a dictionary of each size."""
    return [samples.nmf(k, seed) for k in sizes]


def sv_nmf_candidates(samples: Samples, nus: Iterable[float] = NUS) -> list[Candidate]:
    """Learn a dictionary for each nu that gives one; SV-NMF finds its size (3.4)."""
    return [candidate for nu in nus if (candidate := samples.sv_nmf(nu))]


def best_without_reference(candidates: Iterable[Candidate]) -> Candidate:
    """Choose by error and Gini index (3.5)."""
    return min(candidates, key=lambda candidate: candidate.cost)


def best_by_reference(
    candidates: Iterable[Candidate], reference: Matrix
) -> tuple[Candidate, Candidate]:
    """Choose against a reference (3.3): the best by correlation, and the best by distance."""
    scores = {candidate: likeness(candidate.entries, reference) for candidate in candidates}
    return (
        max(scores, key=lambda candidate: scores[candidate].correlation),
        min(scores, key=lambda candidate: scores[candidate].distance),
    )


def likeness(learnt: Matrix, reference: Matrix) -> Likeness:
    """Express the reference in a learnt dictionary, and compare that with the identity (3.2.1)."""
    square = _dominant_diagonal(encode(reference, learnt, _UPDATES))
    identity = np.eye(len(square))
    larger = max(len(learnt), len(reference))
    share = len(square) / larger
    correlation = np.corrcoef(square.ravel(), identity.ravel())[0, 1] if np.ptp(square) else 0.0
    return Likeness(
        float(correlation * share),
        float(np.linalg.norm(square - identity) + larger * (1 - share)),
    )


def _dominant_diagonal(matrix: Matrix) -> Matrix:
    """Bring the largest entries to the diagonal, and drop what has no partner (algorithm 1)."""
    free = matrix.copy()
    rows, columns = [], []
    for _ in range(min(matrix.shape)):
        row, column = divmod(int(free.argmax()), free.shape[1])
        rows.append(row)
        columns.append(column)
        free[row, :] = free[:, column] = -1
    return matrix[rows][:, columns]
