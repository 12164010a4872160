"""From frames to scenes: what is there, what the tutor does, and a view of whatever settles."""

import itertools

from wordref_ros.messages.camera import Camera, Frame
from wordref_ros.messages.scene import Gesture, Scene, Sighting, Track
from wordref_ros.vision import blobs, boxes
from wordref_ros.vision.gestures import Gestures
from wordref_ros.vision.hand import Hand, find_hands
from wordref_ros.vision.motion import Motion
from wordref_ros.vision.orientation.protocol import Orientation
from wordref_ros.vision.pairing import JUMP_BACK
from wordref_ros.vision.segmentation import Segmentation, Segmenter
from wordref_ros.vision.traces import SETTLE, Trace
from wordref_ros.vision.tracking import Tracker
from wordref_ros.vision.views import cut_view

_SLIDE = 0.75  # seconds between frames from which each is taken for a still life


class Watcher:
    """Watches one camera. Its only clock is the frames' stamps.

    Args:
        segmenter: Finds the objects and the hand; built with `live` set, if it takes that.
        orientation: Gives each view its angle.
        first_id: Where the ids of tracks start.
    """

    def __init__(self, segmenter: Segmenter, orientation: Orientation, first_id: int = 1) -> None:
        self._segmenter, self._orientation = segmenter, orientation
        self._ids = itertools.count(first_id)
        self._size = (0, 0)
        self._start_again(0.0)

    def _start_again(self, now: float) -> None:
        self._now = now
        self._tracker = Tracker(self._ids)
        self._motion = Motion()
        self._gestures = Gestures(now)

    def watch(self, frame: Frame) -> tuple[Scene, list[Sighting]]:
        """Understand the next frame."""
        size = frame.camera.width, frame.camera.height
        if size != self._size or frame.stamp < self._now - JUMP_BACK:
            self._size = size
            self._start_again(frame.stamp)
        before, self._now = self._now, max(self._now, frame.stamp)
        segmentation = self._segmenter.segment(frame)
        hands = find_hands(frame, segmentation.hand)
        early: list[Sighting] = []
        if self._now - before >= _SLIDE and not hands:
            # The next frame may show other things, so this one counts as having lasted.
            _, early = self._step(frame, segmentation, hands, self._now - 1.1 * SETTLE)
        scene, sightings = self._step(frame, segmentation, hands, self._now)
        return scene, early + sightings

    def _step(
        self, frame: Frame, segmentation: Segmentation, hands: list[Hand], now: float
    ) -> tuple[Scene, list[Sighting]]:
        self._motion.update(frame, segmentation, now)
        found = blobs.measure(frame, segmentation, [hand.tip for hand in hands])
        self._tracker.update(found, segmentation.hand, now)
        present = self._tracker.present
        sightings = []
        for trace in present:
            if trace.seen == now and trace.wants_view(self._motion):
                blob = trace.blob
                _, view = cut_view(frame, segmentation, blob.label, self._orientation, blob.box)
                sightings.append(Sighting(trace.id, trace.view, view))
        gestures = self._gestures.read(self._tracker, hands, self._motion, now)
        scene = Scene(
            frame.stamp,
            tuple(_track(trace, gestures.get(trace.id), frame.camera) for trace in present),
            fingertip=hands[0].tip if hands else None,
            movement=None if self._tracker.turned == now else self._motion.nearest(frame),
            hand_full=self._gestures.hand_full,
        )
        return scene, sightings


def _track(trace: Trace, gesture: Gesture | None, camera: Camera) -> Track:
    best = trace.best
    right, down = trace.box[0] - best.box[0], trace.box[1] - best.box[1]
    outline = tuple((column + right, row + down) for column, row in best.outline)
    position = camera.point(*boxes.centre(trace.box), best.position[2])
    return Track(trace.id, trace.box, position, outline, trace.view, gesture)
