"""The vision node: a camera's messages in; a scene for each frame, and views of objects, out."""

import time
from dataclasses import replace
from typing import Any

import rclpy.node
from sensor_msgs.msg import CameraInfo

from wordref_ros.errors import WordrefError
from wordref_ros.messages.health import Health, Level
from wordref_ros.messages.scene import Scene, Sighting
from wordref_ros.ros import topics
from wordref_ros.ros.camera import Feed, image_type
from wordref_ros.ros.node import Node
from wordref_ros.ros.setups import Setup
from wordref_ros.vision.intake import Intake
from wordref_ros.vision.orientation import ORIENTATIONS
from wordref_ros.vision.segmentation import SEGMENTERS
from wordref_ros.vision.watcher import Watcher

_STALL = 2.0  # seconds; a first frame can take longer, while kernels compile


class VisionNode(Node):
    """Watches the table. Frames that come while it is busy replace one another."""

    def __init__(self, ros: rclpy.node.Node, setup: Setup) -> None:
        super().__init__(ros, setup)
        camera, vision = setup.camera, setup.vision
        settings = {'live': True, 'workspace': vision.workspace, **setup.set}
        self._watcher = Watcher(
            SEGMENTERS.build(vision.segmenter or SEGMENTERS.default, settings),
            ORIENTATIONS.build(vision.orientation or ORIENTATIONS.default, setup.set),
            # Past the ids of any earlier run, which the learner may still have in mind.
            first_id=int(10 * time.time()) % 10**9,
        )
        self._intake = Intake(camera.colour, camera.depth, camera.info, camera.tolerance)
        self._scene = self.publisher(topics.SCENE)
        self._sighting = self.publisher(topics.SIGHTING)
        self._current: dict[int, tuple[int, Sighting]] = {}  # by track, with its place in the topic
        self._sent = 0
        self._stalled = 0.0
        self._refusal: str | None = None
        inputs = [
            (camera.colour, image_type(camera.colour), self._take_colour),
            (camera.depth, image_type(camera.depth or ''), self._take_depth),
            (camera.info, CameraInfo, self._intake.add_info),
        ]
        self._feeds = [
            Feed(ros, topic, kind, callback, camera.reliability)
            for topic, kind, callback in inputs
            if topic is not None
        ]

    def health(self) -> Health:
        """Report on the camera, with the cause of its silence where the graph shows it."""
        health = self._intake.health(self._clock())
        fault = self._refusal
        if health.level == Level.ERROR:
            fault = next(filter(None, (feed.fault() for feed in self._feeds)), None)
        return Health(Level.ERROR, fault, health.values) if fault else health

    def _clock(self) -> float:
        """Read a steady clock that skips our own stalls, so the camera is not blamed for them."""
        return time.monotonic() - self._stalled

    def _take_colour(self, message: Any) -> None:
        self._intake.add_colour(message, self._clock())
        self._watch()

    def _take_depth(self, message: Any) -> None:
        self._intake.add_depth(message, self._clock())
        self._watch()

    def _watch(self) -> None:
        start = time.monotonic()
        frame = self._intake.take()
        if frame is None:
            return
        try:
            scene, sightings = self._watcher.watch(frame)
        except WordrefError as error:
            self._refusal = str(error)
            return
        self._refusal = None
        self._publish_views(scene, sightings)
        self._scene(replace(scene, frame_id=self._intake.frame_id))
        self._stalled += max(0, time.monotonic() - start - _STALL)

    def _publish_views(self, scene: Scene, new: list[Sighting]) -> None:
        """Publish new views, and again any current one that the topic's history would soon lose."""
        ids = {track.id for track in scene.tracks} - {sighting.track for sighting in new}
        self._current = {track: entry for track, entry in self._current.items() if track in ids}
        if not new:
            return
        oldest_kept = self._sent + len(new) + len(ids) - topics.SIGHTING.qos.depth
        ageing = [sighting for place, sighting in self._current.values() if place < oldest_kept]
        for sighting in ageing + new:
            self._sighting(sighting)
            self._current[sighting.track] = self._sent, sighting
            self._sent += 1
