"""Identities that last from frame to frame."""

import math
import statistics
from collections.abc import Iterator, Sequence

import numpy as np

from wordref_ros.messages.arrays import Mask
from wordref_ros.vision import boxes
from wordref_ros.vision.blobs import Blob
from wordref_ros.vision.matching import match
from wordref_ros.vision.traces import SETTLE, Trace

_GRACE = 0.4  # seconds for which an object may be missed
_MEMORY = 60.0  # seconds for which a lost one is known again
_MOST_LOST = 16
_COVER = 0.2  # the share of a box under the hand that explains why its object is not seen
_TURN = 4  # pixels


class Tracker:
    """Follows objects under hands, into hands, and while the camera turns.

    Attributes:
        turned: When the camera was last seen to move.
    """

    def __init__(self, ids: Iterator[int]) -> None:
        self.turned = -math.inf
        self._ids = ids
        self._traces: list[Trace] = []
        self._last_frame = -math.inf

    @property
    def present(self) -> list[Trace]:
        """The objects in view or under the hand."""
        return [trace for trace in self._traces if trace.id and not trace.lost]

    @property
    def known(self) -> list[Trace]:
        """Those, with the newcomers and the lost."""
        return self._traces

    def update(self, blobs: Sequence[Blob], hand: Mask | None, now: float) -> None:
        """Take in the next frame's objects."""
        matches = match(self._traces, blobs, self._last_frame)
        shift = _turn(matches)
        if shift is not None:
            self.turned = now
            for trace in self._traces:
                trace.follow(shift, matches.get(trace))
        for trace in self._traces:
            if trace in matches:
                trace.see(matches[trace], now)
                if not trace.id and now - trace.born >= SETTLE:
                    trace.id = next(self._ids)
            elif trace.id and not trace.lost:
                self._miss(trace, hand, now)
        self._forget(now)
        taken = set(matches.values())
        self._begin([blob for blob in blobs if blob not in taken], now)
        self._last_frame = now

    def _begin(self, newcomers: Sequence[Blob], now: float) -> None:
        covered = [trace.box for trace in self.present if trace.covered == now]
        for blob in newcomers:
            # An arm across an object leaves a piece on each side.
            if not (blob.touched and (boxes.shares_inside([blob.box], covered) > 0.8).any()):
                self._traces.append(Trace.begin(blob, now))

    def _miss(self, trace: Trace, hand: Mask | None, now: float) -> None:
        under = np.zeros(0) if hand is None else hand[boxes.window(trace.box)]
        if np.count_nonzero(under) > _COVER * under.size:
            trace.covered = now
        last = max(trace.seen, trace.covered)
        trace.lost = now - last > _GRACE and last < self._last_frame

    def _forget(self, now: float) -> None:
        lost = [trace for trace in self._traces if trace.lost and now - trace.seen < _MEMORY]
        recent = sorted(lost, key=lambda trace: trace.seen)[-_MOST_LOST:]
        self._traces = [
            trace
            for trace in self._traces
            if (trace in recent if trace.lost else trace.id or trace.seen == now)
        ]


def _turn(matches: dict[Trace, Blob]) -> boxes.Shift | None:
    """Give the picture's shift if most objects have left their places, not all of them by hand."""
    witnesses = {t: blob for t, blob in matches.items() if not (t.lost or t.carried)}
    travels = {trace: boxes.travel(trace.home, blob.box) for trace, blob in witnesses.items()}
    moved = [trace for trace, travel in travels.items() if math.hypot(*travel) >= _TURN]
    if len(moved) < 2 or 2 * len(moved) <= len(witnesses):
        return None
    if all(witnesses[trace].touched for trace in moved):
        return None
    right, down = zip(*(travels[trace] for trace in moved), strict=True)
    return statistics.median(right), statistics.median(down)
