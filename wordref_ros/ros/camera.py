"""Subscriptions to a camera's topics that suit whatever publishes them."""

import time
from collections.abc import Callable
from typing import Any

import rclpy.node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from wordref_ros.messages.camera import Frame
from wordref_ros.messages.health import Health, Level
from wordref_ros.ros.node import STEADY
from wordref_ros.ros.setups import CameraSetup
from wordref_ros.vision.intake import Intake

_POLL = 0.25  # seconds
_STALL = 2.0  # seconds; a first frame can take longer, while kernels compile


def image_type(topic: str) -> type:
    """Tell the type of an image topic from image_transport's suffixes."""
    kind: type = CompressedImage if topic.endswith(('/compressed', '/compressedDepth')) else Image
    return kind


class CameraInput:
    """Calls back with each frame. Those that come while it is busy replace one another."""

    def __init__(
        self, ros: rclpy.node.Node, camera: CameraSetup, callback: Callable[[Frame], object]
    ) -> None:
        self._callback = callback
        self._intake = Intake(camera.colour, camera.depth, camera.info, camera.tolerance)
        self._stalled = 0.0
        inputs = [
            (camera.colour, image_type(camera.colour), self._take_colour),
            (camera.depth, image_type(camera.depth or ''), self._take_depth),
            (camera.info, CameraInfo, self._intake.add_info),
        ]
        self._feeds = [
            Feed(ros, topic, kind, take, camera.reliability)
            for topic, kind, take in inputs
            if topic is not None
        ]

    @property
    def frame_id(self) -> str:
        """The name of the camera's optical frame."""
        return self._intake.frame_id

    def health(self) -> Health:
        """Report on the camera, with the cause of its silence where the graph shows it."""
        health = self._intake.health(self._clock())
        faults = (feed.fault() for feed in self._feeds if health.level == Level.ERROR)
        fault = next(filter(None, faults), None)
        return Health(Level.ERROR, fault, health.values) if fault else health

    def _clock(self) -> float:
        """Read a steady clock that skips our own stalls, so the camera is not blamed for them."""
        return time.monotonic() - self._stalled

    def _take_colour(self, message: Any) -> None:
        self._intake.add_colour(message, self._clock())
        self._deliver()

    def _take_depth(self, message: Any) -> None:
        self._intake.add_depth(message, self._clock())
        self._deliver()

    def _deliver(self) -> None:
        start = time.monotonic()
        if (frame := self._intake.take()) is not None:
            self._callback(frame)
            self._stalled += max(0, time.monotonic() - start - _STALL)


class Feed:
    """Keeps only a topic's newest message, and follows its publishers' QoS.

    A reliable subscriber hears nothing from a best-effort publisher, while a best-effort one loses
    most large images, so no fixed choice serves every camera.

    Args:
        ros: The node that subscribes.
        topic: The topic's name.
        kind: Its message type.
        callback: Is given each message.
        reliability: `auto`, `reliable` or `best_effort`.
    """

    def __init__(
        self,
        ros: rclpy.node.Node,
        topic: str,
        kind: type,
        callback: Callable[[Any], object],
        reliability: str = 'auto',
    ) -> None:
        self._ros, self._kind, self._callback = ros, kind, callback
        self._reliability = reliability
        self._policies = (reliability != 'best_effort', False)
        self._topic = ros.resolve_topic_name(topic)
        self._subscription = self._subscribe()
        ros.create_timer(_POLL, self._follow, clock=STEADY)

    def fault(self) -> str | None:
        """Say why the topic's publishers cannot be heard, if they cannot."""
        publishers = self._publishers()
        types = {publisher.topic_type for publisher in publishers}
        if types and f'sensor_msgs/msg/{self._kind.__name__}' not in types:
            return (
                f'{self._topic} carries {min(types)}, not {self._kind.__name__}; '
                "check the camera's topics in the setup"
            )
        if self._reliability == 'reliable' and publishers and not any(map(_reliable, publishers)):
            return (
                f'{self._topic} is published best effort, which a reliable subscriber cannot hear; '
                "set the camera's reliability to auto in the setup"
            )
        return None

    def _publishers(self) -> list[Any]:
        return list(self._ros.get_publishers_info_by_topic(self._topic))

    def _follow(self) -> None:
        publishers = self._publishers()
        if not publishers:
            return
        reliable = self._policies[0]
        if self._reliability == 'auto':
            reliable = all(map(_reliable, publishers))
        policies = (reliable, reliable and all(map(_latched, publishers)))
        if policies != self._policies:
            self._policies = policies
            self._ros.destroy_subscription(self._subscription)
            self._subscription = self._subscribe()
            self._ros.get_logger().info(f"{self._topic}: now matching its publisher's QoS")

    def _subscribe(self) -> Any:
        reliable, latched = self._policies
        qos = QoSProfile(
            depth=1,
            reliability=ReliabilityPolicy.RELIABLE if reliable else ReliabilityPolicy.BEST_EFFORT,
            durability=DurabilityPolicy.TRANSIENT_LOCAL if latched else DurabilityPolicy.VOLATILE,
        )
        return self._ros.create_subscription(self._kind, self._topic, self._callback, qos)


def _reliable(publisher: Any) -> bool:
    return bool(publisher.qos_profile.reliability == ReliabilityPolicy.RELIABLE)


def _latched(publisher: Any) -> bool:
    return bool(publisher.qos_profile.durability == DurabilityPolicy.TRANSIENT_LOCAL)
