"""A fire drill: parts of a running robot are taken away, and the teaching must go on."""

import os
import signal
import time
import uuid
from contextlib import suppress
from itertools import cycle
from urllib.request import urlopen

from support.classroom import TOYS, Classroom
from support.graph import FIRST_RUN
from support.processes import nodes_of, segments_owned_by, shared_memory_of
from support.waiting import until
from wordref_ros.messages.talk import Utterance
from wordref_ros.ros import topics

NODES = ('vision', 'hearing', 'learner', 'curiosity', 'voice', 'console', 'recorder')


def kill(graph, robot, node):
    """`kill -9` a node, and wait for its successor."""
    victim = nodes_of(robot)[node]
    os.kill(victim, signal.SIGKILL)
    graph.until(lambda: nodes_of(robot).get(node, victim) != victim, f'a new {node} node')


def shared_memory_in_use(robot):
    return set().union(*map(shared_memory_of, nodes_of(robot).values()))


def stop(graph, robot, files):
    """Stop a robot as Ctrl-C does; give what is left of its shared memory, and of these files."""
    files = files | shared_memory_in_use(robot)
    graph.leave()  # it has some of the robot's files open
    # Fast DDS keeps a killed node's segment mapped for up to a second, which would spare it.
    orphans = files.difference(*map(segments_owned_by, nodes_of(robot).values()))
    until(lambda: not orphans & shared_memory_of(os.getpid()), 'this process to let go of them')
    os.killpg(robot.pid, signal.SIGINT)
    assert robot.wait(15) == 0
    # Every domain, and so any other test, draws on the ports from 7000.
    return {file for file in files if file.exists() and 'port70' not in file.name}


class Drill:
    """For a robot with all of `NODES`, in a `Room`, on the default camera topics.

    `acknowledged` has the text of each lesson that the robot accepted, by id.
    """

    def __init__(self, graph, robot):
        self._graph, self._robot = graph, robot
        self._room, self._toys = Classroom(graph), cycle(TOYS)
        self._scenes, self._gaze = graph.record(topics.SCENE), graph.record(topics.LOOK_AT)
        self._replies, self._speaking = graph.record(topics.REPLY), graph.record(topics.SPEAKING)
        self._addresses = graph.record(topics.CONSOLE)
        self._say = graph.publisher(topics.UTTERANCE)
        self._files = set()
        self.acknowledged = {}
        graph.until(lambda: set(NODES) <= graph.health.keys(), 'every node', FIRST_RUN)
        self._carry_on()

    def kill(self, node):
        """`kill -9` a node, and give the seconds until all is working again."""
        self._files |= shared_memory_in_use(self._robot)
        start = time.monotonic()
        kill(self._graph, self._robot, node)
        del self._graph.health[node]
        self._graph.until(lambda: node in self._graph.health, f'the new {node} to report')
        self._carry_on()
        return time.monotonic() - start

    def unplug_camera(self):
        """Stop the camera until it is missed; give the seconds from its return to a lesson."""
        self._room.camera.unplug()
        self._graph.until(lambda: not self._room.beliefs[-1].objects, 'the robot to go blind')
        self._graph.until(lambda: self._graph.health['vision'].level != b'\0', 'a complaint')
        start = time.monotonic()
        self._room.camera.plug_in()
        self._carry_on()
        return time.monotonic() - start

    def finish(self):
        """Stop the robot as Ctrl-C does, and give the shared memory that it left behind."""
        return stop(self._graph, self._robot, self._files)

    def _carry_on(self):
        """Wait until the robot sees, hears, looks, serves its page, learns and says so aloud."""
        until = self._graph.until
        self._scenes.clear(), self._gaze.clear()
        until(lambda: self._scenes and all(t.view for t in self._scenes[-1].tracks), 'a scene')
        until(lambda: self._gaze, 'a glance')
        self._graph.until_listening()
        until(self._is_served, 'the page')
        self._room.point(toy := next(self._toys))
        self._speaking.clear()
        reply = self._exchange(toy)
        assert reply.text.startswith("d'accord"), reply
        self.acknowledged[reply.lesson] = toy
        until(lambda: True in self._speaking, 'the reply to be spoken')

    def _exchange(self, text):
        """Send a sentence again until it is answered, as the console does."""
        utterance = Utterance(uuid.uuid4().hex, text)

        def reply():
            self._say(utterance)
            return next((reply for reply in self._replies if reply.to == utterance.id), None)

        return self._graph.until(reply, f'a reply to {text!r}')

    def _is_served(self):
        with suppress(OSError, IndexError), urlopen(self._addresses[-1], timeout=1) as page:
            return page.status == 200
        return False
