"""`wordref teach`, `say` and `demo`, each in a process of its own."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from sensor_msgs.msg import JointState
from trajectory_msgs.msg import JointTrajectory

from support.classroom import QUIET, TOYS, Classroom
from support.guide import own_parts  # noqa: F401
from support.processes import nodes_of
from wordref_ros.messages.lessons import Edit
from wordref_ros.ros import topics
from wordref_ros.ros.domains import private_domain
from wordref_ros.ros.setups import Setup


def test_the_robot_keeps_its_words_through_a_crash_and_a_restart(graph, ros_home, wordref):
    room, changes = Classroom(graph), graph.record(topics.LESSON)
    lexicons = graph.record(topics.LEXICON)
    robot = graph.wordref('teach', *QUIET)
    for toy in [*TOYS] * 2:
        room.point(toy)
        assert room.say(toy).startswith("d'accord")
    assert room.say('un truc').endswith('truc')
    graph.until(lambda: len(changes) == 9, 'every lesson')
    assert changes[0].lesson.views[0].mask.any()
    edit = graph.publisher(topics.EDIT)
    graph.until(lambda: edit(Edit(9)) or changes[-1].action == 'removed', 'the removal')
    assert len(wordref('lessons', '--json').json) == 8  # read while the robot holds the memory

    with private_domain() as elsewhere:
        second = graph.wordref('teach', *QUIET, environment={'ROS_DOMAIN_ID': str(elsewhere)})
        graph.until(lambda: second.poll() is not None, 'a second robot to be refused')
    assert second.returncode == 2
    assert 'being written by another' in second.log.read_text()

    lexicons.clear()
    os.kill(nodes_of(robot)['learner'], signal.SIGKILL)
    graph.until(lambda: lexicons, 'the learner to be started again')
    room.point('un lego bleu')
    assert room.say("c'est quoi ça ?") == 'je dirais lego bleu'

    robot.terminate()
    assert robot.wait(15) == 0
    graph.wordref('teach', *QUIET)
    room.point('un anneau rouge')
    assert room.say("c'est quoi ça ?") == 'je dirais anneau rouge'
    assert {word.word for word in lexicons[-1]} == {'anneau', 'lego', 'rouge', 'bleu'}


@pytest.mark.parametrize('stop', [signal.SIGINT, signal.SIGTERM])
def test_with_no_devices_it_says_what_is_missing_runs_on_and_stops_quietly(graph, no_sound, stop):
    robot = graph.wordref('teach', 'shape:=hog', 'console:=none', environment=no_sound)

    def complains(*about):
        return any(word in robot.log.read_text() for word in about)

    graph.until(lambda: complains('/camera/rgb/image_raw'), 'a word about the camera')
    graph.until(lambda: complains('microphone', 'make audio'), 'a word about the microphone')
    graph.until(lambda: complains('loudspeaker', 'make audio'), 'a word about the loudspeaker')
    command = graph.wordref('say', "c'est quoi ça ?")
    graph.until(lambda: command.poll() is not None, 'wordref say to end')
    assert command.log.read_text() == 'je ne vois rien\n'

    nodes = nodes_of(robot)
    assert set(nodes) == {'vision', 'hearing', 'learner', 'curiosity', 'voice'}
    robot.send_signal(stop)
    assert robot.wait(15) == 0
    assert not any(Path(f'/proc/{pid}').exists() for pid in nodes.values())
    assert 'Traceback' not in robot.log.read_text()


@pytest.mark.usefixtures('own_parts')
def test_the_guides_learner_strategy_and_descriptor_run_live_from_the_current_folder(graph):
    room, replies = Classroom(graph), graph.record(topics.SAY)
    tell = graph.publisher(topics.HEARD)
    graph.start('vision')
    mine = {'learner': 'mine:Prototypes', 'curiosity': 'mine:NewColours', 'shape': 'mine:Rings'}
    graph.start('learner', {'PYTHONSAFEPATH': '1'}, **mine)  # as under `ros2 launch`
    graph.until_heard_by('learner', topics.HEARD)

    def say(toy, text):
        room.point(toy)
        replies.clear()
        tell(text)
        return graph.until(lambda: replies, 'a reply')[0]

    def wanted():
        return [belief.rating > 0.5 for belief in room.beliefs[-1].objects].count(True)

    red, *others = TOYS
    say(red, red)
    graph.until(lambda: wanted() == 2, 'the strategy to want only the blue toys')
    for toy in others:
        say(toy, toy)
    assert say('un lego bleu', "c'est quoi ça ?").endswith(' lego bleu')
    assert say(red, "c'est quoi ça ?").endswith(' anneau rouge')


def test_the_neck_is_commanded_from_where_it_is_felt_to_be(graph):
    commands = []
    graph.ros.create_subscription(JointTrajectory, Setup().neck.topic, commands.append, 10)
    joints, tutor = (
        graph.ros.create_publisher(JointState, '/joint_states', 10),
        graph.publisher(topics.TUTOR_HEAD),
    )
    graph.start('curiosity', head='trajectory')

    def turns_left():
        joints.publish(JointState(name=['head_j0', 'head_j1'], position=[0.0, -0.5]))
        tutor(topics.Spot((-0.5, -0.9, 0.8)))
        return commands and commands[-1].points[0].positions[0] > 0.3

    graph.until(turns_left, 'the head to turn to the tutor')
    assert commands[-1].joint_names == ['head_j1', 'head_j0']


def test_say_with_no_robot_says_so(graph):
    command = graph.wordref('say', 'bonjour', '--timeout', '0.5')
    assert command.wait(60) == 2
    assert 'no robot is running' in command.log.read_text()


def test_the_demo_names_what_it_never_saw_with_no_model_and_no_memory(tmp_path, ros_home):
    no_models = {'HF_HOME': str(tmp_path / 'hub'), 'HF_HUB_OFFLINE': '1'}
    no_models['XDG_CACHE_HOME'] = str(tmp_path / 'cache')
    demo = subprocess.run(
        [sys.executable, '-m', 'wordref_ros', 'demo', '--headless', '--json'],
        env={**os.environ, **no_models},
        capture_output=True,
        text=True,
        timeout=300,
        check=True,
    )
    result = json.loads(demo.stdout)
    assert result['lessons'] == 24
    assert result['img2t'] >= 0.9, demo.stderr
    assert 'Traceback' not in demo.stderr
    assert not ros_home.exists()
