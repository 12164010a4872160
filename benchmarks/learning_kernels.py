"""The Gibbs sweep and KL-NMF beside their peers, on one thread, on synthetic data.

Needs `pip install lda tomotopy`. Each peer's objective is recomputed here by one formula.
"""

import logging
import time
import warnings
from collections.abc import Callable
from itertools import pairwise
from statistics import fmean, median, stdev

import lda  # type: ignore[import-not-found, import-untyped, unused-ignore]
import numpy as np
import tomotopy  # type: ignore[import-not-found, import-untyped, unused-ignore]
from scipy.special import kl_div
from sklearn.decomposition import NMF
from threadpoolctl import threadpool_limits

from harness import cpu_seconds
from wordref_ros.learning.factorisation import factorise
from wordref_ros.learning.gibbs import Chain
from wordref_ros.learning.histograms import Indices, Matrix

ALPHA, BETA = 0.1, 0.01
UPDATES = 200

Documents = list[list[int]]
Sampler = Callable[[Documents, int, int, int], Indices]
"""From documents, topics, sweeps and a seed to the topic of each token."""


def corpus(count: int, kinds: int) -> Documents:
    """Draw sorted documents of 6 to 20 tokens from 20 topics."""
    random = np.random.default_rng(0)
    topics = random.dirichlet(np.full(kinds, 0.05), 20)
    mixtures = random.dirichlet(np.full(20, ALPHA), count)
    drawn = [random.choice(kinds, random.integers(6, 21), p=row) for row in mixtures @ topics]
    used = np.unique(np.concatenate(drawn))
    return [sorted(np.searchsorted(used, document).tolist()) for document in drawn]


def ours(documents: Documents, size: int, sweeps: int, seed: int) -> Indices:
    """Sample with wordref."""
    chain = Chain.of(documents, size, ALPHA, BETA)
    chain.sweep(sweeps, np.random.default_rng(seed))
    return chain.topics


def with_lda(documents: Documents, size: int, sweeps: int, seed: int) -> Indices:
    """Sample with the sampler of `lda` alone, without the reshuffling that its `fit` adds."""
    counts = np.zeros((len(documents), max(map(max, documents)) + 1), np.int64)
    for row, document in zip(counts, documents, strict=True):
        np.add.at(row, document, 1)
    model = lda.LDA(size, alpha=ALPHA, eta=BETA, random_state=seed)
    model._initialize(counts)  # noqa: SLF001
    uniforms = np.random.default_rng(seed).random(2 * len(model.ZS) + sweeps * 101)
    for sweep in range(sweeps):
        model._sample_topics(uniforms[sweep * 101 :])  # noqa: SLF001
    return np.array(model.ZS, np.int64)


def with_tomotopy(documents: Documents, size: int, sweeps: int, seed: int) -> Indices:
    """Sample with tomotopy, its priors held fixed."""
    model = tomotopy.LDAModel(k=size, alpha=ALPHA, eta=BETA, seed=seed)
    model.optim_interval = 0
    for document in documents:
        model.add_doc(list(map(str, document)))
    model.train(sweeps, workers=1)
    return np.concatenate([document.topics for document in model.docs]).astype(np.int64)


def measure(sampler: Sampler, documents: Documents, size: int, sweeps: int) -> tuple[float, ...]:
    """Give the ms of a sweep, set-up excluded, and a token's log-likelihood with its sd."""
    set_up = cpu_seconds(lambda: sampler(documents, size, 1, 0), 1)
    chain, times, likelihoods = Chain.of(documents, size, ALPHA, BETA), [], []
    for seed in range(20 if len(documents) < 1000 else 3):
        start = time.process_time()
        topics = sampler(documents, size, 1 + sweeps, seed)
        times.append(1000 * (time.process_time() - start - set_up) / sweeps)
        likelihoods.append(chain.assigned(topics, size).log_likelihood() / len(topics))
    return median(times), fmean(likelihoods), stdev(likelihoods)


def gibbs() -> None:
    """Print the table of the sampler."""
    print('Gibbs sweep: ms, and log-likelihood a token over seeds (higher is better)')
    print(f'{"documents":>9} {"topics":>6}', *(f'{n:>31}' for n in ('wordref', 'lda', 'tomotopy')))
    for count, kinds, sweeps in ((117, 100, 500), (5000, 1000, 300)):
        documents = corpus(count, kinds)
        for size in (20, 100):
            rows = [
                measure(each, documents, size, sweeps) for each in (ours, with_lda, with_tomotopy)
            ]
            cells = [
                f'{ms:8.3f} {ms / rows[0][0]:6.1f}x {fit:7.3f} ±{sd:.3f}' for ms, fit, sd in rows
            ]
            print(f'{count:9} {size:6}', *cells, flush=True)


def compare_factorisations(V: Matrix, k: int) -> str:
    """Run both from the same start for the same number of updates."""
    random = np.random.default_rng(k)
    H, W = (random.random(shape, np.float32) + 0.1 for shape in pairwise((len(V), k, V.shape[1])))

    def mine() -> tuple[Matrix, Matrix]:
        return factorise(V, H, W, UPDATES)

    def theirs() -> tuple[Matrix, Matrix]:
        model = NMF(k, init='custom', solver='mu', beta_loss=1, max_iter=UPDATES, tol=0)
        return model.fit_transform(V, W=H.copy(), H=W.copy()), model.components_

    times = [cpu_seconds(each) for each in (mine, theirs)]
    errors = [kl_div(V, np.matmul(*each(), dtype=np.float64)).sum() for each in (mine, theirs)]
    return ' '.join(
        f'{1000 * seconds:8.1f} {seconds / times[0]:5.2f}x {error:10.1f}'
        for seconds, error in zip(times, errors, strict=True)
    )


def nmf() -> None:
    """Print the table of the factorisation."""
    print(f'\nKL-NMF, 117 x 1055, {UPDATES} updates, float32: ms, and divergence (lower is better)')
    print(f'{"matrix":>9} {"k":>6} {"wordref":>26} {"scikit-learn":>26}')
    random = np.random.default_rng(0)
    mean = random.gamma(0.3, size=(117, 15)) @ random.gamma(0.3, size=(15, 1055))
    matrices = {
        'no zeros': mean * random.gamma(10, 0.1, mean.shape),
        'counts': random.poisson(mean / 9),
    }
    for name, V in matrices.items():
        for k in (15, 30, 75):
            print(f'{name:>9} {k:6}', compare_factorisations(V.astype(np.float32), k), flush=True)


if __name__ == '__main__':
    logging.disable(logging.WARNING)
    warnings.simplefilter('ignore')
    with threadpool_limits(1):
        gibbs()
        nmf()
