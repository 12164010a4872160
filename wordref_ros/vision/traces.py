"""All that is remembered of one object from frame to frame."""

import math
from dataclasses import dataclass

from wordref_ros.messages.scene import Box
from wordref_ros.vision import boxes
from wordref_ros.vision.blobs import Blob
from wordref_ros.vision.looks import Look

SETTLE = 0.19
"""Seconds for which an object must last to be one, and be still to be settled."""

_LIFT = 0.03  # metres
_PATIENCE = 1.0  # seconds after which a covered object's first view is better than none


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
        rested: It has stood on its own.
        lost: It is gone from the picture, and remembered in case it comes back.
        covered: When the hand last touched or hid it.
        stirred: When it appeared or left its resting place; None once it is back at rest.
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
    rested: bool = False
    lost: bool = False
    covered: float = -math.inf
    stirred: float | None = None
    carried: bool = False
    view: int = 0

    def __post_init__(self) -> None:
        self._still_box = self.box
        self._still_since = self._changed_since = self.born
        self._viewed: Look | None = None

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
            self.carried |= blob.touched
        if self.carried or not blob.touched or not self.rested:
            self.best, self.box = blob, blob.box
        tremor = (0.12 if self.carried else 0.06) * boxes.side(blob.box)
        if math.dist(boxes.centre(blob.box), boxes.centre(self._still_box)) > max(4, tremor):
            self._still_box, self._still_since = blob.box, now

    def follow(self, shift: boxes.Shift, blob: Blob | None) -> None:
        """Allow for a turn of the camera, which moves the picture and not the object."""
        clear = blob is not None and not blob.touched
        self.home = self.box = blob.box if blob and clear else boxes.shifted(self.home, shift)

    def come_to_rest(self) -> None:
        """Take its present place as its own."""
        self.best, self.box = self.blob, self.blob.box
        self.home, self.rested, self.stirred, self.carried = self.box, True, None, False

    def wants_view(self) -> bool:
        """Tell whether to take a view of the latest measurement, and if so count it."""
        blob = self.blob
        spoilt = blob.touched and not self.carried
        if self._viewed is not None and (spoilt or blob.look.change(self._viewed) < 1):
            self._changed_since = math.inf
            return False
        self._changed_since = min(self._changed_since, self.seen)
        if min(self.still_for, self.seen - self._changed_since) < (_PATIENCE if spoilt else SETTLE):
            return False
        self._viewed, self._changed_since = blob.look, math.inf
        self.view += 1
        return True

    def _displaced(self) -> bool:
        home = self.home
        if math.hypot(*boxes.travel(home, self.blob.box)) > max(8, 0.2 * boxes.side(home)):
            return True
        if not (self.blob.touched and self.lifted):
            return False
        # It may stand on another object, or show only its top: so it must also have risen.
        now, before = self.blob.heights, self.best.heights
        return not self.rested or bool(now and before and now[1] - before[1] > _LIFT)
