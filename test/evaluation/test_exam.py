import math
from dataclasses import dataclass, replace

import numpy as np
import pytest

from support.experiments import CHANNELS, Counting, item, items, name
from wordref_ros.errors import WordrefError
from wordref_ros.evaluation.exam import Exam
from wordref_ros.evaluation.material import Item
from wordref_ros.learning.lda import LdaLearner
from wordref_ros.learning.nmf import NmfLearner
from wordref_ros.messages.words import Guess
from wordref_ros.tutoring.wording import Wording


@dataclass
class Oracle:
    colour: str | None = None
    sure_of_shape: float = 1.0

    def describe(self, thing):
        return [
            Guess('a', 'size', 1.0),
            Guess(self.colour or name(thing, 'colour'), 'colour', 1.0),
            Guess(name(thing, 'shape'), 'shape', self.sure_of_shape),
        ]

    def find(self, words, objects):
        return [float({name(t, 'shape'), name(t, 'colour')} >= set(words)) for t in objects]


def exam(learner, questions=None, channels=CHANNELS):
    sized = [
        replace(each, objects=tuple({**thing, 'size': np.ones(2)} for thing in each.objects))
        for each in questions or items([0])
    ]
    return Exam(learner, sized, channels, frozenset(CHANNELS))


def test_right_answers_score_one_whatever_is_said_of_other_channels():
    marked = exam(Oracle())
    assert (marked.t2img(), marked.img2t(), marked.dared()) == (1, 1, 1)


def test_a_learner_that_knows_nothing_points_by_chance_and_says_nothing():
    marked = exam(Counting())
    assert marked.t2img() == pytest.approx(1 / 12)
    assert (marked.img2t(), marked.lexicon()) == (0, 0)
    assert marked.confusions()['cup', ''] == 3


def test_one_wrong_word_of_two_scores_a_third():
    marked = exam(Oracle(colour='red'), [item('cup', 'blue')])
    assert marked.img2t() == pytest.approx(1 / 3)
    assert marked.confusions() == {('cup', 'cup'): 1, ('blue', 'red'): 1}


def test_an_unsure_word_counts_in_img2t_but_is_not_dared():
    marked = exam(Oracle(sure_of_shape=0.2))
    assert (marked.img2t(), marked.dared()) == (1, 0.5)


def test_a_truth_without_a_colour_does_not_score_the_colour():
    assert exam(Oracle(colour='red'), [replace(item('cup', 'blue'), truth=('cup',))]).img2t() == 1


def test_another_object_with_the_same_truth_is_a_right_answer():
    assert exam(Oracle(), items([0, 1])).t2img() == 1


def test_a_truth_may_offer_synonyms():
    either = replace(item('cup', 'red'), truth=('mug', 'cup', 'red'))
    assert exam(Oracle(), [either], {**CHANNELS, 'mug': 'shape'}).img2t() == 1


def test_a_row_of_several_objects_is_scored_on_them_all():
    def pair(one, other):
        return Item(one.objects + other.objects, Wording(()), one.truth + other.truth)

    rows = [
        pair(item('cup', 'red'), item('car', 'blue')),
        pair(item('cup', 'red'), item('ring', 'green')),
    ]
    assert (exam(Oracle(), rows).t2img(), exam(Oracle(), rows).img2t()) == (1, 1)
    assert exam(Oracle(colour='red'), rows).img2t() == 3 / 4


def test_the_thesis_measures_rise_as_nmf_learns_and_are_absent_for_other_learners():
    learner, marks = NmfLearner(word_filter=False, incremental=False), []
    for lessons in (items()[:2], items()[2:]):
        for lesson in lessons:
            learner.learn(lesson.objects, lesson.truth)
        marked = Exam(learner, items([9]), CHANNELS, frozenset(CHANNELS))
        marks.append((marked.strongest(), marked.filtered(), marked.dictionary(), marked.error()))
    early, late = marks
    assert max(early[:3]) < 0.6
    assert late[:2] == (1, 1)
    assert 0.8 < late[2] < 1
    assert late[3] < early[3]
    other = exam(Counting())
    assert all(map(math.isnan, (other.strongest(), other.dictionary(), other.error())))


def test_the_error_of_lda_is_that_of_an_object_given_its_true_words():
    learner, cup = LdaLearner(), item('cup', 'red', 9)
    assert math.isnan(exam(learner).error())
    for lesson in items():
        learner.learn(lesson.objects, lesson.truth)
    right, wrong = (
        Exam(learner, [replace(cup, truth=truth)], CHANNELS, frozenset()).error()
        for truth in (cup.truth, ('car', 'blue'))
    )
    assert 0 < right < wrong


def test_a_learner_that_does_not_score_every_object_is_refused(monkeypatch):
    monkeypatch.setattr(Counting, 'find', lambda *_: [0.5])
    with pytest.raises(WordrefError, match=r'Counting\.find must give one score for each object'):
        exam(Counting()).t2img()
