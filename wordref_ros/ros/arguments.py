"""The launch arguments, and how they are laid over a setup file."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from wordref_ros.curiosity import STRATEGIES
from wordref_ros.errors import WordrefError, unknown
from wordref_ros.features import COLOURS, SHAPES
from wordref_ros.language import LANGUAGES
from wordref_ros.learning import ACOUSTIC, LEARNERS
from wordref_ros.parts import Family, parse_settings
from wordref_ros.recording.bags import TOPICS
from wordref_ros.recording.yaml_files import fill, read_yaml
from wordref_ros.ros.setups import CONFIG, NONE, SETUPS, STUDIES, TEMPORARY, CameraSetup, Setup
from wordref_ros.speech import RECOGNISERS, VOICES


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
    camera = values.get('camera')
    device = camera.get('device') if isinstance(camera, dict) else None
    if camera and isinstance(device, str) and not device.isdecimal():
        camera['device'] = str(path.parent / Path(device).expanduser())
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
