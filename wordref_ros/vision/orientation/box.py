"""The thesis's first method (section 2.1.1.1): the enclosing box of least area."""

import cv2

from wordref_ros.messages.scene import View
from wordref_ros.vision.views import hull


class Box:
    """Squares the box up by the least turn, so quarter turns of an object stay apart."""

    def angle(self, view: View) -> float:
        """Give the degrees anticlockwise to the reference orientation, from -45 to 45."""
        # OpenCV's versions report different sides of the box, which agree modulo a quarter turn.
        _, _, clockwise = cv2.minAreaRect(hull(view.mask))
        return (clockwise + 45) % 90 - 45
