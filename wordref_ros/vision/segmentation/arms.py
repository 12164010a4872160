"""Telling an arm from what it holds or touches, by colour and by its shape.

An arm is a chain of patches that starts at the picture's edge: sleeve, forearm, hand or glove.
Lengths are in units of a forearm's width, so that the same rules serve with and without depth.
"""

import math
from dataclasses import dataclass

import numpy as np

from wordref_ros.jit import kernel
from wordref_ros.messages.arrays import Labels, Mask
from wordref_ros.vision.segmentation.cloud import Floats, Triple
from wordref_ros.vision.segmentation.colours import contrast, like, skin_like
from wordref_ros.vision.segmentation.regions import (
    STEPS,
    areas,
    enqueue,
    grown,
    large_parts,
    shrunk,
)

FOREARM = 0.065  # metres across

_SAME_MATERIAL = 0.075
_SHADED_FINGER = 0.1
_LIMB_AREA = 0.4  # the least that a sleeve or a hand shows
_FINGER_AREA = 0.5
_THING_AREA = 0.1
_WRIST = 0.45  # anything narrower is a finger
_HAND_LENGTH = 1.3


@dataclass(frozen=True, eq=False)
class _Patch:
    """A stretch of one colour, with its width at each step from where the arm enters."""

    label: int
    piece: int
    colour: Triple
    start: int
    widths: Floats

    @property
    def end(self) -> int:
        return self.start + len(self.widths)

    @property
    def skin(self) -> bool:
        return bool(skin_like(np.array(self.colour)))

    def has_palm(self, unit: float) -> bool:
        """Tell whether it ends by widening after a wrist."""
        span = max(1, round(0.3 * unit))
        widths = np.convolve(self.widths, np.ones(span), 'same')[span:][-round(3.5 * unit) :]
        return bool((widths > 1.2 * np.minimum.accumulate(widths)).any())


def bare_arm(pieces: Labels, standing: Mask, entry: Mask, tones: Floats, unit: float) -> Mask:
    """Find the arm within a clump that reaches into the picture.

    Args:
        pieces: The clump, cut where depth shows a break; all 1 without depth.
        standing: For each piece, whether it is seen to stand on the table.
        entry: Where the clump comes in.
        tones: Each cell's colour.
        unit: A forearm's width, in cells.
    """
    clump = pieces > 0
    steps = _steps(grown(clump), entry) * clump
    labels, colours = _patches(pieces, tones)
    large = np.flatnonzero(areas(labels)[1:] > _THING_AREA * unit**2) + 1
    patches = [_patch(int(label), labels, colours, pieces, steps) for label in large]
    limbs = [patch for patch in patches if patch.widths.sum() > _LIMB_AREA * unit**2]
    chain = _chain(sorted(limbs, key=lambda patch: patch.start), standing, steps, unit)
    if not chain:
        return np.asarray(clump & ~standing[pieces])
    hand = chain[-1]
    worn = np.zeros(len(standing), np.bool_)
    worn[[patch.piece for patch in chain]] = True
    worn[pieces[entry]] = True
    sizes = areas(pieces, length=len(worn))
    handlike = areas(pieces, like(tones, hand.colour, _SHADED_FINGER), len(worn)) > 0.7 * sizes
    fingers = handlike & (sizes < _FINGER_AREA * unit**2)
    standing = standing & ~fingers
    arm = np.isin(labels, [patch.label for patch in chain]) | fingers[pieces]
    arm |= (worn | ~standing)[pieces] & like(tones, hand.colour, _SAME_MATERIAL)
    passed = [patch.label for patch in patches if _passed_over(patch, chain, labels, steps)]
    sleeve = steps < max(hand.start + 0.3 * unit, hand.end - 2.5 * unit)
    arm |= worn[pieces] & sleeve & ~np.isin(labels, passed)
    things = large_parts(shrunk(clump & ~arm), _THING_AREA * unit**2 / 2) > 0
    things = grown(things, 2) & ~arm
    return np.asarray(clump & ~things & ~(standing & ~worn)[pieces])


def arm_in_outline(clump: Mask, entry: Mask, tones: Floats, *, sure: bool) -> tuple[Mask, Mask]:
    """Divide a clump at the border of a flat picture into an arm and objects.

    An arm is long and shows skin. If one is `sure` that the clump is no object itself, either will
    do; with neither it is a scrap of the room.
    """
    nothing = np.zeros_like(clump)
    widths = areas(_steps(clump, entry))[1:]
    unit = 0.9 * float(np.median(widths[: max(1, len(widths) // 2)]))
    long, bare = len(widths) >= 2 * unit, skin_like(tones[clump]).mean() >= 0.25
    if sure and not (long or (bare and len(widths) >= 0.4 * unit)):
        return nothing, nothing
    if not (sure or (long and bare)):
        return nothing, clump
    arm = bare_arm(clump.astype(np.int32), np.zeros(2, np.bool_), entry, tones, unit)
    return arm, clump & ~arm


def _patch(label: int, labels: Labels, colours: Floats, pieces: Labels, steps: Labels) -> _Patch:
    cells = np.flatnonzero(labels == label)
    own = steps.take(cells)
    start = int(own.min())
    widths = np.bincount(own - start).astype(np.float32)
    red, yellow, light = colours[label].tolist()
    return _Patch(label, int(pieces.take(cells[0])), (red, yellow, light), start, widths)


def _passed_over(patch: _Patch, chain: list[_Patch], labels: Labels, steps: Labels) -> bool:
    """Tell an object that sticks out from under the arm from a pattern on its sleeve."""
    if any(math.dist(patch.colour[:2], link.colour[:2]) < _SAME_MATERIAL for link in chain):
        return False
    if patch.widths.sum() > 0.7 * areas(steps)[patch.start : patch.end].sum():
        return False  # the arm goes through it
    own = labels == patch.label
    outline = own & ~shrunk(own)
    return bool(grown(labels == 0, 2)[outline].mean() > 0.5)


def _chain(patches: list[_Patch], standing: Mask, steps: Labels, unit: float) -> list[_Patch]:
    """Follow the patches from the picture's edge to the one that is the hand."""
    widths = areas(steps)
    chain: list[_Patch] = []
    for patch in patches:
        rests = standing[patch.piece] and not patch.skin
        if patch.start <= 2:
            chain = sorted([*chain, patch], key=lambda link: link.end)
        elif not chain:
            chain += [] if rests else [patch]
        elif not rests and patch.end > chain[-1].end and patch.start > chain[-1].end - 1.2 * unit:
            last = chain[-1]
            joint = widths[max(1, patch.start - round(0.2 * unit)) : patch.start + 1].min()
            long = len(widths) - patch.start > _HAND_LENGTH * unit
            gripped = last.has_palm(unit) or (last.skin and last.piece != patch.piece)
            if joint > _WRIST * unit and ((patch.skin and not last.skin) or (long and not gripped)):
                chain.append(patch)
    return chain


@kernel
def _steps(mask: Mask, entry: Mask) -> Labels:
    """Count the steps from the entry to each cell, within a mask, from 1."""
    rows, columns = mask.shape
    steps = entry.astype(np.int32)
    queue, end = enqueue(entry)
    at = 0
    while at < end:
        row, column = divmod(queue[at], np.int32(columns))
        at += 1
        # Diagonals on every other step make the fronts nearly round.
        diagonals = steps[row, column] % 2
        for y in range(max(row - 1, 0), min(row + 2, rows)):
            for x in range(max(column - 1, 0), min(column + 2, columns)):
                if mask[y, x] and not steps[y, x] and (diagonals or y == row or x == column):
                    steps[y, x] = steps[row, column] + 1
                    queue[end] = y * columns + x
                    end += 1
    return steps


@kernel
def _patches(pieces: Labels, tones: Floats) -> tuple[Labels, Floats]:
    """Divide pieces into stretches of one colour, and give each one's mean tone."""
    rows, columns = pieces.shape
    labels = np.zeros(pieces.shape, np.int32)
    means = np.zeros((pieces.size + 1, 3), np.float32)
    queue = np.empty(pieces.size, np.int32)
    label = 0
    for seed in np.flatnonzero(pieces):
        row, column = divmod(seed, columns)
        if labels[row, column]:
            continue
        label += 1
        labels[row, column], queue[0], at, end = label, seed, 0, 1
        while at < end:
            row, column = divmod(queue[at], np.int32(columns))
            at += 1
            for axis in range(3):
                means[label, axis] += (tones[row, column, axis] - means[label, axis]) / at
            for down, right in STEPS:
                y, x = row + down, column + right
                if not (0 <= y < rows and 0 <= x < columns) or labels[y, x]:
                    continue
                away = (
                    tones[y, x, 0] - means[label, 0],
                    tones[y, x, 1] - means[label, 1],
                    tones[y, x, 2] - means[label, 2],
                )
                if pieces[y, x] == pieces[row, column] and contrast(away) < _SAME_MATERIAL:
                    labels[y, x], queue[end] = label, y * columns + x
                    end += 1
    return labels, means[: label + 1]
