"""Joining the ROS graph, and leaving it with nothing left behind."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import rclpy.node

from wordref_ros.ros import shared_memory
from wordref_ros.ros.environment import dds_environment


@contextmanager
def presence(
    name: str,
    arguments: Sequence[str] = (),
    *,
    domain: int | None = None,
    sends_images: bool = False,
    **options: Any,
) -> Iterator[rclpy.node.Node]:
    """Give a node in a context of its own, which leaves the signals to the caller.

    Args:
        name: The node's.
        arguments: A command line, of which ROS reads what follows `--ros-args`.
        domain: In place of `ROS_DOMAIN_ID`.
        sends_images: Whether it needs a camera's share of shared memory.
        options: For `rclpy.create_node`.
    """
    shared_memory.sweep()
    with ExitStack() as stack:
        stack.callback(shared_memory.sweep)
        context = rclpy.Context()
        with _profile(sends_images=sends_images):
            context.init(list(arguments), domain_id=domain)
            stack.callback(context.shutdown)
            ros = rclpy.create_node(name, context=context, **options)
        stack.callback(ros.destroy_node)
        shared_memory.mark()
        yield ros


@contextmanager
def _profile(*, sends_images: bool) -> Iterator[None]:
    """Name our profile briefly: a process started later would take it for the user's choice."""
    profile = dds_environment(sends_images=sends_images)
    os.environ.update(profile)
    try:
        yield
    finally:
        for variable in profile:
            del os.environ[variable]
