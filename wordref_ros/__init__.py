"""A robot learns words from a person who shows it objects and talks.

    from wordref_ros import Robot

    robot = Robot()
    robot.learn('lessons.csv')
    print(robot.describe('photo.jpg'))

Nothing here needs ROS, and each name is imported only when it is first used.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wordref_ros.curiosity.protocol import Strategy
    from wordref_ros.errors import WordrefError
    from wordref_ros.evaluation.comparison import evaluate
    from wordref_ros.features.protocol import Descriptor
    from wordref_ros.learning.protocol import Learner, Percept
    from wordref_ros.messages.scene import View
    from wordref_ros.messages.words import Guess
    from wordref_ros.recording.bags import Reading
    from wordref_ros.recording.frames import read_frame
    from wordref_ros.robot import Robot

__all__ = [
    'Descriptor',
    'Guess',
    'Learner',
    'Percept',
    'Reading',
    'Robot',
    'Strategy',
    'View',
    'WordrefError',
    'evaluate',
    'read_frame',
]

_MODULES = {
    'Descriptor': 'features.protocol',
    'Guess': 'messages.words',
    'Learner': 'learning.protocol',
    'Percept': 'learning.protocol',
    'Reading': 'recording.bags',
    'Robot': 'robot',
    'Strategy': 'curiosity.protocol',
    'View': 'messages.scene',
    'WordrefError': 'errors',
    'evaluate': 'evaluation.comparison',
    'read_frame': 'recording.frames',
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f'module {__name__!r} has no attribute {name!r}')
    return resolve_name(f'{__name__}.{_MODULES[name]}:{name}')
