"""The protocol's promises, bad input, and the bounds on a lesson's cost."""

import tracemalloc
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.toy_percepts import HELD_OUT, TAUGHT, Toys, spoken
from support.tutors import taught
from wordref_ros.errors import WordrefError
from wordref_ros.features.symbol import symbol_code
from wordref_ros.learning import LEARNERS
from wordref_ros.learning.aligned import AlignedLearner
from wordref_ros.learning.aligned.review import Review
from wordref_ros.learning.protocol import Restorable

PROBES = Toys(9).things(HELD_OUT)
LENGTHS = pytest.mark.parametrize('count', [20, 400])  # reviewed whole, and a part at a time


def answers(learner, probes=PROBES):
    return (
        [(learner.describe(thing), learner.interest(thing)) for thing in probes],
        learner.find(['pomme', 'rouge'], probes),
        learner.lexicon(),
    )


def restored(learner):
    file, copy = BytesIO(), AlignedLearner()
    np.savez(file, **learner.snapshot())
    copy.restore(dict(np.load(BytesIO(file.getvalue()), allow_pickle=False)))
    return copy


def symbols(names):
    return [{'symbol': symbol_code(name)} for name in names]


def test_it_is_the_default():
    learner = LEARNERS.build(LEARNERS.default, {'seed': 3})
    assert isinstance(learner, AlignedLearner)
    assert isinstance(learner, Restorable)


def test_before_any_lesson_it_knows_nothing_and_wants_to():
    assert answers(restored(AlignedLearner())) == ([([], 1.0)] * 4, [0.0] * 4, [])


@LENGTHS
def test_neither_asking_nor_a_restart_changes_any_answer(count):
    lessons = Toys().lessons(count, sentences=True)
    lessons.insert(12, (lessons[0][0], ['non'], ['tasse']))
    lessons[-6:-6] = [([Toys(take).thing('dax', 'mauve')], ['un', 'dax']) for take in range(3)]
    learner = AlignedLearner()
    for number, lesson in enumerate(lessons):
        learner.learn(*lesson)
        if number % 7 == 0 or number == count - 5:
            answers(learner)
        if number in (5, 14, count - 4):
            learner = restored(learner)
    assert answers(learner) == answers(taught(lessons))
    assert [spoken(learner, thing) for thing in PROBES[2:]] == list(map(set, HELD_OUT[2:]))


def test_a_snapshot_is_not_changed_by_later_lessons():
    lessons = Toys().lessons(12)
    learner, copy = taught(lessons[:6]), AlignedLearner()
    snapshot = learner.snapshot()
    answers(taught(lessons[6:], learner))
    copy.restore(snapshot)
    assert answers(copy) == answers(taught(lessons[:6]))


def test_a_phrase_is_found_by_its_names_alone():
    learner = taught(Toys().lessons(sentences=True))
    scores = learner.find(['où', 'une', 'pomme', 'rouge'], PROBES)
    assert scores == learner.find(['pomme', 'rouge'], PROBES)
    assert scores[0] > 0.9 > 0.1 > max(scores[1:])
    assert learner.find(['banane'], PROBES) == [0.0] * 4
    assert max(learner.find(['voici'], PROBES)) < 0.1
    assert learner.find(['pomme'], []) == []


def test_channels_may_come_and_go():
    toys = Toys(embedded=True)
    lessons = toys.lessons(sentences=True)
    for (thing,), _ in lessons[:5] + lessons[10:12]:
        del thing['colour']
    learner = taught([*lessons, *((symbols([name]), [name]) for name in ['chat', 'chien'] * 2)])
    thing = toys.thing('pomme', 'rouge')
    assert spoken(learner, thing | {'smell': thing['shape']}) == {'pomme', 'rouge'}
    assert spoken(learner, {'colour': thing['colour']}) == {'rouge'}
    assert spoken(learner, *symbols(['chat'])) == {'chat'}


@pytest.mark.parametrize('vector', [np.ones(7), np.full(40, np.nan), np.ones((2, 20)), np.ones(0)])
def test_a_faulty_vector_is_refused_and_leaves_no_trace(vector):
    lessons = Toys().lessons(8)
    learner = taught(lessons[:4])
    with pytest.raises(WordrefError, match='channel'):
        learner.learn([PROBES[0] | {'colour': vector, 'new': np.ones(3)}], ['zut'])
    assert answers(taught(lessons[4:], learner)) == answers(taught(lessons))


def test_symbols_are_learnt_across_ambiguous_scenes():
    random, names = np.random.default_rng(0), [f'thing{k}' for k in range(18)]
    scenes = [random.permutation(names)[:4] for _ in range(30)]
    learner = taught((symbols(scene), list(random.permutation(scene))) for scene in scenes)
    assert [names[np.argmax(learner.find([name], symbols(names)))] for name in names] == names
    assert {entry.word for entry in learner.lexicon()} == set(names)


def test_a_burst_of_one_word_is_weaker_than_as_many_separate_uses():
    def confidence(turns):
        lessons = [(symbols([f'toy{turn // 5 % 8}']), ['look', 'there']) for turn in range(120)]
        for turn in turns:
            lessons[turn] = (lessons[turn][0], ['look', 'zoom', 'there'])
        return taught(lessons).find(['zoom'], symbols(['toy0']))[0]

    assert confidence([0, 1, 2]) < confidence([0, 40, 80])


def test_late_in_life_a_name_that_was_wholly_denied_is_learnt_again_at_once():
    names = [f'thing{k % 150}' for k in range(840)]
    learner = taught((symbols([name]), ['this', 'is', name]) for name in names)
    taught([(symbols(['pear']), ['this', 'is', 'apple'])] * 3, learner)
    learner.learn(symbols(['pear']), ['this', 'is', 'pear'], denied=['apple'])
    learner.learn(symbols(['apple']), ['this', 'is', 'apple'])
    assert spoken(learner, *symbols(['apple'])) == {'apple'}


def test_objects_whose_vectors_cancel_out_give_no_nan():
    things = [{'shape': sign * np.array([1.0, -2.0, 3.0])} for sign in (1, -1)]
    learner = taught(([thing], ['dax']) for thing in things)
    assert all(0 <= score < 0.5 for score in learner.find(['dax'], things))


@pytest.fixture
def reviews(monkeypatch):
    """Every review that is made."""
    made = []

    def recorded(*arguments, **options):
        made.append(Review(*arguments, **options))
        return made[-1]

    monkeypatch.setattr('wordref_ros.learning.aligned.learner.Review', recorded)
    return made


def test_a_lesson_reviews_a_bounded_part_of_the_past(reviews):
    random = np.random.default_rng(0)
    names = [f'thing{k}' for k in random.integers(150, size=900)]
    learner = taught((symbols([name]), ['this', 'is', name]) for name in names)
    assert len(reviews) > 50
    assert max(len(review.links) for review in reviews[1:]) < 250
    assert {entry.word for entry in learner.lexicon()} == set(names)


def test_routine_lessons_are_reviewed_together_and_none_is_left_out(reviews):
    lessons = Toys().lessons(400, sentences=True)
    learner = taught(lessons[:200])
    reviews.clear()
    for lesson in lessons[200:]:
        learner.learn(*lesson)
        learner.lexicon()
    assert len(reviews) < 25
    assert {lesson for review in reviews for lesson in review.lessons} >= set(range(200, 380))


@pytest.mark.parametrize(
    ('kinds', 'said', 'denied'),
    [
        ([('pomme', 'vert')], 'un fruit vert', []),
        ([('banane', 'vert')], 'une pomme vert', []),
        ([('pomme', 'vert'), ('lego', 'bleu')], 'un lego bleu', []),
        ([('pomme', 'vert')], 'une pomme vert', ['tasse']),
    ],
    ids=['a new word', 'an unusual thing', 'several things', 'a correction'],
)
def test_a_lesson_that_holds_news_is_reviewed_at_once(reviews, kinds, said, denied):
    toys = Toys()
    learner = taught(toys.lessons(200, sentences=True))
    reviews.clear()
    for _ in range(3):
        learner.learn(toys.things(kinds), said.split(), denied)
        learner.lexicon()
    assert len(reviews) == 3


def test_colours_first_named_late_are_soon_learnt():
    toys = Toys()
    learner = taught((things, said[:-1]) for things, said in toys.lessons(240, sentences=True))
    taught(toys.lessons(16, sentences=True), learner)
    assert [spoken(learner, thing) for thing in PROBES] == list(map(set, HELD_OUT))


def test_nouns_long_confounded_with_colours_are_told_apart_in_the_end():
    toys = Toys()
    learner = taught(([toys.thing(*kind)], toys.sentence(*kind)) for kind in HELD_OUT * 50)
    taught(toys.lessons(100, sentences=True), learner)
    assert [spoken(learner, thing) for thing in toys.things(TAUGHT)] == list(map(set, TAUGHT))


@pytest.mark.parametrize('seed', range(3))
def test_a_word_misheard_twice_does_not_take_over_one_variety_of_a_kind(seed):
    random = np.random.default_rng(seed)
    forms = random.normal(size=(6, 1, 384)) + random.normal(0, 0.55, (6, 4, 384))

    def lesson(kind, variety, noun):
        return [{'shape': random.normal(forms[kind, variety], 0.5)}], ['this', 'is', noun]

    learner = taught(lesson(n % 6, n // 6 % 4, f'noun{n % 6}') for n in range(192))
    taught([lesson(0, 0, 'gnome'), lesson(0, 0, 'gnome')], learner)
    assert spoken(learner, {'shape': random.normal(forms[0, 0], 0.5)}) == {'noun0'}


_VECTORS = st.lists(st.sampled_from([0.0, 1.0, -1.0, 1e-9, 1e9]), min_size=3, max_size=3)
_THINGS = st.dictionaries(st.sampled_from('xy'), _VECTORS.map(lambda v: np.array(v, np.float32)))
_WORDS = st.lists(st.sampled_from(['', 'un', 'dax', 'blicket', '猫']), max_size=4)


@pytest.mark.filterwarnings('error::RuntimeWarning')
@given(st.lists(st.tuples(st.lists(_THINGS, max_size=3), _WORDS, _WORDS), max_size=10), _THINGS)
def test_any_lessons_give_chances_and_survive_a_restart(lessons, thing):
    learner = taught(lessons)
    guesses = learner.describe(thing)
    chances = [guess.confidence for guess in guesses + learner.lexicon()]
    assert all(0 <= p <= 1 for p in [*chances, learner.interest(thing)])
    assert 0 <= learner.find(['dax', ''], [thing])[0] <= 1
    assert len({guess.channel for guess in guesses}) == len(guesses)
    assert answers(restored(learner), [thing]) == answers(learner, [thing])


def test_a_speech_over_a_crowded_table_takes_bounded_memory_and_spoils_nothing():
    random, names = np.random.default_rng(0), [f'thing{k}' for k in range(400)]
    learner = taught((symbols([name]), [name]) for name in names[:5] * 3)
    tracemalloc.start()
    for _ in range(3):
        learner.learn(symbols(random.permutation(names[5:])[:80]), [f'w{k}' for k in range(200)])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200e6
    assert [spoken(learner, thing) for thing in symbols(names[:5])] == [{n} for n in names[:5]]


def test_a_name_is_picked_out_of_crowded_tables():
    random, names = np.random.default_rng(0), [f'thing{k}' for k in range(400)]
    learner = taught(
        (symbols([*random.permutation(names[4:])[:79], name]), ['see', name])
        for name in names[:4] * 10
    )
    assert [np.argmax(learner.find([name], symbols(names))) for name in names[:4]] == [0, 1, 2, 3]
