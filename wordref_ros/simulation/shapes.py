"""The toys of the thesis (figures 3.1, 4.1 and 4.3), each standing on the origin."""

from collections.abc import Callable
from itertools import product

import numpy as np

from wordref_ros.messages.arrays import Picture
from wordref_ros.simulation.meshes import (
    Floats,
    Mesh,
    box,
    cylinder,
    join,
    lathe,
    limb,
    prism,
    sheet,
    torus,
)

_PAPER = (240, 240, 236)
_RUBBER = (58, 58, 62)
_GLASS = (176, 196, 208)
_STUD_PITCH = 0.024
_CUBE_SIDE = 0.12


def _ring(colour: Floats) -> Mesh:
    return torus(0.036, 0.013).moved(z=0.013).painted(colour)


def _cup(colour: Floats) -> Mesh:
    wall = lathe([(0, 0), (0.028, 0), (0.037, 0.066), (0.032, 0.066), (0.024, 0.008)])
    handle = torus(0.02, 0.0062, sweep=230).turned('x', 90).stretched(1.2, 1.3, 1)
    shaded_bottom = cylinder(0.024, 0.008, sides=24).painted(0.62 * colour)
    return join(join(wall, handle.moved(x=0.04, z=0.037)).painted(colour), shaded_bottom)


def _brick(along: int, across: int, height: float, colour: Floats) -> Mesh:
    stud = join(
        lathe([(0.0082, 0), (0.0074, 0.006)], sides=12).painted(0.7 * colour),
        lathe([(0.0074, 0.006), (0, 0.006)], sides=12).painted(1.12 * colour),
    )
    places = product(np.arange(along) - (along - 1) / 2, np.arange(across) - (across - 1) / 2)
    return join(
        box(along * _STUD_PITCH, across * _STUD_PITCH, height).painted(0.95 * colour),
        *(stud.moved(x * _STUD_PITCH, y * _STUD_PITCH, height) for x, y in places),
    )


def _lego(colour: Floats) -> Mesh:
    return _brick(4, 2, 0.027, colour)


def _car(colour: Floats) -> Mesh:
    def panel(side_view: list[tuple[float, float]], width: float) -> Mesh:
        return prism(np.array(side_view) / 1000, width).turned('x', 90).moved(y=width / 2)

    body = panel([(-58, 8), (58, 8), (59, 19), (50, 26), (20, 29), (-54, 29), (-59, 22)], 0.046)
    windows = panel([(-42, 28), (26, 28), (10, 45), (-31, 45)], 0.04)
    roof = box(0.044, 0.042, 0.003).moved(x=-0.0105, z=0.044)
    pillar = box(0.005, 0.0415, 0.017).moved(x=-0.01, z=0.028)
    wheel = join(
        cylinder(0.013, 0.011).painted(_RUBBER),
        cylinder(0.0065, 0.013, sides=10).moved(z=-0.001).painted(_PAPER),
    ).turned('x', 90)
    return join(
        join(body, roof, pillar).painted(colour),
        windows.painted(0.55 * np.array(_GLASS) + 0.15 * colour),
        *(wheel.moved(x, y + 0.0055, 0.013) for x, y in product((-0.035, 0.035), (-0.024, 0.024))),
    )


def _apple(colour: Floats) -> Mesh:
    angle = np.linspace(0, np.pi, 17)
    radius = 0.04 * np.sin(angle) * (1 - 0.12 * np.cos(angle))
    from_top = np.pi - angle
    dimples = 0.013 * np.exp(-((from_top / 0.4) ** 2)) - 0.006 * np.exp(-((angle / 0.4) ** 2))
    height = -0.038 * np.cos(angle) - dimples
    fruit = lathe(np.stack([radius, height - height.min()], axis=1), smooth=True)
    stalk = limb((0, 0, 0.056), (0.005, 0, 0.08), 0.002, 0.0028)
    leaf = prism([(0, 0), (0.01, -0.007), (0.021, -0.005), (0.03, 0), (0.014, 0.007)], 0.001)
    return join(
        fruit.painted(colour),
        stalk.painted((96, 66, 38)),
        leaf.turned('y', -12).moved(x=0.003, z=0.07).painted((62, 118, 48)),
    )


def _compass(colour: Floats) -> Mesh:
    case = lathe(
        [(0, 0), (0.041, 0), (0.041, 0.019), (0.038, 0.022), (0.027, 0.022), (0.026, 0.018)]
    )
    loop = torus(0.01, 0.004).moved(x=0.049, z=0.014)
    needle = prism([(0, -0.006), (0.023, 0), (0, 0.006)], 0.002).moved(z=0.018)
    mark = box(0.006, 0.002, 0.0005).moved(x=0.022, z=0.018).painted(_RUBBER)
    return join(
        join(case, loop, needle).painted(colour),
        cylinder(0.027, 0.018).painted(_PAPER),
        needle.turned('z', 180).painted(_RUBBER),
        *(mark.turned('z', angle) for angle in (45, 90, 135, 225, 270, 315)),
    )


def _book(colour: Floats) -> Mesh:
    cover = box(0.08, 0.108, 0.003)
    spine = cylinder(0.012, 0.108, sides=12).turned('x', 90).stretched(0.5, 1, 1)
    return join(
        join(cover, cover.moved(z=0.021), spine.moved(-0.04, 0.054, 0.012)).painted(colour),
        box(0.077, 0.103, 0.018).moved(z=0.003).painted(_PAPER),
        box(0.003, 0.108, 0.0004).moved(x=-0.031, z=0.024).painted(0.55 * colour),
        box(0.046, 0.013, 0.0004).moved(0.004, 0.026, 0.024).painted(_PAPER),
        box(0.03, 0.005, 0.0004).moved(0.004, 0.009, 0.024).painted(_PAPER),
    )


def _raft(colour: Floats) -> Mesh:
    logs = [
        limb((-reach, y, 0.01), (reach, y, 0.01), 0.01, 0.01)
        for y, reach in zip(
            np.arange(-2, 3) * 0.017, (0.04, 0.047, 0.052, 0.047, 0.04), strict=True
        )
    ]
    beam = box(0.009, 0.092, 0.006).moved(z=0.018).painted(0.7 * colour)
    return join(join(*logs).painted(colour), beam.moved(x=-0.028), beam.moved(x=0.028))


def _wall(colour: Floats) -> Mesh:
    courses = [(0.04, 0.04, 0.04), (0.02, 0.04, 0.04, 0.02), (0.04, 0.04, 0.04)]
    bricks = [
        box(length - 0.003, 0.028, 0.0145).moved(x=end - length / 2 - 0.06, z=0.017 * level)
        for level, course in enumerate(courses)
        for length, end in zip(course, np.cumsum(course), strict=True)
    ]
    return join(join(*bricks).painted(colour), box(0.115, 0.026, 0.047).painted(0.5 * colour))


def _stool(colour: Floats) -> Mesh:
    leg = limb((0.019, 0, 0.05), (0.05, 0, 0.006), 0.0075, 0.0065).painted(0.9 * colour)
    seat = cylinder(0.031, 0.01, sides=24).moved(z=0.05).painted(colour)
    return join(seat, *(leg.turned('z', angle) for angle in (45, 135, 225, 315)))


def _triangle(colour: Floats) -> Mesh:
    return prism([(0.062, 0), (-0.034, 0.05), (-0.034, -0.05)], 0.026).painted(colour)


SHAPES: dict[str, Callable[[Floats], Mesh]] = {
    'ring': _ring,
    'cup': _cup,
    'lego': _lego,
    'car': _car,
    'apple': _apple,
    'compass': _compass,
    'book': _book,
    'raft': _raft,
    'wall': _wall,
    'stool': _stool,
    'triangle': _triangle,
}
"""Builders by name; each takes the toy's RGB."""


def _cube(picture: Picture) -> Mesh:
    top = sheet(_CUBE_SIDE, _CUBE_SIDE, picture).moved(z=_CUBE_SIDE + 0.0003)
    return join(box(_CUBE_SIDE, _CUBE_SIDE, _CUBE_SIDE), top).painted((246, 246, 246))


def _card(picture: Picture) -> Mesh:
    width, length = 0.13 * np.array(picture.shape[:2]) / max(picture.shape[:2])
    thickness = 0.018  # mounted on foam board, which depth can tell from the table
    top = sheet(length, width, picture).moved(z=thickness + 0.0003)
    return join(box(length, width, thickness).painted(_PAPER), top)


PRINTED: dict[str, Callable[[Picture], Mesh]] = {'cube': _cube, 'card': _card}
"""Builders of the things that bear a picture on top."""
