"""Which depth message goes with which colour message."""

import itertools
import math
import statistics
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from wordref_ros.messages.images import decode_stamp

JUMP_BACK = 0.25
"""Seconds by which time must go back to count as a new start, such as a bag that loops."""

_KEPT = 12  # messages, so that one stream may run 0.4 s behind the other at 30 Hz
_PATIENCE = 1.0  # seconds without matching stamps, after which the order of arrival is used


@dataclass(frozen=True, eq=False)
class Arrival:
    """A message, not yet decoded. Its stamp is None if it is zero or stuck."""

    message: Any
    stamp: float | None
    received: float


class Stream:
    """The last few messages of one topic that are still unused, and when others came."""

    def __init__(self) -> None:
        self.waiting: deque[Arrival] = deque(maxlen=_KEPT)
        self.receipts: deque[float] = deque(maxlen=60)
        self.count = 0
        self._stamps: deque[float] = deque(maxlen=_KEPT)

    def add(self, message: Any, received: float) -> None:
        """Keep a message, and forget the earlier ones if time has jumped back."""
        stamp = decode_stamp(message)
        if self._stamps and stamp == self._stamps[-1]:
            stamp = None
        if stamp is not None:
            if self._stamps and stamp < self._stamps[-1] - JUMP_BACK:
                self._stamps.clear()
                self.waiting.clear()
            self._stamps.append(stamp)
        self.waiting.append(Arrival(message, stamp, received))
        self.receipts.append(received)
        self.count += 1

    def use(self, arrival: Arrival) -> None:
        """Drop a message and all that came before it."""
        while self.waiting.popleft() is not arrival:
            pass

    def rate(self, now: float) -> float:
        """Count the messages a second, over the last five seconds."""
        recent = [time for time in self.receipts if now - time < 5]
        span = recent[-1] - recent[0] if recent else 0
        return (len(recent) - 1) / span if span else 0.0

    def period(self, *, stamped: bool) -> float:
        """Give the usual seconds between two messages; infinite until it is known."""
        times = self._stamps if stamped else self.receipts
        gaps = [later - earlier for earlier, later in itertools.pairwise(times) if later > earlier]
        return statistics.median(gaps) if gaps else math.inf


class Pairing:
    """Matches two streams by their stamps, or by arrival where those are missing or disagree.

    Attributes:
        offset: Seconds by which depth is stamped after colour, while that keeps stamps from
            matching.
    """

    def __init__(self, colour: Stream, depth: Stream, tolerance: float) -> None:
        self.offset: float | None = None
        self._colour, self._depth, self._tolerance = colour, depth, tolerance
        self._unmatched_since: float | None = None

    def take(self) -> tuple[Arrival, Arrival] | None:
        """Give the newest colour and depth that go together, and drop all that is older."""
        if not (self._colour.waiting and self._depth.waiting):
            return None
        pair = self._by_stamp() or self._by_arrival()
        if pair:
            self._colour.use(pair[0])
            self._depth.use(pair[1])
        return pair

    def _by_stamp(self) -> tuple[Arrival, Arrival] | None:
        reach = min(self._tolerance, self._half_period(stamped=True))
        pair = self._newest_within(reach, lambda arrival: arrival.stamp)
        if pair:
            self._unmatched_since = self.offset = None
        return pair

    def _by_arrival(self) -> tuple[Arrival, Arrival] | None:
        colour, depth = self._colour.waiting[-1], self._depth.waiting[-1]
        if stamped := colour.stamp is not None and depth.stamp is not None:
            now = max(colour.received, depth.received)
            if self._unmatched_since is None:
                self._unmatched_since = now
            if now - self._unmatched_since < _PATIENCE:
                return None
        reach = min(_PATIENCE, max(self._tolerance, self._half_period(stamped=False)))
        pair = self._newest_within(reach, lambda arrival: arrival.received)
        if pair:
            offset = _clock(self._depth.waiting) - _clock(self._colour.waiting) if stamped else 0
            self.offset = offset if abs(offset) > self._tolerance else None
        return pair

    def _half_period(self, *, stamped: bool) -> float:
        """Give the gap, with room for jitter, past which the next message will match better."""
        return 0.6 * min(self._colour.period(stamped=stamped), self._depth.period(stamped=stamped))

    def _newest_within(
        self, reach: float, time_of: Callable[[Arrival], float | None]
    ) -> tuple[Arrival, Arrival] | None:
        depths = [(t, depth) for depth in self._depth.waiting if (t := time_of(depth)) is not None]
        for colour in reversed(self._colour.waiting):
            time = time_of(colour)
            if time is None or not depths:
                continue
            gap, depth = min(((abs(t - time), d) for t, d in depths), key=lambda pair: pair[0])
            if gap <= reach:
                return colour, depth
        return None


def _clock(arrivals: Iterable[Arrival]) -> float:
    """Measure how far a stream's stamps are ahead of their receipt."""
    return statistics.median(each.stamp - each.received for each in arrivals if each.stamp)
