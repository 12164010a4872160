"""Whether depth is registered to colour: if so, its steps fall on edges of the picture."""

import itertools
import math
from collections import deque

import cv2
import numpy as np
from numpy.typing import NDArray

from wordref_ros.messages.arrays import Depth, Picture

REMEDY = (
    "turn on the driver's registration (depth_registration for openni2, align_depth.enable for "
    'RealSense) and name its registered depth topic in the setup'
)

_CHECK_EVERY = 2.0  # seconds
_AGREEMENT = 0.8
_AGREEMENT_IF_SUSPECT = 0.95
_WIDTH = 160  # pixels; registration is never finer than one of these
_STEP = 0.03  # of the distance, between pixels two apart
_FEWEST_STEPS = 40
_MOST_STEPS = 300
_SHIFTS = np.array(list(itertools.product(range(-10, 11), range(-5, 6))))
_ZOOMS = (1.0, 0.9, 1.1, 1.25, 1.4, 1.6)  # the depth sensor mostly has the wider lens


class RegistrationCheck:
    """Looks at a frame now and then, and goes by most of its last three verdicts."""

    def __init__(self) -> None:
        self._checked = -math.inf
        self._faults: deque[str] = deque(maxlen=3)

    @property
    def fault(self) -> str | None:
        """What shows that depth is unregistered, and the remedy."""
        faults = [fault for fault in self._faults if fault]
        if 2 * len(faults) <= len(self._faults):
            return None
        return f'depth is not registered to colour ({faults[-1]}); {REMEDY}'

    def look(self, colour: Picture, depth: Depth, frame_ids: tuple[str, str], now: float) -> None:
        """Judge a frame, if it is time to. The frame ids are those of colour, then depth."""
        if now - self._checked < _CHECK_EVERY:
            return
        self._checked = now
        agreement = edge_agreement(colour, depth)
        # Two names may stand for one place, so the edges have the last word.
        ours, theirs = (name.lstrip('/') for name in frame_ids)
        if ours and theirs and ours != theirs and (agreement or 0) < _AGREEMENT_IF_SUSPECT:
            self._faults.append(f'it is in the frame {theirs!r}, and colour in {ours!r}')
        elif agreement is not None and agreement < _AGREEMENT:
            self._faults.append("its steps miss the picture's edges")
        else:
            self._faults.append('')


def edge_agreement(colour: Picture, depth: Depth) -> float | None:
    """Compare how well depth steps meet colour edges as they lie, and when best shifted and zoomed.

    Returns:
        1 if no shift or zoom improves on it, less the more one does; None with too few steps.
    """
    height = _WIDTH * colour.shape[0] // colour.shape[1]
    size = np.array([_WIDTH, min(max(3, height), 2 * _WIDTH)])
    small = cv2.resize(colour, size.tolist(), interpolation=cv2.INTER_AREA).astype(np.float32)
    near = np.asarray(cv2.resize(depth, size.tolist(), interpolation=cv2.INTER_NEAREST), np.float32)
    steps = [_steps(near), _steps(near.T)[:, ::-1]]
    if sum(map(len, steps)) < _FEWEST_STEPS:
        return None
    edges = [_edges(small, 1, 0), _edges(small, 0, 1)]
    fits = np.zeros((len(_ZOOMS), len(_SHIFTS)))
    for places, strength in zip(steps, edges, strict=True):
        some = places[:: 1 + sum(map(len, steps)) // _MOST_STEPS]
        for index, zoom in enumerate(_ZOOMS):
            zoomed = np.rint((some - size / 2) * zoom + size / 2).astype(int)
            columns = (zoomed[:, :1] + _SHIFTS[:, 0]).clip(0, size[0] - 1)
            rows = (zoomed[:, 1:] + _SHIFTS[:, 1]).clip(0, size[1] - 1)
            fits[index] += strength[rows, columns].sum(axis=0)
    as_it_lies = fits[0, np.abs(_SHIFTS).max(axis=1) <= 1].max()
    return float(as_it_lies / fits.max()) if fits.any() else None


def _steps(depth: Depth) -> NDArray[np.intp]:
    """Find the (column, row) of each step along a row, looking across the shadow that it casts."""
    rows, columns = np.nonzero(depth)
    readings = depth[rows, columns]
    rise = np.diff(readings)
    steep = np.abs(rise) > _STEP * readings[1:]
    found = np.flatnonzero(steep & (np.diff(rows) == 0) & (np.diff(columns) <= 4))
    nearer = found + (rise[found] < 0)
    return np.column_stack([columns[nearer], rows[nearer]])


def _edges(picture: NDArray[np.float32], across: int, down: int) -> NDArray[np.float32]:
    """Measure edges in one direction, capped so that a few strong ones do not decide."""
    change = np.abs(cv2.Sobel(picture, cv2.CV_32F, across, down)) @ np.ones(3, np.float32)
    strength: NDArray[np.float32] = np.minimum(change, 300)
    strength[[0, -1]] = strength[:, [0, -1]] = 0
    return strength
