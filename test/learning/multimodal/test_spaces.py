import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_matrix
from scipy.spatial.distance import cdist
from scipy.special import kl_div

from wordref_ros.errors import WordrefError
from wordref_ros.learning.factorisation import encode, encode_sparse, factorise, factorise_sparse
from wordref_ros.learning.multimodal import canonical
from wordref_ros.learning.multimodal.comparing import closeness
from wordref_ros.learning.multimodal.nmf import MultimodalNmf

CLASSES = np.arange(60) % 3


def modalities(seed, names=('taste', 'touch', 'smell')):
    """Counts in which each class has ten columns of its own, at very different scales."""
    random = np.random.default_rng(seed)
    rates = 0.02 + np.repeat(np.eye(3), 10, axis=1)[CLASSES]
    return {
        name: csr_matrix(random.poisson(rates) * 100.0**place, dtype=np.float32)
        for place, name in enumerate(names)
    }


@given(st.integers(0, 1000), st.sampled_from([1, 7, 32, 50]), st.sampled_from([0.02, 0.2, 2]))
def test_the_sparse_path_makes_the_updates_of_the_dense_one(seed, k, rate):
    random = np.random.default_rng(seed)
    V = random.poisson(rate, (15, 40)).astype(np.float32)
    H, W = (random.uniform(0.1, 1, shape).astype(np.float32) for shape in ((15, k), (k, 40)))
    both = zip(factorise_sparse(csr_matrix(V), H, W, 8), factorise(V, H, W, 8), strict=True)
    for sparse, dense in (*both, (encode_sparse(csr_matrix(V), W, 8), encode(V, W, 8))):
        np.testing.assert_allclose(sparse, dense, rtol=1e-3, atol=1e-5)


@pytest.mark.parametrize('given_names', [['taste'], ['touch'], ['taste', 'touch']])
def test_any_modalities_reconstruct_another_whatever_their_scales(given_names):
    nmf, test = MultimodalNmf.fit(modalities(0), np.random.default_rng(0), k=5), modalities(1)
    expected = nmf.expected(nmf.encode({name: test[name] for name in given_names}), 'smell')
    assert (expected.argmax(axis=1) // 10 == CLASSES).all()
    assert nmf.observed(test['smell'], 'smell').sum() / 60 == pytest.approx(1, abs=0.15)


def test_an_unknown_or_empty_modality_is_refused():
    random = np.random.default_rng(0)
    with pytest.raises(WordrefError, match="did you mean 'taste'"):
        MultimodalNmf.fit(modalities(0), random).encode({'tast': modalities(0)['taste']})
    with pytest.raises(WordrefError, match='every sound is empty'):
        MultimodalNmf.fit({'sound': csr_matrix((3, 4))}, random)


def test_the_metrics_are_those_of_scipy():
    observed, expected = modalities(0)['taste'][:5], modalities(1)['taste'][:4].toarray() + 0.1
    dense = observed.toarray()
    for metric, wanted in {
        'cosine': 1 - cdist(dense, expected, 'cosine'),
        'euclidean': -cdist(dense, expected, 'sqeuclidean'),
        'kl': -kl_div(dense[:, None], expected).sum(axis=2),
    }.items():
        np.testing.assert_allclose(closeness(observed, expected, metric), wanted, rtol=1e-4)


@pytest.mark.parametrize('landmarks', [1500, 12])
def test_the_shared_space_matches_classes_even_past_its_landmarks(monkeypatch, landmarks):
    monkeypatch.setattr(canonical, '_LANDMARKS', landmarks)
    train, test = (modalities(seed, 'ab') for seed in (0, 1))
    space = canonical.CanonicalSpace.fit(train, np.random.default_rng(0))
    fits = space.similarities('a', test['a'], 'b', test['b'])
    assert (CLASSES[fits.argmax(axis=1)] == CLASSES).all()
    alone = space.similarities('a', test['a'][:1], 'b', test['b'])
    np.testing.assert_allclose(alone, fits[:1], atol=1e-3)


@pytest.mark.parametrize('rows', [[0], [0, 0, 0], [0, 1], [0, 0, 1]])
def test_few_or_identical_pairs_give_finite_answers(rows):
    both = modalities(0, 'ab')
    train = {name: histograms[rows] for name, histograms in both.items()}
    space = canonical.CanonicalSpace.fit(train, np.random.default_rng(0))
    assert np.isfinite(space.similarities('a', both['a'], 'b', both['b'])).all()


def test_a_channel_that_follows_the_guide_outweighs_one_that_does_not():
    guide, telling, other = modalities(0).values()
    shuffled = other[np.random.default_rng(0).permutation(60)]
    useless, useful = canonical.relevance(guide, [shuffled, telling])
    assert useful > 10 * useless > 0
