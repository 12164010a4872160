"""Undoing changes of light and of white balance, with the table as the reference.

One picture cannot tell a white table under a warm lamp from a wooden one in daylight, so no table
is assumed to be white. A background is compared with the surfaces of earlier lessons: if a likely
change of light explains the difference, the change is undone, and otherwise it is a new surface.

A change of light is the logarithm of a gain on each of R, G and B, as the camera encodes them.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from wordref_ros.messages.scene import View

VERSION = 3

Floats = NDArray[np.float64]
Colour = tuple[float, float, float]

# Columns: the largest changes of brightness, warmth and tint that are put down to the light.
_BRIGHTNESS = 0.44 * np.ones(3)  # from 0.64 to 1.55 times
_WARMTH = np.array([0.15, 0, -0.25])  # about that from daylight to a lamp of 4000 K
_TINT = np.array([-0.05, 0.1, -0.05])
_LIMITS = np.column_stack([_BRIGHTNESS, _WARMTH, _TINT])
_PRIOR = _LIMITS @ np.diag([0.7, 0.6, 0.2]) ** 2 @ _LIMITS.T  # as a covariance

# Levels by which two readings of one surface differ in one light; they matter on a dark table.
_NOISE, _FLARE = 0.7, 3.0
_CLIPPED = 253.0


@dataclass(frozen=True)
class _Surface:
    colour: Colour  # as first seen, so that earlier lessons' vectors stay right
    lessons: int = 1


class Lighting:
    """Remembers the surfaces that objects were taught on, and relights views to match."""

    def __init__(self) -> None:
        self._surfaces: tuple[_Surface, ...] = ()  # replaced whole, since other threads read it

    def remember(self, background: Colour) -> None:
        """Note the surface of a lesson."""
        match = self._recognise(background)
        if match is None:
            self._surfaces += (_Surface(background),)
        else:
            self._surfaces = tuple(
                replace(known, lessons=known.lessons + 1) if known is match[0] else known
                for known in self._surfaces
            )

    def snapshot(self) -> Floats:
        """Give all that is remembered: (surfaces, 4), each one's RGB and its number of lessons."""
        rows = [(*surface.colour, surface.lessons) for surface in self._surfaces]
        return np.array(rows, np.float64).reshape(-1, 4)

    def restore(self, snapshot: Floats) -> None:
        """Remember just what a snapshot holds."""
        self._surfaces = tuple(
            _Surface((red, green, blue), int(lessons))
            for red, green, blue, lessons in snapshot.tolist()
        )

    def corrected(self, view: View) -> View:
        """Show a view under the light in which its surface was first seen, if it was."""
        if view.background is None or (match := self._recognise(view.background)) is None:
            return view
        gains = _credible(np.exp(-match[1]), view.crop[view.mask].astype(float))
        crop = np.clip(np.rint(view.crop * gains), 0, 255).astype(np.uint8)
        red, green, blue = np.minimum(gains * view.background, 255).tolist()
        return replace(view, crop=crop, background=(red, green, blue))

    def _recognise(self, background: Colour) -> tuple[_Surface, Floats] | None:
        """Find the likeliest known surface, and the change of light since it was first seen."""
        best, least = None, np.inf
        for surface in self._surfaces:
            change, surprise = _change_of_light(np.array(surface.colour), np.array(background))
            surprise -= np.log(surface.lessons)
            if surprise < least and _within_limits(change):
                best, least = (surface, change), surprise
        return best


def _change_of_light(before: Floats, now: Floats) -> tuple[Floats, float]:
    """Give the likeliest change behind two readings of a surface, and its negative log density."""
    seen = np.log((now + 1) / (before + 1))
    per_level = 2 / (before + now + 2)
    noise = np.diag((_NOISE * per_level) ** 2) + _FLARE**2 * np.outer(per_level, per_level)
    precision = np.linalg.inv(_PRIOR + noise)
    # A clipped channel only says "at least this bright": the others suggest how much brighter.
    least = seen.copy()
    for channel in np.tile(np.flatnonzero(now >= _CLIPPED), 4):
        likeliest = seen[channel] - precision[channel] @ seen / precision[channel, channel]
        seen[channel] = max(least[channel], likeliest)
    return _PRIOR @ precision @ seen, float(seen @ precision @ seen / 2)


def _within_limits(change: Floats) -> bool:
    # The cube lets two fair changes come together, as at dusk, but not two extreme ones.
    return bool(np.sum(abs(np.linalg.solve(_LIMITS, change)) ** 3) <= 1)


def _credible(gains: Floats, pixels: Floats) -> Floats:
    """Let the object overrule the table, which may be a new cloth of nearly the old colour."""
    pixels = pixels[:: 1 + len(pixels) // 1024]
    # White and grey things are common, and ones that a lamp happens to turn grey are rare.
    if _neutral_share(pixels) > _neutral_share(pixels * gains) + 0.5:
        gains = np.full(3, gains[1])
    # Nothing that was well exposed in the first light comes out brighter than white.
    excess = np.percentile((pixels * gains).max(axis=1), 75) / 255
    return gains / float(np.clip(excess, 1, max(1, gains.min())))


def _neutral_share(pixels: Floats) -> float:
    return float(np.mean(np.ptp(pixels, axis=1) < 0.06 * pixels.max(axis=1)))
