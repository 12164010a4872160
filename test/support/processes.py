"""What Linux tells of processes."""

from contextlib import suppress
from pathlib import Path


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
