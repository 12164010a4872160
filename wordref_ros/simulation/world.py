"""What a scene is made of.

Places are metres from the table's centre: x to the robot's right, y towards the tutor, z up.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from zlib import crc32

import numpy as np

from wordref_ros.errors import WordrefError, unknown
from wordref_ros.messages.arrays import Picture
from wordref_ros.messages.camera import Point
from wordref_ros.simulation.arm import Posture, arm
from wordref_ros.simulation.meshes import Floats, Mesh, rotation, transform
from wordref_ros.simulation.palette import COLOURS, SKINS, Rgb
from wordref_ros.simulation.shapes import PRINTED, SHAPES

Place = tuple[float, float, float]

REACH = (0.28, 0.17)
"""How far from the centre, in x and y, things are put; the default viewpoint sees all of it."""

_LARGEST = 3  # the largest scale that fits on the table


@dataclass(frozen=True, eq=False)
class Decal:
    """A picture printed on a cube or a card."""

    picture: Picture


@dataclass(frozen=True)
class Thing:
    """An object on or above the table.

    Attributes:
        shape: One of `SHAPES`, or of `PRINTED` if it has a decal.
        colour: One of `COLOURS`.
        x: Metres to the robot's right.
        y: Metres towards the tutor.
        angle: Degrees anticlockwise, seen from above.
        scale: 1 for a toy about 10 cm long.
        lift: Metres between it and the table.
        instance: Each number gives slightly different proportions and paint.
        decal: The picture on a cube or a card.
    """

    shape: str
    colour: str = 'white'
    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0
    scale: float = 1.0
    lift: float = 0.0
    instance: int = 0
    decal: Decal | None = None

    def __post_init__(self) -> None:
        shapes = SHAPES if self.decal is None else PRINTED
        if self.shape not in shapes:
            raise unknown('shape', self.shape, shapes)
        if self.colour not in COLOURS:
            raise unknown('colour', self.colour, COLOURS)
        if not 0 < self.scale <= _LARGEST:
            raise WordrefError(f'a scale must be above 0 and at most {_LARGEST}, not {self.scale}')

    @property
    def radius(self) -> float:
        """How far it reaches from its axis."""
        corners = self._model.corners
        return self.scale * float(np.hypot(corners[..., 0], corners[..., 1]).max())

    @property
    def height(self) -> float:
        """How tall it is."""
        return self.scale * float(self._model.corners[..., 2].max())

    @property
    def centre(self) -> Place:
        """Its middle."""
        return (self.x, self.y, self.lift + self.height / 2)

    def mesh(self) -> Mesh:
        """Give its triangles, in place."""
        posed = self._model.mapped(self.scale * rotation('z', self.angle))
        return posed.moved(self.x, self.y, self.lift)

    @property
    def _model(self) -> Mesh:
        return _model(self.shape, self.colour, self.instance, self.decal)


@lru_cache(maxsize=64)
def _model(shape: str, colour: str, instance: int, decal: Decal | None) -> Mesh:
    if decal is not None:
        return PRINTED[shape](decal.picture)
    random = np.random.default_rng(crc32(f'{shape} {colour} {instance}'.encode()))
    paint = np.array(COLOURS[colour]) * random.uniform(0.93, 1.04) * random.uniform(0.97, 1.03, 3)
    return SHAPES[shape](paint).stretched(*random.uniform(0.96, 1.04, 3))


@dataclass(frozen=True)
class Hand:
    """The tutor's hand, on an arm that comes from the far side of the table.

    Attributes:
        tip: Where the leading finger ends.
        posture: `point`, `open` or `grip`.
        skin: One of `SKINS`.
        sleeve: One of `COLOURS`, or None for a bare arm.
        bearing: Where the arm comes from, in degrees anticlockwise from straight across the table.
        slope: Degrees by which the arm rises from the fingertip.
    """

    tip: Place
    posture: Posture = 'point'
    skin: str = 'fair'
    sleeve: str | None = None
    bearing: float = 0.0
    slope: float = 25.0

    def __post_init__(self) -> None:
        if self.skin not in SKINS:
            raise unknown('skin', self.skin, SKINS)
        if self.sleeve is not None and self.sleeve not in COLOURS:
            raise unknown('sleeve', self.sleeve, COLOURS)

    @classmethod
    def pointing_at(
        cls,
        thing: Thing,
        *,
        gap: float = 0.025,
        skin: str = 'fair',
        sleeve: str | None = None,
        bearing: float = 0.0,
        slope: float = 35.0,
    ) -> 'Hand':
        """Aim the forefinger at a thing's top, from about `gap` metres short of the thing."""
        top = (thing.x, thing.y, thing.lift + 0.8 * thing.height)
        touching = cls(top, 'point', skin, sleeve, bearing, slope)
        return touching.withdrawn(0.75 * thing.radius + gap)

    @classmethod
    def holding(
        cls, thing: Thing, *, skin: str = 'fair', sleeve: str | None = None, bearing: float = 0.0
    ) -> 'Hand':
        """Grip a thing by its far side, so that most of it shows."""
        top = (thing.x, thing.y, thing.lift + max(0.85 * thing.height, 0.025))
        return cls(top, 'grip', skin, sleeve, bearing, slope=15).withdrawn(0.3 * thing.radius)

    def withdrawn(self, metres: float) -> 'Hand':
        """Pull the arm back along its length; 0.6 m takes it out of the picture."""
        x, y, z = (self.tip - metres * self._axes[:, 0]).tolist()
        return replace(self, tip=(x, y, z))

    def mesh(self) -> Mesh:
        """Give its triangles, in place."""
        sleeve = None if self.sleeve is None else COLOURS[self.sleeve]
        return arm(self.posture, SKINS[self.skin], sleeve).mapped(self._axes).moved(*self.tip)

    @property
    def _axes(self) -> Floats:
        return rotation('z', self.bearing - 90) @ rotation('y', self.slope)


@dataclass(frozen=True)
class Light:
    """The room's light: a strength of 1 is well exposed, and the cast is a gain on R, G and B."""

    strength: float = 1.0
    cast: Rgb = (1.0, 1.0, 1.0)


@dataclass(frozen=True)
class Viewpoint:
    """Where the camera is, and its degrees of tilt below the horizon and of pan to the left."""

    position: Place
    tilt: float
    pan: float = 0.0

    @classmethod
    def facing_table(cls, tilt: float = 55.0, distance: float = 0.8) -> 'Viewpoint':
        """Look at the table's centre from the robot's side; a tilt of 90 is straight down."""
        angle = math.radians(tilt)
        return cls((0.0, -distance * math.cos(angle), distance * math.sin(angle)), tilt)

    @property
    def axes(self) -> Floats:
        """The matrix that turns the table's directions into those of the optical frame."""
        return rotation('x', 90 + self.tilt) @ rotation('z', -self.pan)

    def see(self, places: Floats) -> Floats:
        """Convert (..., 3) places to the camera's optical frame."""
        return transform(places - np.array(self.position), self.axes)

    def point(self, place: Place) -> Point:
        """Convert one place to the camera's optical frame."""
        x, y, z = self.see(np.array(place)).tolist()
        return (x, y, z)


def scatter(
    things: Sequence[Thing],
    random: np.random.Generator,
    *,
    among: Sequence[Thing] = (),
    gap: float = 0.04,
) -> list[Thing]:
    """Give things random angles and places, `gap` metres clear of each other and of `among`."""
    for _ in range(30):
        placed: list[Thing] = []
        for thing in things:
            places = random.uniform(-1, 1, (200, 2)) * REACH
            for other in (*among, *placed):
                distances = np.linalg.norm(places - (other.x, other.y), axis=1)
                places = places[distances >= thing.radius + other.radius + gap]
            if not len(places):
                break
            x, y = places[0].tolist()
            placed.append(replace(thing, x=x, y=y, angle=random.uniform(0, 360)))
        else:
            return placed
    raise WordrefError(f'the table has no room for {len(among) + len(things)} objects')
