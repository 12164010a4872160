"""The table of nodes, from which the launch file and `wordref teach` start the same processes."""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordref_ros.curiosity import STRATEGIES
from wordref_ros.errors import WordrefError
from wordref_ros.files import writing
from wordref_ros.parts import Family, check_settings
from wordref_ros.ros.arguments import resolve
from wordref_ros.ros.enrolment import enrol
from wordref_ros.ros.environment import dds_environment, local_environment
from wordref_ros.ros.setups import NONE, TEMPORARY, Setup
from wordref_ros.simulation.options import TUTORS
from wordref_ros.speech import LISTENING, RECOGNISERS, VOICES
from wordref_ros.tutoring.database import Database
from wordref_ros.tutoring.recipe import Recipe
from wordref_ros.vision.orientation import ORIENTATIONS
from wordref_ros.vision.segmentation import SEGMENTERS


@dataclass(frozen=True)
class Entry:
    """A node's class, and the setups that need it."""

    target: str
    wanted: Callable[[Setup], bool] = lambda _: True
    sends_images: bool = False
    ends_all: bool = False


NODES = {
    'sim': Entry('wordref_ros.ros.sim:SimNode', lambda s: s.camera.source == 'sim', True),
    'webcam': Entry(
        'wordref_ros.ros.webcam:WebcamNode', lambda s: s.camera.source == 'webcam', True
    ),
    'vision': Entry('wordref_ros.ros.vision:VisionNode'),
    'hearing': Entry('wordref_ros.ros.hearing:HearingNode', lambda s: s.hearing != NONE),
    'learner': Entry('wordref_ros.ros.learner:LearnerNode'),
    'curiosity': Entry('wordref_ros.ros.curiosity:CuriosityNode'),
    'study': Entry('wordref_ros.ros.study:StudyNode', lambda s: s.study != NONE),
    'voice': Entry('wordref_ros.ros.voice:VoiceNode', lambda s: s.voice != NONE),
    'console': Entry('wordref_ros.ros.console:ConsoleNode', lambda s: s.console != NONE),
    'recorder': Entry('wordref_ros.ros.recorder:RecorderNode', lambda s: s.record != NONE),
    'player': Entry(
        'wordref_ros.ros.player:PlayerNode', lambda s: s.bag != NONE, True, ends_all=True
    ),
}


@dataclass(frozen=True)
class Process:
    """How to start one node: what follows the executable, and what its environment gains.

    One that `ends_all` is never started again, and the others are stopped when it ends.
    """

    name: str
    arguments: list[str]
    environment: dict[str, str]
    ends_all: bool = False


def plan(arguments: Mapping[str, str], scratch: Path) -> list[Process]:
    """List the processes that these launch arguments call for.

    Args:
        arguments: As typed.
        scratch: A folder that lasts as long as the robot, even if a node is restarted.
    """
    setup = resolve(arguments)
    check_parts(setup)
    if setup.bag != NONE:
        arguments = replay_arguments(arguments)
    if setup.study == NONE and setup.memory != TEMPORARY:
        _check_memory(Path(setup.memory).expanduser())
    if setup.record != NONE and setup.study == NONE:
        _reserve(Path(setup.record).expanduser())
    if setup.study != NONE:
        if (participant := enrol(setup)).has_finished:
            raise WordrefError(f'{participant.folder} holds a finished study; choose another id')
        _check_memory(participant.memory(participant.progress.done))
    elif setup.memory == TEMPORARY:
        arguments = {**arguments, 'memory': str(scratch / 'memory.db')}
    return [process(name, arguments) for name, entry in NODES.items() if entry.wanted(setup)]


def replay_arguments(arguments: Mapping[str, str]) -> dict[str, str]:
    """Refuse a bag that cannot be replayed, and add what the nodes must know of one that can."""
    from wordref_ros.recording.bags.recorded import RecordedSession

    setup = resolve(arguments)
    path = Path(setup.bag).expanduser()
    with closing(RecordedSession(path, setup.reading)) as session:
        found = {'depth_topic': session.camera.depth or NONE}
        if session.conditions:
            found['language'] = session.conditions.language
    return {**found, **arguments, 'bag': str(path)}


def process(name: str, arguments: Mapping[str, str]) -> Process:
    """Describe one node's process."""
    words = [name, '--ros-args']
    setup = resolve(arguments)
    # Every ROS node has this one, as a boolean.
    for key, value in {**arguments, 'use_sim_time': setup.use_sim_time}.items():
        # ROS reads a parameter as YAML; quoted, any text stays text.
        words += ['-p', f'{key}:={json.dumps(value, ensure_ascii=False)}']
    environment = dds_environment(sends_images=NODES[name].sends_images)
    environment['PYTHONIOENCODING'] = 'utf-8'  # the dialogue is printed, whatever the locale
    # A node has one core's worth of work, and idle threads of these libraries spin.
    for variable in ('OMP_NUM_THREADS', 'OPENBLAS_NUM_THREADS', 'OPENCV_FOR_THREADS_NUM'):
        environment[variable] = os.environ.get(variable, '1')
    if setup.local:
        environment |= local_environment()
    return Process(name, words, environment, NODES[name].ends_all)


def _check_memory(path: Path) -> None:
    """Refuse now what the learner would, before our nodes can disturb a robot that is running."""
    if path.exists():
        Database(path, write=True).close()


def _reserve(folder: Path) -> None:
    """Make the folder of a bag, so that a place that cannot be written is refused at once."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise WordrefError(
            f'{folder} exists, and a recording overwrites nothing; name a new folder'
        )
    with writing(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def check_parts(setup: Setup) -> None:
    """Refuse a mistyped part or setting before any node starts."""
    parts: list[tuple[Family[Any], str]] = [
        *Recipe(setup.learner, setup.shape, setup.colour).parts,
        (STRATEGIES, setup.curiosity),
        (RECOGNISERS, setup.recogniser if setup.bag == NONE else RECOGNISERS.default),
        (LISTENING, LISTENING.default),
        (VOICES, setup.voice),
        (SEGMENTERS, setup.vision.segmenter or SEGMENTERS.default),
        (ORIENTATIONS, setup.vision.orientation or ORIENTATIONS.default),
        (TUTORS, TUTORS.default if setup.camera.source == 'sim' else NONE),
    ]
    chosen = [(family, choice) for family, choice in parts if choice != NONE]
    for family, choice in chosen:
        family.check(choice)
        if choice not in family.choices:
            family.load(choice)
    if setup.set:  # checking them imports every part, which takes a second
        check_settings(setup.set, chosen)
