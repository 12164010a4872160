"""Telling figures from a plain ground, whatever its colour, vignette and soft shadows."""

import itertools
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Labels, Mask, Picture
from wordref_ros.vision.segmentation.cloud import Floats
from wordref_ros.vision.segmentation.regions import (
    areas,
    border,
    components,
    grown,
    large_parts,
    on_border,
    renamed,
    shrunk,
)

Levels = NDArray[np.uint8]

_FAINTEST = 3  # grey levels; the least difference that counts, on a ground with no noise
_PLAIN_EDGE = 40  # grey levels across 3 pixels, which no soft shadow reaches
_SHORTEST_EDGE = 0.15  # pixels, for each one along the picture; fewer are the weave of a cloth
_SHARP = 0.55  # the share of the change across 9 pixels that an edge makes across 3
_DEEPEST_SHADOW = 0.4
_BRIGHTEST_GLOW = 1.35
_ENCLOSED = 6  # directions of 8
_SHADOW_TINT = 0.2  # how far a shadow strays from the ground's tint, for the light that it takes
_SAMPLES = 40  # along the picture's longer side, to which the ground is fitted


@dataclass(frozen=True, eq=False)
class Ground:
    """A picture's ground.

    Attributes:
        figures: What is not the ground.
        bare: The ground where no shadow falls.
    """

    figures: Mask
    bare: Mask


def find_ground(picture: Picture) -> Ground:
    """Spread the ground over whatever it could be in light or shade, up to the sharp edges."""
    fine, coarse = _ranges(picture, 3), _ranges(picture, 9)
    grain = float(np.median(border(fine)))
    faintest = _FAINTEST + 2 * grain
    model, noise, tint_noise = _fit(picture, fine <= faintest)
    distance, shaded = _compare(picture, model, _FAINTEST + 4 * tint_noise)
    bare = shaded & (distance <= _FAINTEST + 4 * noise)
    edges = (fine > faintest) & ((fine > _SHARP * coarse) | (fine > _PLAIN_EDGE + grain))
    edges &= grown(~shaded | (distance > _FAINTEST + 2 * noise))
    edges = large_parts(edges, _SHORTEST_EDGE * max(edges.shape)) > 0
    passable = shaded & ~edges
    passable &= bare | ~_pale_parts(~passable, shaded, bare)
    regions = components(passable, connectivity=4)
    ground = renamed(regions, _is_ground(regions, bare, coarse).astype(np.int32)) > 0
    peak = np.asarray(cv2.dilate(distance, np.ones((5, 5), np.uint8)), np.uint8)
    _peel(ground, distance, peak, np.where(ground, distance, np.uint8(255)))
    ground |= _second_ground(picture, model, ground, edges)
    # A blotch of the cloth has the ground's tint, and no outline to speak of.
    parts = components(~ground)
    plain = areas(parts, (fine > 2 * faintest) | ~shaded) > 2 * np.sqrt(areas(parts))
    return Ground(plain.take(parts), ground & bare)


def _second_ground(picture: Picture, model: Picture, ground: Mask, edges: Mask) -> Mask:
    """Find more of the same coloured cloth, in quite another light, as behind a turntable."""
    rim = border(picture)
    missed = ~border(ground) & _same_hue(rim, border(model))
    if np.count_nonzero(missed) < min(ground.shape) / 3:
        return np.zeros_like(ground)
    akin = _same_hue(picture, model)
    seen = np.zeros((32, 32, 32), np.bool_)
    for offset in itertools.product((-6, 0, 6), repeat=3):
        seen[tuple(np.clip(rim[missed | border(ground)] + np.array(offset), 0, 255).T // 8)] = True
    known = seen[tuple(np.moveaxis(picture // 8, -1, 0))]
    regions = components(akin & ~edges, connectivity=4)
    return np.asarray(akin & grown((areas(regions, known) > 0.3 * areas(regions))[regions], 3))


def _same_hue(colours: Picture, ground: Picture) -> Mask:
    one, other = (
        rgb - rgb.mean(axis=-1, keepdims=True, dtype=np.float32) for rgb in (colours, ground)
    )
    strength, wanted = np.linalg.norm(one, axis=-1), np.linalg.norm(other, axis=-1)
    aligned = (one * other).sum(axis=-1) > 0.96 * strength * wanted
    return np.asarray(aligned & (wanted > 20) & (strength > 0.45 * wanted))


def _pale_parts(walls: Mask, shaded: Mask, bare: Mask) -> Mask:
    """Tell the inside of a figure that has the ground's tint, and gaps in its outline, from shadow.

    It has walls nearly all round, which a shadow has only in a hole, and some of them are faint.
    """
    faint = walls & shrunk(shaded)
    faint_walls, all_walls = np.divmod(_look_round(walls + faint * np.uint8(16), bare), 16)
    return np.asarray((all_walls >= _ENCLOSED) & (faint_walls > 0))


@kernel
def _look_round(walls: Levels, bare: Mask) -> Levels:
    """Add up the first walls that each pixel meets in 8 directions, short of bare ground."""
    rows, columns = walls.shape
    counts = np.zeros(walls.shape, np.uint8)
    for backwards in (False, True):
        above = np.zeros((3, columns + 2), np.uint8)
        for step in range(rows):
            row = rows - 1 - step if backwards else step
            before, beside = above.copy(), 0
            for column in range(columns):
                wall, shade = walls[row, column], not bare[row, column]
                for slant in range(3):
                    above[slant, column + 1] = wall or shade * before[slant, column + slant]
                    counts[row, column] += above[slant, column + 1]
                along = columns - 1 - column if backwards else column
                beside = walls[row, along] or beside * (not bare[row, along])
                counts[row, along] += beside
    return counts


def _ranges(picture: Picture, size: int) -> NDArray[Any]:
    """Give the widest range of any channel in the square round each pixel."""
    spread = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((size, size), np.uint8))
    red, green, blue = cv2.split(spread)
    return cv2.max(cv2.max(red, green), blue)


def _fit(picture: Picture, calm: Mask) -> tuple[Picture, float, float]:
    """Model the ground as a smooth field of colour, and measure its noise in all and in tint."""
    height, width = calm.shape
    step = max(1, max(height, width) // _SAMPLES)
    regions = components(calm, connectivity=4)
    votes = np.bincount(border(regions), minlength=2)
    # A subject may fill the sides of a tight photograph, but seldom its corners.
    np.add.at(votes, regions[[0, 0, -1, -1], [0, -1, 0, -1]], (height + width) // 8)
    seed = regions[::step, ::step] == 1 + votes[1:].argmax()
    colours = picture[::step, ::step].reshape(-1, 3).T.astype(np.float32, order='C')
    terms = _terms(*seed.shape)
    margin = np.ones_like(seed)
    margin[3:-3, 3:-3] = False  # further in, the calm may have leaked into a smooth subject
    chosen = (seed & margin if (seed & margin).any() else margin).ravel()
    stiffness = 1e-3 * np.diag(np.arange(len(terms)) > 0)  # stay flat where nothing is seen
    for _ in range(5):
        used = terms * (chosen / np.float32(chosen.sum()))
        weights = np.linalg.solve(used @ terms.T + stiffness, used @ colours.T)
        field = weights.T.astype(np.float32) @ terms
        errors = np.abs(colours - field).max(axis=0)
        noise = float(np.sort(errors[chosen])[chosen.sum() // 2])
        chosen = errors <= 1 + 2.5 * noise
    tint_noise = float(np.ptp(colours - field, axis=0)[chosen].mean() / 2)
    model = np.clip(field.T + 0.5, 0, 255).astype(np.uint8, order='C').reshape(*seed.shape, 3)
    return np.asarray(cv2.resize(model, (width, height)), np.uint8), noise, tint_noise


@lru_cache(maxsize=4)
def _terms(rows: int, columns: int) -> Floats:
    """Give the smooth shapes of which a slope of light and a lens's vignette are made."""
    y, x = np.meshgrid(np.linspace(-1, 1, rows), np.linspace(-1, 1, columns), indexing='ij')
    terms = [np.ones_like(x), x, y, x * x, x * y, y * y, (x * x + y * y) ** 2]
    return np.array(terms, np.float32).reshape(len(terms), -1)


@kernel
def _compare(picture: Picture, model: Picture, tolerance: float) -> tuple[Levels, Mask]:
    """Give each pixel's distance from the ground, and whether other light could explain it."""
    seen, expected = picture.reshape(-1), model.reshape(-1)
    distance, shaded = np.empty(len(seen) // 3, np.uint8), np.empty(len(seen) // 3, np.bool_)
    for at in range(len(distance)):
        r, g, b = (
            np.float32(seen[3 * at]),
            np.float32(seen[3 * at + 1]),
            np.float32(seen[3 * at + 2]),
        )
        R, G, B = (
            np.float32(expected[3 * at]),
            np.float32(expected[3 * at + 1]),
            np.float32(expected[3 * at + 2]),
        )
        light = (r + g + b + np.float32(1)) / (R + G + B + np.float32(1))
        light = min(max(light, np.float32(_DEEPEST_SHADOW)), np.float32(_BRIGHTEST_GLOW))
        stray = max(abs(r - light * R), abs(g - light * G), abs(b - light * B))
        distance[at] = max(abs(r - R), abs(g - G), abs(b - B))
        changed = abs(light - np.float32(1)) * max(R, G, B)
        shaded[at] = stray <= np.float32(tolerance) + np.float32(_SHADOW_TINT) * changed
    return distance.reshape(picture.shape[:2]), shaded.reshape(picture.shape[:2])


def _is_ground(regions: Labels, bare: Mask, coarse: NDArray[Any]) -> Mask:
    """Tell which regions are the ground: those that reach the border, and true holes.

    A white shirt on white is enclosed too, but by a faint line.
    """
    sizes, matching = areas(regions), areas(regions, bare)
    outline = grown(regions == 0)
    clear_cut = areas(regions, outline & (coarse > _PLAIN_EDGE)) > 0.85 * areas(regions, outline)
    holes = clear_cut & (matching > 0.25 * sizes) & (sizes > 3)
    share = np.where(sizes > regions.size / 20, 0.1, 0.6)  # an arm may be of nearly its colour
    return np.asarray(holes | (on_border(regions) & (matching > share * sizes)))


@kernel
def _peel(ground: Mask, distance: Levels, peak: Levels, floor: Levels) -> None:
    """Move the ground, in place, into each edge, to where the colour is half-way across.

    `floor` is the ground's own distance, which shadow raises, and 255 off the ground.
    """
    rows, columns = ground.shape
    for _ in range(2):
        before = floor.copy()
        for row in range(rows):
            for column in range(columns):
                if ground[row, column]:
                    continue
                beside = min(
                    before[max(row - 1, 0), column],
                    before[min(row + 1, rows - 1), column],
                    before[row, max(column - 1, 0)],
                    before[row, min(column + 1, columns - 1)],
                )
                own, top = np.int32(distance[row, column]), np.int32(peak[row, column])
                if beside < 255 and 2 * own < top + beside:
                    ground[row, column], floor[row, column] = True, beside
