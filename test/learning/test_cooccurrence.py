import pytest

from support.toy_percepts import HELD_OUT, WORDS, Toys, spoken, teach
from wordref_ros.errors import WordrefError
from wordref_ros.learning import LEARNERS


def floor(lessons=(), **settings):
    return teach(LEARNERS.build('cooccurrence', settings), lessons)


@pytest.mark.parametrize('embedded', [False, True])
def test_it_learns_the_words_that_go_with_each_feature(embedded):
    toys = Toys(embedded=embedded)
    learner, things = floor(toys.lessons(48, sentences=True)), toys.things(HELD_OUT)
    assert [spoken(learner, thing) for thing in things] == list(map(set, HELD_OUT))
    assert WORDS.items() <= {(entry.word, entry.channel) for entry in learner.lexicon()}
    first, *others = learner.find(['pomme', 'rouge', 'inconnu'], things)
    assert first == 1 > 0.5 > max(others)
    assert learner.interest(things[0]) == 0


def test_before_any_lesson_it_knows_nothing():
    learner, thing = floor(), Toys().thing('pomme', 'rouge')
    assert (learner.describe(thing), learner.find(['pomme'], [thing])) == ([], [0])
    assert (learner.interest(thing), learner.lexicon()) == (1, [])


def test_a_denial_wipes_a_tie():
    toys = Toys()
    learner, thing = floor(toys.lessons()), toys.thing('pomme', 'rouge')
    learner.learn([thing], [], denied=['pomme'])
    assert 'pomme' not in spoken(learner, thing)


@pytest.mark.parametrize('radius', [0, 1.5])
def test_a_senseless_radius_is_refused(radius):
    with pytest.raises(WordrefError, match='radius'):
        floor(radius=radius)
