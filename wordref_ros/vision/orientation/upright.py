"""No turning at all."""

from wordref_ros.messages.scene import View


class Upright:
    """Takes objects as the camera sees them, for things that always stand the same way up."""

    def angle(self, view: View) -> float:
        """Give 0 degrees."""
        del view
        return 0.0
