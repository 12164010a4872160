"""The dialogue with the tutor, and the memory of it."""

import os
from pathlib import Path


def default_memory() -> Path:
    """Where the robot keeps its lessons unless told otherwise."""
    return Path(os.environ.get('ROS_HOME') or '~/.ros').expanduser() / 'wordref' / 'memory.db'
