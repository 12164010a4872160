"""A space that two modalities share: kernel canonical correlation between their histograms.

A dictionary spends its components on all that varies, such as who speaks and who moves. This
keeps only what one modality says of the other. It is told neither the classes nor their number.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import nnls
from scipy.sparse import csr_matrix

from wordref_ros.learning.histograms import Matrix
from wordref_ros.learning.multimodal.nmf import Modalities

_LANDMARKS = 1500  # examples that span a modality; bounds the cubic work, and all pairs still count
_DIRECTIONS = 100
_SAME = 1e-4  # a distance below which two examples are one
_JITTER = 1e-4
_SHARPNESS = 10  # a pair at a cosine 0.1 lower weighs e times less
_FEWEST_TO_WEIGH = 4  # pairs
_LEAST_WEIGHT = 0.01
_CHUNK = 512  # rows made dense at once


@dataclass(frozen=True)
class Projection:
    """From one modality into the shared space.

    Attributes:
        landmarks: Training examples, as `_roots` gives them.
        width: The mean distance between those, which scales the Gaussian kernel.
        mean: The mean likeness of the training examples to each landmark.
        weights: (landmarks, directions).
    """

    landmarks: csr_matrix
    width: float
    mean: Matrix
    weights: Matrix

    def __call__(self, histograms: csr_matrix) -> Matrix:
        """Give each example's direction in the shared space."""
        likeness = np.exp(-_distances(_roots(histograms), self.landmarks) / self.width)
        return unit((likeness - self.mean) @ self.weights)


class CanonicalSpace(msgspec.Struct, frozen=True, tag='canonical'):
    """Both projections, and where each training pair lies."""

    projections: dict[str, Projection]
    pairs: Matrix

    @classmethod
    def fit(cls, examples: Modalities, random: np.random.Generator) -> 'CanonicalSpace':
        """Learn from two modalities whose rows are paired."""
        sides = {name: _whitened(_roots(rows), random) for name, rows in examples.items()}
        (_, first), (_, second) = sides.values()
        left, correlations, right = np.linalg.svd(first.T @ second, full_matrices=False)
        projections, places = {}, []
        for (name, (side, white)), axes in zip(sides.items(), (left, right.T), strict=True):
            # A direction weighs the share of its variance that the other modality explains.
            weighted = (axes * correlations**2)[:, :_DIRECTIONS]
            weights = side.weights @ weighted
            projections[name] = Projection(side.landmarks, side.width, side.mean, weights)
            places.append(unit(white @ weighted))
        return cls(projections, unit(places[0] + places[1]))

    def place(self, modality: str, histograms: csr_matrix) -> Matrix:
        """Project examples, then move each to the mean of the training pairs near it."""
        cosines = self.projections[modality](histograms) @ self.pairs.T
        return unit(np.exp(_SHARPNESS * cosines) @ self.pairs)

    def similarities(
        self, test: str, tests: csr_matrix, reference: str, references: csr_matrix
    ) -> Matrix:
        """Give the cosine of each test with each reference."""
        return self.place(test, tests) @ self.place(reference, references).T


def relevance(guide: csr_matrix, channels: Sequence[csr_matrix]) -> Matrix:
    """Weigh channels so that their distances together best follow those of a paired modality."""

    def pattern(histograms: csr_matrix) -> Matrix:
        roots = _roots(histograms[-_LANDMARKS:])
        distances = _distances(roots, roots)
        # An example's distance to itself, or to all the others alike, says nothing of the pairs.
        means = distances.sum(axis=0) / max(len(distances) - 1, 1)
        centred = distances - means - means[:, None] + means.mean()
        return np.asarray(centred[np.triu_indices(len(centred), 1)])

    if guide.shape[0] < _FEWEST_TO_WEIGH:
        return np.ones(len(channels), np.float32)
    weights = nnls(np.stack([pattern(one) for one in channels], axis=1), pattern(guide))[0]
    shares: Matrix = (weights / (weights.sum() or 1) + _LEAST_WEIGHT).astype(np.float32)
    return shares


def unit(rows: Matrix) -> Matrix:
    """Scale rows to length 1, apart from those that are zero."""
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    scaled: Matrix = rows / (lengths + (lengths == 0))
    return scaled


def _whitened(roots: csr_matrix, random: np.random.Generator) -> tuple[Projection, Matrix]:
    """Find the map to features that are uncorrelated but for a ridge, and the examples under it."""
    chosen = random.permutation(roots.shape[0])[:_LANDMARKS]
    distances = _distances(roots, roots[chosen])
    distinct = np.flatnonzero(~np.triu(distances[chosen] < _SAME, 1).any(axis=0))
    chosen, kept = chosen[distinct], distances[:, distinct].astype(np.float64)
    width = max(float(kept.mean()), _SAME)
    likeness = np.exp(-kept / width)
    mean, identity = likeness.mean(axis=0), np.eye(len(chosen))
    gram = likeness[chosen] + identity * (_JITTER + _SAME / width)  # to outweigh rounding
    scatter = (likeness - mean).T @ (likeness - mean)
    # The ridge is the mean variance of a direction in the kernel's own space.
    ridge = max(len(likeness) * (1 - mean.mean()) / len(chosen), _JITTER)
    weights = solve_triangular(cholesky(scatter + ridge * gram), identity).astype(np.float32)
    side = Projection(roots[chosen], width, mean.astype(np.float32), weights)
    return side, (likeness - mean).astype(np.float32) @ weights


def _roots(histograms: csr_matrix) -> csr_matrix:
    """Take the square roots of shares, between which Euclidean distance is Hellinger's."""
    roots = histograms.astype(np.float32)
    totals = np.asarray(roots.sum(axis=1)).ravel()
    roots.data = np.sqrt(roots.data / np.repeat(totals, np.diff(roots.indptr)))
    return roots


def _distances(rows: csr_matrix, landmarks: csr_matrix) -> Matrix:
    if rows.shape[0] < _CHUNK // 16:  # too few to repay making the landmarks dense
        cosines = (landmarks @ rows.T.toarray()).T
    else:
        dense, starts = landmarks.toarray().T, range(0, rows.shape[0], _CHUNK)
        cosines = np.vstack([rows[at : at + _CHUNK].toarray() @ dense for at in starts])
    distances: Matrix = np.maximum(1 - cosines, 0)
    return distances
