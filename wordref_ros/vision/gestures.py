"""Which objects the tutor designates: by pointing, by holding up, or by putting down."""

import math
from collections.abc import Sequence

from wordref_ros.messages.scene import Gesture
from wordref_ros.vision.hand import Hand
from wordref_ros.vision.motion import Motion
from wordref_ros.vision.pointing import Pointing
from wordref_ros.vision.traces import SETTLE, Trace
from wordref_ros.vision.tracking import Tracker

_JUST_MOVED = 1.0  # seconds for which an object that was put down stays designated
_TOGETHER = 0.6  # seconds within which two events have one cause; over a frame at 2 Hz


class Gestures:
    """Reads the tutor's intent from the hand and from what happens to the objects.

    Attributes:
        hand_full: The hand holds something that the segmenter cannot tell from it.
    """

    def __init__(self, start: float) -> None:
        self.hand_full = False
        self._pointing = Pointing()
        self._upset = start  # when all could have changed by itself: the start, or a turn
        self._no_hand = self._not_full = start
        self._put_down: dict[int, float] = {}
        self._stirs: dict[Trace, float] = {}

    def read(
        self, tracker: Tracker, hands: Sequence[Hand], motion: Motion, now: float
    ) -> dict[int, Gesture]:
        """Take in the next frame, and give the gesture of each designated track."""
        self._upset = max(self._upset, tracker.turned, now if motion.upheaval else -math.inf)
        if not hands:
            self._no_hand = now
        self._note_put_down(tracker, motion, now)
        present = tracker.present
        held = [t for t in present if t.carried and t.view and t.seen == now and t.blob.touched]
        taken = [t for t in tracker.known if t.lost and t.covered > max(self._no_hand, self._upset)]
        # What is the colour of skin shows no lump, but leaves a gap on the table.
        full = any(hand.full for hand in hands) or bool(taken)
        if held or not full or any(hand.direction for hand in hands):
            self._not_full = now
        self.hand_full = now - self._not_full >= SETTLE
        pointed = self._pointing.target(hands, {t.id: t.best for t in present}, now)
        # A hand may put one thing down and point at the next without clearing the first.
        if held and (pointed is None or any(t.lifted or t.id == pointed for t in held)):
            return {trace.id: 'held' for trace in held}
        if pointed is not None and self._not_full == now:
            return {pointed: 'pointed'}
        return {trace.id: 'moved' for trace in present if trace.id in self._put_down}

    def _note_put_down(self, tracker: Tracker, motion: Motion, now: float) -> None:
        self._stirs = {trace: self._stirs[trace] for trace in tracker.known if trace in self._stirs}
        self._stirs |= {t: t.stirred for t in tracker.known if t.stirred is not None}
        for trace in tracker.present:
            if _comes_to_rest(trace, now):
                if self._was_moved(trace, motion):
                    self._put_down[trace.id] = now
                trace.come_to_rest()
        self._put_down = {k: time for k, time in self._put_down.items() if now - time < _JUST_MOVED}

    def _was_moved(self, trace: Trace, motion: Motion) -> bool:
        stirred = trace.stirred
        if stirred is None:  # the hand was on it, and it is where it was
            return trace.turned and self._upset < trace.rested
        if trace.carried:
            return True
        if self._upset > stirred - SETTLE:
            return False
        if trace.covered > stirred - _TOGETHER:
            return True
        # With no hand to be seen, only a change that is real and alone counts.
        others = (time for other, time in self._stirs.items() if other is not trace and other.id)
        alone = all(abs(time - stirred) > SETTLE for time in others)
        return alone and motion.changed_since(trace.box, stirred - SETTLE)


def _comes_to_rest(trace: Trace, now: float) -> bool:
    if trace.seen < now or trace.blob.touched or trace.still_for < SETTLE:
        return False
    return trace.stirred is not None or trace.rested < trace.covered <= now - SETTLE
