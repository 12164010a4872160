"""Objects on a plain background, from colour alone."""

import math

import cv2
import numpy as np

from wordref_ros.messages.arrays import Labels, Mask, Picture
from wordref_ros.vision.segmentation.arms import arm_in_outline
from wordref_ros.vision.segmentation.cloud import Floats, Indices
from wordref_ros.vision.segmentation.colours import like, likeness, reduced, skin_like, tones
from wordref_ros.vision.segmentation.figures import find_ground
from wordref_ros.vision.segmentation.outlines import enlarge
from wordref_ros.vision.segmentation.protocol import Segmentation
from wordref_ros.vision.segmentation.regions import (
    areas,
    bounds,
    components,
    grown,
    join,
    kept,
    large_parts,
    on_border,
    renamed,
    resized,
    shrunk,
)

_SIDE = 320  # cells along the longer side of the reduced picture, at most
_SPECK = 1e-4  # of the picture
_SMALLEST = 5e-4
_DUST = 25e-4  # beside a close-up
_MOST_PARTS = 120  # the largest; any more are the pattern of a cloth
_NEAR = 0.025  # of the longer side: the gap across which a scrap still belongs to an object
_ROOM_SPAN = 0.4  # of a side; an arm is narrower
_SAME_SKIN = 0.1  # the contrast between its lit and shaded sides
_LARGEST_HAND = 0.04  # of the picture, with a bare forearm
_THUMBNAIL = 100  # pixels along the longer side, too few for a scene
_TIGHT = 0.8  # a product fills this much of its photograph's width or height


def segment_on_backdrop(picture: Picture, *, live: bool) -> Segmentation:
    """Find the objects in a picture. If it is `live`, none of them touches the border."""
    height, width = picture.shape[:2]
    step = min(math.ceil(max(height, width) / _SIDE), height, width)
    small = reduced(picture, step)
    ground, tone_grid = find_ground(small), tones(small)
    arms, figures = _arms(ground.figures, tone_grid, live=live)
    labels = _objects(large_parts(figures, 3), tone_grid, photograph=not live)
    arm = int(labels.max()) + 1
    labels[arms] = arm
    full = enlarge(labels, tone_grid, picture, step) if step > 1 else labels
    wanted = areas(full, length=arm + 1) > 0
    hand = full == arm if wanted[arm] else None
    wanted[arm] = False
    surface = resized(ground.bare & ~grown(ground.figures), width, height)
    return Segmentation(kept(full, wanted), hand, surface)


def _arms(figures: Mask, tone_grid: Floats, *, live: bool) -> tuple[Mask, Mask]:
    """Mark the arms, and what may be objects; the rest is the room round the backdrop."""
    arms = np.zeros_like(figures)
    least = max(3, _SPECK * figures.size)
    parts = large_parts(figures, least)
    sizes, entering = areas(parts), on_border(parts)
    # With nothing clear of the border, what touches it is a photograph's subject.
    if not entering.any() or not (live or sizes[~entering].max() > 4 * _SMALLEST * parts.size):
        return arms, parts > 0
    room = _room(figures)
    parts = large_parts(figures & ~room, least)
    outside = grown(room, 2)
    outside[[0, -1]] = outside[:, [0, -1]] = True
    candidates = parts > 0
    for part in np.flatnonzero(areas(parts, outside)):
        clump = parts == part
        box = bounds(clump)
        # Copies, since a kernel is compiled anew for arrays that are not contiguous.
        clump, colours = clump[box].copy(), tone_grid[box].copy()
        arm, things = arm_in_outline(clump, outside[box] & clump, colours, sure=live)
        arms[box] |= arm
        candidates[box] &= things | ~clump
    return arms | _rest_of_hands(arms, room, figures, tone_grid), candidates


def _rest_of_hands(arms: Mask, room: Mask, figures: Mask, tone_grid: Floats) -> Mask:
    """Follow the skin that crosses the table's edge back into the room, where the hand may be.

    A fingertip alone shows neither that it is one nor which way it points.
    """
    crossing = arms & grown(room, 4)
    colours = tone_grid[crossing]
    colours = colours[skin_like(colours)]
    if not len(colours):
        return np.zeros_like(arms)
    behind = room & figures  # a wooden table's own edge is in the room too
    skin, seen = behind.copy(), tone_grid[behind]
    skin[behind] = skin_like(seen) & like(seen, np.median(colours, axis=0), _SAME_SKIN)
    parts, beside = components(grown(shrunk(skin))), grown(crossing, 3)
    # A wall or a door may be of the same colour, and is larger.
    hands = ((areas(parts, beside) > 0) & (areas(parts) < _LARGEST_HAND * parts.size)).take(parts)
    joints = behind & beside & grown(hands, 3)  # where the edge blurs the skin's colour
    return np.asarray(hands | joints)


def _room(figures: Mask) -> Mask:
    """Mark what runs along a side of the picture from a corner, as past a table's edge."""
    room = np.zeros_like(figures)
    solid = shrunk(grown(figures, 2), 2)
    for turns in range(4):
        side = np.rot90(solid, turns)
        if side[0].mean() < _ROOM_SPAN or not side[0, [0, -1]].any():
            continue
        depths = (
            side[: len(side) // 2 + 1].cumprod(axis=0, dtype=np.uint8).sum(axis=0, dtype=np.float32)
        )
        window = np.ones((1, round(_ROOM_SPAN * len(depths)) | 1), np.uint8)
        opened = cv2.morphologyEx(depths[None], cv2.MORPH_OPEN, window)  # all but the arms
        np.rot90(room, turns)[:] |= (np.arange(len(side))[:, None] < opened + 2) & (opened > 0)
    return room


def _objects(parts: Labels, tone_grid: Floats, *, photograph: bool) -> Labels:
    """Join the parts of each object, and drop the specks."""
    sizes = areas(parts)
    parts = kept(parts, sizes >= np.sort(sizes)[-_MOST_PARTS:][0])
    sizes = areas(parts)
    groups = join(len(sizes), _scraps(parts, sizes))
    parts = renamed(parts, groups)
    sizes = areas(parts)
    # A line one cell wide is a crack or a crease in the backdrop, unless nothing else is there.
    solid = areas(parts, shrunk(parts > 0)) > 0
    keep = (sizes >= _SMALLEST * parts.size) & (solid | (photograph and not solid.any()))
    if photograph and sizes.max() > parts.size / 20:
        keep &= sizes > min(sizes.max() / 60, _DUST * parts.size)
    parts = kept(parts, keep)
    if photograph and _one_product(parts, tone_grid):
        return (parts > 0).astype(np.int32)
    return parts


def _scraps(parts: Labels, sizes: Indices) -> list[tuple[int, int]]:
    """Pair each small part with a much larger one that is very near."""
    gap = max(2, round(_NEAR * max(parts.shape)))
    pairs = []
    for part in np.flatnonzero((sizes > 0) & (sizes < sizes.max() / 8)).tolist():
        own = parts == part
        box = bounds(own, spare=gap)
        near = parts[box][grown(own[box], gap)]
        whole = int(near[sizes[near].argmax()])
        if sizes[whole] > 8 * sizes[part]:
            pairs.append((part, whole))
    return pairs


def _one_product(parts: Labels, tone_grid: Floats) -> bool:
    """Tell a tight photograph of one product, such as a pair of shoes, from a scene.

    Its parts fill the frame together and lie close, and at most two, of like colours, are large.
    """
    sizes = areas(parts)
    if len(sizes) <= 2:
        return False
    occupied = parts > 0
    _, _, width, height = cv2.boundingRect(occupied.view(np.uint8))
    across, along = sorted((height / parts.shape[0], width / parts.shape[1]))
    close = components(grown(occupied, round(0.06 * max(parts.shape)))).max() == 1
    if max(parts.shape) <= _THUMBNAIL:
        return bool(close)
    main = np.flatnonzero(sizes > sizes.max() / 8)
    if along < _TIGHT or across < _TIGHT / 2 or len(main) > 2 or not close:
        return False
    cells = np.flatnonzero(occupied)
    alike = likeness(tone_grid, cells, parts.take(cells), len(sizes))
    return bool(alike[main[0], main[-1]] > 0.7)
