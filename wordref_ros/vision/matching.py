"""Which of a frame's objects is which of those seen before."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import linear_sum_assignment

from wordref_ros.vision import boxes
from wordref_ros.vision.blobs import Blob
from wordref_ros.vision.looks import unlikeness
from wordref_ros.vision.traces import Trace

Pairs = NDArray[np.float64]
"""(traces, blobs)."""

_NEVER = 100.0
_FAR = 3.0  # the cost of a distance, at most; an object in a hand can be anywhere a frame later
_CHANGED = 5.0  # the cost of looking different in the same place
_SURE = 0.7  # the unlikeness under which an object is known by its look alone
_SHIFTS_TRIED = 200  # the shortest


def match(traces: Sequence[Trace], blobs: Sequence[Blob], last_frame: float) -> dict[Trace, Blob]:
    """Pair traces with blobs at the least total cost, leaving out those that fit nothing."""
    if not (traces and blobs):
        return {}
    unlike = _unlikeness([trace.best for trace in traces], blobs)
    costs = _costs(traces, blobs, unlike, _common_shift(traces, blobs, unlike), last_frame)
    # Leaving a pair unmatched costs little more than the worst match, so that one good match is
    # never given up for two poor ones.
    rows, columns = linear_sum_assignment(np.minimum(costs, _CHANGED + 1))
    return {traces[i]: blobs[j] for i, j in zip(rows, columns, strict=True) if costs[i, j] < _NEVER}


def _unlikeness(known: Sequence[Blob], blobs: Sequence[Blob]) -> Pairs:
    was_whole = _column([blob.whole for blob in known])
    unlike = unlikeness(
        _column([blob.look.traits for blob in known]),
        np.array([blob.look.traits for blob in blobs]),
        whole=was_whole & [blob.whole for blob in blobs],
    )
    doubled = 2 * _column([b.look.radius for b in known]) < [b.look.radius for b in blobs]
    return np.where(was_whole & doubled, _NEVER, unlike)  # hiding a part cannot do that


def _costs(
    traces: Sequence[Trace],
    blobs: Sequence[Blob],
    unlike: Pairs,
    shift: boxes.Shift,
    last_frame: float,
) -> Pairs:
    expected, found = [boxes.shifted(t.box, shift) for t in traces], [blob.box for blob in blobs]
    apart = _column([boxes.centre(box) for box in expected]) - [boxes.centre(b) for b in found]
    distance = np.hypot(apart[..., 0], apart[..., 1]) / _column([boxes.side(b) for b in expected])
    inside, around = boxes.shares_inside(found, expected).T, boxes.shares_inside(expected, found)
    mutual, overlap = np.minimum(inside, around), np.maximum(inside, around)
    touched = np.array([blob.touched for blob in blobs])
    new, lost = _column([not t.id for t in traces]), _column([t.lost for t in traces])

    alike = unlike < np.where(overlap > 0.3, 1, _SURE)
    # Light changes, neighbours merge, and a hand hides the part that had the colour. But what
    # looks different after being out of sight is another object.
    watched = _column([t.seen == last_frame for t in traces]) & (overlap > 0.6) & (mutual > 0.3)
    glimpsed = touched & (inside > 0.8) & ~lost & (unlike < 2)
    as_known = np.where(
        alike,
        unlike + np.minimum(distance, _FAR - 1 / (1 + distance)) + 0.3 * lost,
        np.where(watched | glimpsed, _CHANGED + 0.2 * np.minimum(distance, _FAR), _NEVER),
    )
    # A newcomer yields to an object that is already known.
    fits = (unlike < 1) & ((overlap > 0) | touched)
    as_new = np.where(fits, _CHANGED - 0.5 + 0.1 * np.minimum(distance, _FAR), _NEVER)
    return np.where(new, as_new, as_known)


def _column(values: ArrayLike) -> NDArray[Any]:
    """Stand one value for each trace on end, to be set against those of every blob."""
    return np.asarray(values)[:, None]


def _common_shift(traces: Sequence[Trace], blobs: Sequence[Blob], unlike: Pairs) -> boxes.Shift:
    """Find the jump of the whole picture that most objects agree with, if standing still fails."""
    present = np.array([not trace.lost for trace in traces])
    rows, columns = np.nonzero((unlike < 1) & present[:, None])
    before = np.array([boxes.centre(trace.box) for trace in traces])[rows]
    shifts = np.array([boxes.centre(blob.box) for blob in blobs])[columns] - before
    slack = np.array([boxes.side(trace.box) / 2 for trace in traces])[rows]

    def agreeing(shift: NDArray[np.float64]) -> NDArray[np.bool_]:
        # Perspective shifts no two objects quite alike.
        return np.asarray(np.hypot(*(shifts - shift).T) < slack + 0.15 * np.hypot(*shift))

    def support(shift: NDArray[np.float64]) -> int:
        return len(set(rows[agreeing(shift)].tolist()))

    standing = support(np.zeros(2))
    if standing == present.sum() or not len(rows):
        return 0.0, 0.0
    best = max(shifts[np.argsort(np.hypot(*shifts.T), kind='stable')[:_SHIFTS_TRIED]], key=support)
    if support(best) <= max(standing, 1):
        return 0.0, 0.0
    right, down = np.median(shifts[agreeing(best)], axis=0).tolist()
    return right, down
