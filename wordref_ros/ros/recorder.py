"""The recorder node: the camera and the talk, into a bag."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import rclpy.node
from rclpy.serialization import serialize_message
from sensor_msgs.msg import CameraInfo

from wordref_ros.messages.health import Health
from wordref_ros.messages.lessons import Change
from wordref_ros.messages.study import Phase
from wordref_ros.messages.talk import Reply, Utterance
from wordref_ros.recording.bags import format as fmt
from wordref_ros.recording.bags.packing import pack_colour, pack_depth
from wordref_ros.recording.bags.recorder import Recorder
from wordref_ros.ros import topics
from wordref_ros.ros.camera import Feed, image_type
from wordref_ros.ros.node import Node
from wordref_ros.ros.setups import NONE, Setup
from wordref_ros.studies.participant import bag_of

_KEPT: tuple[topics.Topic[Any], ...] = (
    *(topics.POINT, topics.TUTOR_HEAD, topics.HEARD, topics.UTTERANCE, topics.EDIT, topics.MUTE),
    *(topics.LESSON, topics.REPLY, topics.SAY, topics.SPEAKING, topics.LOOK_AT),
)
# The acoustic learner replies by playing the tutor's own voice.
_VOICED: tuple[topics.Topic[Any], ...] = (topics.UTTERANCE, topics.LESSON, topics.REPLY)


class RecorderNode(Node):
    """Fills the bag of `record:=` or, in a study, that of each phase while it is running."""

    def __init__(self, ros: rclpy.node.Node, setup: Setup) -> None:
        super().__init__(ros, setup)
        vision, camera = setup.vision, setup.camera
        self._recorder = Recorder(
            fmt.Conditions(setup.language, vision.segmenter, vision.orientation, vision.workspace)
        )
        self._folder: Path | None = None
        self._info: CameraInfo | None = None
        if setup.study == NONE:
            self._use(Path(setup.record).expanduser())
        else:
            self.subscribe(topics.PHASE, self._enter)
        for topic in _KEPT:
            if setup.record_audio or topic not in _VOICED:
                keep = partial(self._keep, topic.name)
                ros.create_subscription(topic.message_type, topic.name, keep, topic.qos)
            else:
                self.subscribe(topic, partial(self._keep_silent, topic))
        if camera.info:
            Feed(ros, camera.info, CameraInfo, self._keep_info, camera.reliability)
        self._film(camera.colour, '/compressed', pack_colour)
        if camera.depth:
            self._film(camera.depth, '/compressedDepth', pack_depth)

    def health(self) -> Health:
        """Say where the recording goes, or why it stopped."""
        return self._recorder.health()

    def close(self) -> None:
        """Finish the bag."""
        self._recorder.close()

    def _enter(self, phase: Phase) -> None:
        self._use(bag_of(Path(phase.memory)) if phase.state == 'running' else None)

    def _use(self, folder: Path | None) -> None:
        if folder == self._folder:
            return
        self._folder = folder
        self._recorder.use(folder)
        if folder:
            self.ros.get_logger().info(f'recording to {folder}')
        if self._info:  # some drivers send it only once
            self._keep_info(self._info)

    def _film(self, topic: str, suffix: str, compress: Callable[[Any], bytes]) -> None:
        name = topic if topic.endswith(('/compressed', '/compressedDepth')) else topic + suffix

        def keep(image: Any) -> None:
            self._recorder.add(name, fmt.COMPRESSED_IMAGE, self.now(), partial(compress, image))

        Feed(self.ros, topic, image_type(topic), keep, self.setup.camera.reliability)

    def _keep_info(self, info: CameraInfo) -> None:
        self._info = info
        self._keep(str(self.setup.camera.info), info)

    def _keep_silent(self, topic: topics.Topic[Any], value: Utterance | Reply | Change) -> None:
        if isinstance(value, Utterance | Reply):
            value = replace(value, audio=None)
        elif value.lesson:
            value = replace(value, lesson=replace(value.lesson, audio=None))
        self._keep(topic.name, topic.pack(value))

    def _keep(self, topic: str, message: Any) -> None:
        package = type(message).__module__.partition('.')[0]
        kind = f'{package}/msg/{type(message).__name__}'
        self._recorder.add(topic, kind, self.now(), partial(serialize_message, message))
