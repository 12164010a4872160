"""The robot goes on when its parts die, and leaves nothing behind."""

import os
import stat
import subprocess
import sys
from contextlib import suppress
from subprocess import PIPE

import pytest

from support.drill import NODES, Drill, kill
from support.processes import shared_memory_of
from support.room import room
from support.sounds import small_whisper
from wordref_ros.cli.demo import free_port
from wordref_ros.ros import shared_memory, topics
from wordref_ros.ros.domains import private_domain

__all__ = ['room']

LONER = """
import rclpy, sys
from wordref_ros.ros import shared_memory
rclpy.init()
node = rclpy.create_node('loner')
if sys.argv[1] == 'True':
    shared_memory.mark()
print(flush=True)
input()
"""


def test_teaching_goes_on_after_each_node_is_killed(graph, room, tmp_path, wordref):
    arguments = ('shape:=hog', f'console:={free_port(0)}', f'set:=model={small_whisper()}')
    drill = Drill(graph, graph.wordref('teach', *arguments, f'record:={tmp_path}/bag'))
    for node in NODES:
        drill.kill(node)
    drill.unplug_camera()
    assert not drill.finish()
    lessons = wordref('lessons', '--json').json
    assert {lesson['id']: lesson['text'] for lesson in lessons} == drill.acknowledged


def test_the_simulator_and_a_study_come_back_too(graph, tmp_path):
    (tmp_path / 'study.yaml').write_text('folder: people\nscenarios: [{name: only, minutes: 10}]\n')
    study = (f'study:={tmp_path}/study.yaml', 'participant:=1')
    robot = graph.wordref('teach', 'setup:=sim', 'voice:=none', 'console:=none', *study)
    scenes, phases = graph.record(topics.SCENE), graph.record(topics.PHASE)
    for node, signs in (('sim', scenes), ('study', phases)):
        graph.until(lambda signs=signs: signs, f'the {node} node')
        kill(graph, robot, node)
        signs.clear()
        graph.until(lambda signs=signs: len(signs) > 5, f'the new {node} node')


@pytest.mark.parametrize('is_ours', [True, False])
def test_the_sweep_spares_the_living_and_other_programs(is_ours):
    with private_domain() as domain:
        environment = {**os.environ, 'ROS_DOMAIN_ID': str(domain)}
        command = [sys.executable, '-c', LONER, str(is_ours)]
        with subprocess.Popen(command, env=environment, stdin=PIPE, stdout=PIPE) as loner:
            loner.stdout.readline()
            (segment,) = (file for file in shared_memory_of(loner.pid) if 'port' not in file.name)
            ports = shared_memory_of(loner.pid) - {segment}
            shared_memory.sweep()
            assert segment.exists()
            loner.kill()
        shared_memory.sweep()
        lock = segment.with_name(f'{segment.name}_el')
        assert segment.exists() == lock.exists() == (not is_ours)
        for file in (segment, *ports):
            with suppress(FileNotFoundError):
                file.chmod(file.stat().st_mode | stat.S_ISVTX)
        shared_memory.sweep()


def test_muting_outlasts_a_restart_of_the_learner_and_then_of_hearing(graph, no_sound):
    def start(node):
        return graph.start(node, no_sound, shape='hog', memory='temporary')

    def is_muted():
        values = graph.health['hearing'].values if 'hearing' in graph.health else []
        return ('muted', 'true') in [(pair.key, pair.value) for pair in values]

    def restart(process, node):
        process.terminate(), process.wait()
        graph.until(lambda: node not in graph.listeners(topics.MUTE.name), f'{node} to leave')
        graph.health.pop(node, None)
        start(node)

    mute = graph.publisher(topics.MUTE)
    learner, hearing = start('learner'), start('hearing')
    graph.until(lambda: mute(True) or is_muted(), 'hearing to be muted')
    restart(learner, 'learner')
    reminders = graph.record(topics.MUTED)
    graph.until(lambda: reminders, 'hearing to remind the new learner')
    restart(hearing, 'hearing')
    graph.until(is_muted, 'the new hearing node to be muted')
