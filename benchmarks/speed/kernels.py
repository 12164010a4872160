"""The Gibbs sweep and KL-NMF beside their peers, on one thread, on synthetic data.

Each peer's objective is recomputed here by one formula.
"""

import logging
import time
import warnings
from collections.abc import Callable
from itertools import pairwise
from statistics import fmean, median

import numpy as np
from scipy.sparse import coo_matrix, csr_matrix
from scipy.special import xlogy
from sklearn.decomposition import NMF
from threadpoolctl import threadpool_limits

from benchmarks.harness.clocks import cpu_seconds
from benchmarks.harness.needs import peer
from benchmarks.harness.report import duration, lead, print_table
from benchmarks.harness.section import Run, perform
from wordref_ros.learning.factorisation import factorise, factorise_sparse
from wordref_ros.learning.gibbs import Chain
from wordref_ros.learning.histograms import Indices, Matrix

ALPHA, BETA = 0.1, 0.01

Documents = list[list[int]]
Sampler = Callable[[Documents, int, int, int], Indices]
"""From documents, topics, sweeps and a seed to the topic of each token."""


def corpus(count: int, kinds: int, random: np.random.Generator) -> Documents:
    """Draw sorted documents of 6 to 20 tokens from 20 topics."""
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
    model = peer('lda').LDA(size, alpha=ALPHA, eta=BETA, random_state=seed)
    model._initialize(counts)  # noqa: SLF001
    uniforms = np.random.default_rng(seed).random(2 * len(model.ZS) + sweeps * 101)
    for sweep in range(sweeps):
        model._sample_topics(uniforms[sweep * 101 :])  # noqa: SLF001
    return np.array(model.ZS, np.int64)


def with_tomotopy(documents: Documents, size: int, sweeps: int, seed: int) -> Indices:
    """Sample with tomotopy, its priors held fixed."""
    model = peer('tomotopy').LDAModel(k=size, alpha=ALPHA, eta=BETA, seed=seed)
    model.optim_interval = 0
    for document in documents:
        model.add_doc(list(map(str, document)))
    model.train(sweeps, workers=1)
    return np.concatenate([document.topics for document in model.docs]).astype(np.int64)


def measure(sampler: Sampler, documents: Documents, size: int, sweeps: int) -> tuple[float, float]:
    """Give the seconds of a sweep, set-up excluded, and a token's log-likelihood, over seeds."""
    set_up = cpu_seconds(lambda: sampler(documents, size, 1, 0), 1)
    chain, times, likelihoods = Chain.of(documents, size, ALPHA, BETA), [], []
    for seed in range(10 if len(documents) < 1000 else 1):
        start = time.process_time()
        topics = sampler(documents, size, 1 + sweeps, seed)
        times.append((time.process_time() - start - set_up) / sweeps)
        likelihoods.append(chain.assigned(topics, size).log_likelihood() / len(topics))
    return median(times), fmean(likelihoods)


def gibbs(run: Run) -> None:
    """Sample a small corpus and a large one."""
    rows = []
    for count, kinds, sweeps in run.size([(117, 100, 500), (5000, 1000, 300)], [(117, 100, 100)]):
        documents = corpus(count, kinds, run.random())
        for size in (20, 100):
            samplers = ours, with_lda, with_tomotopy
            results = [measure(sampler, documents, size, sweeps) for sampler in samplers]
            (mine, *others), fits = zip(*results, strict=True)
            leads = (lead(mine, theirs) for theirs in others)
            rows.append((count, size, duration(mine), *leads, ', '.join(f'{f:.3f}' for f in fits)))
    print_table(
        "A Gibbs sweep. A ratio is the peer's time over wordref's. The log-likelihoods of a token "
        "are wordref's, then the peers'; higher is better.",
        ('documents', 'topics', 'wordref', 'ratio to lda', 'to tomotopy', 'log-likelihoods'),
        rows,
    )


def divergence(V: Matrix | csr_matrix, H: Matrix, W: Matrix) -> float:
    """Recompute the objective by one formula, in float64."""
    entries, left, right = coo_matrix(V), H.astype(float), W.T.astype(float)
    values = entries.data.astype(float)
    rebuilt = np.einsum('ij,ij->i', left[entries.row], right[entries.col]) + 1e-30
    return float((xlogy(values, values / rebuilt) - values).sum() + left.sum(0) @ right.sum(0))


def race(V: Matrix | csr_matrix, k: int, updates: int, random: np.random.Generator) -> list[str]:
    """Run both from the same start for the same number of updates."""
    shapes = pairwise((V.shape[0], k, V.shape[1]))
    H, W = (random.random(shape, np.float32) + 0.1 for shape in shapes)
    is_sparse, found = isinstance(V, csr_matrix), {}

    def mine() -> None:
        found['mine'] = (factorise_sparse if is_sparse else factorise)(V, H, W, updates)

    def theirs() -> None:
        model = NMF(k, init='custom', solver='mu', beta_loss=1, max_iter=updates, tol=0)
        found['theirs'] = model.fit_transform(V, W=H.copy(), H=W.copy()), model.components_

    times = cpu_seconds(mine), cpu_seconds(theirs, 1 if is_sparse else 5)
    errors = ', '.join(f'{divergence(V, *factors):,.0f}' for factors in found.values())
    return [*map(duration, times), lead(*times), errors]


def nmf(run: Run) -> None:
    """Factorise matrices like those of the thesis's pictures, and like those of raw sound."""
    random = run.random()
    mean = random.gamma(0.3, size=(117, 15)) @ random.gamma(0.3, size=(15, 1055))
    dense = {
        'no zeros': mean * random.gamma(10, 0.1, mean.shape),
        'counts': random.poisson(mean / 9),
    }
    cases = [
        (title, V.astype(np.float32), k, 200)
        for title, V in dense.items()
        for k in run.size((15, 30, 75), (15,))
    ]
    cases += [('sparse', sounds(rows, random), 50, 20) for rows in run.size((100, 1000), (10,))]
    print_table(
        "KL-NMF in float32. The divergences are wordref's, then the peer's; lower is better.",
        ('matrix', 'size', 'k', 'updates', 'wordref', 'scikit-learn', 'ratio', 'divergences'),
        [
            (title, '{:,} x {:,}'.format(*V.shape), k, updates, *race(V, k, updates, random))
            for title, V, k, updates in cases
        ],
    )


def sounds(rows: int, random: np.random.Generator) -> csr_matrix:
    """Count 400 events a row, among as many columns as a histogram of sound has; few are common."""
    columns = (110_000 * random.random(400 * rows) ** 4).astype(int)
    places = np.repeat(np.arange(rows), 400), columns
    return csr_matrix((np.ones(len(columns), np.float32), places), (rows, 110_000))


if __name__ == '__main__':
    logging.disable(logging.WARNING)
    warnings.simplefilter('ignore')
    with threadpool_limits(1):
        perform(gibbs, nmf)
