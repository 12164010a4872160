"""Undoing changes of light and of white balance, with the table as the reference."""

from dataclasses import replace

import numpy as np

from wordref_ros.messages.scene import View

VERSION = 1
Colour = tuple[float, float, float]


class Lighting:
    """Remembers the surfaces that objects were taught on, as each first looked."""

    def __init__(self) -> None:
        self._surfaces: tuple[Colour, ...] = ()

    def remember(self, background: Colour) -> None:
        """Note the surface of a lesson."""
        if self._gains(background) is None:
            self._surfaces += (background,)

    def corrected(self, view: View) -> View:
        """Show a view under the light in which its surface was first seen."""
        gains = None if view.background is None else self._gains(view.background)
        if gains is None:
            return view
        return replace(view, crop=np.clip(np.rint(view.crop * gains), 0, 255).astype(np.uint8))

    def _gains(self, background: Colour) -> 'np.typing.NDArray[np.float64] | None':
        for surface in self._surfaces:
            change = np.log(np.add(surface, 2) / np.add(background, 2))
            if abs(change.mean()) < 0.5 and np.ptp(change) < 0.35:
                return np.asarray(np.exp(change))
        return None
