"""Which of a frame's objects is which of those seen before."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from wordref_ros.vision import boxes
from wordref_ros.vision.blobs import Blob
from wordref_ros.vision.traces import Trace

_NEVER = 100.0
_FAR = 3.0  # the cost of a distance, at most; an object in a hand can be anywhere a frame later
_CHANGED = 5.0  # the cost of looking different in the same place
_SURE = 0.7  # the unlikeness under which an object is known by its look alone


def match(traces: Sequence[Trace], blobs: Sequence[Blob], last_frame: float) -> dict[Trace, Blob]:
    """Pair traces with blobs at the least total cost, leaving out those that fit nothing."""
    if not (traces and blobs):
        return {}
    unlike = np.array([[_unlikeness(trace, blob) for blob in blobs] for trace in traces])
    shift = _common_shift(traces, blobs, unlike)
    costs = np.array(
        [
            [_cost(trace, blob, unlike[i, j], shift, last_frame) for j, blob in enumerate(blobs)]
            for i, trace in enumerate(traces)
        ]
    )
    # Leaving a pair unmatched costs little more than the worst match, so that one good match is
    # never given up for two poor ones.
    rows, columns = linear_sum_assignment(np.minimum(costs, _CHANGED + 1))
    return {traces[i]: blobs[j] for i, j in zip(rows, columns, strict=True) if costs[i, j] < _NEVER}


def _unlikeness(trace: Trace, blob: Blob) -> float:
    known = trace.best
    if known.whole and blob.look.radius > 2 * known.look.radius:  # hiding a part cannot do that
        return _NEVER
    return known.look.unlikeness(blob.look, whole=blob.whole and known.whole)


def _cost(trace: Trace, blob: Blob, unlike: float, shift: boxes.Shift, last_frame: float) -> float:
    expected = boxes.shifted(trace.box, shift)
    distance = math.dist(boxes.centre(expected), boxes.centre(blob.box)) / boxes.side(expected)
    inside = boxes.share_inside(blob.box, expected)
    mutual, overlap = sorted([inside, boxes.share_inside(expected, blob.box)])
    if not trace.id:
        # A newcomer yields to an object that is already known.
        fits = unlike < 1 and (overlap > 0 or blob.touched)
        return _CHANGED - 0.5 + 0.1 * min(distance, _FAR) if fits else _NEVER
    if unlike < (1 if overlap > 0.3 else _SURE):
        return unlike + min(distance, _FAR - 1 / (1 + distance)) + 0.3 * trace.lost
    # Light changes, neighbours merge, and a hand hides the part that had the colour. But what
    # looks different after being out of sight is another object.
    watched = trace.seen == last_frame and overlap > 0.6 and mutual > 0.3
    glimpsed = blob.touched and inside > 0.8 and not trace.lost and unlike < 2
    return _CHANGED + 0.2 * min(distance, _FAR) if watched or glimpsed else _NEVER


def _common_shift(
    traces: Sequence[Trace], blobs: Sequence[Blob], unlike: NDArray[np.float64]
) -> boxes.Shift:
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
    best = max(sorted(shifts, key=lambda shift: np.hypot(*shift))[:200], key=support)
    if support(best) <= max(standing, 1):
        return 0.0, 0.0
    right, down = np.median(shifts[agreeing(best)], axis=0).tolist()
    return right, down
