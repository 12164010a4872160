"""Where the robot looks, and when it asks (the thesis's appendix C.2)."""

import math
from dataclasses import dataclass
from typing import Literal

from wordref_ros.messages.beliefs import Belief, Beliefs
from wordref_ros.messages.camera import Point
from wordref_ros.messages.scene import Scene
from wordref_ros.messages.talk import Reply

CURIOUS_ENOUGH = 0.5
"""The interest from which an object draws the gaze, and a question."""

# Seconds.
_WATCH = 3.0  # on an object that was put down, pointed at or talked about
_GLANCE_AT_TUTOR = 2.0  # after that, to invite a word
_MOVEMENT_LASTS = 0.4
_SCENE_LASTS = 5.0
_QUIET_BEFORE_ASKING = 10.0  # doubled by each question that went unanswered
_LOOK_BEFORE_ASKING = 1.0
_LONGEST_SENTENCE = 30.0  # a node that died while speaking must not silence us for good
_HABITUATION = 60.0  # before an object is asked about again

_MOST_UNANSWERED = 3  # then the tutor has left, and it waits for their return


@dataclass(frozen=True)
class Glance:
    """Where to look (None for the tutor's head), and an object to ask about now, if any."""

    point: Point | None = None
    ask_about: int | None = None


class Gaze:
    """Follows the tutor's lead, and takes the lead only in a silence.

    Attributes:
        curious: Whether it ever takes the lead.
    """

    def __init__(self, *, curious: bool) -> None:
        self.curious = curious
        self._start(-math.inf)

    def _start(self, now: float) -> None:
        self._now: float = now
        self._busy = now
        self._seen = -math.inf
        self._positions: dict[int, Point] = {}
        self._movement: tuple[Point, float] | None = None
        self._beliefs = Beliefs()
        self._talking: dict[str, float] = {}  # until when
        self._asked: dict[int, float] = {}
        self._studied: tuple[int, float] | None = None
        self._unanswered = 0

    def see(self, scene: Scene, now: float) -> None:
        """Take in a frame."""
        self._tick(now)
        self._positions = {track.id: track.position for track in scene.tracks}
        self._seen = now
        if scene.movement is not None:
            self._movement = (scene.movement, now)
            self._busy, self._unanswered = now, 0

    def believe(self, beliefs: Beliefs, now: float) -> None:
        """Take in the learner's state of mind."""
        self._tick(now)
        self._beliefs = beliefs
        if beliefs.focus:
            self._busy = max(self._busy, min(beliefs.focus_time, now))

    def hear(self, reply: Reply, now: float) -> None:
        """Note that the robot has said something, which means that the tutor may have too."""
        self._tick(now)
        self._busy = now
        if reply.to is not None:
            self._unanswered = 0

    def notice(self, who: Literal['tutor', 'robot'], talking: bool, now: float) -> None:
        """Note that someone has begun or ended a sentence."""
        self._tick(now)
        self._talking[who] = now + _LONGEST_SENTENCE if talking else now
        self._busy = now

    def decide(self, now: float) -> Glance:
        """Choose where to look now."""
        self._tick(now)
        if now - self._seen > _SCENE_LASTS:
            self._positions = {}
        is_talk = now < max(self._talking.values(), default=-math.inf)
        focus = [self._positions[key] for key in self._beliefs.focus if key in self._positions]
        if focus and (is_talk or now - self._beliefs.focus_time < _WATCH):
            return Glance(focus[-1])
        if self._movement and now - self._movement[1] < _MOVEMENT_LASTS:
            return Glance(self._movement[0])
        quiet = now - self._busy
        wanted = self._wanted(now)
        if is_talk or wanted is None or quiet < _WATCH + _GLANCE_AT_TUTOR:
            self._studied = None
            return Glance()
        return Glance(self._positions[wanted], self._question(wanted, quiet, now))

    def _wanted(self, now: float) -> int | None:
        def is_candidate(belief: Belief) -> bool:
            is_fresh = now - self._asked.get(belief.track, -math.inf) > _HABITUATION
            is_there = belief.track in self._positions
            return is_there and is_fresh and belief.interest >= CURIOUS_ENOUGH

        candidates = list(filter(is_candidate, self._beliefs.objects)) if self.curious else []
        return max(candidates, key=lambda belief: belief.rating).track if candidates else None

    def _question(self, track: int, quiet: float, now: float) -> int | None:
        if self._studied is None or self._studied[0] != track:
            self._studied = (track, now)
        if (
            self._unanswered >= _MOST_UNANSWERED
            or quiet < _QUIET_BEFORE_ASKING * 2**self._unanswered
            or now - self._studied[1] < _LOOK_BEFORE_ASKING
        ):
            return None
        self._asked = {key: at for key, at in self._asked.items() if now - at <= _HABITUATION}
        self._asked[track] = self._busy = now
        self._unanswered += 1
        return track

    def _tick(self, now: float) -> None:
        if not math.isfinite(self._now) or now < self._now - 1:  # the start, or a replay that loops
            self._start(now)
        self._now = now
