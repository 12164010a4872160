import numpy as np
import pytest

from wordref_ros.curiosity.trial import pick
from wordref_ros.errors import WordrefError
from wordref_ros.learning.codebook import ABSENT

RATINGS = [0.9, 0.8, 0.7, 0.6, 0.5]
SYMBOLS = np.array([[0, 0], [0, 0], [0, 1], [1, 0], [1, 1]])


def picked(count, symbols=SYMBOLS, **rules):
    return pick(RATINGS, count, np.random.default_rng(0), symbols, **rules)


def test_the_best_rated_are_taken():
    assert picked(3) == picked(3, None) == [0, 1, 2]
    assert picked(9) == [0, 1, 2, 3, 4]


def test_ties_are_broken_at_random():
    random = np.random.default_rng(0)
    assert {pick([1, 1, 0, 1], 1, random)[0] for _ in range(50)} == {0, 1, 3}


def test_without_repeats_no_two_objects_share_a_feature():
    assert picked(2, repeats=False) == picked(3, repeats=False) == [0, 4]


def test_lacking_the_same_channel_is_no_repeat():
    assert picked(2, np.array([[shape, ABSENT] for shape in range(5)]), repeats=False) == [0, 1]


def test_categories_never_taught_go_first():
    assert picked(3, covered=SYMBOLS[[0, 2]]) == [3, 4, 0]
    assert picked(2, covered=SYMBOLS[:0]) == [0, 2]


def test_rules_that_cannot_be_followed_are_refused():
    with pytest.raises(WordrefError, match='at least 1 object'):
        picked(0)
    with pytest.raises(WordrefError, match='needs the symbols'):
        picked(2, None, repeats=False)
