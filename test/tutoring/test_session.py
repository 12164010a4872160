from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from support.damage import full_disk
from support.toys import HELD_OUT, QUICK, lessons, view
from wordref_ros.curiosity import STRATEGIES
from wordref_ros.messages.lessons import Edit
from wordref_ros.messages.scene import Scene, Sighting, Track
from wordref_ros.messages.talk import Utterance
from wordref_ros.tutoring import model
from wordref_ros.tutoring.attention import LAPSE
from wordref_ros.tutoring.memory import Memory
from wordref_ros.tutoring.pupil import Pupil
from wordref_ros.tutoring.session import Session

WHAT = "c'est quoi ça ?"


class Tutor:
    """Sits at a table with a session, and keeps its clock."""

    def __init__(self, course=(), language='fr', path=None):
        self.pupil = Pupil(Memory(path, write=True), QUICK)
        self.pupil.add_all(course)
        self.worker = ThreadPoolExecutor(1)
        strategy = STRATEGIES.build(STRATEGIES.default)
        self.session = Session(self.pupil, strategy, language, self.worker)
        self.now, self.table, self._ids = 1000.0, [], count(1)

    def put(self, *toy):
        self.table.append(track := next(self._ids))
        self.session.sight(Sighting(track, 1, view(*toy)), self.now)
        self.wait(0.1)
        return track

    def wait(self, seconds, pointing_at=None, hand_full=False):
        for _ in range(round(seconds * 10)):
            self.now += 0.1
            tracks = tuple(
                Track(n, (0, 0, 1, 1), (n, 0, 1), (), 1, 'pointed' if n == pointing_at else None)
                for n in self.table
            )
            self.session.attention.see(Scene(self.now, tracks, hand_full=hand_full), self.now)

    def point(self, track):
        self.wait(0.3, pointing_at=track)

    def say(self, text, start=None, end=None):
        self.session.hear(Utterance('id', text, start, end), self.now)
        self.turn = self.session.respond(self.now)
        self.wait(0.1)
        return self.turn.reply.text

    @property
    def stored(self):
        return self.pupil.memory.outlines()

    def shown(self):
        """The views of the last turn's lesson."""
        return self.turn.change.lesson.views


@pytest.fixture
def tutor():
    return Tutor(lessons())


def test_the_robot_repeats_what_it_heard_until_keywords_emerge(tutor):
    novice = Tutor()
    novice.put('lego', 'yellow')
    assert novice.say(WHAT) == 'je ne sais pas'
    assert novice.say('voici un lego jaune') == "d'accord, voici un lego jaune"
    tutor.put('lego', 'yellow')
    assert tutor.say('tiens, voici un lego jaune') == "d'accord, lego jaune"
    assert 'bidule jaune' in tutor.say('voici un bidule jaune')


def test_it_names_a_combination_that_it_never_saw_with_the_right_agreement(tutor):
    tutor.put(*HELD_OUT, 20)
    assert tutor.say(WHAT) == 'je dirais tasse verte'
    assert tutor.say("c'est de quelle couleur ?") == 'je dirais verte'
    assert tutor.say('répète') == 'je dirais verte'
    assert (tutor.turn.reply.to, tutor.turn.reply.heard) == ('id', 'répète')


def test_it_checks_and_finds(tutor):
    ring, cup = tutor.put('ring', 'red'), tutor.put('cup', 'blue')
    tutor.point(ring)
    assert tutor.say('est-ce un anneau ?') == 'oui, anneau'
    assert tutor.say("c'est une tasse ?") == 'non, je dirais anneau'
    assert tutor.say('non') == "alors, c'est quoi ?"
    assert tutor.say('de quelle couleur est la tasse ?') == 'je dirais bleue'
    assert tutor.say('où est la tasse bleue ?') == 'là, tasse bleue'
    assert tutor.session.beliefs(tutor.now).focus == (cup,)
    assert tutor.say('où est la tasse rouge ?') == "tasse rouge ? je n'en vois pas"
    assert tutor.say('où est la banane rouge ?') == 'je ne connais pas le mot banane'
    assert len(tutor.stored) == len(lessons())


def test_it_says_when_it_sees_nothing_or_too_much(tutor):
    assert tutor.say('voici une tasse') == 'je ne vois rien'
    tutor.put('ring', 'red'), tutor.put('cup', 'blue')
    assert 'de quel objet' in tutor.say(WHAT)
    assert 'de quel objet' in tutor.say("ce n'est pas une tasse")
    tutor.wait(0.2, hand_full=True)
    assert 'pose-le' in tutor.say('voici une tasse')
    tutor.now += 60  # the camera has stopped
    assert tutor.say('voici une tasse') == 'je ne vois rien'
    assert len(tutor.stored) == len(lessons())


def test_a_description_is_about_the_designated_object_until_that_lapses(tutor):
    tutor.put('ring', 'red')
    cup = tutor.put('cup', 'blue')
    tutor.session.attention.point((cup + 0.2, 0, 1), tutor.now)
    for _ in range(3):  # talk keeps it alive
        tutor.wait(LAPSE - 1)
        tutor.say('une tasse bleue')
        assert tutor.shown() == (view('cup', 'blue'),)
    tutor.wait(LAPSE + 1)
    for _ in range(2):  # and talk of everything does not revive it
        tutor.say('un anneau rouge et une tasse bleue')
        assert len(tutor.shown()) == 2


def test_a_sentence_is_about_what_was_shown_while_it_was_spoken(tutor):
    ring, cup = tutor.put('ring', 'red'), tutor.put('cup', 'blue')
    start = tutor.now
    tutor.wait(1, pointing_at=ring)
    end = tutor.now
    tutor.table.remove(ring)  # gone, and another pointed at, before the transcript comes
    tutor.wait(2, pointing_at=cup)
    tutor.wait(1, hand_full=True)
    tutor.say('un anneau rouge', start, end)
    assert tutor.shown() == (view('ring', 'red'),)


def test_a_clock_that_jumps_back_ends_designations_but_not_the_views_of_what_is_there(tutor):
    ring, _ = tutor.put('ring', 'red'), tutor.put('cup', 'blue')
    tutor.point(ring)
    tutor.now -= 100
    tutor.wait(0.1)
    assert 'de quel objet' in tutor.say(WHAT)
    tutor.point(ring)
    assert tutor.say(WHAT) == 'je dirais anneau rouge'


def test_a_sentence_waits_for_its_object_to_settle(tutor):
    tutor.table.append(7)
    tutor.point(7)
    tutor.session.hear(Utterance('id', WHAT), tutor.now)
    assert tutor.session.respond(tutor.now) is None
    tutor.session.sight(Sighting(7, 1, view('ring', 'red')), tutor.now + 0.2)
    assert tutor.session.respond(tutor.now + 0.2).reply.text == 'je dirais anneau rouge'


@pytest.mark.parametrize(
    ('sentence', 'kind', 'reply'),
    [
        ('oui', 'confirm', "d'accord, anneau rouge"),
        ("non, c'est un lego rouge", 'correct', "d'accord, lego rouge"),
        ('non', 'deny', "alors, c'est quoi ?"),
        ("ce n'est pas un anneau", 'deny', "d'accord, pas anneau"),
    ],
)
def test_feedback_is_stored_with_the_words_that_it_answers(tutor, sentence, kind, reply):
    ring, _ = tutor.put('ring', 'red'), tutor.put('cup', 'blue')
    tutor.point(ring)
    tutor.say(WHAT)
    tutor.wait(LAPSE + 1)
    assert tutor.say(sentence) == reply
    assert (tutor.stored[-1].kind, tutor.stored[-1].answered) == (kind, ('anneau', 'rouge'))
    assert tutor.shown() == (view('ring', 'red'),)


def test_feedback_about_another_object_answers_nothing(tutor):
    ring, cup = tutor.put('ring', 'red'), tutor.put('cup', 'blue')
    tutor.point(ring)
    tutor.say(WHAT)
    tutor.point(cup)
    assert tutor.say('oui') == "je t'écoute"
    tutor.say("non, c'est une tasse")
    assert (tutor.stored[-1].kind, tutor.stored[-1].answered) == ('teach', ())


def test_a_new_description_is_not_stored_on_the_object_of_the_last_answer(tutor):
    ring, cup = tutor.put('ring', 'red'), tutor.put('cup', 'blue')
    tutor.point(ring)
    asked = tutor.now
    tutor.point(cup)  # before the question's transcript comes
    assert tutor.say(WHAT, asked, asked) == 'je dirais anneau rouge'
    tutor.say("oui, c'est une tasse bleue")
    assert tutor.shown() == (view('cup', 'blue'),)
    tutor.say(WHAT)
    tutor.table.clear()
    tutor.put('lego', 'blue'), tutor.wait(3)
    tutor.say('bien, un lego bleu')
    assert tutor.shown() == (view('lego', 'blue'),)


def test_nothing_is_learnt_while_an_object_that_may_be_meant_has_not_settled(tutor):
    tutor.put('ring', 'red')
    tutor.table.append(7), tutor.wait(0.1)
    tutor.session.hear(Utterance('id', 'voici un livre violet'), tutor.now)
    tutor.wait(2)
    assert 'pose-le' in tutor.session.respond(tutor.now).reply.text


def test_undo_removes_this_sessions_lessons_and_no_other(tutor):
    tutor.put('ring', 'red')
    tutor.say('un bidule'), tutor.say('un truc'), tutor.say('un machin')
    tutor.session.edit(Edit(tutor.stored[-1].id))
    tutor.session.edit(Edit(tutor.stored[-1].id, 'un trac'))
    assert tutor.say('oublie ça') == "j'ai oublié « un trac »"
    assert tutor.say('oublie ça') == "j'ai oublié « un bidule »"
    assert tutor.say('oublie ça') == "je n'ai rien à oublier"
    assert len(tutor.stored) == len(lessons())


def test_it_asks_about_the_unknown_object_and_takes_the_answer_for_it(tutor):
    ring, book = tutor.put('ring', 'red'), tutor.put('book', 'purple')
    tutor.worker.submit(bool).result()
    beliefs = {belief.track: belief for belief in tutor.session.beliefs(tutor.now).objects}
    assert [name.word for name in beliefs[ring].names] == ['anneau', 'rouge']
    assert beliefs[book].interest >= 0.5 > beliefs[ring].interest
    assert beliefs[book].rating > beliefs[ring].rating
    assert tutor.session.wonder(book, tutor.now).reply.text == WHAT
    tutor.say('un livre violet')
    assert tutor.shown() == (view('book', 'purple'),)
    assert tutor.session.wonder(ring, tutor.now) is None  # the tutor has only just spoken


def test_it_can_be_muted_by_voice_and_refuses_a_speech():
    tutor = Tutor(language='en')
    assert (tutor.say('stop listening'), tutor.turn.mute) == (
        "I've stopped listening, unmute me in the console",
        True,
    )
    assert tutor.say('word ' * 1000) == 'that sentence is too long for me'


def test_a_lesson_that_cannot_be_saved_is_not_acknowledged(tmp_path):
    tutor = Tutor(lessons(), path=tmp_path / 'memory.db')
    tutor.put('ring', 'red')
    with full_disk(0):
        reply = tutor.say('un bidule')
    assert reply == "je n'arrive pas à écrire dans ma mémoire"
    assert 'memory.db' in tutor.turn.trouble
    assert tutor.pupil.model.heard('bidule', 'fr') == 0
    assert tutor.say('un bidule').startswith("d'accord")


def test_a_full_vocabulary_refuses_new_words_only(tutor, monkeypatch):
    monkeypatch.setattr(model, 'MAX_VOCABULARY', len(tutor.pupil.model.vocabulary) + 1)
    tutor.put('ring', 'red')
    assert tutor.say('un bidule').startswith("d'accord")
    assert tutor.say('un machin') == 'je ne peux plus apprendre de nouveaux mots'
    assert 'distinct words' in tutor.turn.trouble
    assert tutor.stored[-1].text == 'un bidule'
    assert tutor.say('un anneau rouge').startswith("d'accord")


def test_a_correction_is_repeated_without_its_cue():
    tutor = Tutor(language='en')
    tutor.put('lego', 'red')
    assert tutor.say("no, it's a brick") == "okay, it's a brick"
