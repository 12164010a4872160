"""The vision node's output for people: the console's preview, the overlay and the markers."""

import math
import time

from sensor_msgs.msg import CompressedImage
from std_msgs.msg import Header
from visualization_msgs.msg import MarkerArray

from wordref_ros.console.annotation import annotate
from wordref_ros.console.overlay import draw, shrink, to_jpeg
from wordref_ros.messages.beliefs import Beliefs
from wordref_ros.messages.camera import Frame, Point
from wordref_ros.messages.preview import Preview
from wordref_ros.messages.scene import Scene
from wordref_ros.ros import topics
from wordref_ros.ros.film import jpeg_message
from wordref_ros.ros.markers import markers
from wordref_ros.ros.node import Port

OVERLAY = '/wordref/overlay/compressed'
MARKERS = '/wordref/markers'

_PERIOD = 1 / 15  # seconds, on average, between pictures


class Onlookers:
    """Makes each of the three only while it has a subscriber, so that unwatched they are free."""

    def __init__(self, port: Port) -> None:
        self._port = port
        self._preview = port.publisher(topics.PREVIEW)
        self._overlay = port.ros.create_publisher(CompressedImage, OVERLAY, topics.NEWEST)
        self._markers = port.ros.create_publisher(MarkerArray, MARKERS, topics.NEWEST)
        self._due = -math.inf
        self._is_listening = False
        self._beliefs = Beliefs()
        self._gaze: Point | None = None

    def show(self, frame: Frame, scene: Scene) -> None:
        """Publish whatever is being watched, unless it is too soon after the last time."""
        now = time.monotonic()
        if now < self._due:
            return
        self._due = max(self._due + _PERIOD, now)
        is_watched = self._port.ros.count_subscribers
        if is_watched(topics.PREVIEW.name):
            self._preview(Preview(to_jpeg(shrink(frame.colour)), frame.camera, scene))
        if is_watched(OVERLAY) or is_watched(MARKERS):
            self._listen()
            self._annotate(frame, scene)

    def _annotate(self, frame: Frame, scene: Scene) -> None:
        annotation = annotate(scene, frame.camera, self._beliefs, self._gaze)
        header = Header(frame_id=scene.frame_id, stamp=topics.stamp_of(scene.stamp))
        if self._overlay.get_subscription_count():
            image = shrink(frame.colour)
            draw(image, annotation)
            message = jpeg_message(to_jpeg(image))
            message.header = header
            self._overlay.publish(message)
        if self._markers.get_subscription_count():
            self._markers.publish(markers(annotation, frame.camera, self._gaze, header))

    def _listen(self) -> None:
        if not self._is_listening:
            self._is_listening = True
            self._port.subscribe(topics.BELIEFS, self._believe)
            self._port.subscribe(topics.LOOK_AT, self._look)

    def _believe(self, beliefs: Beliefs) -> None:
        self._beliefs = beliefs

    def _look(self, spot: topics.Spot) -> None:
        self._gaze = spot.point
