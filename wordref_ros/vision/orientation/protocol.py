"""What vision asks of a way to orient objects."""

from typing import Protocol

from wordref_ros.messages.scene import View


class Orientation(Protocol):
    """Chooses the reference orientation of objects. It may remember those that it has seen."""

    def angle(self, view: View) -> float:
        """Give the degrees anticlockwise that bring the crop to it. `view.angle` is not yet set."""
