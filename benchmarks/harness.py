"""What every benchmark needs: the data's folder, and a fair stopwatch."""

import os
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

from threadpoolctl import threadpool_limits

DATA = Path(os.environ.get('WORDREF_DATA', Path(__file__).parents[2] / 'shared' / 'data'))


def data_set(name: str) -> Path:
    """Give a data set's folder, or stop with a message."""
    if not (DATA / name).is_dir():
        sys.exit(f'the {name} data set is not under {DATA}; set WORDREF_DATA')
    return DATA / name


def cpu_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """Time a call on one thread: the median CPU time, after one run to warm up."""
    times = []
    with threadpool_limits(1):
        for _ in range(repeats + 1):
            start = time.process_time()
            work()
            times.append(time.process_time() - start)
    return statistics.median(times[1:])
