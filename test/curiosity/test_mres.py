import numpy as np
import pytest

from support.toy_percepts import HELD_OUT, Toys, teach
from wordref_ros.curiosity import STRATEGIES
from wordref_ros.curiosity.mres import Mres
from wordref_ros.errors import WordrefError
from wordref_ros.learning import LEARNERS


class Labelled:
    """A user's learner, whose interest is written on each object."""

    def interest(self, thing):
        return float(thing['interest'][0])


def things(*interests):
    return [{'interest': np.array([interest])} for interest in interests]


def favourites(objects, count=1, **settings):
    ratings = (
        Mres(seed=seed, **settings).rate(Labelled(), objects, [], count) for seed in range(150)
    )
    return {int(np.argmax(each)) for each in ratings}


@pytest.mark.parametrize('name', ['nmf', 'lda'])
def test_it_looks_at_the_one_new_object_of_four(name):
    toys = Toys()
    learner = teach(LEARNERS.build(name), toys.lessons())
    table = toys.things([*HELD_OUT[:3], ('livre', 'rouge')])
    assert {int(np.argmax(Mres(seed=s).rate(learner, table, []))) for s in range(20)} == {3}


@pytest.mark.parametrize(('count', 'pool'), [(1, 6), (2, 9), (3, 12)])
def test_slack_draws_among_the_worst(count, pool):
    assert favourites(things(*np.linspace(0.4, 0, 40)), count) == set(range(pool))


def test_without_slack_the_worst_always_wins():
    assert favourites(things(*np.linspace(1, 0, 40)), slack=False) == {0}


def test_with_few_objects_slack_keeps_to_the_worse_half_of_those_worth_asking_about():
    assert favourites(things(0.9, 0.8, 0.7, 0.6)) == {0, 1}
    assert favourites(things(0.9, 0.4, 0.3, 0.2)) == {0}


@pytest.mark.parametrize('name', ['mres', 'cbe', 'random'])
def test_ratings_are_in_range_and_steady_until_the_next_lesson(name):
    strategy, objects = STRATEGIES.build(name), things(*np.linspace(0.1, 0.3, 20))
    ratings = strategy.rate(Labelled(), objects, objects[:1])
    assert all(0 <= rating <= 1 for rating in ratings)
    assert ratings == strategy.rate(Labelled(), objects, objects[:1])
    assert ratings != strategy.rate(Labelled(), objects, objects[:2])
    assert strategy.rate(Labelled(), [], []) == []


@pytest.mark.parametrize(
    ('name', 'key'), [('mres', 'seed'), ('random', 'seed'), ('cbe', 'threshold')]
)
def test_negative_settings_are_refused(name, key):
    with pytest.raises(WordrefError, match=key):
        STRATEGIES.build(name, {key: -1})
