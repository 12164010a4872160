import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordref_ros.errors import WordrefError
from wordref_ros.language.intents import understand
from wordref_ros.simulation.figures import FIGURES
from wordref_ros.simulation.palette import COLOURS
from wordref_ros.simulation.shapes import SHAPES
from wordref_ros.simulation.speaker import Mention, Speaker

languages = st.sampled_from(['fr', 'en'])
mentions = st.builds(
    Mention,
    st.sampled_from([*SHAPES, *FIGURES]),
    st.sampled_from([None, *COLOURS]),
    st.sampled_from([None, 'big', 'small']),
)


def sentences(speaker, *said, count=300):
    return {speaker.describe(*said) for _ in range(count)}


@given(languages, st.integers(0, 1000), st.lists(mentions, min_size=1, max_size=3))
def test_a_sentence_names_its_objects_and_no_other(language, seed, said):
    speaker = Speaker(language, seed=seed)
    sentence = speaker.describe(*said)
    assert set(speaker.keywords(*said)) <= set(sentence.split())
    names = {name for mention in said for name in (mention.shape, mention.colour) if name}
    assert speaker.understand(sentence) == names


def test_french_agrees_unless_told_not_to():
    cup = Mention('cup', 'green', 'small')
    assert "c'est une petite tasse verte" in sentences(Speaker('fr'), cup)
    assert "c'est une petit tasse vert" in sentences(Speaker('fr', agreement=False), cup)


def test_determiners_follow_the_next_word():
    assert 'cet anneau est rouge' in sentences(Speaker('fr'), Mention('ring', 'red'))
    both = Mention('apple', 'red'), Mention('car', 'orange')
    assert 'a red apple and an orange car' in sentences(Speaker('en'), *both)


def test_a_colour_can_be_given_alone():
    assert "c'est bleu" in sentences(Speaker('fr'), Mention(None, 'blue'))


@pytest.mark.parametrize('language', ['fr', 'en'])
def test_the_robot_takes_every_description_for_a_plain_statement(language):
    plain = understand('lego', language).intent
    speakers = [Speaker(language, seed=seed) for seed in range(10)]
    said = set().union(*(sentences(speaker, Mention('cup', 'red')) for speaker in speakers))
    assert len(said) > 100
    assert [text for text in said if understand(text, language).intent != plain] == []


@given(languages, st.integers(0, 1000))
def test_chat_names_nothing(language, seed):
    speaker = Speaker(language, seed=seed)
    assert speaker.understand(speaker.chat()) == set()


@given(st.integers(0, 1000))
def test_mishearing_loses_only_the_chosen_words(seed):
    *kept, last = Speaker(seed=seed).mishear('voici une tasse verte', ['verte']).split()
    assert kept == ['voici', 'une', 'tasse']
    assert Speaker().understand(last) == set()


def test_replies_are_understood_in_any_agreed_form():
    assert Speaker().understand('Je dirais: grands Anneaux, VIOLETTES') == {'ring', 'purple'}
    assert Speaker().understand('ga\u0302teau ouvert') == {'cake'}


@pytest.mark.parametrize(
    ('say', 'message'),
    [
        (lambda: Speaker('de'), 'unknown language'),
        (lambda: Speaker().describe(), 'needs a shape or a colour'),
        (lambda: Speaker().describe(Mention(None)), 'needs a shape or a colour'),
        (lambda: Speaker().describe(Mention('spoon')), 'unknown shape'),
        (lambda: Speaker().describe(Mention('cup', size='huge')), 'unknown size'),
    ],
)
def test_nonsense_is_refused(say, message):
    with pytest.raises(WordrefError, match=message):
        say()
