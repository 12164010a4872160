from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from support.gestures import digit_file
from support.toys import QUICK, view
from wordref_ros.curiosity import STRATEGIES
from wordref_ros.errors import WordrefError
from wordref_ros.learning.multimodal.acoustic import AcousticLearner
from wordref_ros.messages.scene import Scene, Sighting, Track
from wordref_ros.messages.talk import SOUND, Utterance
from wordref_ros.recording.examples import read_lesson_table
from wordref_ros.recording.sounds import read_sound
from wordref_ros.ros.arguments import resolve
from wordref_ros.speech.samples import from_flac, to_flac
from wordref_ros.tutoring.acoustic import AcousticPupil, AcousticSession
from wordref_ros.tutoring.memory import Memory

TOYS = {1: ('ring', 'red'), 2: ('lego', 'blue'), 3: ('cup', 'green')}


def digit(number, take):
    return read_sound(digit_file(number, take))


class Tutor:
    """Sits before three toys, whose names are their numbers."""

    def __init__(self, path=None, language='en', strategy=STRATEGIES.default):
        self.memory = Memory(path, write=True)
        self.pupil = AcousticPupil(self.memory, replace(QUICK, learner='acoustic'))
        self.worker = ThreadPoolExecutor(1)
        self.session = AcousticSession(
            self.pupil, STRATEGIES.build(strategy), language, self.worker
        )
        self.now = 1000.0
        for track, toy in TOYS.items():
            self.session.sight(Sighting(track, 1, view(*toy)), self.now)

    def look(self, at=None, wait=1):
        self.now += wait
        tracks = tuple(
            Track(n, (0, 0, 1, 1), (n, 0, 1), (), 1, 'pointed' if n == at else None) for n in TOYS
        )
        self.session.attention.see(Scene(self.now, tracks), self.now)

    def say(self, said, at=None, wait=1, lasting=0):
        self.look(at, wait)
        if isinstance(said, np.ndarray):
            said = to_flac(said)
        text, audio = (said, None) if isinstance(said, str) else (SOUND, said)
        self.session.hear(Utterance('id', text, start=self.now - lasting, audio=audio), self.now)
        return self.session.respond(self.now).reply

    def teach(self, names=TOYS):
        return [self.say(digit(name, take), name) for take in range(3) for name in names]


@pytest.mark.parametrize(
    ('language', 'cue'), [('en', 'find what I say'), ('fr', 'trouve ce que je dis')]
)
def test_it_finds_the_object_that_a_new_take_names(language, cue):
    tutor = Tutor(language=language)
    tutor.teach()
    for name in TOYS:
        tutor.say(cue)
        assert tutor.say(digit(name, 20)).shown == (name, 0, 1)
    assert len(tutor.memory.outlines()) == 9


def test_a_request_lapses_and_speech_teaches_again():
    tutor = Tutor()
    tutor.say('find what I say')
    assert tutor.say(digit(1, 0), 1, wait=60).lesson == 1


def test_speech_that_begins_before_a_request_lapses_is_not_a_lesson():
    tutor = Tutor()
    tutor.say('find what I say')
    assert tutor.say(digit(1, 0), 1, wait=21, lasting=2).text == 'I see none'


def test_a_request_outlasts_a_repeat():
    tutor = Tutor()
    tutor.say('find what I say')
    assert tutor.say('say that again').text == 'which one?'
    assert tutor.say(digit(1, 0), 1).text == 'I see none'


@pytest.mark.parametrize(('cue', 'asks'), [('find what I say', False), ('forget that', True)])
def test_it_asks_nothing_while_it_waits_to_hear_what_to_find(cue, asks):
    tutor = Tutor()
    tutor.say(cue)
    tutor.look(wait=10)
    assert bool(tutor.session.wonder(1, tutor.now)) == asks


def test_it_answers_in_the_tutors_voice_and_the_same_after_a_restart(tmp_path):
    tutor = Tutor(tmp_path / 'memory.db')
    assert tutor.say('what is this?', 2).text == "I don't know"
    lessons = [reply.lesson for reply in tutor.teach()]
    name = tutor.say('what is this?', 2).audio
    holders = [
        number
        for number in lessons
        if from_flac(name).tobytes() in from_flac(tutor.memory.audio(number)).tobytes()
    ]
    assert len(holders) == 1
    assert holders[0] in lessons[1::3]
    assert tutor.say('say that again').audio == name
    tutor.memory.close()
    assert Tutor(tmp_path / 'memory.db').say('what is this?', 2).audio == name


def test_a_forgotten_sentence_is_never_played():
    tutor = Tutor()
    tutor.say(digit(1, 0), 1)
    assert tutor.say('what is this?', 1).audio
    tutor.say('forget that')
    assert tutor.say('what is this?', 1).audio is None


def test_typing_and_broken_sound_teach_nothing():
    tutor = Tutor()
    assert 'aloud' in tutor.say('this is a cup', 1).text
    assert tutor.say(b'not a sound', 1).lesson is None
    assert tutor.memory.outlines() == []


@pytest.mark.parametrize('strategy', STRATEGIES.choices)
def test_it_is_most_interested_in_what_it_was_not_taught(strategy):
    tutor = Tutor(strategy=strategy)
    tutor.teach([1, 2])
    tutor.worker.shutdown()
    beliefs = tutor.session.beliefs(tutor.now).objects
    assert max(beliefs, key=lambda belief: belief.interest).track == 3


def test_the_name_is_cut_out_of_its_sentences():
    learner, spans = AcousticLearner(), []
    things = [{'shape': row} for row in np.eye(4, dtype=np.float32)]
    for take in range(8):
        for name, thing in enumerate(things[:3]):
            words = [digit(6 + take % 3, take + 10 * name), digit(name, take), digit(9, take)]
            learner.learn([thing], np.concatenate(words))
            spans.append((len(words[0]), len(words[0]) + len(words[1])))
    for name, thing in enumerate(things[:3]):
        stretch = learner.name(thing)
        start, end = spans[stretch.lesson]
        common = min(end, stretch.end) - max(start, stretch.start)
        assert stretch.lesson % 3 == name
        assert common / (max(end, stretch.end) - min(start, stretch.start)) > 0.5
    assert learner.name(things[3]) is None


@pytest.mark.parametrize('command', ['words', 'words --learner acoustic', 'find cup picture.png'])
def test_commands_that_need_words_say_so(wordref, tmp_path, command):
    tutor = Tutor(tmp_path / 'memory.db')
    tutor.say(digit(1, 0), 1)
    tutor.pupil.save()
    tutor.memory.close()
    memory = ('--memory', tmp_path / 'memory.db')
    assert 'only a live robot' in wordref(*command.split(), *memory).refusal
    assert wordref('lessons', *memory, '--json').json[0]['text'] == SOUND
    assert wordref('words', '--learner', 'aligned', *memory, '--json').json == []


@pytest.mark.parametrize('name', ['hearing', 'record', 'bag'])
def test_setups_without_live_speech_are_refused(name):
    with pytest.raises(WordrefError, match=f'learner:=acoustic .* {name}:='):
        resolve({'learner': 'acoustic', name: 'none' if name == 'hearing' else 'folder'})


def test_an_export_keeps_the_sound(wordref, tmp_path):
    tutor = Tutor(tmp_path / 'memory.db')
    tutor.say(digit(1, 0), 1)
    wordref('lessons', '--memory', tmp_path / 'memory.db', '--export', tmp_path / 'out')
    [row] = read_lesson_table(tmp_path / 'out' / 'lessons.csv')
    assert (row['text'], row.file('audio').read_bytes()) == ('', tutor.memory.audio(1))
