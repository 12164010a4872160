import pytest

from support.toys import QUICK, lessons, view
from wordref_ros.language.vocabulary import Vocabulary
from wordref_ros.tutoring.memory import Memory
from wordref_ros.tutoring.pupil import Pupil
from wordref_ros.tutoring.wording import Wording, read_wording, teach


@pytest.mark.parametrize(
    ('text', 'words', 'denied'),
    [
        ('oui', 'pomme verte', ''),
        ('oui, une pomme', 'une pomme', ''),
        ('non', '', 'pomme verte'),
        ('non, un lego vert', 'un lego vert', 'pomme'),
        ("non, ce n'est pas une pomme", '', 'pomme'),
    ],
)
def test_feedback_says_or_denies_the_robots_words(text, words, denied):
    wording = read_wording(Vocabulary(), text, 'fr', ('pomme', 'verte'))
    assert wording == Wording(tuple(words.split()), tuple(denied.split()))


@pytest.mark.parametrize(
    ('words', 'denied', 'blamed'),
    [
        (('tasse',), ('anneau', 'rouge'), ['anneau']),
        (('jaune',), ('anneau', 'rouge'), ['rouge']),
        ((), ('lego', 'rouge'), ['lego']),  # it can see for itself that the thing is red
        ((), ('banane',), ['banane']),
    ],
)
def test_a_denial_of_two_words_blames_the_likely_one(monkeypatch, words, denied, blamed):
    pupil = Pupil(Memory(None, write=True), QUICK)
    pupil.add_all(lessons())
    told = []
    monkeypatch.setattr(pupil.model.learner, 'learn', lambda *lesson: told.append(lesson[2]))
    teach(pupil.model.learner, [pupil.perceive(view('ring', 'red'))], Wording(words, denied))
    assert told == [blamed]
