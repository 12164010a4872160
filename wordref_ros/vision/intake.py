"""From a camera's messages, as they arrive, to whole frames and a word on the camera's health."""

import math
from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np

from wordref_ros.errors import WordrefError
from wordref_ros.messages.arrays import Depth
from wordref_ros.messages.camera import Camera, Frame
from wordref_ros.messages.health import Health, Level
from wordref_ros.messages.images import decode_camera, decode_colour, decode_depth
from wordref_ros.vision.pairing import Arrival, Pairing, Stream
from wordref_ros.vision.registration import REMEDY, RegistrationCheck

_SILENCE = 5.0  # seconds; discovery alone can take three
_SLOWEST = 1.5  # frames a second, below which gestures are missed


class Intake:
    """Pairs and decodes camera messages. It never queues: the newest whole frame wins.

    Receipt times and `now` are seconds on one steady clock.

    Args:
        colour_topic: The name to give in messages about colour.
        depth_topic: Likewise for depth; None for a camera that has none.
        info_topic: Likewise for the intrinsics; None to assume a typical lens.
        tolerance: Seconds by which the stamps of a pair may differ.

    Attributes:
        frame_id: The optical frame of the last frame taken.
    """

    def __init__(
        self,
        colour_topic: str,
        depth_topic: str | None = None,
        info_topic: str | None = None,
        tolerance: float = 0.05,
    ) -> None:
        if not 0 <= tolerance < math.inf:
            raise WordrefError(f'the pairing tolerance is seconds from 0 up, not {tolerance}')
        self.frame_id = ''
        self._colour_topic, self._depth_topic = colour_topic, depth_topic
        self._info_topic = info_topic
        self._colour, self._depth = Stream(), Stream()
        self._pairing = Pairing(self._colour, self._depth, tolerance)
        self._registration = RegistrationCheck()
        self._camera: Camera | None = None
        self._info_fault = 'nothing has arrived there'
        self._started: float | None = None
        self._stamp_ahead = 0.0  # of receipt, in seconds
        self._used = self._dropped = 0
        self._used_at = self._dropped_at = -math.inf
        self._drop_cause = ''

    def add_colour(self, message: Any, received: float) -> None:
        """Note an `Image` or `CompressedImage` of colour."""
        self._colour.add(message, received)

    def add_depth(self, message: Any, received: float) -> None:
        """Note an `Image` or `CompressedImage` of depth."""
        self._depth.add(message, received)

    def add_info(self, message: Any) -> None:
        """Note the colour camera's `CameraInfo`."""
        try:
            self._camera = decode_camera(message)
            self._info_fault = 'the camera is not calibrated'
        except WordrefError as error:
            self._camera, self._info_fault = None, str(error)

    def take(self) -> Frame | None:
        """Decode the newest frame that is whole and unused. A bad one is dropped and counted."""
        depth: Arrival | None = None
        if self._depth_topic is None and self._colour.waiting:
            colour = self._colour.waiting[-1]
            self._colour.use(colour)
        elif pair := self._pairing.take():
            colour, depth = pair
        else:
            return None
        try:
            frame = self._decode(colour, depth)
        except WordrefError as error:
            self._dropped += 1
            self._dropped_at, self._drop_cause = colour.received, str(error)
            return None
        self._used += 1
        self._used_at, self.frame_id = colour.received, colour.message.header.frame_id
        return frame

    def health(self, now: float) -> Health:
        """Say how the camera is doing. The wait for its first messages starts at the first call."""
        if self._started is None:
            self._started = now
        rate = self._colour.rate(now)
        values = {'colour rate (Hz)': f'{rate:.1f}'}
        if self._depth_topic is not None:
            values['depth rate (Hz)'] = f'{self._depth.rate(now):.1f}'
        unused = self._colour.count - len(self._colour.waiting) - self._used - self._dropped
        values |= {
            'frames used': str(self._used),
            'frames skipped': str(unused),
            'bad frames dropped': str(self._dropped),
        }
        faults = list(self._faults(now, self._started))
        if faults:
            level = max(level for level, _ in faults)
            return Health(level, '. '.join(message for _, message in faults), values)
        return Health(Level.OK, 'receiving frames' if self._used else 'starting', values)

    def _decode(self, colour: Arrival, depth: Arrival | None) -> Frame:
        try:
            picture = decode_colour(colour.message)
        except WordrefError as error:
            raise WordrefError(f'{self._colour_topic}: {error}') from error
        height, width = picture.shape[:2]
        metres = None
        if depth is not None:
            metres = self._fit_depth(depth.message, width, height)
            names = colour.message.header.frame_id, depth.message.header.frame_id
            self._registration.look(picture, metres, names, colour.received)
        if self._camera and not _alike(self._camera.width, self._camera.height, width, height):
            self._info_fault = (
                f'it describes a {self._camera.width}x{self._camera.height} picture, '
                f'not one of {width}x{height}'
            )
            self._camera = None
        camera = (self._camera or Camera.typical(width, height)).resized(width, height)
        if colour.stamp is not None:
            self._stamp_ahead = colour.stamp - colour.received
        return Frame(picture, metres, camera, colour.stamp or colour.received + self._stamp_ahead)

    def _fit_depth(self, message: Any, width: int, height: int) -> Depth:
        try:
            metres = decode_depth(message)
        except WordrefError as error:
            raise WordrefError(f'{self._depth_topic}: {error}') from error
        rows, columns = metres.shape
        if (rows, columns) == (height, width):
            return metres
        if not _alike(columns, rows, width, height):
            raise WordrefError(
                f'{self._depth_topic}: {columns}x{rows} depth is not registered to a '
                f'{width}x{height} picture; {REMEDY}'
            )
        # Blending would invent surfaces between an object and what is behind it.
        resized = cv2.resize(metres, (width, height), interpolation=cv2.INTER_NEAREST_EXACT)
        return np.asarray(resized, np.float32)

    def _faults(self, now: float, started: float) -> Iterator[tuple[Level, str]]:
        if silence := self._silence(now, started):
            yield Level.ERROR, silence
            return
        if now - self._dropped_at < _SILENCE:
            level = Level.WARN if now - self._used_at < _SILENCE else Level.ERROR
            yield level, f'bad frames are dropped: {self._drop_cause}'
        if self._pairing.offset is not None:
            yield Level.WARN, _unsynchronised(self._pairing.offset)
        if self._registration.fault:
            yield Level.WARN, self._registration.fault
        if now - started < _SILENCE:
            return
        if self._info_topic and self._camera is None:
            yield Level.WARN, f'{self._info_topic}: {self._info_fault}; a typical lens is assumed'
        streams = [self._colour, self._depth] if self._depth_topic else [self._colour]
        unpaired = now - max(self._used_at, self._dropped_at) >= _SILENCE
        if unpaired or any(0 < stream.rate(now) < _SLOWEST for stream in streams):
            yield Level.WARN, _SLOW

    def _silence(self, now: float, started: float) -> str | None:
        colour, depth = (
            now - (stream.receipts[-1] if stream.receipts else started) >= _SILENCE
            for stream in (self._colour, self._depth)
        )
        if colour:
            return (
                f"no pictures on {self._colour_topic}; start the camera's driver, or choose the "
                'setup that names its topics (setup:=webcam or setup:=sim need no driver)'
            )
        if depth and self._depth_topic:
            return f'no depth on {self._depth_topic}; {REMEDY}'
        return None


_SLOW = (
    'too few whole frames arrive to follow a hand; if the camera sends more, large messages are '
    'lost: publish them reliably with a larger shared-memory segment, or use /compressed topics'
)


def _unsynchronised(offset: float) -> str:
    return (
        f'depth is stamped {abs(offset):.2f} s {"after" if offset > 0 else "before"} colour, so '
        'they are paired as they arrive; have the driver synchronise them, or raise the tolerance'
    )


def _alike(width: int, height: int, other_width: int, other_height: int) -> bool:
    """Tell whether two pictures have the same proportions."""
    return abs(width * other_height / (height * other_width) - 1) <= 0.02
