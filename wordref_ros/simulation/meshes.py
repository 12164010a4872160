"""Triangle meshes, and the few solids from which everything is built. Lengths are in metres."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordref_ros.messages.arrays import Picture

Floats = NDArray[np.floating[Any]]
Outline = Sequence[tuple[float, float]] | Floats

UNTEXTURED = -1.0


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles, seen from both sides.

    Attributes:
        corners: (triangles, 3, 3).
        normals: (triangles, 3, 3), of unit length.
        colours: (triangles, 3, 3), RGB at each corner.
        texels: (triangles, 3, 2), from 0 to 1 across and down the texture, or `UNTEXTURED`.
        texture: A picture that filters the colours.
    """

    corners: Floats
    normals: Floats
    colours: Floats
    texels: Floats
    texture: Picture | None = None

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> 'Mesh':
        """Translate."""
        return replace(self, corners=self.corners + np.array([x, y, z]))

    def turned(self, axis: Literal['x', 'y', 'z'], degrees: float) -> 'Mesh':
        """Rotate anticlockwise about an axis."""
        return self.mapped(rotation(axis, degrees))

    def stretched(self, x: float, y: float, z: float) -> 'Mesh':
        """Scale along each axis."""
        return self.mapped(np.diag([x, y, z]))

    def mapped(self, matrix: Floats) -> 'Mesh':
        """Apply a linear map."""
        normals = unit(transform(self.normals, np.linalg.inv(matrix).T))
        return replace(self, corners=transform(self.corners, matrix), normals=normals)

    def painted(self, colour: ArrayLike) -> 'Mesh':
        """Give every triangle one colour."""
        return replace(self, colours=np.broadcast_to(np.asarray(colour, float), self.corners.shape))


def join(*meshes: Mesh) -> Mesh:
    """Merge meshes, of which at most one has a texture."""
    return Mesh(
        np.concatenate([mesh.corners for mesh in meshes]),
        np.concatenate([mesh.normals for mesh in meshes]),
        np.concatenate([mesh.colours for mesh in meshes]),
        np.concatenate([mesh.texels for mesh in meshes]),
        next((mesh.texture for mesh in meshes if mesh.texture is not None), None),
    )


def rotation(axis: Literal['x', 'y', 'z'], degrees: float) -> Floats:
    """Build the matrix of an anticlockwise turn."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    about_x = np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]])
    return np.roll(about_x, 'xyz'.index(axis), axis=(0, 1))


def transform(vectors: Floats, matrix: Floats) -> Floats:
    """Multiply each vector along the last axis by a 3x3 matrix."""
    return (vectors.reshape(-1, 3) @ matrix.T).reshape(vectors.shape)


def unit(vectors: Floats) -> Floats:
    """Scale each vector along the last axis to length 1."""
    lengths = np.sqrt(np.einsum('...i,...i', vectors, vectors))
    scaled: Floats = vectors / np.maximum(lengths, 1e-12)[..., None]
    return scaled


def lathe(profile: Outline, *, smooth: bool = False, sides: int = 24, sweep: float = 360) -> Mesh:
    """Spin (radius, height) points about the z axis; the corners stay sharp unless `smooth`."""
    points = np.asarray(profile, float)
    if not smooth:
        points = np.repeat(points, 2, axis=0)[1:-1]
    tangents = np.gradient(points, axis=0) if smooth else np.diff(points, axis=0)[::2].repeat(2, 0)
    angles = np.radians(np.linspace(-sweep / 2, sweep / 2, sides + 1))[:, None]

    def spin(radius: Floats, height: Floats) -> Floats:
        x, y = radius * np.cos(angles), radius * np.sin(angles)
        grid = np.stack([x, y, np.broadcast_to(height, x.shape)], axis=-1)
        return _triangulate(grid, step=1 if smooth else 2)

    return _white(spin(*points.T), unit(spin(tangents[:, 1], -tangents[:, 0])))


def cylinder(radius: float, height: float, sides: int = 16) -> Mesh:
    """Stand a closed cylinder on the origin."""
    return lathe([(0, 0), (radius, 0), (radius, height), (0, height)], sides=sides)


def torus(radius: float, thickness: float, sweep: float = 360) -> Mesh:
    """Bend a tube of radius `thickness` round the z axis; a part of one is centred on +x."""
    around = np.linspace(-np.pi / 2, 3 * np.pi / 2, 13)
    section = np.stack([radius + thickness * np.cos(around), thickness * np.sin(around)], axis=1)
    return lathe(section, smooth=True, sweep=sweep)


def limb(start: ArrayLike, end: ArrayLike, start_radius: float, end_radius: float) -> Mesh:
    """Join two points with a tapering rod that has round ends."""
    origin = np.asarray(start, float)
    span = np.asarray(end, float) - origin
    quarter = np.linspace(0, np.pi / 2, 3)
    cap = np.stack([np.sin(quarter), -np.cos(quarter)], axis=1)
    far_cap = cap[::-1] * (end_radius, -end_radius) + (0, np.linalg.norm(span))
    rod = lathe(np.vstack([cap * start_radius, far_cap]), smooth=True, sides=10)
    slope = np.degrees(np.arctan2(np.hypot(span[0], span[1]), span[2]))
    bearing = np.degrees(np.arctan2(span[1], span[0]))
    return rod.mapped(rotation('z', bearing) @ rotation('y', slope)).moved(*origin)


def prism(outline: Outline, height: float) -> Mesh:
    """Raise a convex (x, y) polygon from z = 0."""
    floor = np.pad(np.asarray(outline, float), ((0, 1), (0, 1)))
    floor[-1] = floor[0]
    hub = np.broadcast_to(floor[:-1].mean(axis=0), floor.shape)
    up = np.array([0, 0, height])
    corners = _triangulate(np.stack([hub, floor, floor + up, hub + up], axis=1))
    normals = unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
    has_area = normals.any(axis=1)
    return _white(corners[has_area], normals[has_area, None].repeat(3, axis=1))


def box(length: float, width: float, height: float) -> Mesh:
    """Stand a box on the origin, its length along x."""
    return prism(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (length / 2, width / 2), height)


def sheet(length: float, width: float, texture: Picture, cells: int = 1) -> Mesh:
    """Lay a picture flat, centred on the origin, with its top towards +y."""
    steps = np.linspace(0, 1, cells + 1)
    texels = _triangulate(np.stack(np.meshgrid(steps, steps), axis=-1))
    corners = np.pad((texels - 0.5) * (length, -width), ((0, 0), (0, 0), (0, 1)))
    flat = _white(corners, np.broadcast_to((0.0, 0.0, 1.0), corners.shape))
    return replace(flat, texels=texels, texture=texture)


def _triangulate(grid: Floats, step: int = 1) -> Floats:
    """Cut a (rows, columns, n) grid into triangles, using every `step`th strip of columns."""
    a, b = grid[:-1, :-1:step], grid[:-1, 1::step]
    c, d = grid[1:, 1::step], grid[1:, :-1:step]
    return np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, grid.shape[-1])


def _white(corners: Floats, normals: Floats) -> Mesh:
    texels = np.full((len(corners), 3, 2), UNTEXTURED)
    return Mesh(corners, normals, np.full(corners.shape, 255.0), texels)
