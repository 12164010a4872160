import numpy as np
import pytest

from support.toy_percepts import HELD_OUT, TAUGHT, WORDS, Toys
from wordref_ros.errors import WordrefError
from wordref_ros.learning.choosing_k import (
    Samples,
    best_by_reference,
    best_without_reference,
    likeness,
    nmf_candidates,
    sv_nmf_candidates,
)

KINDS = TAUGHT + HELD_OUT


def samples_of(kinds):
    return Samples(Toys().things(3 * kinds), 3 * kinds)


@pytest.mark.parametrize('words', [{'lego', 'tasse', 'rouge', 'bleu'}, set(WORDS)])
def test_every_criterion_finds_one_component_for_each_word(words):
    samples = samples_of([kind for kind in KINDS if words.issuperset(kind)])
    candidates = nmf_candidates(samples)
    chosen = (
        *best_by_reference(candidates, samples.reference(WORDS)),
        best_without_reference(candidates),
    )
    assert [candidate.k for candidate in chosen] == [len(words)] * 3


def test_too_few_components_raise_the_error_and_too_many_the_impurity():
    few, right, many = nmf_candidates(samples_of(KINDS), [7, 8, 9])
    assert few.error > 10 * right.error
    assert max(few.impurity, right.impurity) < 1e-4 < many.impurity


def test_likeness_ignores_order_and_charges_for_missing_entries():
    reference = np.eye(4, dtype=np.float32)
    same, half = likeness(reference[::-1], reference), likeness(reference[:2], reference)
    assert (same.correlation, same.distance) == pytest.approx((1, 0), abs=1e-4)
    assert half.correlation == pytest.approx(0.5, abs=1e-4)
    assert half.distance == pytest.approx(2, abs=1e-4)


def test_sv_nmf_takes_whole_samples_as_components():
    samples = samples_of(KINDS)
    reference, candidates = samples.reference(WORDS), sv_nmf_candidates(samples)
    assert len({candidate.k for candidate in candidates}) > 1
    for candidate in candidates:
        assert all((entry == samples.V).all(axis=1).any() for entry in candidate.entries)
    best = best_by_reference(candidates, reference)[0]
    pure = likeness(samples.nmf(8).entries, reference)
    assert likeness(best.entries, reference).correlation < 0.95 < pure.correlation


@pytest.mark.parametrize(
    ('call', 'cause'),
    [
        (lambda samples: samples.nmf(0), 'k must be'),
        (lambda samples: samples.sv_nmf(1), 'nu must be'),
        (lambda samples: samples.reference({}), 'no known channel'),
        (lambda _: Samples([], []), 'no word'),
        (lambda _: Samples([], [['lego']]), 'each object needs'),
    ],
)
def test_bad_arguments_are_refused(call, cause):
    with pytest.raises(WordrefError, match=cause):
        call(samples_of(HELD_OUT))
