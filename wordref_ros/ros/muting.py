"""Keeping the robot muted through the restart of a node."""

from wordref_ros.ros import topics
from wordref_ros.ros.node import Port


def remember_muting(port: Port) -> None:
    """Latch the last request to mute. Two nodes do, so that each can remind the other."""
    latch = port.publisher(topics.MUTED)
    is_known = False

    def note(is_muted: bool) -> None:
        nonlocal is_known
        is_known = True
        latch(is_muted)

    port.subscribe(topics.MUTE, note)
    port.subscribe(topics.MUTED, lambda is_muted: None if is_known else note(is_muted))
