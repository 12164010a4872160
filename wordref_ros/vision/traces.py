"""All that is remembered of one object from frame to frame."""

import math
from dataclasses import dataclass

from wordref_ros.messages.scene import Box
from wordref_ros.vision import boxes
from wordref_ros.vision.blobs import Blob
from wordref_ros.vision.looks import Look
from wordref_ros.vision.motion import Motion

SETTLE = 0.19
"""Seconds for which an object must last to be one, and be still to be settled."""

_GLITCH = 0.09  # seconds for which a poor mask may seem to have moved
_LIFT = 0.03  # metres
_PATIENCE = 1.5  # seconds after which a doubtful view is better than none, or than a stale one


@dataclass(eq=False)
class Trace:
    """An object's past. Times are in seconds.

    Attributes:
        blob: Its latest measurement.
        best: Its latest measurement with no hand in the way, or in the hand that carries it.
        box: Where all of it is believed to be.
        home: Where it last stood, or else first appeared.
        born: When it appeared, or came back after being lost.
        seen: When it was last measured.
        id: 0 until it has lasted long enough to be reported.
        rested: When it last came to rest, clear of the hand.
        lost: It is gone from the picture, and remembered in case it comes back.
        covered: When the hand last touched or hid it.
        stirred: When it appeared, was replaced or left its place; None once it is back at rest.
        carried: It has moved or risen while in the hand, and is not yet let go.
        view: How many views have been taken of it.
    """

    blob: Blob
    best: Blob
    box: Box
    home: Box
    born: float
    seen: float
    id: int = 0
    rested: float = -math.inf
    lost: bool = False
    covered: float = -math.inf
    stirred: float | None = None
    carried: bool = False
    view: int = 0

    def __post_init__(self) -> None:
        self._still_box = self.box
        self._still_since = self._changed_since = self._viewed_at = self.born
        self._away_since = math.inf
        self._viewed: Look | None = None
        self._at_rest: Blob | None = None

    @classmethod
    def begin(cls, blob: Blob, now: float) -> 'Trace':
        """Start from an object's first measurement."""
        trace = cls(blob, blob, blob.box, blob.box, born=now, seen=now, stirred=now)
        trace.see(blob, now)
        return trace

    @property
    def still_for(self) -> float:
        """Seconds for which it has been seen in one place."""
        return self.seen - self._still_since

    @property
    def lifted(self) -> bool:
        """All that shows of it is clear of the table."""
        return self.blob.heights is not None and self.blob.heights[0] > _LIFT

    @property
    def turned(self) -> bool:
        """Its silhouette is far from what it was when it came to rest."""
        before, now = self._at_rest, self.blob
        return before is not None and now.whole and now.look.change_of_outline(before.look) > 2

    def see(self, blob: Blob, now: float) -> None:
        """Take in a new measurement."""
        if self.lost:
            self.lost, self.born, self._viewed = False, now, None
            self._still_since = self._changed_since = now
        self.blob, self.seen = blob, now
        if blob.touched:
            self.covered = now
        if self._displaced():
            self.stirred = now if self.stirred is None else self.stirred
            self._away_since = min(self._away_since, now)
            self.carried |= blob.gripped and now - self._away_since >= _GLITCH
        else:
            self._away_since = math.inf
            if self._at_rest is not None and not self.carried:
                self.stirred = None
        if self.carried or not blob.touched or self._at_rest is None:
            self.best, self.box = blob, blob.box
        tremor = (0.12 if self.carried else 0.06) * boxes.side(blob.box)
        if math.dist(boxes.centre(blob.box), boxes.centre(self._still_box)) > max(4, tremor):
            self._still_box, self._still_since = blob.box, now

    def follow(self, shift: boxes.Shift, blob: Blob | None) -> None:
        """Allow for a turn of the camera, which moves the picture and not the object."""
        clear = blob is not None and not blob.touched
        self.home = self.box = blob.box if blob and clear else boxes.shifted(self.home, shift)

    def come_to_rest(self) -> None:
        """Take its present place and pose as its own."""
        self.best, self.box = self.blob, self.blob.box
        self.home, self.stirred, self.carried = self.box, None, False
        self.rested, self._at_rest = self.seen, self.blob

    def wants_view(self, motion: Motion) -> bool:
        """Tell whether to take a view of the latest measurement, and if so count it."""
        blob = self.blob
        spoilt = blob.touched and not self.carried
        if self._viewed is not None and (spoilt or blob.look.change(self._viewed) < 1):
            self._changed_since = math.inf
            return False
        self._changed_since = min(self._changed_since, self.seen)
        # If the picture is as it was, the change is only the segmenter changing its mind.
        real = self._viewed is None or motion.changed_since(blob.box, self._viewed_at)
        wait = SETTLE if real and not spoilt else _PATIENCE
        if min(self.still_for, self.seen - self._changed_since) < wait:
            return False
        if real and self.stirred is None and self._replaced():
            self.stirred = self._changed_since
        self._viewed, self._viewed_at, self._changed_since = blob.look, self.seen, math.inf
        self.view += 1
        return True

    def _replaced(self) -> bool:
        """Tell whether another object has taken its place with no hand seen."""
        if self._viewed is None or self.covered > self._changed_since - _PATIENCE:
            return False
        return self.blob.look.unlikeness(self._viewed, whole=self.blob.whole) > 1

    def _displaced(self) -> bool:
        margin = max(8, 0.2 * boxes.side(self.home))
        if math.hypot(*boxes.travel(self.home, self.blob.box)) > margin:
            return True
        if not (self.blob.touched and self.lifted):
            return False
        # It may stand on another object, or show only its top: so it must also have risen.
        now, before = self.blob.heights, self.best.heights
        return self._at_rest is None or bool(now and before and now[1] - before[1] > _LIFT)
