"""Orientation by the silhouette's long axis."""

import numpy as np

from wordref_ros.messages.scene import View


class Axis:
    """Stands the silhouette on its long axis, heavy end down."""

    def angle(self, view: View) -> float:
        """Give the degrees anticlockwise to the reference orientation."""
        rows, columns = np.nonzero(view.mask)
        points = (columns - columns.mean()) - 1j * (rows - rows.mean())
        axis = np.angle(np.sum(points**2)) / 2
        if np.sum((points * np.exp(-1j * axis)).real ** 3) < 0:
            axis += np.pi
        return float(90 - np.degrees(axis))
