"""What our nodes have in common: typed topics, a clock in seconds, and a health report."""

from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

import rclpy.node
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rclpy.clock import Clock, ClockType
from rclpy.impl.implementation_singleton import rclpy_implementation

from wordref_ros.errors import WordrefError
from wordref_ros.messages.health import Health, Level
from wordref_ros.ros.setups import Setup
from wordref_ros.ros.topics import EVENTS, Topic

Value = TypeVar('Value')

DIAGNOSTICS = '/diagnostics'
STEADY = Clock(clock_type=ClockType.STEADY_TIME)
"""For timers that must run while simulated time stands still."""


class Port:
    """A handle on the ROS graph that speaks in plain values. Callbacks share one thread."""

    def __init__(self, ros: rclpy.node.Node) -> None:
        self.ros = ros
        self._calls: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._wake = ros.create_guard_condition(self._run_calls)

    def now(self) -> float:
        """Read ROS time, in seconds."""
        return float(self.ros.get_clock().now().nanoseconds * 1e-9)

    def publisher(self, topic: Topic[Value]) -> Callable[[Value], None]:
        """Advertise a topic. The function returned may be called from any thread."""
        publisher = self.ros.create_publisher(topic.message_type, topic.name, topic.qos)

        def publish(value: Value) -> None:
            with suppress(rclpy_implementation.InvalidHandle):  # a worker outlived the node
                publisher.publish(topic.pack(value))

        return publish

    def subscribe(self, topic: Topic[Value], callback: Callable[[Value], object]) -> None:
        """Call back with each value. A malformed message is logged and dropped."""

        def receive(message: Any) -> None:
            try:
                value = topic.unpack(message)
            except WordrefError as error:
                self.ros.get_logger().warning(f'{topic.name}: {error}', throttle_duration_sec=1)
            else:
                callback(value)

        self.ros.create_subscription(topic.message_type, topic.name, receive, topic.qos)

    def listeners(self, topic: str) -> list[str]:
        """Name the nodes that subscribe to a topic."""
        return [end.node_name for end in self.ros.get_subscriptions_info_by_topic(topic)]

    def reaches(self, publisher: Any, node: str) -> bool:
        """Tell whether a publisher has matched all who listen, this node among them."""
        names = self.listeners(publisher.topic_name)
        return node in names and bool(publisher.get_subscription_count() >= len(names))

    def call_soon(self, function: Callable[[], object]) -> None:
        """Have the callbacks' thread run a function; this is how workers hand back results."""
        self._calls.put(function)
        with suppress(rclpy_implementation.InvalidHandle):
            self._wake.trigger()

    def raise_soon(self, error: BaseException) -> None:
        """Have the callbacks' thread raise an error; this is how a worker ends its node."""

        def fail() -> None:
            raise error

        self.call_soon(fail)

    def _run_calls(self) -> None:
        while not self._calls.empty():
            self._calls.get()()


class Node(Port):
    """One of the robot's processes.

    The constructor must return quickly: slow work, such as loading a model, goes to a daemon
    thread. A `WordrefError` that escapes the constructor or a callback stops the whole robot, so a
    missing device is reported through `health` instead.
    """

    def __init__(self, ros: rclpy.node.Node, setup: Setup) -> None:
        super().__init__(ros)
        self.setup = setup
        self._logged = Health(Level.OK, '')
        self._diagnostics = ros.create_publisher(DiagnosticArray, DIAGNOSTICS, EVENTS)
        ros.create_timer(1.0, self._report, clock=STEADY)

    def health(self) -> Health:
        """Say how the node is doing; asked once a second.

        A trouble is logged whenever its message changes, so running figures belong in `values`.
        """
        return Health(Level.OK, 'running')

    def close(self) -> None:
        """Release devices and files. The process ends a second later, whatever is left."""

    def _report(self) -> None:
        health = self.health()
        if health.level != Level.OK and health.message != self._logged.message:
            self.ros.get_logger().warning(health.message)
        elif health.level == Level.OK and self._logged.level != Level.OK:
            self.ros.get_logger().info(health.message)
        self._logged = health
        status = DiagnosticStatus(
            level=bytes([health.level]),
            name=f'wordref: {self.ros.get_name()}',
            message=health.message,
            hardware_id='wordref',
            values=[KeyValue(key=key, value=value) for key, value in health.values.items()],
        )
        report = DiagnosticArray(status=[status])
        report.header.stamp = self.ros.get_clock().now().to_msg()
        self._diagnostics.publish(report)
