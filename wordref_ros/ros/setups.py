"""A setup: all that the nodes are told of the robot and of the parts chosen for it."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from wordref_ros.curiosity import STRATEGIES
from wordref_ros.curiosity.neck import NeckSetup
from wordref_ros.features import COLOURS, SHAPES
from wordref_ros.language import LANGUAGES
from wordref_ros.learning import ACOUSTIC, LEARNERS
from wordref_ros.messages.camera import Point
from wordref_ros.recording.bags import Reading
from wordref_ros.speech import RECOGNISERS, VOICES
from wordref_ros.tutoring import default_memory

CONFIG = Path(__file__).parents[1] / 'config'
SETUPS = ('meka_xtion', 'realsense', 'webcam', 'sim', 'chen2017')
STUDIES = ('chen2017_study',)
NONE = 'none'
TEMPORARY = 'temporary'


def _check_topic(name: str) -> None:
    if not re.fullmatch(r'(/[A-Za-z_]\w*)+', name, re.ASCII):
        raise ValueError(f'{name!r} is not a topic name such as /camera/rgb/image_raw')


@dataclass(frozen=True)
class CameraSetup:
    """Where frames come from. A topic that ends in `/compressed...` carries compressed images."""

    source: Literal['driver', 'webcam', 'sim'] = 'driver'
    colour: str = '/camera/rgb/image_raw'
    depth: str | None = '/camera/depth_registered/image_raw'
    info: str | None = '/camera/rgb/camera_info'
    reliability: Literal['auto', 'reliable', 'best_effort'] = 'auto'
    tolerance: Annotated[float, msgspec.Meta(gt=0)] = 0.05  # seconds between colour and depth
    device: int | str = 0  # a webcam's number or path, or a video file

    def __post_init__(self) -> None:
        for topic in (self.colour, self.depth, self.info):
            if topic is not None:
                _check_topic(topic)


@dataclass(frozen=True)
class VisionSetup:
    """How objects are found. None stands for the default method."""

    segmenter: str | None = None
    orientation: str | None = None
    workspace: tuple[Point, Point] | None = None  # two opposite corners, the lower values first


@dataclass(frozen=True)
class Setup:
    """All that the nodes are told: the arguments, then what only a setup file can say."""

    language: str = LANGUAGES[0]
    learner: str = LEARNERS.default
    curiosity: str = STRATEGIES.default
    shape: str = SHAPES.default
    colour: str = COLOURS.default
    hearing: str = RECOGNISERS.default
    voice: str = VOICES.default
    head: str = NONE
    memory: str = field(default_factory=lambda: str(default_memory()))
    console: int | Literal['none'] = 8710
    study: str = NONE
    participant: str = ''
    set: dict[str, Any] = field(default_factory=dict)
    record: str = NONE
    record_audio: bool = True
    use_sim_time: bool = False
    bag: str = NONE
    rate: Annotated[float, msgspec.Meta(gt=0, le=1e6)] = 1.0
    colour_topic: str | None = None
    depth_topic: str | None = None
    sentence_topic: str | None = None

    camera: CameraSetup = CameraSetup()
    vision: VisionSetup = VisionSetup()
    neck: NeckSetup = field(default_factory=NeckSetup)
    microphone: str | None = None  # part of a device's name; None for the system's default
    loudspeaker: str | None = None
    tutor_seat: Point = (0.0, -0.9, 0.8)  # where the tutor's head usually is
    local: bool = False  # keep DDS on this machine

    def __post_init__(self) -> None:
        _check_topic(self.neck.topic)

    @property
    def needs_audio(self) -> bool:
        """Whether anything has a use for the sound of a sentence. If not, it is never published."""
        return self.learner == ACOUSTIC or (self.record != NONE and self.record_audio)

    @property
    def recogniser(self) -> str:
        """The one that is loaded: the acoustic learner listens without any."""
        return NONE if self.learner == ACOUSTIC else self.hearing

    @property
    def reading(self) -> Reading:
        """How a replay reads its bag."""
        return Reading(True, self.colour_topic, self.depth_topic, self.sentence_topic)
