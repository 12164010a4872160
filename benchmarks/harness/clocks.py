"""Stopwatches for a call, a command and running nodes. Memory is read from Linux's /proc."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import astuple, dataclass
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

import psutil
from threadpoolctl import threadpool_limits

from benchmarks.harness.report import duration

Result = TypeVar('Result')

# A child's peak starts from its parent's size, so a small Python stands between.
_METER = """import os, subprocess, sys, time
start = time.monotonic()
_, status, used = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.monotonic() - start, used.ru_utime + used.ru_stime, used.ru_maxrss * 1024e-6)
sys.exit(status != 0)"""


@dataclass(frozen=True)
class Cost:
    """What a command took: seconds waited, CPU seconds, and its largest process's peak in MB."""

    wall: float
    cpu: float
    megabytes: float

    @property
    def cells(self) -> tuple[str, str, float]:
        """The three figures, for a table."""
        return duration(self.wall), duration(self.cpu), self.megabytes

    @classmethod
    def median(cls, costs: Iterable['Cost']) -> 'Cost':
        """Take the median of each figure."""
        return cls(*map(statistics.median, zip(*map(astuple, costs), strict=True)))


def cpu_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """Time a call on one thread: the median CPU time, after one run to warm up."""
    with threadpool_limits(1):
        work()
        return statistics.median(seconds(work, time.process_time) for _ in range(repeats))


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    """Time one call."""
    start = clock()
    work()
    return clock() - start


def wordref(*words: object) -> Cost:
    """Run a command to its end, which must be a success."""
    command = [str(Path(sys.executable).with_name('wordref')), *map(str, words)]
    ran = subprocess.run(
        [sys.executable, '-c', _METER, *command], capture_output=True, text=True, check=False
    )
    if ran.returncode:
        raise RuntimeError(f'{" ".join(command)} failed:\n{ran.stderr}')
    return Cost(*map(float, ran.stdout.split()))


def apart(function: Callable[..., Result], *arguments: Any) -> tuple[Result, float]:
    """Make a call in a new process, and give also that process's peak in MB."""
    with ProcessPoolExecutor(1, get_context('spawn')) as process:
        return process.submit(function, *arguments).result(), process.submit(_peak).result()


def load(pid: int, wait: Callable[[], object]) -> tuple[float, float]:
    """Give the cores that a process and its descendants use during a wait, and their PSS in MB."""
    processes = [root := psutil.Process(pid), *root.children(recursive=True)]

    def cpu() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in processes)

    before, waited = cpu(), seconds(wait)
    cores = (cpu() - before) / waited
    return cores, sum(process.memory_full_info().pss for process in processes) / 1e6


def _peak() -> float:
    # Unlike `ru_maxrss`, this starts anew with each program.
    kibibytes = Path('/proc/self/status').read_text().partition('VmHWM:')[2].split()[0]
    return int(kibibytes) * 1024e-6
