"""Colour as segmentation needs it: tint apart from brightness, which shading changes."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Labels, Mask, Picture
from wordref_ros.vision.segmentation.cloud import Floats, Indices, Triple

_DARK = 60  # added to R + G + B, so that the noise of dark pixels is not taken for a tint
_LIGHTNESS = 0.16  # its weight beside a tint, squared
_BINS = 32  # along each of the two tints
_LEVELS = 16  # of brightness
_TINTS, _LIGHTS = 10, 3  # steps in a unit of tint and of lightness, in a palette
_TILE = 16  # cells
_WIDESPREAD = 0.15  # the share of the table's tiles in which each of its own colours shows
_DEEPEST_SHADOW = 0.55  # of the square root of brightness


def reduced(picture: Picture, step: int) -> Picture:
    """Average each square of pixels, leaving out any rows and columns that are left over."""
    rows, columns = picture.shape[0] // step, picture.shape[1] // step
    covered = picture[: rows * step, : columns * step]
    return np.asarray(cv2.resize(covered, (columns, rows), interpolation=cv2.INTER_AREA), np.uint8)


@kernel
def tone(red: float, green: float, blue: float) -> Triple:
    """Give two tints from -1 to 1 (green to red, blue to yellow) and a lightness from 0 to 1."""
    total = np.float32(red) + np.float32(green) + np.float32(blue)
    scale = np.float32(1) / (total + np.float32(_DARK))
    return (
        (np.float32(red) - np.float32(green)) * scale,
        (total - np.float32(3) * np.float32(blue)) * np.float32(0.5) * scale,
        np.sqrt(total * np.float32(1 / 766)),
    )


@kernel
def tones(picture: Picture) -> Floats:
    """Give each pixel's tone."""
    pixels = picture.reshape(-1)
    result = np.empty(len(pixels), np.float32)
    for at in range(len(pixels) // 3):
        result[3 * at], result[3 * at + 1], result[3 * at + 2] = tone(
            pixels[3 * at], pixels[3 * at + 1], pixels[3 * at + 2]
        )
    return result.reshape(picture.shape)


@kernel
def contrast(difference: Triple) -> float:
    """Size a difference of tones. Shading one material stays under about 0.1."""
    red, yellow, light = difference
    return float(np.sqrt(red * red + yellow * yellow + _LIGHTNESS * light * light))


def contrasts(differences: NDArray[Any]) -> Floats:
    """Size (..., 3) differences of tones, as `contrast` does."""
    return np.asarray(np.sqrt(differences**2 @ np.array([1, 1, _LIGHTNESS], np.float32)))


def like(tone_grid: Floats, colour: ArrayLike, within: float) -> Mask:
    """Mark the cells whose contrast with a colour is under a limit."""
    return contrasts(tone_grid - np.asarray(colour, np.float32)) < within


def skin_like(colours: NDArray[Any]) -> Mask:
    """Mark the (..., 3) tones that are a muted orange, as all skin is in ordinary light."""
    red, yellow = colours[..., 0], colours[..., 1]
    orange = (yellow > 0.3 * red) & (yellow < 2.2 * red)
    return np.asarray(orange & (red > 0.025) & (red < 0.22) & (yellow < 0.26))


def foreign_colours(tone_grid: Floats, bare: Mask) -> Mask:
    """Mark the cells whose colour is not the table's, lit or in shadow.

    The table's colours are those found all over it, so grain and patterns are among them,
    while a flat object's is not, however large it is.
    """
    bins = _bins(tone_grid)
    tiles, total = _count_tiles(bins, bare)
    return np.asarray(~_with_shadows(tiles >= max(1, _WIDESPREAD * total)).take(bins))


@kernel
def _bins(tone_grid: Floats) -> Labels:
    values = tone_grid.reshape(-1)
    bins = np.empty(len(values) // 3, np.int32)
    half = np.float32(_BINS / 2)
    for at in range(len(bins)):
        red = np.int32((values[3 * at] + np.float32(1)) * half)
        yellow = np.int32((values[3 * at + 1] + np.float32(1)) * half)
        bins[at] = (red * _BINS + yellow) * _LEVELS + np.int32(values[3 * at + 2] * _LEVELS)
    return bins.reshape(tone_grid.shape[:2])


@kernel
def _count_tiles(bins: Labels, bare: Mask) -> tuple[Labels, int]:
    """Count the tiles in which each colour shows, and those with any bare table."""
    tiles = np.zeros(_BINS * _BINS * _LEVELS, np.int32)
    last_seen = np.zeros_like(tiles)
    total = 0
    for top in range(0, bins.shape[0], _TILE):
        for left in range(0, bins.shape[1], _TILE):
            found = False
            for row in range(top, min(top + _TILE, bins.shape[0]), 2):
                for column in range(left, min(left + _TILE, bins.shape[1]), 2):
                    if bare[row, column] and last_seen[bins[row, column]] <= total:
                        last_seen[bins[row, column]] = total + 1
                        tiles[bins[row, column]] += 1
                        found = True
            total += found
    return tiles, total


@kernel
def _with_shadows(common: Mask) -> Mask:
    """Add the neighbours of each colour, and its darker shades."""
    native = np.zeros((_BINS, _BINS, _LEVELS), np.bool_)
    for index in range(len(common)):
        if not common[index]:
            continue
        red, yellow, level = index // (_BINS * _LEVELS), index // _LEVELS % _BINS, index % _LEVELS
        for near_red in range(max(red - 1, 0), min(red + 2, _BINS)):
            for near_yellow in range(max(yellow - 1, 0), min(yellow + 2, _BINS)):
                for shade in range(int(level * _DEEPEST_SHADOW), min(level + 2, _LEVELS)):
                    native[near_red, near_yellow, shade] = True
    return native.reshape(-1)


def likeness(tone_grid: Floats, cells: Indices, owners: Labels, count: int) -> Floats:
    """Tell, for each pair of owners, how alike their cells' colours are, from 0 to 1."""
    roots = np.sqrt(_palettes(tone_grid, cells, owners, count))
    return np.asarray(roots @ roots.T)


@kernel
def _palettes(tone_grid: Floats, cells: Indices, owners: Labels, count: int) -> Floats:
    """Give each owner's shares of some coarse colours, each cell split among the nearest."""
    values = tone_grid.reshape(-1)
    shares = np.zeros((count, 2 * _TINTS + 1, 2 * _TINTS + 1, _LIGHTS + 1), np.float32)
    for at in range(0, len(cells), 3):
        first = 3 * cells[at]
        red, yellow = (values[first] + 1) * _TINTS, (values[first + 1] + 1) * _TINTS
        light = values[first + 2] * _LIGHTS
        for r in range(int(red), int(red) + 2):
            for y in range(int(yellow), int(yellow) + 2):
                weight = (1 - abs(red - r)) * (1 - abs(yellow - y))
                for level in range(int(light), int(light) + 2):
                    shares[owners[at], r, y, level] += weight * (1 - abs(light - level))
    flat = shares.reshape(count, -1)
    for owner in range(count):
        total = flat[owner].sum() + 1e-9
        for colour in range(flat.shape[1]):
            flat[owner, colour] /= total
    return flat
