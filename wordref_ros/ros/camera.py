"""Subscriptions to a camera's topics that suit whatever publishes them."""

from collections.abc import Callable
from typing import Any

import rclpy.node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CompressedImage, Image

from wordref_ros.errors import WordrefError

_POLL = 0.25  # seconds


def image_type(topic: str) -> type:
    """Tell the type of an image topic from image_transport's suffixes."""
    kind: type = CompressedImage if topic.endswith(('/compressed', '/compressedDepth')) else Image
    return kind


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
        try:
            self._topic = ros.resolve_topic_name(topic)
        except (RuntimeError, ValueError) as error:
            raise WordrefError(f"{topic!r} cannot be the name of a camera's topic") from error
        self._subscription = self._subscribe()
        ros.create_timer(_POLL, self._follow)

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
