from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import kl_div
from sklearn.decomposition import non_negative_factorization

from wordref_ros.learning.factorisation import divergences, encode, factorise, gini


def problem(seed=0, samples=12, features=20, k=3):
    random = np.random.default_rng(seed)
    shapes = ((samples, features), (samples, k), (k, features))
    return [random.random(shape, np.float32) + 0.05 for shape in shapes]


def scikit_learn(V, **arguments):
    return non_negative_factorization(V, solver='mu', beta_loss=1, max_iter=40, tol=0, **arguments)


def test_factors_equal_those_of_scikit_learn():
    V, H, W = problem()
    expected = scikit_learn(V, W=H.copy(), H=W.copy(), n_components=3, init='custom')
    for ours, theirs in zip(factorise(V, H, W, 40), expected[:2], strict=True):
        assert ours.dtype == np.float32
        np.testing.assert_allclose(ours, theirs, rtol=2e-3, atol=1e-5)


def test_coefficients_equal_those_of_scikit_learn():
    V, _, W = problem()
    expected = scikit_learn(V, H=W, n_components=3, update_H=False)[0]
    np.testing.assert_allclose(encode(V, W, 40), expected, rtol=2e-3, atol=1e-5)


def test_divergence_equals_that_of_scipy():
    V, H, W = problem()
    V[V < 0.5] = 0
    np.testing.assert_allclose(divergences(V, H, W), kl_div(V, H @ W).sum(axis=1), rtol=1e-4)


@given(st.integers(0, 999), st.integers(1, 6), st.floats(0, 1.1), st.booleans())
def test_divergence_never_rises(seed, k, emptiness, masked):
    V, H, W = problem(seed, k=k)
    observed = (problem(seed + 1)[0] > 0.3).astype(np.float32) if masked else None
    V *= (emptiness < V) * (1 if observed is None else observed)
    errors = []
    for _ in range(15):
        errors.append(divergences(V, H, W, observed).sum())
        H, W = factorise(V, H, W, 1, observed=observed)
    assert all(after <= before * (1 + 1e-5) + 1e-5 for before, after in pairwise(errors))


def test_missing_entries_are_filled_in_rather_than_taken_for_zeros():
    _, H, W = problem(k=2)
    truth, observed = H @ W, np.ones((12, 20), np.float32)
    observed[:4, :8] = 0
    H, W = factorise(truth * observed, *problem(1, k=2)[1:], 1500, observed=observed)
    np.testing.assert_allclose(H @ W, truth, rtol=0.03)


def test_blocks_sum_to_one_and_zeros_stay_zero():
    V, H, W = problem()
    W[:, 17:] = np.eye(3)
    _, W = factorise(V, H, W, 10, blocks=(slice(17), slice(17, None)))
    np.testing.assert_allclose(W[:, :17].sum(axis=1), 1, rtol=1e-5)
    np.testing.assert_allclose(W[:, 17:], np.eye(3), rtol=1e-5)


def test_a_heavy_prior_holds_its_component_still():
    V, H, W = problem()
    W /= W.sum(axis=1, keepdims=True)
    prior = W * np.array([[1e6], [0], [0]], np.float32)
    moved = abs(factorise(V, H, W, 10, blocks=[slice(None)], prior=prior)[1] - W).sum(axis=1)
    assert moved[0] < 1e-3 < 0.05 < moved[1]


def test_it_stops_once_the_divergence_has_settled():
    V, H, W = problem()
    stopped = factorise(V, H, W, 1000, tolerance=10)[1]
    assert np.array_equal(stopped, factorise(V, H, W, 20)[1])


def test_gini_index_runs_from_even_to_single():
    rows = np.array([[1, 1, 1], [0, 0, 0], [0, 5, 0], [1, 0, 1]], np.float32)
    assert gini(rows) == pytest.approx([0, 0, 1, 0.5], abs=1e-6)
