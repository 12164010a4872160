import pytest

from support.toy_percepts import TAUGHT, Toys, teach
from wordref_ros.learning.codebook import Codebook
from wordref_ros.learning.lda import LdaLearner


@pytest.mark.parametrize('incremental', [True, False])
def test_topics_number_from_one_to_two_for_each_cluster_seen(incremental):
    toys, learner = Toys(), LdaLearner(incremental=incremental, sweeps=50)
    learner.use_codebook(Codebook.fit(toys.things(TAUGHT)))
    seen = set()
    for things, words in toys.lessons(sentences=True):
        learner.learn(things, words)
        seen.update(words[-2:])
        assert len(seen) <= learner.topics <= 2 * len(seen)


def test_a_symbol_that_no_lesson_held_costs_the_penalty_of_the_thesis():
    toys, learner = Toys(), LdaLearner()
    things = toys.things([('tasse', 'vert'), ('lego', 'vert'), ('livre', 'vert')])
    learner.use_codebook(Codebook.fit([*toys.things(TAUGHT), things[2]]))
    right, wrong, new = teach(learner, toys.lessons()).log_likelihoods([['tasse', 'vert']], things)[
        0
    ]
    assert -5010 < new < -5000 < wrong < right < 0
    scores = learner.find_each([['tasse', 'vert']], things)[0]
    assert scores[2] < scores[1] < scores[0] == pytest.approx(1)
