"""From the launch arguments of a study to its participant."""

from pathlib import Path

from wordref_ros.ros.setups import CONFIG, STUDIES, Setup
from wordref_ros.studies.participant import Participant
from wordref_ros.studies.protocol import read_protocol

# What shapes the robot's behaviour, as opposed to where it is plugged in.
_CONDITIONS = (
    'language',
    'learner',
    'curiosity',
    'shape',
    'colour',
    'hearing',
    'voice',
    'head',
    'set',
)


def enrol(setup: Setup) -> Participant:
    """Open the participant's folder, making it on their first visit."""
    path = CONFIG / f'{setup.study}.yaml' if setup.study in STUDIES else Path(setup.study)
    conditions = {name: getattr(setup, name) for name in _CONDITIONS}
    return Participant(read_protocol(path.expanduser()), setup.participant, conditions)
