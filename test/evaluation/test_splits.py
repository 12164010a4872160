from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.experiments import CHANNELS, item, items, material
from wordref_ros.errors import WordrefError
from wordref_ros.evaluation.material import Material
from wordref_ros.evaluation.splits import same_objects, split

UNSPLIT = Material(tuple(items()), (), CHANNELS)


@given(st.integers(0, 10**6), st.integers(1, 12))
def test_whole_objects_are_held_out_and_their_words_can_be_learnt(seed, most):
    places, questions = split(UNSPLIT, most, np.random.default_rng(seed))
    taught = [UNSPLIT.train[place] for place in places]
    assert (len(taught), len(questions)) == (27, min(most, 9))
    assert len({each.identities for each in questions}) == min(most, 3)
    assert not {each.identities for each in taught} & {each.identities for each in questions}
    assert {word for each in taught for word in each.truth} == set(CHANNELS)


def test_objects_shown_together_stay_on_one_side():
    identities = [('a',), ('b',), ('c',), ('a', 'b'), (), ()]
    shown = [replace(item('cup', 'red'), identities=each) for each in identities]
    assert same_objects(shown) == [[0, 1, 3], [2], [4], [5]]


def test_a_row_without_truth_is_never_asked_about():
    train = tuple(replace(each, truth=()) if n % 5 else each for n, each in enumerate(items()))
    _, questions = split(Material(train, (), CHANNELS), 60, np.random.default_rng(0))
    assert questions
    assert all(each.truth for each in questions)


def test_a_large_test_is_drawn_from_and_every_lesson_is_kept():
    places, questions = split(material(), 5, np.random.default_rng(0))
    assert (len(places), len(questions)) == (36, 5)


def test_objects_that_share_no_word_cannot_be_split():
    unique = Material.of([item('cup', 'red'), item('cup', 'red', 1), item('car', 'blue')])
    with pytest.raises(WordrefError, match=r'no object can be held out.*--test'):
        split(unique, 60, np.random.default_rng(0))
