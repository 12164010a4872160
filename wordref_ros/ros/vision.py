"""The vision node: a camera's messages in; a scene for each frame, and views of objects, out."""

import time
from dataclasses import replace

import rclpy.node

from wordref_ros.errors import WordrefError
from wordref_ros.messages.camera import Frame
from wordref_ros.messages.health import Health, Level
from wordref_ros.messages.scene import Scene, Sighting
from wordref_ros.ros import topics
from wordref_ros.ros.camera import CameraInput
from wordref_ros.ros.node import Node
from wordref_ros.ros.onlookers import Onlookers
from wordref_ros.ros.setups import Setup
from wordref_ros.vision.orientation import ORIENTATIONS
from wordref_ros.vision.segmentation import SEGMENTERS
from wordref_ros.vision.watcher import Watcher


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
        self._scene = self.publisher(topics.SCENE)
        self._sighting = self.publisher(topics.SIGHTING)
        self._current: dict[int, tuple[int, Sighting]] = {}  # by track, with its place in the topic
        self._sent = 0
        self._refusal: str | None = None
        self._onlookers = Onlookers(self)
        self._camera = CameraInput(ros, camera, self._watch)

    def health(self) -> Health:
        """Report on the camera, or on why its frames cannot be used."""
        health = self._camera.health()
        return Health(Level.ERROR, self._refusal, health.values) if self._refusal else health

    def _watch(self, frame: Frame) -> None:
        try:
            scene, sightings = self._watcher.watch(frame)
        except WordrefError as error:
            self._refusal = str(error)
            return
        self._refusal = None
        scene = replace(scene, frame_id=self._camera.frame_id)
        self._publish_views(scene, sightings)
        self._scene(scene)
        self._onlookers.show(frame, scene)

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
