import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from wordref_ros.errors import WordrefError
from wordref_ros.language import LANGUAGES
from wordref_ros.language.intents import Intent, as_statement, understand
from wordref_ros.language.rules import rules
from wordref_ros.language.tokens import MAX_SENTENCE, quote, tokenise
from wordref_ros.language.vocabulary import Vocabulary

PLAIN_INTENTS = {
    ('fr', Intent.ASK): [
        "c'est quoi ça ?", "C’est quoi ca", "qu'est-ce que c'est ?", 'c quoi', 'et ça ?', 'ça ?',
        "Qu'est-ce que c'est que ça", "ça, c'est quoi", "comment ça s'appelle", 'cest quoi sa',
        "tu sais ce que c'est", "qu'est-ce que tu vois ?", 'et celui-ci', "non, c'est quoi ça ?",
    ],
    ('en', Intent.ASK): [
        'what is this?', "What's that", 'whats this', 'and this one?', 'what do you see',
        'do you know what this is?', 'can you tell me what it is', 'what about this one',
    ],
    ('fr', Intent.UNDO): ['oublie ça', 'Oublie ca !', 'non, oublie ça', "annule s'il te plaît"],
    ('en', Intent.UNDO): ['forget that', 'no, forget it.', 'undo', 'forget what I just said'],
    ('fr', Intent.REPEAT): ['répète', 'tu peux répéter ?', 'pardon ?', "qu'est-ce que tu as dit ?"],
    ('en', Intent.REPEAT): ['say that again', 'could you repeat that please?', 'what?'],
    ('fr', Intent.MUTE): ["arrête d'écouter", 'coupe le micro'],
    ('en', Intent.MUTE): ['Stop listening.'],
    ('fr', Intent.OTHER_QUESTION): ['pourquoi le ciel est bleu', 'est-ce que tu as faim'],
    ('en', Intent.OTHER_QUESTION): ['do you like red cups', 'how many cups are there?'],
}  # fmt: skip

ROUNDABOUT_INTENTS = {
    ('fr', Intent.ASK): [
        'Dis-moi ce que tu vois.', 'Décris cet objet', 'quel est le nom de cet objet',
        'Très bien, et ça ?', "c'est une tasse ou un anneau ?", "c'est quoi ça ? dis-moi",
    ],
    ('en', Intent.ASK): ['Tell me what you see.', 'Describe this object.', 'what am I holding'],
    ('fr', Intent.FIND): [
        'Montre la tasse rouge.', "S'il te plaît, montre-moi la tasse.", 'y a-t-il une tasse',
        'Très bien. Où est la tasse ?', 'lequel est le cube',
    ],
    ('en', Intent.FIND): ['Alright, show me the cup', 'which one is the ring'],
    ('fr', Intent.CHECK): ["ça, est-ce que c'est une tasse", "C'est un anneau, n'est-ce pas"],
    ('en', Intent.CHECK): ['was that a cup'],
    ('fr', Intent.UNDO): ['Oublie ça, je me suis trompé', 'Oups, oublie ça', 'Supprime ça',
                          'Oublie-le'],
    ('en', Intent.UNDO): ['Actually, forget that', 'Never mind'],
    ('fr', Intent.REPEAT): ['Répète encore', "Je n'ai pas compris"],
    ('fr', Intent.MUTE): ["Arrête de m'écouter"],
    ('en', Intent.MUTE): ['Stop listening to me'],
    ('fr', Intent.OTHER_QUESTION): ["où est la tasse qui n'est pas rouge",
                                    'trouve le rouge ou le bleu'],
    ('fr', Intent.UNCLEAR): ['Tu ne connais pas cette tasse rouge', 'Une tasse, non'],
    ('en', Intent.UNCLEAR): ['You have not seen this red cup yet', "I don't see a cup"],
    ('fr', Intent.STATE): [
        "C'est une tasse, d'accord ?", "C'est une tasse, quoi.", 'Quelle belle tasse rouge !',
        "Ça, c'est quoi ? C'est une tasse.", "Et ça, c'est un lego.", 'Pardon, une tasse',
    ],
    ('en', Intent.STATE): ["This is what's called a cup", 'What a nice cup', "It's a cup, okay?"],
}  # fmt: skip


@pytest.mark.parametrize(
    ('language', 'intent', 'text'),
    [
        (*key, text)
        for table in (PLAIN_INTENTS, ROUNDABOUT_INTENTS)
        for key, texts in table.items()
        for text in texts
    ],
)
def test_cues_are_heard_however_people_put_them(language, intent, text):
    assert understand(text, language).intent == intent


@pytest.mark.parametrize(
    ('language', 'text', 'channel'),
    [
        ('fr', "c'est de quelle couleur ?", 'colour'),
        ('fr', 'quelle est sa couleur', 'colour'),
        ('fr', "c'est quoi sa couleur ?", 'colour'),
        ('fr', 'de quelle taille est-il ?', 'size'),
        ('en', 'What color is it?', 'colour'),
        ('en', 'how big is this', 'size'),
    ],
)
def test_a_question_can_be_about_one_channel(language, text, channel):
    sentence = understand(text, language)
    assert (sentence.intent, sentence.channel) == (Intent.ASK, channel)


@pytest.mark.parametrize(
    ('language', 'text', 'intent', 'words'),
    [
        ('fr', 'est-ce une tasse ?', Intent.CHECK, 'tasse'),
        ('fr', "est-ce que c'est une tasse rouge", Intent.CHECK, 'tasse rouge'),
        ('fr', "c'est un anneau ?", Intent.CHECK, 'anneau'),
        ('fr', "c'est bien une tasse, ça ?", Intent.CHECK, 'tasse'),
        ('fr', 'est-elle verte', Intent.CHECK, 'verte'),
        ('fr', 'où est la tasse rouge ?', Intent.FIND, 'tasse rouge'),
        ('fr', "ou est l'anneau s'il te plaît", Intent.FIND, 'anneau'),
        ('fr', 'montre-moi le porte-clés', Intent.FIND, 'porte-clés'),
        ('fr', 'la pomme, elle est où ?', Intent.FIND, 'pomme'),
        ('en', 'is this a cup', Intent.CHECK, 'cup'),
        ('en', "it's a red cup, isn't it?", Intent.CHECK, 'red cup'),
        ('en', "Where's the red cup?", Intent.FIND, 'red cup'),
        ('en', 'can you show me the ring please', Intent.FIND, 'ring'),
    ],
)
def test_a_question_keeps_the_words_that_it_asks_about(language, text, intent, words):
    sentence = understand(text, language)
    assert (sentence.intent, ' '.join(sentence.words)) == (intent, words)


@pytest.mark.parametrize(
    ('language', 'text', 'verdict', 'words', 'denied'),
    [
        ('fr', 'Voici un lego jaune.', None, 'voici un lego jaune', ''),
        ('fr', 'voilà une tasse', None, 'voilà une tasse', ''),
        ('fr', 'je te montre une montre', None, 'je te montre une montre', ''),
        ('fr', 'montre rouge', None, 'montre rouge', ''),
        ('fr', 'regarde cette tasse-là', None, 'regarde cette tasse', ''),
        ('fr', "non, c'est une pomme", False, 'c est une pomme', ''),
        ('fr', "Non non c'est faux", False, '', ''),
        ('fr', "oui, c'est ça", True, '', ''),
        ('fr', 'très bien !', True, '', ''),
        ('fr', 'oui, une pomme', True, 'une pomme', ''),
        ('fr', "ce n'est pas une pomme", None, '', 'pomme'),
        ('fr', "c'est pas rouge", None, '', 'rouge'),
        ('fr', "ça, ce n'est pas une pomme", None, '', 'pomme'),
        ('fr', "cette tasse n'est pas rouge", None, 'cette tasse', 'rouge'),
        ('fr', "c'est pas une pomme c'est une tasse", None, 'c est une tasse', 'pomme'),
        ('fr', 'une tasse, pas une pomme', None, 'une tasse', 'pomme'),
        ('fr', "ce n'est ni rouge ni vert", None, '', 'rouge vert'),
        ('fr', "non, elle n'est pas rouge mais verte", False, 'mais verte', 'rouge'),
        ('fr', "Ce n'est plus une tasse", None, '', 'tasse'),
        ('fr', "Il n'y a aucune tasse", None, '', 'tasse'),
        ('fr', "C'est une tasse et non un bol", None, 'c est une tasse', 'bol'),
        ('fr', "Je ne pense pas que c'est une tasse", None, '', 'tasse'),
        ('fr', "c'est pas un cube c un lego", None, 'c un lego', 'cube'),
        ('fr', "Une tasse ? Non, c'est un cube.", False, 'c est un cube', ''),
        ('fr', "C'est juste un lego", None, 'c est juste un lego', ''),
        ('fr', 'Oui mais elle est bleue', None, 'mais elle est bleue', ''),
        ('fr', 'Hum, non', False, '', ''),
        ('fr', "Ce n'est pas vrai", False, '', ''),
        ('fr', 'Merci beaucoup !', None, '', ''),
        ('en', "I don't think it's a cup", None, '', 'cup'),
        ('en', 'There is no cup', None, '', 'cup'),
        ('en', "It's neither red nor blue", None, '', 'red blue'),
        ('en', 'No problem, this is a ring', None, 'this is a ring', ''),
        ('en', "No, it's an apple.", False, 'it s an apple', ''),
        ('en', "that's right", True, '', ''),
        ('en', 'good dog', None, 'good dog', ''),
        ('en', "this isn't a cup, it's a ring", None, 'it s a ring', 'cup'),
        ('en', 'it is not red', None, '', 'red'),
    ],
)
def test_a_statement_is_split_into_what_it_says_and_denies(language, text, verdict, words, denied):
    sentence = understand(text, language)
    assert sentence.intent == Intent.STATE
    assert sentence.verdict is verdict
    assert (' '.join(sentence.words), ' '.join(sentence.denied)) == (words, denied)


@pytest.mark.parametrize(
    ('language', 'text', 'words'),
    [
        ('fr', 'De quelle couleur est la tasse ?', ()),
        ('fr', 'Est-ce que la tasse est rouge ?', ('rouge',)),
        ('fr', 'la tasse est-elle rouge', ('rouge',)),
        ('en', 'what colour is the tasse', ()),
        ('en', 'Is the tasse red?', ('red',)),
    ],
)
def test_a_question_can_name_its_object(language, text, words):
    sentence = understand(text, language)
    assert (sentence.subject, sentence.words) == (('tasse',), words)


def test_typography_changes_no_word():
    clean = "c'est un œuf doré"
    typed = unicodedata.normalize('NFD', 'C’EST\xa0un  Oeuf DORÉ\u202f!')
    assert tokenise(typed, 'fr').words == tokenise(clean, 'fr').words


def test_a_sentence_past_the_limit_is_refused():
    with pytest.raises(WordrefError, match='past the limit'):
        understand('a' * (MAX_SENTENCE + 1), 'fr')


def test_every_language_has_every_phrase():
    assert len({frozenset(rules(language).phrases) for language in LANGUAGES}) == 1


CUE_WORDS = st.sampled_from(
    [
        'non',
        'oui',
        'pas',
        'ce',
        "n'est",
        "c'est",
        'une',
        'not',
        'no',
        "it's",
        ',',
        '?',
        '-',
        'quoi',
        'où',
        'ni',
    ]
)


@given(
    st.lists(CUE_WORDS | st.text(max_size=8), max_size=12).map(' '.join), st.sampled_from(LANGUAGES)
)
def test_any_text_is_understood_without_inventing_words(text, language):
    heard = set(tokenise(text, language).words)
    for sentence in (understand(text, language), as_statement(text, language)):
        assert {*sentence.words, *sentence.denied} <= heard


@given(st.text(st.characters(), max_size=60), st.integers(1, 50), st.sampled_from(LANGUAGES))
@example('', 1, 'fr')
@example('\ud800 \x00a\u0301\u202e', 1, 'fr')
@example('\ufdfa,', 500, 'en')  # one character that stands for four words
@example('non, ', 200, 'fr')
@example('ni ', 333, 'fr')
@example('dax ', 10**6, 'en')
def test_any_characters_are_read_or_refused_for_their_number(piece, times, language):
    text = piece * times
    if len(text) > MAX_SENTENCE:
        with pytest.raises(WordrefError, match='past the limit'):
            understand(text, language)
        return
    heard, vocabulary, restored = tokenise(text, language).words, Vocabulary(), Vocabulary()
    assert all(word.split() == [word] for word in heard)
    assert set(understand(text, language).words) <= set(heard)
    words = vocabulary.hear(heard, language)
    restored.restore(vocabulary.snapshot())
    assert [restored.word(form, language) for form in heard] == words


@pytest.mark.parametrize(
    ('language', 'text', 'quoted'),
    [
        ('en', 'no, a brick', 'a brick'),
        ('en', "Okay, it's not a cup, it's a brick.", "it's a brick"),
        ('fr', 'Non, c’est l’anneau', "c'est l'anneau"),
        ('fr', ' Regarde, c’est Médor ! ', 'Regarde, c’est Médor !'),
        ('fr', 'oui', ''),
    ],
)
def test_a_lesson_is_quoted_without_its_cues(language, text, quoted):
    assert quote(as_statement(text, language).words, text, language) == quoted
