"""Which objects a sentence is about: what was in view, and designated, while it was spoken."""

import math
from collections import deque
from dataclasses import dataclass, field

from wordref_ros.messages.camera import Point
from wordref_ros.messages.scene import Scene, Sighting, Track

LAPSE = 10.0
"""Seconds with no talk about it after which a designation ends."""

_HISTORY = 120.0  # seconds; far longer than a transcript can take to arrive
_BLIND = 5.0  # seconds without a frame after which nothing counts as in view
_JUST_GONE = 2.0  # seconds for which a thing that was shown and taken away can still be meant


@dataclass
class _Designation:
    track: int
    since: float
    until: float  # the last moment at which it was being designated
    talked: float = -math.inf  # the last moment at which it was talked about


@dataclass
class _Life:
    """A track, from the first to the last time that it was seen."""

    first: float = math.inf
    last: float = -math.inf
    is_present: bool = False
    sightings: list[tuple[float, Sighting]] = field(default_factory=list)


class Attention:
    """The recent past of the table. Every time is the caller's, in seconds.

    Attributes:
        tracks: The objects of the latest frame.
    """

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """Forget everything, as when a clock jumps back."""
        self.tracks: tuple[Track, ...] = ()
        self._lives: dict[int, _Life] = {}
        self._designations: deque[_Designation] = deque(maxlen=256)
        self._seen = -math.inf
        self._hand_full: deque[float] = deque(maxlen=4096)  # the frames' times

    def see(self, scene: Scene, now: float) -> None:
        """Take in a frame, with its gestures."""
        if now < self._seen - 1:
            # The frames' clock may have jumped before ours, and vision sends a view only once.
            views = [self.sighting(track.id, math.inf) for track in scene.tracks]
            self.reset()
            for view in filter(None, views):
                self.sight(view, now)
        self._seen, self.tracks = now, scene.tracks
        if scene.hand_full:
            self._hand_full.append(now)
        for life in self._lives.values():
            life.is_present = False
        for track in scene.tracks:
            life = self._lives.setdefault(track.id, _Life())
            life.first, life.last, life.is_present = min(life.first, now), now, True
            if track.gesture:
                self.designate(track.id, now)
        self._lives = {key: life for key, life in self._lives.items() if life.last > now - _HISTORY}

    def sight(self, sighting: Sighting, now: float) -> None:
        """Take in the view of an object that settled."""
        life = self._lives.setdefault(sighting.track, _Life(last=now))
        old = [entry for entry in life.sightings if entry[0] <= now - _HISTORY]
        life.sightings = [*life.sightings[max(len(old) - 1, 0) :], (now, sighting)]

    def point(self, point: Point, now: float) -> None:
        """Designate the object nearest to a point."""
        if self.tracks:
            self.designate(min(self.tracks, key=lambda t: math.dist(t.position, point)).id, now)

    def position(self, track: int) -> Point | None:
        """Locate an object of the latest frame."""
        return next((each.position for each in self.tracks if each.id == track), None)

    def designate(self, track: int, now: float) -> None:
        """Note that an object is being pointed at, held, moved or asked about."""
        for designation in reversed(self._designations):
            if designation.track == track and 0 <= now - designation.until < 0.5:
                designation.until = now
                return
        self._designations.append(_Designation(track, now, now))

    def talk_about(self, start: float, end: float, now: float) -> None:
        """Keep from lapsing the designations that held for a sentence."""
        tracks = self.designated(start, end)
        for designation in self._designations:
            if designation.track in tracks:
                designation.talked = now

    def in_view(self, start: float, end: float) -> tuple[int, ...]:
        """List the objects that were on the table at the end of a sentence."""
        return tuple(key for key in self._lives if self._was_there(key, max(start, end - 0.2), end))

    def designated(self, start: float, end: float) -> tuple[int, ...]:
        """List the objects designated during a sentence, or else the last one before it."""
        begun = [d for d in self._designations if d.since <= end]
        during = [d for d in begun if d.until >= start]
        if not during and begun:
            last = max(begun, key=lambda designation: (designation.until, designation.since))
            during = [last] if start - max(last.until, last.talked) <= LAPSE else []
        tracks = dict.fromkeys(designation.track for designation in during)
        return tuple(key for key in tracks if self._was_there(key, start - _JUST_GONE, end))

    def designated_since(self, time: float, end: float) -> set[int]:
        """Give the objects whose designation began between two moments."""
        return {d.track for d in self._designations if time < d.since <= end}

    def focus(self, now: float) -> tuple[tuple[int, ...], float]:
        """Give what a sentence would be about now, and when that was last shown or spoken of."""
        tracks = self.designated(now, now)
        times = [max(d.until, d.talked) for d in self._designations if d.track in tracks]
        return tracks, max(times, default=0.0)

    def hand_was_full(self, start: float, end: float) -> bool:
        """Say whether, during a sentence, the hand held something that could not be made out."""
        return any(start - 0.5 <= time <= end for time in self._hand_full)

    def sighting(self, track: int, time: float) -> Sighting | None:
        """Give the view of an object that was current at a time, or else its first."""
        sightings = self._lives[track].sightings if track in self._lives else []
        earlier = [sighting for taken, sighting in sightings if taken <= time]
        return earlier[-1] if earlier else sightings[0][1] if sightings else None

    def sightings(self, now: float) -> list[Sighting]:
        """Give the current view of each object in view that has settled."""
        views = (self.sighting(track.id, now) for track in self.tracks)
        return [] if self._is_blind(now) else [view for view in views if view is not None]

    def _is_blind(self, now: float) -> bool:
        return now - self._seen > _BLIND

    def _was_there(self, track: int, start: float, end: float) -> bool:
        life = self._lives.get(track)
        if life is None or life.first > end:
            return False
        return life.last >= start or (life.is_present and not self._is_blind(start))
