"""The tutor's hand and arm, with the fingertip at the origin and the arm running along -x."""

from functools import lru_cache
from itertools import pairwise
from typing import Literal

import numpy as np

from wordref_ros.simulation.meshes import Mesh, join, limb
from wordref_ros.simulation.palette import Rgb

Posture = Literal['point', 'open', 'grip']

# The joints of the thumb and of each finger, from the palm outwards, in millimetres.
_DIGITS: dict[Posture, list[list[tuple[int, int, int]]]] = {
    'point': [
        [(-150, -4, -4), (-116, -22, -10), (-88, -15, -18)],
        [(-92, 0, 6), (-48, 0, 5), (-7, 0, 0)],
        [(-92, 20, 7), (-66, 20, -6), (-82, 20, -24)],
        [(-96, 38, 5), (-73, 38, -8), (-88, 37, -24)],
        [(-103, 54, 1), (-85, 54, -10), (-97, 52, -22)],
    ],
    'open': [
        [(-158, -22, -3), (-126, -50, -6), (-96, -64, -6)],
        [(-98, -20, 4), (-56, -25, 4), (-16, -28, 0)],
        [(-96, 0, 5), (-50, 0, 5), (-7, 0, 0)],
        [(-99, 19, 4), (-56, 23, 4), (-16, 26, 0)],
        [(-106, 36, 2), (-72, 45, 2), (-42, 51, 0)],
    ],
    'grip': [
        [(-122, -20, 6), (-82, -38, -10), (-40, -30, -24)],
        [(-66, -18, 24), (-30, -17, 22), (-8, -15, 2)],
        [(-64, 1, 26), (-27, 1, 23), (-5, 1, 1)],
        [(-67, 19, 24), (-33, 19, 20), (-12, 18, 0)],
        [(-74, 35, 19), (-47, 37, 14), (-30, 35, -2)],
    ],
}
_PALM_LENGTH = 0.075
_ARM_LENGTH = 0.9  # reaches out of the picture from anywhere on the table


@lru_cache(maxsize=16)
def arm(posture: Posture, skin: Rgb, sleeve: Rgb | None) -> Mesh:
    """Build a hand, palm down, with its arm."""
    digits = [np.array(joints) / 1000 for joints in _DIGITS[posture]]
    knuckles = np.array([joints[0] for joints in digits[1:]])
    wrist = knuckles.mean(axis=0) - (_PALM_LENGTH, 0, 0)
    fingers = [limb(a, b, 0.0095, 0.008) for joints in digits for a, b in pairwise(joints)]
    palm = [
        limb(wrist + 0.35 * (base - wrist) * (0, 1, 0), base, 0.019, 0.0125)
        for base in (*knuckles, digits[0][0])
    ]

    def stretch(start: float, end: float, start_radius: float, end_radius: float) -> Mesh:
        rod = limb((-start, 0, 0), (-end, 0, 0), start_radius, end_radius)
        return rod.stretched(1, 1, 0.82).moved(*wrist)

    # In short lengths, because a triangle that reaches behind the camera is dropped whole.
    upper = [stretch(a, b, 0.042, 0.042) for a, b in pairwise(np.linspace(0.24, _ARM_LENGTH, 4))]
    bare = join(*fingers, *palm, stretch(0.01, 0.24, 0.027, 0.042)).painted(skin)
    if sleeve is None:
        return join(bare, join(*upper).painted(skin))
    return join(bare, join(stretch(0.07, 0.24, 0.039, 0.047), *upper).painted(sleeve))
