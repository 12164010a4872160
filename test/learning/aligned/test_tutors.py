"""One set of settings, and tutors with every kind of habit. The toys are simulated."""

from itertools import product

import numpy as np
import pytest

from support.toy_percepts import spoken
from support.tutors import COLOURS, KINDS, SHAPES, channels, course, names, taught, toy, words
from wordref_ros.learning.aligned import AlignedLearner
from wordref_ros.simulation.speaker import Mention, Speaker

SEEDS = pytest.mark.parametrize('seed', range(3))
NOUNS = {noun: {'shape'} for shape in SHAPES for noun in names(shape)}
ADJECTIVES = {word: {'colour'} for colour in COLOURS for word in names(colour=colour)}


def holds(learner, word, shape, colour):
    return learner.find([word], [toy(shape, colour, 3)])[0] >= 0.5


def renaming(**renamed):
    """A tutor who says, in place of each of these words, one of some others."""

    def say(speaker, shape, colour, random):
        sentence = speaker.describe(Mention(shape, colour)).split()
        return ' '.join(random.choice(renamed.get(word, word).split()) for word in sentence)

    return say


def misnamed(learner, kinds=KINDS):
    return [kind for kind in kinds if spoken(learner, toy(*kind, 3)) != names(*kind)]


@SEEDS
def test_sentences_teach_combinations_never_shown(seed):
    learner = taught(course(16, kinds=[k for k in KINDS if k not in KINDS[::5]], seed=seed))
    assert channels(learner) == NOUNS | ADJECTIVES
    assert not misnamed(learner)


@SEEDS
def test_three_objects_in_one_lesson_are_told_apart(seed):
    rows, random = course(30, seed=seed), np.random.default_rng(seed)
    lessons = [
        (
            [rows[start + at][0][0] for at in random.permutation(3)],
            [word for _, said in rows[start : start + 3] for word in said],
        )
        for start in range(0, len(rows), 3)
    ]
    assert not misnamed(taught(lessons))


def test_words_side_by_side_are_about_the_same_object():
    learner = taught(course(16, kinds=[kind for kind in KINDS if kind[0] in SHAPES[:4]]))
    things = [toy('triangle', 'red'), toy('compass', 'blue')]
    learner.learn(things, words('voici un dax bleu et un wug rouge'))
    assert spoken(learner, toy('triangle', 'green', 3)) == {'wug', 'vert'}
    assert spoken(learner, toy('compass', 'green', 3)) == {'dax', 'vert'}


def test_word_order_helps_but_is_not_needed():
    def shuffle(speaker, shape, colour, random):
        return ' '.join(random.permutation(speaker.describe(Mention(shape, colour)).split()))

    assert not misnamed(taught(course(30, shuffle)))


def test_neither_words_nor_channels_need_be_familiar():
    def disguised(thing):
        return {name[::-1]: vector for name, vector in thing.items()}

    lessons = [([disguised(thing)], [w[::-1] for w in said]) for (thing,), said in course(24)]
    guesses = taught(lessons).describe(disguised(toy('apple', 'red', 3)))
    assert {(g.word, g.channel) for g in guesses[:2]} == {('emmop', 'epahs'), ('eguor', 'ruoloc')}


@SEEDS
def test_synonyms_both_hold(seed):
    learner = taught(course(48, renaming(livre='livre bouquin'), seed=seed))
    for word in ('livre', 'bouquin'):
        assert [shape for shape in SHAPES if holds(learner, word, shape, 'red')] == ['book']
    assert len(spoken(learner, toy('book', 'red', 3)) & {'livre', 'bouquin'}) == 1


@SEEDS
def test_a_word_may_name_a_shape_and_a_colour(seed):
    learner = taught(course(48, renaming(pomme='orange', jaune='orange'), seed=seed))
    assert channels(learner)['orange'] == {'shape', 'colour'}
    assert spoken(learner, toy('apple', 'blue', 3)) == {'orange', 'bleu'}
    assert spoken(learner, toy('book', 'yellow', 3)) == {'livre', 'orange'}
    assert not holds(learner, 'orange', 'book', 'blue')


@SEEDS
def test_a_word_may_name_two_shapes(seed):
    learner = taught(course(48, renaming(pomme='souris', livre='souris'), seed=seed))
    assert [s for s in SHAPES if holds(learner, 'souris', s, 'red')] == ['apple', 'book']
    assert [entry.word for entry in learner.lexicon()].count('souris') == 1


def test_nouns_may_differ_only_in_appearance():
    fruit = {('apple', 'red'): 'tomate', ('apple', 'yellow'): 'citron', ('apple', 'green'): 'lime'}
    others = [('book', 'blue'), ('wall', 'blue'), ('lego', 'blue')]

    def say(speaker, shape, colour, random):
        return f'voici un {fruit.get((shape, colour)) or names(shape).pop()}'

    learner = taught(course(24, say, kinds=[*fruit, *others]))
    for kind, noun in fruit.items():
        assert spoken(learner, toy(*kind, 3)) == {noun}


def test_size_words_take_the_third_channel():
    speaker, sizes = Speaker(agreement=False), {'small': 0.6, 'big': 1.5}
    kinds = list(product(SHAPES[:3], COLOURS[:3], sizes))
    order = np.random.default_rng(0).permutation(2 * kinds).tolist()
    learner = taught(
        ([toy(*kind[:2], scale=sizes[kind[2]])], words(speaker.describe(Mention(*kind))))
        for kind in order
    )
    assert channels(learner)['grand'] == channels(learner)['petit'] == {'size'}
    assert spoken(learner, toy('apple', 'red', 3, scale=1.5)) == {'grand', 'pomme', 'rouge'}


@SEEDS
def test_size_does_not_steal_the_nouns_of_a_tilted_view(seed):
    kinds = list(product(('ring', 'cup', 'lego', 'car'), COLOURS[:3]))
    learner = taught(course(24, kinds=kinds, seed=seed, tilt=65))
    lexicon = channels(learner)
    assert all(lexicon[noun] == {'shape'} for noun in ('anneau', 'tasse', 'lego', 'voiture'))
    assert {'size'} not in lexicon.values()


@SEEDS
def test_a_tutor_may_say_only_nouns(seed):
    learner = taught(course(18, lambda speaker, s, *_: speaker.describe(Mention(s)), seed=seed))
    assert channels(learner) == NOUNS
    assert all(spoken(learner, toy(*kind, 3)) == names(kind[0]) for kind in KINDS)


@SEEDS
def test_a_tutor_may_say_only_colours(seed):
    lessons = course(18, lambda speaker, _, c, __: speaker.describe(Mention(None, c)), seed=seed)
    assert all(spoken(taught(lessons), toy(*k, 3)) == names(colour=k[1]) for k in KINDS[::5])


@SEEDS
def test_chat_is_never_taken_for_an_objects_name(seed):
    def say(speaker, shape, colour, random):
        return speaker.chat() if random.random() < 0.3 else speaker.describe(Mention(shape, colour))

    assert not misnamed(taught(course(60, say, seed=seed)))


@SEEDS
def test_the_usual_word_outlasts_mishearings(seed):
    def say(speaker, shape, colour, random):
        text = speaker.describe(Mention(shape, colour))
        return speaker.mishear(text, names(shape, colour)) if random.random() < 0.3 else text

    assert not misnamed(taught(course(60, say, seed=seed)))


def test_a_correction_counts_against_one_word_and_for_the_other():
    learner = taught(course(20, kinds=[kind for kind in KINDS if kind[0] != 'apple']))
    for take in range(2):
        learner.learn([toy('apple', 'red', take)], words('voici une balle rouge'))
    assert spoken(learner, toy('apple', 'red', 3)) == {'balle', 'rouge'}
    learner.learn([toy('apple', 'red', 1)], words("c'est une pomme"), denied=['balle'])
    assert spoken(learner, toy('apple', 'red', 3)) == {'pomme', 'rouge'}
    assert 'balle' not in channels(learner)


def test_a_denial_spares_other_things_and_can_be_taken_back():
    learner = taught(course(48, renaming(pomme='livre')))
    learner.learn([toy('apple', 'red')], [], denied=['livre'])
    assert spoken(learner, toy('apple', 'red', 3)) == {'rouge'}
    assert spoken(learner, toy('book', 'red', 3)) == {'livre', 'rouge'}
    learner.learn([toy('apple', 'red', 1)], words('un livre rouge'))
    assert spoken(learner, toy('apple', 'red', 3)) == {'livre', 'rouge'}


@pytest.mark.parametrize('unknown', SHAPES)
def test_an_unknown_thing_gets_its_colour_and_no_noun(unknown):
    known = [kind for kind in KINDS if kind[0] != unknown]
    learner = taught(course(30, kinds=known))
    assert all(spoken(learner, toy(unknown, c, 3)) == names(colour=c) for c in COLOURS)
    assert not misnamed(learner, known)
    assert learner.interest(toy(unknown, 'red', 3)) >= 0.5 > learner.interest(toy(*known[0], 3))


@pytest.mark.parametrize('seed', range(5))
def test_in_the_first_ten_lessons_it_repeats_keywords_and_soon_all_of_them(seed):
    learner = AlignedLearner()
    for number, ((thing,), said) in enumerate(course(10, seed=seed), start=1):
        learner.learn([thing], said)
        keywords = set(said) & (NOUNS | ADJECTIVES).keys()
        assert not spoken(learner, thing) & {'un', 'une', 'voici', 'est', 'c', 'ce', 'cette'}
        assert number < 7 or spoken(learner, thing) == keywords


@pytest.mark.parametrize('phrase', ['une pomme', 'une pomme rouge'])
def test_one_object_five_times_over_teaches_no_filler_and_nothing_of_others(phrase):
    learner = AlignedLearner()
    for take, opening in enumerate(['voici', "c'est", '', 'regarde', 'voici']):
        learner.learn([toy('apple', 'red', take % 3)], words(f'{opening} {phrase}'))
        said = spoken(learner, toy('apple', 'red', 3))
        # Which of two words is the noun cannot be told from one object.
        assert said <= {'pomme', 'rouge'} if 'rouge' in phrase else said == {'pomme'}
        assert not spoken(learner, toy('book', 'blue', 3))
        assert all(entry.confidence < 0.95 for entry in learner.lexicon() if take < 2)


@pytest.mark.parametrize('rounds', [1, 4])
@pytest.mark.parametrize('count', [1, 2, 3])
def test_until_a_shape_or_colour_recurs_nothing_untrue_is_said(count, rounds):
    phrases = {
        ('apple', 'red'): 'voici une pomme rouge',
        ('book', 'green'): "c'est un livre vert",
        ('lego', 'blue'): 'un lego bleu',
    }
    kinds = list(phrases)[:count]
    learner = taught(
        ([toy(*kind, take % 3)], words(phrases[kind])) for take in range(rounds) for kind in kinds
    )
    assert all(spoken(learner, toy(*kind, 3)) <= names(*kind) for kind in KINDS)
    assert not holds(learner, 'rouge', 'apple', 'blue')
    assert all(entry.confidence == 0.5 for entry in learner.lexicon())
    assert count == 1 or all(spoken(learner, toy(*kind, 3)) for kind in kinds)


def test_a_lone_noun_is_at_once_said_of_other_colours():
    learner = taught([([toy('apple', 'red')], words('voici une pomme'))])
    assert spoken(learner, toy('apple', 'blue', 3)) == {'pomme'}


def test_a_word_misheard_once_is_not_listed_but_a_synonym_soon_is():
    learner = taught(course(30))
    learner.learn([toy('book', 'red')], words('voici un libre rouge'))
    assert channels(learner) == NOUNS | ADJECTIVES
    for colour in ('green', 'blue'):
        learner.learn([toy('book', colour)], ['un', 'bouquin', *names(colour=colour)])
    assert channels(learner) == NOUNS | ADJECTIVES | {'bouquin': {'shape'}}


def test_a_correction_is_listed_at_once():
    learner = taught(course(48, renaming(pomme='livre')))
    learner.learn([toy('apple', 'red')], words('une pomme rouge'), denied=['livre'])
    assert channels(learner)['pomme'] == {'shape'}
