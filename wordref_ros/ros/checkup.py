"""What `wordref doctor` looks at: each part that a setup needs, tried for real."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from wordref_ros.errors import WordrefError
from wordref_ros.features import COLOURS, SHAPES
from wordref_ros.messages.health import Health, Level
from wordref_ros.parts import Family
from wordref_ros.ros.environment import local_environment, require_ros
from wordref_ros.ros.setups import NONE, TEMPORARY, CameraSetup, Setup
from wordref_ros.ros.table import check_parts
from wordref_ros.speech import RECOGNISERS, VOICES
from wordref_ros.speech.checks import check_loudspeaker, check_microphone, check_model
from wordref_ros.tutoring.memory import Memory

_DEVICES = ('camera', 'microphone', 'loudspeaker')
_DISCOVERY = 15.0  # seconds allowed for a camera's first frame
_WATCHING = 2.5  # seconds over which its rate is measured


def examine(setup: Setup, *, download: bool) -> Iterator[tuple[str, Health]]:
    """Check one part after another; a fault in one does not stop the rest.

    Models are often downloaded away from the robot, so a device's fault is then only a warning.
    """
    check_parts(setup)
    if setup.local:
        os.environ.update(local_environment())
    settings = {**setup.set, 'language': setup.language}

    def model(family: Family[Any], choice: str) -> Callable[[], Health]:
        return lambda: check_model(family.build(choice, settings), download=download)

    checks = {'camera': lambda: _camera(setup.camera)}
    if setup.hearing != NONE:
        checks['microphone'] = lambda: check_microphone(setup.microphone)
    if setup.recogniser != NONE:
        checks[f'hearing {setup.hearing}'] = model(RECOGNISERS, setup.hearing)
    if setup.voice != NONE:
        checks['loudspeaker'] = lambda: check_loudspeaker(setup.loudspeaker)
        checks[f'voice {setup.voice}'] = model(VOICES, setup.voice)
    for family, choice in ((SHAPES, setup.shape), (COLOURS, setup.colour)):
        if hasattr(family.load(choice), 'load'):  # most descriptors have no model
            checks[f'{family.role} {choice}'] = model(family, choice)
    if setup.memory != TEMPORARY:
        checks['memory'] = lambda: _memory(Path(setup.memory).expanduser())
    return (
        (name, _verdict(check, Level.WARN if download and name in _DEVICES else Level.ERROR))
        for name, check in checks.items()
    )


def _verdict(check: Callable[[], Health], worst: Level) -> Health:
    try:
        health = check()
    except WordrefError as error:
        return Health(worst, str(error))
    return replace(health, level=min(health.level, worst))


def _memory(path: Path) -> Health:
    nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
    if nearest != path and not nearest.is_dir():
        return Health(Level.ERROR, f'{nearest} is not a folder; name another file with memory:=')
    if not os.access(nearest, os.W_OK):
        return Health(Level.ERROR, f'{nearest} is read-only; name another file with memory:=')
    if nearest != path:
        return Health(Level.OK, f'{path} will be created')
    with closing(Memory(path)) as memory:
        return Health(Level.OK, f'{path} holds {len(memory.outlines())} lessons')


def _camera(camera: CameraSetup) -> Health:
    require_ros()
    if camera.source == 'sim':
        return Health(Level.OK, 'simulated')
    if camera.source == 'webcam':
        from wordref_ros.ros.webcam import check_webcam

        return check_webcam(camera.device)
    from wordref_ros.ros.camera import CameraInput
    from wordref_ros.ros.client import client

    frames: list[float] = []
    with client() as port:
        feed = CameraInput(port.ros, camera, lambda frame: frames.append(frame.stamp))
        port.wait(lambda: frames or feed.health().level != Level.OK, _DISCOVERY)
        if frames:
            port.wait(lambda: False, _WATCHING)
        return feed.health()
