from dataclasses import replace

import numpy as np
import pytest

from support.experiments import (
    CHANNELS,
    COUNTING,
    SEEN,
    SPY,
    Counting,
    items,
    lessons_spied,
    material,
    name,
    own_cache,  # noqa: F401
)
from wordref_ros.errors import WordrefError
from wordref_ros.evaluation.material import Material
from wordref_ros.evaluation.runner import Setup, run
from wordref_ros.learning.codebook import Codebook

MATERIAL = material()
CODEBOOK = Codebook.fit([each.objects[0] for each in MATERIAL.train])


class Vandal(Counting):
    def learn(self, objects, words, denied=()):
        super().learn(objects, words, denied)
        objects[0]['shape'][:] = 0


class Parrot(Counting):
    """Knows only the sentence that it heard last."""

    def learn(self, objects, words, denied=()):
        self.__init__()
        super().learn(objects, words[-1:])


class Miscounter:
    def rate(self, learner, objects, taught, count=1):
        return [1.0]


def spied(setup, seed=0, lessons=MATERIAL):
    SEEN.clear()
    run(lessons, setup, seed)
    return list(SEEN)


def test_a_learner_climbs_from_chance_to_perfect():
    result = run(MATERIAL, Setup(COUNTING), 0)
    for measure in ('t2img', 'img2t', 'dared', 'lexicon'):
        assert result.scores[measure][0] < 0.5
        assert result.scores[measure][-1] == 1
    assert result.taught[:20] == list(range(1, 21))
    assert result.taught[-1] == 36


def test_the_truth_changes_nothing_that_a_learner_or_a_strategy_is_given():
    wrong = [replace(each, truth=('book', 'blue'), identities=()) for each in MATERIAL.train]
    setup = Setup(SPY, SPY, at_once=2)
    assert spied(setup) == spied(setup, lessons=replace(MATERIAL, train=tuple(wrong)))
    assert {call for call, *_ in SEEN} == {'learn', 'rate'}


def test_a_held_out_object_is_neither_taught_nor_offered_to_the_strategy():
    calls = spied(Setup(SPY, SPY), lessons=Material.of(items()))
    assert len({thing for _, objects, _ in calls for thing in objects}) == 9


def test_the_seed_sets_the_order_and_every_strategy_starts_alike():
    assert spied(Setup(SPY), 1) == spied(Setup(SPY), 1) != spied(Setup(SPY), 2)
    firsts = [spied(Setup(SPY, strategy, limit=2), 1)[0] for strategy in ('none', 'random', SPY)]
    assert firsts[0] == firsts[1] == firsts[2]


def test_the_strategy_chooses_and_a_row_returns_only_if_allowed():
    def colours(**options):
        spied(Setup(SPY, SPY, **options))
        return [objects[0][1] for objects, _ in lessons_spied()]

    assert colours()[1:12] == 11 * ['red']
    assert colours().count('red') == 12
    assert colours(reuse=True)[1:] == 35 * ['red']


def test_keywords_are_the_true_words_of_the_sentence():
    spied(Setup(SPY, keywords=True))
    assert [words for _, words in lessons_spied()] == [o[0][::-1] for o, _ in lessons_spied()]


def test_the_order_of_joined_objects_does_not_give_their_sentences_away():
    assert run(MATERIAL, Setup(SPY, at_once=4, keywords=True), 0).taught == list(range(4, 37, 4))
    orders = [([noun for noun, _ in objects], list(w[1::2])) for objects, w in lessons_spied()]
    assert all(sorted(shown) == sorted(said) for shown, said in orders)
    assert sum(shown == said for shown, said in orders) < len(orders) / 2


def test_repeats_inside_a_lesson_are_counted_and_can_be_forbidden():
    setup = Setup(SPY, SPY, at_once=2, reuse=True, codebook=CODEBOOK)
    assert run(MATERIAL, setup, 0).habits['r_wht'] >= 17 / 18
    assert run(MATERIAL, replace(setup, repeats=False), 0).habits['r_wht'] == 0


def test_preferential_selection_shows_every_kind_first():
    spied(Setup(SPY, SPY, reuse=True, codebook=CODEBOOK, cover=True, limit=12))
    assert len({objects[0] for objects, _ in lessons_spied()}) == 12


def test_the_share_of_exploration_follows_the_strategy():
    def share(threshold):
        setup = Setup('nmf', 'cbe', {'threshold': threshold}, keywords=True, limit=6, measures=())
        return run(MATERIAL, setup, 0).habits['exploration']

    assert share(0) < 0.5 < share(1e9)
    assert 'exploration' not in run(MATERIAL, Setup(COUNTING, 'random', limit=4), 0).habits


def test_a_meaning_is_the_taught_objects_that_fit_the_word():
    meanings = run(MATERIAL, Setup(COUNTING), 0).meanings
    assert {meaning.word: meaning.channel for meaning in meanings} == CHANNELS
    for meaning in meanings:
        things = [MATERIAL.train[row].objects[place] for row, place in meaning.examples]
        assert len(things) > 2
        assert {name(thing, meaning.channel) for thing in things} == {meaning.word}


def test_without_truth_a_lesson_is_predicted_before_it_is_learnt():
    untold = Material.of(replace(each, truth=()) for each in items())
    learnt, parroted = (run(untold, Setup(n), 0).scores for n in (COUNTING, f'{__name__}:Parrot'))
    assert (learnt['picked'][0], learnt['foretold'][0]) == (0.2, 0)
    assert min(learnt['picked'][-1], learnt['foretold'][-1]) > 0.9
    assert max(np.mean(parroted['picked']), np.mean(parroted['foretold'])) < 0.5


def test_a_learner_that_writes_to_its_vectors_spoils_no_other_run():
    lessons = material()
    run(lessons, Setup(f'{__name__}:Vandal', measures=()), 0)
    assert all(np.any(each.objects[0]['shape']) for each in lessons.train)


def test_senseless_runs_are_refused():
    with pytest.raises(WordrefError, match='a lesson of 4 rows cannot be made of 3'):
        run(MATERIAL, Setup(COUNTING, at_once=4, limit=3), 0)
    with pytest.raises(WordrefError, match='gave 1 ratings for 35 objects'):
        run(MATERIAL, Setup(COUNTING, f'{__name__}:Miscounter'), 0)
