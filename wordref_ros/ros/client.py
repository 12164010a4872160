"""A command's brief visit to the ROS graph."""

import os
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import rclpy
from rclpy.executors import SingleThreadedExecutor

from wordref_ros.errors import WordrefError
from wordref_ros.messages.talk import Reply, Utterance
from wordref_ros.ros import topics
from wordref_ros.ros.environment import local_environment
from wordref_ros.ros.node import Port
from wordref_ros.ros.presence import presence

_DISCOVERY = 4.0  # seconds


class Client(Port):
    """A node whose callbacks run only while it waits."""

    def __init__(self, ros: rclpy.node.Node) -> None:
        super().__init__(ros)
        self._executor = SingleThreadedExecutor(context=ros.context)
        self._executor.add_node(ros)

    def wait(self, condition: Callable[[], object], seconds: float) -> bool:
        """Run callbacks until a condition holds, and say whether it did in time."""
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() >= deadline:
                return False
            self._executor.spin_once(timeout_sec=0.02)
        return True

    def say(self, text: str, discovery: float, seconds: float) -> Reply | None:
        """Say a sentence to the running robot and give its reply; None if no robot is found."""
        utterance = Utterance(uuid.uuid4().hex, text)
        replies: dict[str | None, Reply] = {}
        self.subscribe(topics.KEPT_REPLY, lambda reply: replies.update({reply.to: reply}))
        topic = topics.UTTERANCE
        publisher = self.ros.create_publisher(topic.message_type, topic.name, topic.qos)
        if not self.wait(lambda: self.reaches(publisher, 'learner'), discovery):
            return None
        publisher.publish(topic.pack(utterance))
        if not self.wait(lambda: utterance.id in replies, seconds):
            raise WordrefError(f'the robot is running, but did not reply within {seconds:g} s')
        return replies[utterance.id]


def say(text: str, seconds: float) -> Reply:
    """Speak to the robot on this machine or, only if there is none, to one on the network."""
    local = local_environment()
    for reach in (local, {name: os.environ.get(name, '') for name in local}):
        os.environ.update(reach)
        with client() as robot:
            if reply := robot.say(text, min(seconds, _DISCOVERY), seconds):
                return reply
    domain = os.environ.get('ROS_DOMAIN_ID') or '0'
    raise WordrefError(f'no robot is running in ROS domain {domain}; see wordref teach')


@contextmanager
def client(*, sends_images: bool = False) -> Iterator[Client]:
    """Join the graph."""
    with presence(
        f'wordref_{os.getpid()}',
        sends_images=sends_images,
        enable_rosout=False,
        start_parameter_services=False,
    ) as ros:
        yield Client(ros)
