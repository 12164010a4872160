"""What Linux tells of processes."""

import re
from contextlib import suppress
from pathlib import Path

import psutil


def children(parent):
    found = set()
    for file in Path(f'/proc/{parent}/task').glob('*/children'):
        with suppress(OSError):  # that thread has just ended
            found.update(map(int, file.read_text().split()))
    return found


def is_running(pid):
    with suppress(OSError):
        return ') Z ' not in Path(f'/proc/{pid}/stat').read_text()
    return False


def nodes_of(robot):
    """The process id of each node that `wordref teach` or `ros2 launch` is running, by name."""
    nodes = {}
    for pid in children(robot.pid):
        with suppress(OSError, ValueError):  # it has just ended, or is not yet a node
            words = Path(f'/proc/{pid}/cmdline').read_text().split('\0')
            nodes[words[words.index('--ros-args') - 1]] = pid
    return nodes


def shared_memory_of(pid):
    """The Fast DDS files that a process has mapped."""
    maps = Path(f'/proc/{pid}/maps').read_text()
    return set(map(Path, re.findall(r'/dev/shm/fastrtps_\w+', maps)))


def segments_owned_by(pid):
    """The Fast DDS segments whose lock files a process holds."""
    paths = (file.path for file in psutil.Process(pid).open_files())
    return {Path(path.removesuffix('_el')) for path in paths if path.endswith('_el')}
