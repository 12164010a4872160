"""Memories of up to 10,000 lessons, taught with the default parts and kept between runs.

Each lesson is stored and learnt by the robot's own code, with its own simulated sentence. To
describe 10,000 crops would take a quarter of an hour, so they are drawn from a few hundred.
"""

import shutil
import sys
from contextlib import closing
from itertools import pairwise, product
from pathlib import Path
from tempfile import mkdtemp

from benchmarks.harness.section import Run
from benchmarks.harness.toys import rendered_views
from wordref_ros import Robot
from wordref_ros.hub import cache_folder
from wordref_ros.learning.protocol import Percept
from wordref_ros.messages.lessons import Lesson
from wordref_ros.simulation.palette import COLOURS
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.shapes import SHAPES
from wordref_ros.simulation.speaker import Mention, Speaker
from wordref_ros.simulation.world import Thing, scatter
from wordref_ros.threads import ahead
from wordref_ros.tutoring.memory import Memory
from wordref_ros.tutoring.pupil import Pupil
from wordref_ros.tutoring.recipe import Recipe

_POSES = 2  # of each shape in each colour
_BEGUN = 1.7e9  # when the first lesson was taught


def sizes(run: Run) -> tuple[int, int, int]:
    """Give the numbers of lessons in the small, the middling and the large memory."""
    return run.size((100, 1_000, 10_000), (100, 110, 120))


def memory(run: Run, lessons: int) -> Path:
    """Give a copy of the memory of that size, as today's code would have left it."""
    folder = cache_folder() / ('bench-tiny' if run.is_tiny else 'bench')
    if not (folder / f'{run.seed}-{sizes(run)[-1]}.db').exists():
        print(f'Teaching the memories in {folder}, once for this seed.', file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        _teach(run, folder)
    kept = folder / f'{run.seed}-{lessons}.db'
    Robot(kept).close()  # which replays the lessons if the code has changed
    return Path(shutil.copy(kept, mkdtemp(dir=run.scratch)))


def _teach(run: Run, folder: Path) -> None:
    random, speaker = run.random(), Speaker('en', seed=run.seed)
    kinds = product(SHAPES, COLOURS, range(run.size(_POSES, 1)))
    things = [scatter([Thing(s, c, instance=run.seed + n)], random)[0] for s, c, n in kinds]
    views = rendered_views(Renderer(seed=run.seed), things)
    seen = [(thing, view) for thing, view in zip(things, views, strict=True) if view]
    growing = run.scratch / 'growing.db'
    percepts: list[Percept] = []
    for first, last in pairwise((0, *sizes(run))):
        with closing(Memory(growing, write=True)) as store, store.transaction():
            pupil = Pupil(store, Recipe())
            percepts = percepts or list(ahead(pupil.perceive, [view for _, view in seen]))
            for number in range(first, last):
                thing, view = seen[at := random.integers(len(seen))]
                text = speaker.describe(Mention(thing.shape, thing.colour))
                pupil.add(Lesson(text, 'en', _BEGUN + 5 * number, (view,)), [percepts[at]])
            pupil.save(snapshot=True)
        shutil.copy(growing, folder / 'copying').replace(folder / f'{run.seed}-{last}.db')
