from types import SimpleNamespace

import numpy as np
import pytest

from support.toy_percepts import TAUGHT, Toys, teach
from wordref_ros.curiosity.cbe import Cbe
from wordref_ros.learning import LEARNERS
from wordref_ros.learning.codebook import Codebook

USED, KNOWN, HALF_NEW, NEW = range(4)


def table(toys, taught):
    return [taught[0], *toys.things([('tasse', 'vert'), ('livre', 'vert'), ('livre', 'violet')])]


@pytest.mark.parametrize('quantised_first', [False, True])
@pytest.mark.parametrize('name', ['nmf', 'lda'])
def test_it_explores_while_confident_and_otherwise_exploits(name, quantised_first):
    toys, learner = Toys(), LEARNERS.build(name)
    lessons = toys.lessons()
    taught = [thing for [thing], _ in lessons]
    objects = table(toys, taught)
    if quantised_first:
        learner.use_codebook(Codebook.fit(taught + objects))
    error = float(teach(learner, lessons).errors(taught).mean())

    for bold in (Cbe(), Cbe(threshold=1.01 * error)):
        assert np.argsort(bold.rate(learner, objects, taught)).tolist() == [
            USED,
            KNOWN,
            HALF_NEW,
            NEW,
        ]
        assert bold.explored
    timid = Cbe(threshold=0.99 * error)
    assert np.argmax(timid.rate(learner, objects, taught)) == HALF_NEW
    assert not timid.explored


@pytest.mark.parametrize(('interest', 'choice'), [(0.1, NEW), (0.9, HALF_NEW)])
def test_a_users_learner_is_confident_when_it_has_lost_interest(interest, choice):
    toys = Toys()
    taught, learner = toys.things(TAUGHT), SimpleNamespace(interest=lambda _: interest)
    assert np.argmax(Cbe().rate(learner, table(toys, taught), taught)) == choice


@pytest.mark.parametrize(('threshold', 'explored'), [(2.0, False), (4.0, True)])
def test_the_threshold_applies_to_a_users_own_error(threshold, explored):
    learner = SimpleNamespace(interest=lambda _: 0.1, errors=lambda things: [3.0] * len(things))
    taught, strategy = Toys().things(TAUGHT), Cbe(threshold=threshold)
    strategy.rate(learner, taught, taught)
    assert strategy.explored == explored
