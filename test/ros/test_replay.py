"""Recording the real nodes, and replaying to them."""

import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from mcap.reader import make_reader

from support.bags import BLUE, RED, stored, toys
from wordref_ros.messages import wire
from wordref_ros.messages.talk import Reply, Utterance
from wordref_ros.messages.words import encode_lexicon
from wordref_ros.recording.bags.reader import Bag
from wordref_ros.ros import topics
from wordref_ros.ros.arguments import resolve
from wordref_ros.ros.table import plan

FORMAT_1 = Path(__file__).parents[1] / 'recording' / 'bags' / 'format1'
LESSONS = 8


def finish(graph, process):
    graph.until(lambda: process.poll() is not None, 'the command to end', patience=300)
    return process.returncode, process.log.read_text()


def count_alike(wanted, found):
    """Lessons with the same sentence, about objects of the same size and colour."""

    def look(lesson):
        return np.hstack([(*v.mask.shape, *v.crop[v.mask].mean(axis=0)) for v in lesson.views])

    def is_alike(one, other):
        same = (one.text, len(one.views)) == (other.text, len(other.views))
        return same and np.allclose(look(one), look(other), atol=10)

    return sum(any(is_alike(one, other) for other in found) for one in wanted)


def test_a_live_session_is_learnt_resegmented_and_replayed_from_its_bag(
    graph, tmp_path, wordref, ros_home
):
    bag, quizzes, changes = tmp_path / 'bag', graph.record(topics.QUIZ), graph.record(topics.LESSON)
    lexicons = graph.record(topics.LEXICON)
    arguments = ['setup:=sim', 'voice:=none', 'console:=none', f'record:={bag}']
    robot = graph.wordref('teach', *arguments, f'set:=pace=brisk,lessons={LESSONS},questions=1')
    graph.until(lambda: quizzes, 'the quiz', patience=300)
    robot.terminate()
    assert finish(graph, robot)[0] == 0
    live, lexicon = [change.lesson for change in changes], encode_lexicon(lexicons[-1])
    assert len(live) == LESSONS
    assert 'overwrites nothing' in wordref('teach', *arguments).refusal
    with next(bag.glob('*.mcap')).open('rb') as file:
        kept = {channel.topic for _, channel, _ in make_reader(file, True).iter_messages()}
    assert {'/camera/rgb/image_raw/compressed', '/wordref/say', '/look_at'} < kept

    def learn(name, *options):
        assert (
            wordref('learn', bag, '--memory', tmp_path / name, '--shape', 'hog', *options).status
            == 0
        )
        return stored(tmp_path / name)

    assert list(map(wire.encode, learn('same.db'))) == list(map(wire.encode, live))
    assert wordref('words', '--memory', tmp_path / 'same.db', '--json').json == json.loads(lexicon)
    # A crowded machine may cost the recorder the frames of one gesture.
    assert count_alike(live, learn('again.db', '--resegment')) >= LESSONS - 1

    changes.clear()
    said = graph.record(topics.SAY)
    choices = 'learner:=lda', 'shape:=hog', 'console:=none'
    status, log = finish(graph, graph.wordref('play', bag, *choices, '--rate', 50))
    assert (status, 'Traceback' in log) == (0, False), log
    graph.until(lambda: len(said) > LESSONS, 'the last reply')
    assert count_alike(live, [change.lesson for change in changes]) >= LESSONS - 1
    assert len(said) == LESSONS + 1  # one reply a sentence, and none from the bag
    assert not (ros_home / 'wordref').exists()


def test_a_robot_on_simulated_time_is_played_to_twice_though_the_clock_jumps_back(graph, ros_home):
    changes = graph.record(topics.LESSON)
    quiet = 'shape:=hog', 'hearing:=none', 'voice:=none', 'console:=none', 'curiosity:=none'
    graph.wordref('teach', 'use_sim_time:=true', 'language:=en', *quiet)
    graph.until(lambda: 'learner' in graph.health, 'a report while the clock stands still')
    for _ in range(2):
        status, log = finish(graph, graph.wordref('play', FORMAT_1, '--rate', 2))
        assert status == 0, log
    graph.until(lambda: len(changes) == 4, 'every lesson')
    found = [(each.lesson.text, each.lesson.answered, toys(each.lesson)) for each in changes]
    assert found == [('a red ring', (), [RED]), ('no, a brick', ('ring',), [BLUE])] * 2
    assert not (ros_home / 'wordref').exists()


def test_a_live_robot_is_not_taught_a_replay_unasked(graph):
    graph.start('learner', shape='hog')
    graph.until(lambda: 'learner' in graph.health, 'the learner')
    status, log = finish(graph, graph.wordref('play', FORMAT_1, 'shape:=hog', 'console:=none'))
    assert status == 2
    assert 'robot is running in this ROS domain' in log


@pytest.mark.parametrize(
    ('topic', 'spoken', 'kept'),
    [
        (topics.UTTERANCE, Utterance('1', 'un secret', 1.0, 2.0, b'fLaC'), True),
        (topics.UTTERANCE, Utterance('1', 'un secret', 1.0, 2.0, b'fLaC'), False),
        (topics.REPLY, Reply('un secret', audio=b'fLaC'), False),
    ],
)
def test_speech_is_recorded_unless_it_is_left_out(graph, tmp_path, topic, spoken, kept):
    say = graph.publisher(topic)
    recorder = graph.start('recorder', record=tmp_path / 'bag', record_audio=str(kept).lower())
    graph.until(lambda: say(spoken) or (tmp_path / 'bag' / 'metadata.yaml').exists(), 'a bag')
    recorder.terminate()
    assert recorder.wait(15) == 0
    with closing(Bag(tmp_path / 'bag')) as bag:
        found = topic.unpack(bag.first(topic.name))
    assert found == (spoken if kept else replace(spoken, audio=None))


def test_speech_is_published_only_for_a_recording_that_wants_it():
    assert not resolve({}).needs_audio
    assert not resolve({'record': 'bag', 'record_audio': 'false'}).needs_audio
    assert resolve({'record': 'bag'}).needs_audio


def test_a_replay_takes_the_bags_language_and_no_real_device_or_memory(tmp_path):
    processes = plan({'bag': str(FORMAT_1), 'setup': 'webcam'}, tmp_path)
    assert {each.name for each in processes} == {
        'vision',
        'learner',
        'curiosity',
        'console',
        'player',
    }
    assert {'language:="en"', f'memory:="{tmp_path}/memory.db"', 'use_sim_time:=true'} < set(
        processes[0].arguments
    )


@pytest.mark.parametrize(
    ('words', 'cause'),
    [
        (['play', 'nowhere.bag'], 'no such file'),
        (['play', FORMAT_1, '--rate', '0'], 'rate'),
        (['play', FORMAT_1, 'study:=chen2017_study', 'participant:=p1'], 'study'),
        (['teach', 'rate:=2'], 'needs bag:='),
        (['teach', 'record:=/dev/null/bag'], 'Not a directory'),
    ],
)
def test_bad_arguments_are_refused_before_any_node_starts(wordref, words, cause):
    assert cause in wordref(*words).refusal
