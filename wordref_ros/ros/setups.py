"""The launch arguments, and the setup files that give their defaults and describe a robot."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from wordref_ros.curiosity import STRATEGIES
from wordref_ros.curiosity.neck import NeckSetup
from wordref_ros.errors import WordrefError, unknown
from wordref_ros.features import COLOURS, SHAPES
from wordref_ros.language import LANGUAGES
from wordref_ros.learning import ACOUSTIC, LEARNERS
from wordref_ros.messages.camera import Point
from wordref_ros.parts import Family, parse_settings
from wordref_ros.recording.bags import TOPICS, Reading
from wordref_ros.recording.yaml_files import fill, read_yaml
from wordref_ros.speech import RECOGNISERS, VOICES
from wordref_ros.tutoring import default_memory

CONFIG = Path(__file__).parents[1] / 'config'
SETUPS = ('meka_xtion', 'realsense', 'webcam', 'sim', 'chen2017')
STUDIES = ('chen2017_study',)
NONE = 'none'
TEMPORARY = 'temporary'


@dataclass(frozen=True)
class Argument:
    """One `name:=value` of the launch file. With no choices it takes any text."""

    description: str
    choices: tuple[str, ...] = ()
    takes_class: bool = False

    @classmethod
    def among(cls, family: Family[Any], description: str, *others: str) -> 'Argument':
        """Offer a family's parts, or a user's own."""
        return cls(description, (*family.choices, *others), takes_class=True)

    @property
    def help(self) -> str:
        """The description and the values, the default first."""
        values = [*self.choices, *(['module:Class'] if self.takes_class else [])]
        return f'{self.description}: {", ".join(values)}' if values else self.description


ARGUMENTS = {
    'setup': Argument(f'the robot: {", ".join(SETUPS)}, or a YAML file'),
    'language': Argument("the tutor's language", LANGUAGES),
    'learner': Argument.among(LEARNERS, 'how words are learnt', ACOUSTIC),
    'curiosity': Argument.among(STRATEGIES, 'how the robot chooses what to ask about', NONE),
    'shape': Argument.among(SHAPES, 'the descriptor of shape'),
    'colour': Argument.among(COLOURS, 'the descriptor of colour'),
    'hearing': Argument.among(RECOGNISERS, 'the speech recogniser', NONE),
    'voice': Argument.among(VOICES, 'the voice', NONE),
    'head': Argument('whether gaze targets also command the neck', (NONE, 'trajectory')),
    'memory': Argument(f'a file (wordref/memory.db under $ROS_HOME), or {TEMPORARY}'),
    'console': Argument(f"the port of the tutor's page on loopback (8710), or {NONE}"),
    'study': Argument(f"{NONE}, {STUDIES[0]}, or a study's YAML file"),
    'participant': Argument("the participant's id, in a study"),
    'set': Argument("the parts' parameters, as key=value with commas between"),
    'record': Argument(
        f'{NONE}, or a new folder for a bag; in a study, any word gives each phase one'
    ),
    'record_audio': Argument('whether the bag keeps the sound of each sentence: true, false'),
    'use_sim_time': Argument(
        'follow /clock, with a temporary memory unless one is named: false, true'
    ),
    'bag': Argument('a bag to replay: a rosbag2 folder, or a .mcap, .db3 or .bag file'),
    'rate': Argument("a replay's speed (1), which falls when the nodes cannot keep up"),
    **{name: Argument(summary) for name, summary in TOPICS.items()},
}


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


# A recorded tutor hears no question and sees no gaze, and no real robot should be moved by one.
_REPLAY = {
    'curiosity': NONE,
    'voice': NONE,
    'head': NONE,
    'record': NONE,
    'study': NONE,
    'participant': '',
    'local': True,
}


def parse_arguments(words: list[str]) -> dict[str, str]:
    """Read the `name:=value` words of a command line."""
    arguments = {}
    for word in words:
        name, separator, value = word.partition(':=')
        if not separator or not value:
            raise WordrefError(f'{word!r} is not of the form name:=value')
        arguments[name] = value
    return arguments


def resolve(arguments: Mapping[str, str]) -> Setup:
    """Lay launch arguments over their setup file, and check the result."""
    for name in arguments:
        if name not in ARGUMENTS:
            raise unknown('argument', name, ARGUMENTS)
    given: dict[str, Any] = dict(arguments)
    path = setup_path(given.pop('setup', SETUPS[0]))
    values = _read(path)
    try:
        base = _convert(values)
    except WordrefError as error:
        raise WordrefError(f'{path}: {error}') from error
    if given.get('memory', values.get('memory')) == NONE:
        given['memory'] = TEMPORARY
    if 'set' in given:
        given['set'] = {**base.set, **parse_settings(given['set'].split(','))}
    if given.get('bag', NONE) != NONE:
        values |= _REPLAY
    setup = _convert({**values, **given})
    if (setup.study == NONE) != (not setup.participant):
        raise WordrefError('study:=FILE and participant:=ID go together')
    if setup.study != NONE and ('memory' in given or setup.curiosity == NONE):
        raise WordrefError('a study chooses its own memories, and when curiosity is off')
    _check_acoustic(setup)
    if setup.bag != NONE:
        setup = _replaying(setup)
    elif unused := given.keys() & {'rate', *TOPICS}:
        raise WordrefError(f'{min(unused)}:= is for a replay, which needs bag:=PATH')
    if setup.use_sim_time:  # whoever gives the time gives the pictures
        memory = given.get('memory', TEMPORARY)
        setup = replace(setup, memory=memory, camera=replace(setup.camera, source='driver'))
    return setup


def _check_acoustic(setup: Setup) -> None:
    if setup.learner != ACOUSTIC:
        return
    for name in ('bag', 'record', 'study'):  # all three rest on written sentences
        if getattr(setup, name) != NONE:
            raise WordrefError(f'learner:=acoustic does not work with {name}:=')
    if setup.hearing == NONE:
        raise WordrefError(
            'learner:=acoustic learns from a microphone, and this setup has hearing:=none'
        )


def _replaying(setup: Setup) -> Setup:
    """Take the camera from the player, on topics that no real one uses."""
    if setup.study != NONE:
        raise WordrefError("a replay is not a study; play each phase's bag by itself")
    depth = None if setup.depth_topic == NONE else '/replay/depth/image_raw'
    camera = CameraSetup('driver', '/replay/rgb/image_raw', depth, '/replay/rgb/camera_info')
    return replace(setup, camera=camera, hearing=NONE, use_sim_time=True)


def setup_path(name: str) -> Path:
    """Find a setup by its name or path."""
    if name in SETUPS:
        return CONFIG / f'{name}.yaml'
    path = Path(name).expanduser()
    if not path.suffix and os.sep not in name and not path.is_file():
        raise unknown('setup', name, SETUPS)
    return path


def _read(path: Path) -> dict[str, Any]:
    values = read_yaml(path)
    if 'bag' in values:
        raise WordrefError(f'{path}: a bag is named by the argument bag:=, not by a setup file')
    for key, names in (
        ('memory', [TEMPORARY, NONE]),
        ('study', [NONE, *STUDIES]),
        ('record', [NONE]),
    ):
        if isinstance(file := values.get(key), str) and file not in names:
            values[key] = str(path.parent / Path(file).expanduser())
    return values


def _convert(values: Mapping[str, Any]) -> Setup:
    values = dict(values)
    if (port := str(values.get('console', NONE))) != NONE:
        if not (port.isdecimal() and 0 < int(port) < 2**16):
            raise WordrefError(f'console must be a port from 1 to 65535, or {NONE}, not {port!r}')
        values['console'] = int(port)
    setup = fill(Setup, values)
    for name, argument in ARGUMENTS.items():
        value = getattr(setup, name, '')
        own_class = argument.takes_class and ':' in value
        if argument.choices and value not in argument.choices and not own_class:
            raise unknown(name, value, argument.choices)
    return setup
