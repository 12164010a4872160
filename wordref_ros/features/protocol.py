"""What the robot asks of a descriptor."""

from typing import Protocol

from wordref_ros.messages.arrays import Vector
from wordref_ros.messages.scene import View


class Descriptor(Protocol):
    """Turns the view of an object into one channel's vector."""

    def describe(self, view: View) -> Vector | None:
        """Give a vector of constant length, or None where the view does not show this channel."""
