"""The thesis's NMF learner: one component for each keyword (2.3)."""

from collections.abc import Sequence

import numpy as np

from wordref_ros.learning.codebook import RADIUS
from wordref_ros.learning.factorisation import divergences, encode, factorise, gini
from wordref_ros.learning.histograms import Layout, Matrix, chi_squared, normalised, with_room
from wordref_ros.learning.keywords import WordFilter
from wordref_ros.learning.protocol import Snapshot
from wordref_ros.learning.settings import require
from wordref_ros.learning.topic_model import TopicModel

_TOLERANCE = 1e-4  # the change in the divergence at which training stops (3.3)
_OFFSET = np.float32(1e-12)  # a visual entry that started at zero could never grow
_ENCODING_UPDATES = 30
_REHEARSED = 20  # lessons that an incremental step looks at, for each of up to 3 objects
_REHEARSAL_UPDATES = 6
_INERTIA = 0.5  # the weight of a lesson that is not rehearsed, which an older dictionary explained
_TYPICAL = 24  # recent objects whose errors say what a known object's error is


def train(
    scenes: Matrix,
    counts: Matrix,
    visual: Matrix,
    updates: int,
    observed: Matrix | None = None,
    settled: Matrix | None = None,
) -> tuple[Matrix, Matrix]:
    """Factorise lessons with the initialisation and normalisation of 2.3.1 and 2.3.2.

    Args:
        scenes: What was seen: (lessons, columns).
        counts: What was said: (lessons, words).
        visual: The visual part of the components to start from: (k, columns).
        updates: The most updates to make.
        observed: Which columns of `scenes` were measured, if not all.
        settled: For each component, how many lessons outside these it already stands for.

    Returns:
        H (lessons, k) and W (k, columns + words).
    """
    width = scenes.shape[1]
    V = np.hstack([scenes, counts])
    identity = np.eye(len(visual), counts.shape[1], dtype=np.float32)
    W = np.hstack([normalised(visual + _OFFSET), identity])
    return factorise(
        V,
        V @ W.T,
        W,
        updates,
        tolerance=_TOLERANCE,
        blocks=(slice(width), slice(width, None)),
        observed=None if observed is None else np.hstack([observed, np.ones_like(counts)]),
        prior=None if settled is None else W * settled[:, None],
    )


class NmfLearner(TopicModel):
    """Non-negative matrix factorisation of what was seen and said, after a TF-IDF word filter.

    Args:
        incremental: Update the dictionary from its previous state after each lesson. Otherwise
            retrain on every lesson, as the thesis does, when next asked.
        word_filter: Pick keywords by TF-IDF. Otherwise every word is one.
        tf_share: The share of a group of like objects' lessons that must hold a keyword.
        eta_low: Words in this share of the range of IDF, from its low end, are too common.
        eta_high: Words beyond this share of that range are too rare.
        radius: The clustering's threshold, as a share of the distance between unlike objects.
        updates: The most multiplicative updates in a retraining.
        seed: Of the starting dictionary and of the lessons rehearsed.
    """

    def __init__(
        self,
        *,
        incremental: bool = True,
        word_filter: bool = True,
        tf_share: float = 0.6,
        eta_low: float = 0.0,
        eta_high: float = 1.0,
        radius: float = RADIUS,
        updates: int = 80,
        seed: int = 0,
    ) -> None:
        super().__init__(incremental, radius, seed)
        require(0 <= tf_share <= 1, f'tf_share must be from 0 to 1, not {tf_share}')
        require(
            0 <= eta_low <= eta_high <= 1,
            f'eta_low and eta_high must rise from 0 to 1, not be {eta_low} and {eta_high}',
        )
        require(updates >= 1, f'updates must be at least 1, not {updates}')
        self._updates = updates
        self._filter = WordFilter(tf_share, eta_low, eta_high) if word_filter else None
        self._keywords: list[int] = []
        self._visual = np.zeros((0, 0), np.float32)  # a row for each word; keywords' are current
        self._stale = False
        self._tolerated: float | None = None

    def prepare(self) -> None:
        """Retrain, if that is this learner's mode and a lesson has come since."""
        if self._stale and self._keywords:
            self._retrain()
        self._stale = False

    def snapshot(self) -> Snapshot:
        """Give the whole state."""
        return {
            **super().snapshot(),
            'visual': self._visual[: len(self._corpus.words)].copy(),
            'stale': np.array(self._stale),
        }

    def restore(self, snapshot: Snapshot) -> None:
        """Become the learner, built with the same settings, that gave this snapshot."""
        super().restore(snapshot)
        self._visual, self._stale = snapshot['visual'].copy(), bool(snapshot['stale'])
        self._keywords, self._tolerated = self._select(afresh=True), None

    def _widen(self, layout: Layout) -> None:
        self._visual = layout.widen(self._visual, self._corpus.layout)
        super()._widen(layout)

    def _absorb(self, requantised: bool) -> None:
        before = set(self._keywords)
        self._keywords, self._tolerated = self._select(requantised), None
        self._visual = with_room(self._visual, len(self._corpus.words))
        if self._incremental:
            self._rehearse([word for word in self._keywords if word not in before])
        else:
            self._stale = True

    def _select(self, afresh: bool) -> list[int]:
        corpus = self._corpus
        if self._filter is None:
            return list(range(len(corpus.words)))
        if afresh:
            self._filter.clear()
        for lesson in range(0 if afresh else len(corpus) - 1, len(corpus)):
            self._filter.add((self._symbols[i] for i in corpus.shown(lesson)), corpus.said[lesson])
        return self._filter.select()

    def _rehearse(self, admitted: list[int]) -> None:
        """Update the components from the new lesson and from a few others that share its words."""
        corpus, keywords = self._corpus, set(self._keywords)
        moved = list(dict.fromkeys([*admitted, *(w for w in corpus.said[-1] if w in keywords)]))
        if not moved:
            return
        budget = _REHEARSED * min(len(corpus.shown(len(corpus) - 1)), 3)
        batch = corpus.recall(moved, budget, self._random())
        words = sorted(keywords.intersection(w for lesson in batch for w in corpus.said[lesson]))
        scenes, counts = corpus.scenes(batch), corpus.counts(batch, words)
        heard = np.array([len(corpus.said_in[word]) for word in words], np.float32)
        settled = _INERTIA * (heard - np.count_nonzero(counts, axis=0).astype(np.float32))
        # Multiplicative updates are slow to revive an entry, so mix in what was just seen.
        new = np.isin(words, admitted)
        renewal = np.where(new, 1, 0.1 / heard).astype(np.float32)[:, None]
        start = (1 - renewal) * self._visual[words] + renewal * normalised(counts.T @ scenes)
        settled[new] = 0
        observed = corpus.layout.observed(scenes)
        _, W = train(scenes, counts, start, _REHEARSAL_UPDATES, observed, settled)
        self._visual[words] = W[:, : scenes.shape[1]]

    def _retrain(self) -> None:
        corpus, words = self._corpus, self._keywords
        lessons = sorted({lesson for word in words for lesson in corpus.said_in[word]})
        scenes = corpus.scenes(lessons)
        start = self._random().random((len(words), scenes.shape[1]), np.float32)
        observed = corpus.layout.observed(scenes)
        _, W = train(scenes, corpus.counts(lessons, words), start, self._updates, observed)
        self._visual[words] = W[:, : scenes.shape[1]]

    def _components(self, words: Sequence[int]) -> Matrix:
        self.prepare()
        return self._visual[words]

    def _vocabulary(self) -> list[int]:
        return self._keywords

    def _entries(self) -> Matrix:
        return self._components(self._keywords)

    def _weights(self, rows: Matrix, words: list[int]) -> Matrix:
        # The word part of W stays the identity, so equation 4.3 gives back the coefficients.
        observed = self._corpus.layout.observed(rows)
        return encode(rows, self._components(words), _ENCODING_UPDATES, observed)

    def _match(self, phrases: list[list[int]], rows: Matrix) -> Matrix:
        texts = np.array([np.isin(self._keywords, words) for words in phrases], np.float32)
        weights = self._weights(rows, self._keywords)
        # No distance exceeds the two vectors' masses, and an object's is its number of channels.
        farthest = texts.sum(axis=1, keepdims=True) + len(self._corpus.layout.spans)
        scores: Matrix = np.clip(1 - chi_squared(texts, weights) / farthest, 0, 1)
        return scores

    def _errors(self, rows: Matrix) -> Matrix:
        H = self._weights(rows, self._keywords)
        return divergences(rows, H, self._entries(), self._corpus.layout.observed(rows))

    def _surprise(self, rows: Matrix) -> Matrix:
        if self._tolerated is None:
            # A new view of a known object is rebuilt with about twice a taught one's error.
            usual = float(np.median(self._criterion(self._corpus.objects[-_TYPICAL:])))
            step = min(clusters.threshold for clusters in self.codebook.channels.values())
            self._tolerated = 2.5 * usual + 2 * step
        return self._criterion(rows) / np.float32(self._tolerated)

    def _criterion(self, rows: Matrix) -> Matrix:
        """Give equation 2.4: the error with one component a channel, over the sparsity of H."""
        layout, W = self._corpus.layout, self._entries()
        H, observed = self._weights(rows, self._keywords), layout.observed(rows)
        rank = np.argsort(np.argsort(-H, axis=1), axis=1)
        strongest = encode(rows, W, 3, observed, H * (rank < len(layout.spans)))
        strongest *= rank < len(layout.spans)
        sparsity = gini(H) if len(W) > len(layout.spans) else np.float32(1)
        errors = divergences(rows, strongest, W, observed)
        errors /= np.maximum(sparsity, 0.1)
        return errors
