"""A bag's camera frames: all of them, or only those that can bear on a sentence."""

import bisect
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence

import cv2
import numpy as np

from wordref_ros.messages.arrays import Picture
from wordref_ros.messages.camera import Frame
from wordref_ros.messages.health import Level
from wordref_ros.messages.talk import Utterance
from wordref_ros.recording.bags.layout import CameraTopics
from wordref_ros.recording.bags.reader import Bag
from wordref_ros.recording.bags.script import Cue
from wordref_ros.tutoring.attention import LAPSE
from wordref_ros.tutoring.session import SETTLING
from wordref_ros.vision.intake import Intake

# All in seconds. A gap is a little under a whole number of frames at 15 or 30 Hz, for jitter.
_WARM_UP = 3.0  # what vision makes of a jump in the footage is over by then
_BUSY_GAP = 0.18  # as long as an object takes to settle
_LAST_MOMENT = 0.6  # of a sentence, when each change counts: a quick tutor has only just pointed
_LAST_FRAME = 0.13
_TRANSIT = 0.2  # from the camera to the recorder, as a rule at most
_STILL_GAP = 0.45
_CALMING = 0.5  # without change, after which whatever was settling or being pointed at has been

_CHANGE = 16  # grey levels, in a cell of the picture
_CELL = 8  # pixels


class Footage:
    """Pairs and decodes the camera's messages as the live robot does.

    Attributes:
        complaints: What the live robot would have said of this camera.
    """

    def __init__(self, bag: Bag, topics: CameraTopics) -> None:
        self._bag, self._topics = bag, topics
        self.complaints: list[str] = []

    def every_frame(self) -> Iterator[tuple[float, Frame]]:
        """Give each frame, with the time at which it was taken."""
        return ((_taken(frame, time), frame) for time, frame in self._frames(lambda _: True))

    def telling_frames(self, cues: Sequence[Cue]) -> Iterator[tuple[float, Frame]]:
        """Give only frames near a sentence, and few of those in which nothing changes."""
        said = [
            (cue.content.start or cue.time, cue.content.end or cue.time, cue.time)
            for cue in cues
            if isinstance(cue.content, Utterance)
        ]
        near = _Spans((start - LAPSE - _WARM_UP, got + SETTLING) for start, _, got in said)
        decisive = _Spans((end - _LAST_MOMENT, end + _TRANSIT) for _, end, _ in said)
        final = _Spans((end - _LAST_FRAME, end) for _, end, _ in said)
        decoded = given = changed = -math.inf
        reference = None

        def is_due(time: float) -> bool:
            return time in near and (time - decoded >= _BUSY_GAP or time in decisive)

        for received, frame in self._frames(is_due):
            decoded, small = received, _shrink(frame.colour)
            if reference is None or _differ(reference, small):
                reference, changed = small, received
            taken = _taken(frame, received)
            gap = _BUSY_GAP if received - changed <= _CALMING else _STILL_GAP
            is_crucial = taken in final or (changed == received and received in decisive)
            if is_crucial or received - given >= gap:
                given = received
                yield taken, frame

    def _frames(self, is_due: Callable[[float], bool]) -> Iterator[tuple[float, Frame]]:
        colour, depth, info = self._topics.colour, self._topics.depth, self._topics.info
        intake = Intake(colour, depth, info)
        if info and (first := self._bag.first(info)):
            intake.add_info(first)
        tried = None
        for entry in self._bag.read([colour, depth, info]):
            if entry.topic == info:
                intake.add_info(entry.message)
                continue
            add = intake.add_colour if entry.topic == colour else intake.add_depth
            add(entry.message, entry.time)
            if is_due(entry.time):
                tried = entry.time
                if frame := intake.take():
                    yield entry.time, frame
        if tried is not None:
            self._review(intake, tried)

    def _review(self, intake: Intake, now: float) -> None:
        health = intake.health(now)
        if health.values['frames used'] == '0':
            cause = health.message if health.level != Level.OK else 'colour and depth never pair'
            remedy = '; --depth-topic none uses colour alone' if self._topics.depth else ''
            raise self._bag.error(f'no frame can be used: {cause}{remedy}')
        if health.level == Level.WARN:
            self.complaints.append(health.message)
        if (dropped := health.values['bad frames dropped']) != '0':
            self.complaints.append(f'{dropped} frames cannot be decoded')


class _Spans:
    """Stretches of time, which may overlap."""

    def __init__(self, spans: Iterable[tuple[float, float]]) -> None:
        ordered = sorted(spans)
        self._starts = [start for start, _ in ordered]
        self._ends = [-math.inf, *itertools.accumulate((end for _, end in ordered), max)]

    def __contains__(self, time: float) -> bool:
        return time <= self._ends[bisect.bisect(self._starts, time)]


def _taken(frame: Frame, received: float) -> float:
    """Trust a frame's stamp if it is on the bag's clock: a busy recorder takes images late."""
    return frame.stamp if 0 <= received - frame.stamp < 1 else received


def _shrink(picture: Picture) -> Picture:
    height, width = picture.shape[:2]
    size = max(width // _CELL, 1), max(height // _CELL, 1)
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)


def _differ(before: Picture, after: Picture) -> bool:
    return before.shape != after.shape or bool(cv2.absdiff(before, after).max() > _CHANGE)
