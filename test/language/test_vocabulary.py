import pytest

from wordref_ros.language.vocabulary import Vocabulary


@pytest.mark.parametrize(
    ('language', 'forms'),
    [
        ('fr', 'vert verte verts vertes'),
        ('fr', 'blanche blanc blancs blanches'),
        ('fr', 'gris grise grises'),
        ('fr', 'violet violette violets violettes'),
        ('fr', 'bleu bleue bleus bleues'),
        ('fr', 'noir noire noires'),
        ('fr', 'doré dorée dorés dorées'),
        ('fr', 'gros grosse grosses'),
        ('fr', 'petit petite petits petites'),
        ('fr', 'long longue longues'),
        ('fr', 'anneau anneaux'),
        ('fr', 'cheval chevaux'),
        ('fr', 'montre montres'),
        ('fr', 'scie scies'),
        ('fr', 'lego légo legos'),
        ('en', 'cup cups'),
        ('en', 'saw saws'),
        ('en', 'knife knives'),
        ('en', 'mouse mice'),
        ('en', 'bunny bunnies'),
    ],
)
def test_the_forms_of_a_word_are_one_word(language, forms):
    forms = forms.split()
    assert set(Vocabulary().hear(forms, language)) == {forms[0]}


@pytest.mark.parametrize(
    ('language', 'forms'),
    [
        ('fr', 'vert verre ver dé de poule poulie casque casquette pâte pâté tasse tas maïs mais'),
        ('fr', 'mur mûre grain graine point pointe fil file dos dose'),
        ('fr', 'blicket blickets blickette wug wugs fepe fep'),
        ('en', 'car care cart saw see rose rise cap cape bus'),
    ],
)
def test_other_words_and_invented_ones_stay_apart(language, forms):
    assert Vocabulary().hear(forms.split(), language) == forms.split()


def test_a_colour_agrees_with_a_noun_that_it_was_never_said_with():
    vocabulary = Vocabulary()
    for sentence in ('un lego vert', 'un mur vert', 'une pomme verte', 'une tasse', 'un anneau'):
        vocabulary.hear(sentence.split(), 'fr')
    assert vocabulary.forms('vert') == ('vert', 'verte')
    assert vocabulary.lessons('vert') == 3
    assert vocabulary.agreeing('vert', 'tasse') == 'verte'
    assert vocabulary.agreeing('vert', 'anneau') == 'vert'


def test_a_restored_vocabulary_goes_on_as_the_first_would():
    first, restored = Vocabulary(), Vocabulary()
    for sentence in ('un lego vert', 'une pomme verte', 'une tasse'):
        first.hear(sentence.split(), 'fr')
    first.enter(['bleu'], 'fr')
    restored.restore(first.snapshot())
    assert len(restored) == 6
    assert restored.forms('vert') == ('vert', 'verte')
    assert restored.agreeing('vert', 'tasse') == 'verte'
    for vocabulary in (first, restored):
        assert vocabulary.hear(['tasses', 'bleues'], 'fr') == ['tasse', 'bleu']
    assert restored.snapshot() == first.snapshot()
