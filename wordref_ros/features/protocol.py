"""What the robot asks of a descriptor."""

from typing import Protocol

from wordref_ros.messages.arrays import Vector
from wordref_ros.messages.scene import View


class Descriptor(Protocol):
    """Turns the view of an object into one channel's vector.

    A descriptor may also have:

    - `version`, to be changed whenever its vectors do. Without one, any edit of its file counts.
    - `costly = True`, to have its vectors kept on disk between evaluations.
    - `load()`, which is called ahead of the first view, to load a model.
    """

    def describe(self, view: View) -> Vector | None:
        """Give a vector of constant length, or None where the view does not show this channel."""
