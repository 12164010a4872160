import numpy as np
import pytest
from sklearn.metrics.pairwise import additive_chi2_kernel

from wordref_ros.learning.histograms import Layout, chi_squared


def test_chi_squared_equals_that_of_scikit_learn():
    rows = np.random.default_rng(0).poisson(0.7, (6, 37)).astype(np.float32)
    assert chi_squared(rows[:2], rows) == pytest.approx(-additive_chi2_kernel(rows[:2], rows))


def test_a_channel_sums_to_one_and_an_embedding_keeps_its_signs():
    things = [{'a': np.array([1.0, 3.0]), 'b': np.array([3.0, -1.0])}, {'a': np.zeros(2)}]
    rows = Layout().including(things).rows(things)
    assert rows.tolist() == [[0.25, 0.75, 0.75, 0, 0, 0.25], [0] * 6]


def test_old_rows_keep_their_meaning_when_a_channel_turns_out_to_be_an_embedding():
    old = [{'a': np.array([1.0, 3.0]), 'b': np.array([1.0])}]
    narrow = Layout().including(old)
    wide = narrow.including([{'a': np.array([-1.0, 1.0]), 'c': np.ones(2)}])
    assert wide.width == 7
    assert np.array_equal(wide.widen(narrow.rows(old), narrow), wide.rows(old))
