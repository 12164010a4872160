import numpy as np

from support.toy_percepts import spoken
from support.tutors import KINDS, course, names, taught, toy, words
from wordref_ros.curiosity import STRATEGIES
from wordref_ros.learning.aligned import AlignedLearner
from wordref_ros.learning.cooccurrence import CooccurrenceLearner
from wordref_ros.simulation.speaker import Mention, Speaker

KNOWN = [(s, c) for s, c in KINDS if s not in ('apple', 'book') and c != 'yellow']


def rate(learner, kinds, count=1):
    return STRATEGIES.build(STRATEGIES.default).rate(learner, [toy(*k) for k in kinds], [], count)


def test_the_more_is_new_the_higher_the_rating():
    kinds = [('apple', 'yellow'), ('apple', 'red'), ('wall', 'red')]
    both, one, neither = rate(taught(course(18, kinds=KNOWN)), kinds)
    assert 1 >= both > 1.5 * one > 5 * neither >= 0


def test_objects_shown_together_do_not_share_their_news():
    kinds = [('apple', 'red'), ('apple', 'blue'), ('book', 'red'), ('book', 'blue'), KNOWN[0]]
    best = np.argsort(rate(taught(course(18, kinds=KNOWN)), kinds, count=2))[-2:]
    assert {kinds[at][0] for at in best} == {'apple', 'book'}


def test_at_first_it_asks_for_what_would_tell_the_noun_from_the_colour():
    learner = taught([([toy('apple', 'red')], words('une pomme rouge'))])
    half_new, new = rate(learner, [('book', 'red'), ('book', 'blue')])
    assert half_new > new
    assert learner.interest(toy('book', 'blue')) >= 0.5


def test_it_gives_up_on_an_object_that_teaches_nothing():
    learner, speaker = taught(course(18, kinds=KNOWN)), Speaker()
    for _ in range(8):
        learner.learn([toy('apple', 'red')], words(speaker.chat()))
    hopeless, fresh = rate(learner, [('apple', 'red'), ('book', 'red')])
    assert hopeless < fresh / 2
    assert learner.interest(toy('apple', 'red')) < 0.5


def test_a_channel_that_the_tutor_never_names_is_of_no_interest():
    nouns = course(18, lambda speaker, shape, *_: speaker.describe(Mention(shape)), kinds=KNOWN)
    learner = taught(nouns)
    assert learner.interest(toy('wall', 'yellow')) < 0.5 < learner.interest(toy('apple', 'red'))


def test_choosing_learns_ten_words_from_seven_objects():
    learner, speaker = AlignedLearner(), Speaker(agreement=False)
    for _ in range(7):
        kind = KINDS[np.argmax(rate(learner, KINDS))]
        learner.learn([toy(*kind)], words(speaker.describe(Mention(*kind))))
    assert all(spoken(learner, toy(*kind, 3)) == names(*kind) for kind in KINDS)


def test_another_learners_interest_stands_in():
    learner = taught(course(18, kinds=KNOWN), CooccurrenceLearner())
    kinds = [('apple', 'yellow'), ('wall', 'red')]
    assert rate(learner, kinds) == [learner.interest(toy(*kind)) for kind in kinds]


def test_nothing_in_view_and_nothing_learnt_are_no_trouble():
    assert rate(AlignedLearner(), []) == []
    assert rate(AlignedLearner(), KINDS[:2], count=5) == [1, 1]
