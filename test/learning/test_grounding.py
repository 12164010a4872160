import tracemalloc

import numpy as np
import pytest

from support.toy_percepts import HELD_OUT, NOUNS, TAUGHT, WORDS, Toys, spoken, teach
from wordref_ros.learning.nmf import NmfLearner

FEW = [('pomme', 'rouge'), ('tasse', 'vert'), ('lego', 'bleu')]


def believed(learner):
    return {guess.word for guess in learner.lexicon()}


@pytest.mark.parametrize('opening', [[], ['voici']])
@pytest.mark.parametrize('kinds', [FEW[:1], FEW])
def test_two_lessons_an_object_teach_its_noun_and_not_its_article(kinds, opening):
    toys = Toys()
    lessons = [([toys.thing(*kind)], [*opening, NOUNS[kind[0]], kind[0]]) for kind in 2 * kinds]
    learner = teach(NmfLearner(), lessons)
    assert believed(learner) == {noun for noun, _ in kinds}
    assert [spoken(learner, toys.thing(*kind)) for kind in kinds] == [{noun} for noun, _ in kinds]
    assert spoken(learner, toys.thing('livre', 'rouge')) == set()


def test_a_noun_and_adjective_never_heard_apart_are_both_said_of_their_object_alone():
    toys = Toys()
    learner = teach(NmfLearner(), [([toys.thing(*k)], toys.sentence(*k)) for k in 3 * FEW])
    assert spoken(learner, toys.thing('lego', 'bleu')) == {'lego', 'bleu'}
    assert spoken(learner, toys.thing('livre', 'bleu')) == set()


def test_one_hearing_gives_a_guess_but_no_belief():
    thing = Toys().thing('pomme', 'rouge')
    learner = teach(NmfLearner(), [([thing], ['une', 'pomme'])])
    assert [guess.word for guess in learner.describe(thing)] == ['pomme']
    assert spoken(learner, thing) == believed(learner) == set()


def test_a_channel_that_follows_gender_takes_neither_nouns_nor_articles():
    toys, learner = Toys(), NmfLearner()
    for [thing], words in toys.lessons(sentences=True):
        size = np.eye(8, dtype=np.float32)[2 if 'un' in words else 6]
        learner.learn([{**thing, 'size': size}], words)
    assert {guess.word: guess.channel for guess in learner.lexicon()} == WORDS


def test_a_word_that_is_often_left_out_is_still_said():
    toys, learner = Toys(), NmfLearner(tf_share=1)
    for index, (things, words) in enumerate(toys.lessons(48)):
        learner.learn(things, words if index >= 12 else words[:1])
    assert 'vert' not in learner.keywords()
    assert spoken(learner, toys.thing('tasse', 'vert')) == {'tasse', 'vert'}


def test_a_word_that_is_seldom_said_of_its_object_is_believed_in_the_end():
    toys, learner, believed_after = Toys(), NmfLearner(), {}
    for index, (things, (noun, _)) in enumerate(toys.lessons(240), 1):
        learner.learn(things, [noun] if index % 5 == 0 else [f'chat{toys.random.integers(9)}'])
        if index in (60, 240):
            believed_after[index] = believed(learner)
    assert believed_after == {60: set(), 240: set(NOUNS)}


def test_synonyms_both_hold():
    toys, learner = Toys(), NmfLearner()
    for index, (things, words) in enumerate(toys.lessons(48)):
        learner.learn(things, ['mug' if w == 'tasse' and index // 12 % 2 else w for w in words])
    things = toys.things([('tasse', 'vert'), ('lego', 'vert')])
    for word in ('mug', 'tasse'):
        assert [score >= 0.5 for score in learner.find([word], things)] == [True, False]


def test_a_denial_silences_a_word_for_that_object_until_it_is_taught_again():
    toys = Toys()
    learner, apple = teach(NmfLearner(), toys.lessons()), toys.thing('pomme', 'rouge')
    learner.learn([apple], [], ['pomme'])
    assert spoken(learner, apple) == {'rouge'}
    assert learner.find(['pomme'], [apple])[0] < 0.5
    learner.learn([apple], ['pomme'])
    assert spoken(learner, apple) == {'pomme', 'rouge'}


def test_a_denial_takes_a_barely_learnt_word_out_of_the_lexicon():
    toys = Toys()
    learner = teach(NmfLearner(), [([toys.thing(*kind)], kind[:1]) for kind in 2 * FEW])
    learner.learn([toys.thing('pomme', 'rouge')], [], ['pomme', 'lego'])
    assert believed(learner) == {'tasse', 'lego'}


def test_denying_a_word_of_something_else_does_it_no_harm():
    toys = Toys()
    learner = teach(NmfLearner(), toys.lessons())
    learner.learn([toys.thing('tasse', 'rouge')], ['tasse'], ['pomme', 'gavagai'])
    assert spoken(learner, toys.thing('pomme', 'rouge')) == {'pomme', 'rouge'}


def test_early_words_outlast_hundreds_of_other_lessons():
    toys = Toys()
    learner = teach(NmfLearner(), toys.lessons())
    teach(learner, [([toys.thing(f'toy{i % 3}', 'violet')], [f'toy{i % 3}']) for i in range(330)])
    assert [spoken(learner, toys.thing(*kind)) for kind in HELD_OUT] == list(map(set, HELD_OUT))


def test_crowded_lessons_are_weighed_in_bounded_memory():
    toys = Toys()
    crowd = [(toys.things(10 * TAUGHT[:8]), ['regarde']) for _ in range(100)]
    learner = teach(NmfLearner(), [*crowd, *toys.lessons()])
    tracemalloc.start()
    believed(learner)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200e6  # comparing all 8,000 objects would take over 500 MB
