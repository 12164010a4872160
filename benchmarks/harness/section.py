"""A section of `make bench` is a list of parts, each of which prints its tables."""

import argparse
import os
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import numpy as np

from benchmarks.harness.needs import Lacking

Size = TypeVar('Size')


@dataclass(frozen=True)
class Run:
    """What a part is given: the seed of its inputs, their scale, and an empty folder."""

    seed: int
    is_tiny: bool
    scratch: Path

    def size(self, full: Size, tiny: Size) -> Size:
        """Choose between a size worth measuring and one that only tries the code."""
        return tiny if self.is_tiny else full

    def random(self) -> np.random.Generator:
        """Give a new generator, so that a part draws the same whichever others have run."""
        return np.random.default_rng(self.seed)


def perform(*parts: Callable[[Run], object]) -> None:
    """Run the parts that `run.py` asks for, or all. If any fails, so does the section, at last."""
    named = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser()
    parser.add_argument('--part', choices=named)
    parser.add_argument('--seed', type=int, required=True)
    parser.add_argument('--tiny', action='store_true')
    arguments, has_failed = parser.parse_args(), False
    os.environ['ROS_AUTOMATIC_DISCOVERY_RANGE'] = 'LOCALHOST'
    for name in [arguments.part] if arguments.part else named:
        with TemporaryDirectory(prefix='wordref-bench-') as scratch:
            os.environ['ROS_HOME'] = scratch  # the user's own memory is never touched
            try:
                named[name](Run(arguments.seed, arguments.tiny, Path(scratch)))
            except Lacking as lack:
                print(f'\nSkipped `{name}`: {lack}.', flush=True)
            except Exception:  # noqa: BLE001
                traceback.print_exc()
                has_failed = True
    sys.exit(has_failed)
