"""Latent Dirichlet allocation by collapsed Gibbs sampling (appendix A.2), on numbered tokens."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from wordref_ros.jit import kernel
from wordref_ros.learning.histograms import Indices, Matrix

_UNIT = np.float32(2.0**-24)
_NEXT, _STRIDE = np.uint64(1), np.uint64(8)
_INFERENCE_PASSES = 20


@dataclass
class Chain:
    """A corpus, and the topic that the sampler has given to each of its tokens.

    Attributes:
        tokens: The documents, end to end.
        starts: Where each document starts, then where the last one ends.
        topics: The topic of each token.
        counts: How often each kind of token has each topic: (kinds, topics).
        alpha: The Dirichlet prior on a document's topics.
        beta: The Dirichlet prior on a topic's tokens.
    """

    tokens: Indices
    starts: Indices
    topics: Indices
    counts: Matrix
    alpha: float
    beta: float

    @classmethod
    def of(
        cls, documents: Sequence[Sequence[int]], size: int, alpha: float, beta: float
    ) -> 'Chain':
        """Start a chain of `size` topics, which are dealt to the tokens in turn."""
        tokens, starts = _joined(documents)
        empty = cls(tokens, starts, tokens[:0], np.zeros((0, size), np.float32), alpha, beta)
        return empty.assigned(empty.topics, size)

    @property
    def size(self) -> int:
        """The number of topics."""
        return int(self.counts.shape[1])

    def append(self, document: Sequence[int]) -> None:
        """Add a document, its tokens in the least used topic."""
        topics = [int(self.counts.sum(axis=0).argmin())] * len(document)
        self.tokens = np.append(self.tokens, document)
        self.topics = np.append(self.topics, topics)
        self.starts = np.append(self.starts, len(self.tokens))
        if (missing := max(document) + 1 - len(self.counts)) > 0:
            self.counts = np.vstack([self.counts, np.zeros((missing, self.size), np.float32)])
        np.add.at(self.counts, (document, topics), 1)

    def assigned(self, topics: Indices, size: int) -> 'Chain':
        """Give a chain of `size` topics whose first tokens have these; the rest are dealt."""
        topics = np.append(topics, np.arange(len(topics), len(self.tokens))) % size
        counts = np.zeros((self.tokens.max(initial=-1) + 1, size), np.float32)
        np.add.at(counts, (self.tokens, topics), 1)
        return replace(self, topics=topics, counts=counts)

    def grown(self, size: int) -> 'Chain':
        """Give a copy with empty topics added, up to `size`."""
        counts = np.zeros((len(self.counts), size), np.float32)
        counts[:, : self.size] = self.counts
        return replace(self, topics=self.topics.copy(), counts=counts)

    def sweep(
        self, sweeps: int, random: np.random.Generator, documents: Indices | None = None
    ) -> None:
        """Resample every token of some documents, or of all, several times (equation A.9)."""
        _sweep(
            (self.tokens, self.starts, self.topics, self.counts),
            np.arange(len(self.starts) - 1) if documents is None else documents,
            (np.float32(self.alpha), np.float32(self.beta)),
            sweeps,
            np.uint64(random.integers(2**63)),
        )

    def log_likelihood(self) -> float:
        """Give the log of p(tokens, topics), equation A.8."""
        return _log_likelihood(self.starts, self.topics, self.counts, self.alpha, self.beta)

    def emissions(self) -> Matrix:
        """Give P(token | topic): (kinds, topics)."""
        smoothed: Matrix = self.counts + np.float32(self.beta)
        smoothed /= smoothed.sum(axis=0)
        return smoothed


def predict(emissions: Matrix, documents: Sequence[Sequence[int]], alpha: float) -> Matrix:
    """Infer the topics of new documents, and give P(token | document): (documents, kinds)."""
    return _infer(*_joined(documents), emissions, alpha) @ emissions.T


def _joined(documents: Sequence[Sequence[int]]) -> tuple[Indices, Indices]:
    tokens = np.array([token for document in documents for token in document], np.int64)
    return tokens, np.cumsum([0, *map(len, documents)])


@kernel
def _sweep(
    chain: tuple[Indices, Indices, Indices, Matrix],
    documents: Indices,
    priors: tuple[np.float32, np.float32],
    sweeps: int,
    state: np.uint64,
) -> None:
    """Resample, in one function with unsigned indices: calls and sign checks triple the time."""
    (tokens, starts, topics, counts), (alpha, beta) = chain, priors
    one, size = np.float32(1), np.uint64(counts.shape[1])
    totals = counts.sum(axis=0) + np.float32(len(counts)) * beta
    local = np.full_like(totals, alpha)  # the document's count of each topic, plus alpha
    scale = local / totals
    for turn in range(sweeps * len(documents)):
        document = documents[turn % len(documents)]
        first, last = np.uint64(starts[document]), np.uint64(starts[document + 1])
        for place in range(first, last):
            old = np.uint64(topics[place])
            local[old] += one
            scale[old] = local[old] / totals[old]
        for place in range(first, last):
            kind, old = np.uint64(tokens[place]), np.uint64(topics[place])
            rest = -(counts[kind, old] + beta) * scale[old]
            for topic in range(size):
                rest += (counts[kind, topic] + beta) * scale[topic]
            stay = (counts[kind, old] - one + beta) * (local[old] - one) / (totals[old] - one)
            # Knuth's 64-bit linear congruential generator, whose top 24 bits are sound.
            state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
            left = np.float32(np.int32(state >> np.uint64(40))) * _UNIT * (stay + rest) - stay
            if left < 0:  # most tokens keep their topic, and then nothing need be written
                continue
            scale[old], new = 0, np.uint64(0)
            while new + _STRIDE < size:  # skip whole blocks, whose sums vectorise
                block = np.float32(0)
                for step in range(_STRIDE):
                    block += (counts[kind, new + step] + beta) * scale[new + step]
                if left < block:
                    break
                left, new = left - block, new + _STRIDE
            left -= (counts[kind, new] + beta) * scale[new]
            while left >= 0 and new + _NEXT < size:
                new += _NEXT
                left -= (counts[kind, new] + beta) * scale[new]
            topics[place] = new
            for changed, change in ((old, -one), (new, one)):
                counts[kind, changed] += change
                totals[changed] += change
                local[changed] += change
                scale[changed] = local[changed] / totals[changed]
        for place in range(first, last):
            old = np.uint64(topics[place])
            local[old] = alpha
            scale[old] = alpha / totals[old]


@kernel
def _log_likelihood(
    starts: Indices, topics: Indices, counts: Matrix, alpha: float, beta: float
) -> float:
    kinds, size = counts.shape
    total = 0.0
    totals = np.zeros(size)
    for kind in range(kinds):
        for topic in range(size):
            count = counts[kind, topic]
            if count:
                total += math.lgamma(count + beta) - math.lgamma(beta)
                totals[topic] += count
    for topic in range(size):
        total += math.lgamma(kinds * beta) - math.lgamma(totals[topic] + kinds * beta)
    # A document's term is the product of each topic's chance given the topics before it.
    steps = np.arange(np.diff(starts).max())
    same, every = np.log(steps + alpha), np.log(steps + size * alpha)
    local = np.zeros(size, np.int64)
    for document in range(len(starts) - 1):
        for place in range(starts[document], starts[document + 1]):
            total += same[local[topics[place]]] - every[place - starts[document]]
            local[topics[place]] += 1
        for place in range(starts[document], starts[document + 1]):
            local[topics[place]] = 0
    return total


@kernel
def _infer(
    tokens: Indices, starts: Indices, emissions: Matrix, alpha: float
) -> NDArray[np.float32]:
    """Give P(topic | document) by iterated pseudo-counts, as the thesis's `lda` package does."""
    size = emissions.shape[1]
    mixtures = np.full((len(starts) - 1, size), 1 / size, np.float32)
    for document in range(len(starts) - 1):
        held = tokens[starts[document] : starts[document + 1]]
        if not len(held):
            continue
        shares, local = np.zeros((len(held), size)), np.zeros(size)
        for _ in range(_INFERENCE_PASSES):
            for place, kind in enumerate(held):
                total = 0.0
                for topic in range(size):
                    local[topic] -= shares[place, topic]
                    shares[place, topic] = emissions[kind, topic] * (local[topic] + alpha)
                    total += shares[place, topic]
                for topic in range(size):
                    shares[place, topic] /= total
                    local[topic] += shares[place, topic]
        for topic in range(size):
            mixtures[document, topic] = local[topic] / len(held)
    return mixtures
