from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import gammaln, softmax

from wordref_ros.learning.gibbs import Chain, predict

documents = st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=6), min_size=1, max_size=6)


def log_beta_ratio(counts, prior):
    def log_beta(rows):
        return gammaln(rows).sum(axis=1) - gammaln(rows.sum(axis=1))

    return (log_beta(counts + prior) - log_beta(np.full(counts.shape, prior))).sum()


@given(documents, st.integers(1, 20))
def test_likelihood_is_equation_a8(documents, size):
    chain = Chain.of(documents, size, 0.1, 0.01)
    chain.sweep(3, np.random.default_rng(0))
    parts = np.split(chain.topics, chain.starts[1:-1])
    by_document = np.array([np.bincount(part, minlength=size) for part in parts])
    expected = log_beta_ratio(by_document, 0.1) + log_beta_ratio(chain.counts.T.astype(float), 0.01)
    assert chain.log_likelihood() == pytest.approx(expected, abs=1e-3)


@given(documents, st.integers(1, 20))
def test_counts_follow_the_topics_as_the_chain_grows(documents, size):
    chain, random = Chain.of([], size, 0.1, 0.01), np.random.default_rng(0)
    for document in documents:
        chain.append(document)
        chain = chain.grown(chain.size + 1)
        chain.sweep(2, random)
    assert np.array_equal(chain.counts, chain.assigned(chain.topics, chain.size).counts)


@pytest.mark.parametrize(('documents', 'size'), [([[0, 1], [1, 2]], 2), ([[0, 0]], 11)])
def test_states_are_visited_as_often_as_the_exact_posterior_says(documents, size):
    chain, random = Chain.of(documents, size, 0.5, 0.3), np.random.default_rng(0)
    states = list(product(range(size), repeat=len(chain.tokens)))
    exact = softmax([chain.assigned(np.array(state), size).log_likelihood() for state in states])
    visits = dict.fromkeys(states, 0)
    for _ in range(20_000):
        chain.sweep(3, random)
        visits[tuple(chain.topics.tolist())] += 1
    assert np.array(list(visits.values())) / 20_000 == pytest.approx(exact, abs=0.008, rel=0.08)


def test_only_the_chosen_documents_are_resampled():
    chain = Chain.of([[0, 1, 2, 3]] * 3, 12, 0.1, 0.01)
    before = chain.topics.copy()
    chain.sweep(20, np.random.default_rng(0), np.array([1]))
    assert set((np.flatnonzero(chain.topics != before) // 4).tolist()) == {1}


def test_a_token_predicts_those_that_it_was_seen_with():
    chain = Chain.of([[0, 1], [2, 3]] * 20, 2, 0.1, 0.01)
    chain.sweep(200, np.random.default_rng(0))
    predicted = predict(chain.emissions(), [[0], [3], []], 0.1)
    expected = [[0.5, 0.5, 0, 0], [0, 0, 0.5, 0.5], [0.25] * 4]
    np.testing.assert_allclose(predicted, expected, atol=0.05)
