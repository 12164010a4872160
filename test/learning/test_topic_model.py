"""What both of the thesis's learners promise, in both modes."""

import io
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.toy_percepts import COLOURS, HELD_OUT, TAUGHT, WORDS, Toys, spoken, teach
from wordref_ros.errors import WordrefError
from wordref_ros.learning import LEARNERS
from wordref_ros.learning.codebook import Codebook
from wordref_ros.learning.protocol import Restorable


@pytest.fixture(
    scope='module',
    params=[(name, mode) for name in ('nmf', 'lda') for mode in (True, False)],
    ids=lambda param: f'{param[0]}-{"incremental" if param[1] else "retrained"}',
)
def make(request):
    name, incremental = request.param
    return partial(LEARNERS.load(name), incremental=incremental)


def answers(learner, things):
    return (
        [learner.describe(thing) for thing in things],
        learner.find(['tasse', 'vert'], things),
        learner.interests(things),
        learner.lexicon(),
    )


def through_a_file(snapshot):
    file = io.BytesIO()
    np.savez(file, **snapshot)
    file.seek(0)
    return dict(np.load(file, allow_pickle=False))


@pytest.mark.parametrize('embedded', [False, True])
def test_names_combinations_that_it_never_saw(make, embedded):
    toys = Toys(embedded=embedded)
    learner = teach(make(), toys.lessons(sentences=True))
    assert [spoken(learner, toys.thing(*kind)) for kind in HELD_OUT] == list(map(set, HELD_OUT))
    assert {guess.word: guess.channel for guess in learner.lexicon()} == WORDS


def test_passes_both_tasks_of_the_thesis_with_keywords(make):
    toys, found, named = Toys(), [], []
    for seed in range(10):  # one Gibbs sample is noisy
        learner, things = teach(make(seed=seed), toys.lessons(48)), toys.things(HELD_OUT)
        found.append(learner.find_each(HELD_OUT, things).argmax(axis=1) == range(4))
        named.append(np.sort(learner.best_words(things)) == np.sort(HELD_OUT))
    assert min(np.mean(found), np.mean(named)) > 0.9


def test_learns_from_two_objects_at_a_time(make):
    toys, learner = Toys(), make()
    for _ in range(40):
        one, other = (TAUGHT[index] for index in toys.random.choice(12, 2, replace=False))
        learner.learn(toys.things([one, other]), [*one, 'et', *other])
    assert [spoken(learner, toys.thing(*kind)) for kind in HELD_OUT] == list(map(set, HELD_OUT))


def test_each_word_comes_to_mean_its_own_channel(make):
    dictionary = teach(make(), Toys().lessons(48)).dictionary()
    assert dictionary.keys() == WORDS.keys()
    for meaning in dictionary.values():
        assert sum(part.sum() for part in meaning.values()) == pytest.approx(1, abs=1e-3)
    assert np.mean([dictionary[word][channel].sum() for word, channel in WORDS.items()]) > 0.75


def test_says_only_what_it_knows_of_a_new_object(make):
    toys = Toys()
    learner = teach(make(), toys.lessons(sentences=True))
    assert spoken(learner, toys.thing('livre', 'rouge')) == {'rouge'}
    assert spoken(learner, toys.thing('livre', 'violet')) == set()


def test_is_interested_in_what_is_new(make):
    toys = Toys()
    learner = teach(make(), toys.lessons())
    things = toys.things([('tasse', 'vert'), ('livre', 'rouge'), ('livre', 'violet')])
    known, half_new, new = map(learner.interest, things)
    assert 0 <= known < 0.5 < half_new < new <= 1
    assert learner.interests(things) == pytest.approx([known, half_new, new], abs=1e-3)
    assert learner.errors(things).argsort().tolist() == [0, 1, 2]


def test_find_gives_a_half_or_more_only_where_the_phrase_holds(make):
    toys = Toys()
    learner = teach(make(), toys.lessons(sentences=True))
    things = toys.things([('tasse', 'vert'), ('tasse', 'bleu'), ('lego', 'vert'), ('x', 'violet')])

    def holds(phrase):
        return [score >= 0.5 for score in learner.find(phrase.split(), things)]

    assert holds('tasse') == [True, True, False, False]
    assert holds('où est une tasse vert') == [True, False, False, False]
    assert holds('une') == [False] * 4
    assert learner.find(['gavagai'], things) == [0] * 4


def test_knows_nothing_before_the_first_lesson(make):
    thing, learner = Toys().thing('lego', 'bleu'), make()
    assert answers(learner, [thing]) == ([[]], [0], [1], [])
    assert (learner.best_words([thing]), learner.dictionary()) == ([[]], {})


def test_a_channel_may_be_missing_or_come_late(make):
    toys, learner = Toys(), make()
    for index, ([thing], words) in enumerate(toys.lessons(48)):
        if index < 5 or index % 5 == 0:
            learner.learn([{'shape': thing['shape']}], words[:1])
        else:
            learner.learn([thing], words)
    thing = toys.thing('tasse', 'vert')
    assert spoken(learner, thing) == {'tasse', 'vert'}
    assert spoken(learner, {'colour': thing['colour'], 'smell': np.ones(3)}) == {'vert'}
    assert learner.interest({'colour': thing['colour']}) < 0.5


def test_questions_between_lessons_change_no_answer(make):
    toys = Toys()
    lessons, things = toys.lessons(16, sentences=True), toys.things(HELD_OUT)
    asked = make(seed=3)
    for lesson in lessons:
        asked.learn(*lesson)
        answers(asked, things[:1])
    assert answers(asked, things) == answers(teach(make(seed=3), lessons), things)


@pytest.mark.parametrize('quantised_first', [False, True])
@pytest.mark.parametrize('stop', [0, 1, 15])
def test_a_restored_learner_carries_on_as_the_original(make, stop, quantised_first):
    toys = Toys(embedded=True)
    lessons, things = toys.lessons(22, sentences=True), toys.things(HELD_OUT)
    lessons.insert(10, (things[:1], [], ['pomme']))
    original, copy = make(), make()
    if quantised_first:
        original.use_codebook(Codebook.fit(toys.things(TAUGHT)))
    assert isinstance(teach(original, lessons[:stop]), Restorable)
    copy.restore(through_a_file(original.snapshot()))
    assert answers(copy, things) == answers(original, things)
    teach(copy, lessons[stop:])
    assert answers(copy, things) == answers(teach(original, lessons[stop:]), things)


@pytest.mark.parametrize(
    ('vector', 'cause'),
    [(np.ones(7), r'shape \(7,\), not \(40,\)'), (np.full(40, np.nan), 'NaN')],
)
def test_a_bad_vector_is_refused_and_leaves_no_trace(make, vector, cause):
    toys = Toys()
    learner, things = teach(make(), toys.lessons(8)), toys.things(HELD_OUT)
    before = answers(learner, things)
    with pytest.raises(WordrefError, match=f'the colour vector .*{cause}'):
        learner.learn([{'new': np.ones(2), 'colour': vector}], ['rouge'])
    assert answers(learner, things) == before


def test_a_codebook_cannot_be_swapped_in_later(make):
    toys = Toys()
    with pytest.raises(WordrefError, match='before the first lesson'):
        teach(make(), toys.lessons(1)).use_codebook(Codebook.fit(toys.things(TAUGHT)))


@pytest.mark.parametrize(
    ('name', 'key', 'value'),
    [
        ('nmf', 'radius', 0),
        ('nmf', 'seed', -1),
        ('nmf', 'tf_share', 2),
        ('nmf', 'eta_low', 1.5),
        ('nmf', 'updates', 0),
        ('lda', 'alpha', 0),
        ('lda', 'beta', float('nan')),
        ('lda', 'sweeps', 0),
    ],
)
def test_senseless_settings_are_refused(name, key, value):
    with pytest.raises(WordrefError, match=key):
        LEARNERS.build(name, {key: value})


def vectors(length):
    return st.lists(st.sampled_from([0, 0, 1, 5, -1, 1e-9]), min_size=length, max_size=length).map(
        lambda entries: np.array(entries, np.float32)
    )


percepts = st.fixed_dictionaries({}, optional={'a': vectors(4), 'b': vectors(1)})
words = st.lists(st.sampled_from(COLOURS), max_size=4)


@pytest.mark.filterwarnings('error::RuntimeWarning')
@settings(max_examples=40)
@given(
    lessons=st.lists(st.tuples(st.lists(percepts, max_size=3), words, words), max_size=8),
    things=st.lists(percepts, max_size=3),
)
def test_answers_stay_in_range_whatever_the_lessons(make, lessons, things):
    learner = teach(make(), lessons)
    descriptions, scores, interests, lexicon = answers(learner, things)
    confidences = [guess.confidence for guesses in [*descriptions, lexicon] for guess in guesses]
    assert len(scores) == len(interests) == len(learner.best_words(things)) == len(things)
    assert all(0 <= value <= 1 for value in [*scores, *interests, *confidences])
    assert all(len({g.channel for g in guesses}) == len(guesses) for guesses in descriptions)
    assert (learner.errors(things) >= 0).all()
    assert list(learner.dictionary()) == learner.keywords()
