import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordref_ros.evaluation import measures

WORDS = st.sets(st.sampled_from('abcdef'))


@given(WORDS, WORDS.filter(bool))
def test_overlap_is_the_intersection_over_the_union(said, truth):
    assert measures.overlap(said, truth) == len(said & truth) / len(said | truth)


def test_either_synonym_is_a_full_answer():
    assert measures.overlap(['mug', 'red'], ['cup', 'mug', 'red'], wanted=2) == 1


@pytest.mark.parametrize(
    ('scores', 'chance'),
    [([0.9, 0.1, 0], 1), ([0.1, 0.9, 0], 0), ([0, 0, 0], 1 / 3), ([1, 1, math.nan], 1 / 2)],
)
def test_a_tie_counts_as_chance(scores, chance):
    assert measures.pointing(scores, [True, False, False]) == pytest.approx(chance)


def test_the_word_score_punishes_both_missing_and_extra_words():
    assert measures.word_score('ab', 'ab') == 1
    assert measures.word_score('abxy', 'abc') == pytest.approx(2**2 / (4 * 3))
    assert measures.word_score('', 'ab') == 0


def test_the_dictionary_score_falls_with_each_distance():
    score = measures.dictionary_score('abx', 'ab', {'a': 0, 'b': 1})
    assert score == pytest.approx((1 + math.exp(-1)) * 2 / (3 * 2))


def test_the_area_does_not_depend_on_where_a_straight_curve_is_scored():
    assert measures.area([1, 2, 3, 4, 5], [0, 0.25, 0.5, 0.75, 1]) == pytest.approx(0.4)
    assert measures.area([1, 2, 5], [0, 0.25, 1]) == pytest.approx(0.4)
    assert measures.area([3, 6], [1, 1]) == 1


def test_objects_needed_is_the_first_time_that_the_level_is_reached():
    assert measures.needed([3, 6, 9, 12], [0.5, 0.3 * 3, 0.8, 1]) == 6
    assert measures.needed([3, 6], [0.5, 0.89]) == math.inf


def test_repetitions_are_counted_word_by_word():
    lessons = [['cup', 'red', 'car', 'red'], ['cup', 'red', 'cup', 'red'], ['ring', 'blue']]
    assert measures.repeated_next(lessons) == (4 + 0) / 2
    assert measures.repeated_within(lessons) == (1 + 2 + 0) / 3
