"""Draws the table, its things and the tutor's hand, and keeps the truth apart from the frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from wordref_ros.errors import WordrefError
from wordref_ros.messages.arrays import Labels, Mask, Picture
from wordref_ros.messages.camera import Camera, Frame, Point
from wordref_ros.simulation import room
from wordref_ros.simulation.meshes import Floats, Mesh, unit
from wordref_ros.simulation.palette import Rgb
from wordref_ros.simulation.raster import Bytes, Singles, darken, draw
from wordref_ros.simulation.sensor import Sensor
from wordref_ros.simulation.world import Hand, Light, Thing, Viewpoint
from wordref_ros.vision.segmentation import Plane

VGA = Camera.typical(640, 480)

_HAND, _TABLE, _ROOM = 253, 254, 255  # owners of pixels; things count from 1
_TO_LAMP = unit(np.array([-0.3, -0.2, 1.0]))
_AMBIENT, _DIFFUSE, _GLOSS = 0.52, 0.5, 26.0
_SHADOW = 70  # 256ths of the light that a shadow takes
_SHADOW_COARSENESS = 4  # shadows are soft, so they are drawn this much smaller
_NEAREST = 0.03  # metres; nearer triangles are dropped
_NO_TEXTURE = np.zeros((1, 1, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Truth:
    """What a frame really shows. It is for scoring: the robot never sees it.

    Attributes:
        owners: For each pixel, what was drawn there.
        centres: The middle of each thing.
        fingertip: The end of the leading finger, if there is a hand.
        plane: The table's top.
    """

    owners: Bytes
    centres: tuple[Point, ...]
    fingertip: Point | None
    plane: Plane

    @property
    def labels(self) -> Labels:
        """The pixels of each thing, numbered from 1 in the order given."""
        return np.where(self.owners < _HAND, self.owners, 0).astype(np.int32)

    @property
    def hand(self) -> Mask:
        """The pixels of the hand and arm."""
        return np.equal(self.owners, _HAND)

    @property
    def surface(self) -> Mask:
        """The pixels of the bare table."""
        return np.equal(self.owners, _TABLE)


class Renderer:
    """A camera over a table. Its `table`, `light` and `viewpoint` may be changed between frames."""

    def __init__(
        self,
        *,
        table: str | Rgb = 'wood',
        light: Light | None = None,
        viewpoint: Viewpoint | None = None,
        camera: Camera = VGA,
        depth: bool = True,
        seed: int = 0,
    ) -> None:
        self.table = table
        self.light = light or Light()
        self.viewpoint = viewpoint or Viewpoint.facing_table()
        self.camera = camera
        self._has_depth = depth
        self._random = np.random.default_rng(seed)

    def render(
        self, things: Sequence[Thing] = (), hand: Hand | None = None, stamp: float = 0.0
    ) -> tuple[Frame, Truth]:
        """Take the next frame, with fresh noise."""
        if len(things) >= _HAND:
            raise WordrefError(f'cannot draw more than {_HAND - 1} things')
        numbered = list(enumerate(things, 1))
        resting = tuple((owner, thing) for owner, thing in numbered if not thing.lift)
        moving: list[tuple[int, Thing | Hand]] = [pair for pair in numbered if pair[1].lift]
        if hand is not None:
            moving.append((_HAND, hand))
        stage = _Stage(self.table, self.light, self.viewpoint, self.camera)
        canvas = stage.add(_still_life(stage, resting), moving)
        sensor = _sensor(self.camera)
        colour = sensor.colour(canvas.colour, self._random)
        depth = sensor.depth(canvas.nearness, self._random) if self._has_depth else None
        x, y, z = self.viewpoint.axes[:, 2].tolist()
        truth = Truth(
            canvas.owners,
            tuple(self.viewpoint.point(thing.centre) for thing in things),
            None if hand is None else self.viewpoint.point(hand.tip),
            Plane((x, y, z), self.viewpoint.position[2]),
        )
        return Frame(colour, depth, self.camera, stamp), truth


@dataclass(frozen=True, eq=False)
class _Canvas:
    colour: Picture
    nearness: Singles
    owners: Bytes

    @classmethod
    def blank(cls, camera: Camera) -> '_Canvas':
        size = (camera.height, camera.width)
        colour = np.zeros((*size, 3), np.uint8)
        return cls(colour, np.zeros(size, np.float32), np.full(size, _ROOM, np.uint8))

    def copy(self) -> '_Canvas':
        return _Canvas(self.colour.copy(), self.nearness.copy(), self.owners.copy())

    def draw(
        self, seen: Floats, paint: Floats, texture: Picture, camera: Camera, owner: int
    ) -> None:
        """Draw (n, 3, 3) corners of the optical frame, with (n, 3, 5) colours and texels."""
        triangles = np.empty((len(seen), 3, 8), np.float32)
        nearness = 1 / np.maximum(seen[..., 2], _NEAREST)
        triangles[..., 0] = camera.cx + camera.fx * seen[..., 0] * nearness
        triangles[..., 1] = camera.cy + camera.fy * seen[..., 1] * nearness
        triangles[..., 2] = nearness
        triangles[..., 3:] = paint * nearness[..., None]
        in_front = (seen[..., 2] > _NEAREST).all(axis=1)
        draw(triangles[in_front], texture, owner, self.colour, self.nearness, self.owners)


@dataclass(frozen=True)
class _Stage:
    """All that decides how a mesh looks."""

    table: str | Rgb
    light: Light
    viewpoint: Viewpoint
    camera: Camera

    def add(self, canvas: _Canvas, actors: Sequence[tuple[int, Thing | Hand]]) -> _Canvas:
        """Give the canvas with these things and their shadows on it; the original is kept."""
        if not actors:
            return canvas
        canvas = canvas.copy()
        meshes = {owner: actor.mesh() for owner, actor in actors}
        for owner, mesh in meshes.items():
            self.draw(canvas, mesh, owner)
        corners = np.concatenate([mesh.corners for mesh in meshes.values()])
        darken(canvas.colour, self._shadows(corners), canvas.owners, _TABLE)
        return canvas

    def draw(self, canvas: _Canvas, mesh: Mesh, owner: int) -> None:
        """Light a mesh at its corners and draw it."""
        to_eye = unit(np.array(self.viewpoint.position) - mesh.corners)
        facing = np.sign(np.einsum('ijk,ijk->i', mesh.normals, to_eye))[:, None]
        brightness = _AMBIENT + _DIFFUSE * np.maximum(facing * (mesh.normals @ _TO_LAMP), 0)
        colours = mesh.colours * brightness[..., None]
        if owner < _HAND:
            glint = np.einsum('ijk,ijk->ij', mesh.normals, unit(to_eye + _TO_LAMP))
            colours += _GLOSS * glint[..., None] ** 60
        texture = _NO_TEXTURE if mesh.texture is None else mesh.texture
        paint = np.concatenate([colours * self.gain, mesh.texels * texture.shape[1::-1]], axis=2)
        canvas.draw(self.viewpoint.see(mesh.corners), paint, texture, self.camera, owner)

    @property
    def gain(self) -> Floats:
        """The light on R, G and B."""
        return np.array([self.light.strength * gain for gain in self.light.cast])

    def _shadows(self, corners: Floats) -> Bytes:
        width, height = self.camera.width, self.camera.height
        coarse = self.camera.resized(width // _SHADOW_COARSENESS, height // _SHADOW_COARSENESS)
        on_table = corners - corners[..., 2:] * (_TO_LAMP / _TO_LAMP[2])
        canvas = _Canvas.blank(coarse)
        canvas.draw(self.viewpoint.see(on_table), np.array(-1.0), _NO_TEXTURE, coarse, 0)
        shade = cv2.GaussianBlur((canvas.owners == 0) * np.uint8(_SHADOW), (0, 0), 1.2)
        return np.asarray(cv2.resize(shade, (width, height)), np.uint8)


@lru_cache(maxsize=2)
def _empty_room(stage: _Stage) -> _Canvas:
    canvas = _Canvas.blank(stage.camera)
    canvas.colour[:] = np.tile(np.clip(stage.gain * room.WALL, 0, 255), (stage.camera.width, 1))
    stage.draw(canvas, room.table(stage.table), _TABLE)
    stage.draw(canvas, room.floor(), _ROOM)
    return canvas


@lru_cache(maxsize=2)
def _still_life(stage: _Stage, resting: tuple[tuple[int, Thing], ...]) -> _Canvas:
    return stage.add(_empty_room(stage), resting)


_sensor = lru_cache(maxsize=2)(Sensor)
