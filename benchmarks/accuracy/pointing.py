"""How often the robot knows which of four objects a simulated hand designates.

Each trial draws a table, a camera angle, four toys, a skin, a sleeve and an arm's direction. It is
right if the target is the only object that is ever designated, or if none is when the hand only
passes. The default segmenter finds the objects and the hand.
"""

import argparse
import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from wordref_ros.messages.scene import Track
from wordref_ros.simulation.palette import COLOURS, SKINS
from wordref_ros.simulation.renderer import Renderer, Truth
from wordref_ros.simulation.room import TABLES
from wordref_ros.simulation.shapes import SHAPES
from wordref_ros.simulation.world import Hand, Thing, Viewpoint, scatter
from wordref_ros.vision.orientation import ORIENTATIONS
from wordref_ros.vision.segmentation import SEGMENTERS
from wordref_ros.vision.watcher import Watcher

RATE = 10  # frames a second

Shot = tuple[list[Thing], Hand | None]
Act = Callable[[list[Thing], np.random.Generator], Iterator[Shot]]


def aim(target: Thing, gap: float, random: np.random.Generator) -> Hand:
    """Draw a hand that points, a few degrees off, from `gap` metres short of a thing."""
    hand = Hand.pointing_at(
        target,
        gap=gap,
        skin=str(random.choice(list(SKINS))),
        sleeve=str(random.choice(list(COLOURS))) if random.random() < 0.5 else None,
        bearing=random.uniform(-70, 70),
        slope=random.uniform(20, 55),
    )
    bearing, slope = random.normal((hand.bearing, hand.slope), 4)
    return replace(hand, bearing=bearing, slope=slope)


def point(
    things: list[Thing], random: np.random.Generator, gaps: tuple[float, float]
) -> Iterator[Shot]:
    """Come in, tremble for 0.6 s while pointing at the first thing, and leave."""
    hand = aim(things[0], random.uniform(*gaps), random)
    yield from ((things, hand.withdrawn(metres)) for metres in (0.4, 0.25, 0.12, 0.04))
    yield from (
        (things, replace(hand, tip=tuple(random.normal(hand.tip, 0.002)))) for _ in range(7)
    )
    yield from ((things, hand.withdrawn(metres)) for metres in (0.08, 0.3))


def move(things: list[Thing], random: np.random.Generator) -> Iterator[Shot]:
    """Pick up the first thing, and put it down elsewhere."""
    start, *others = things
    [end] = scatter([start], random, among=things)
    arm = aim(start, 0, random)
    grip = partial(Hand.holding, skin=arm.skin, sleeve=arm.sleeve, bearing=arm.bearing)
    yield from ((things, grip(start).withdrawn(metres)) for metres in (0.3, 0.15, 0.05, 0))
    path = np.linspace((start.x, start.y, start.angle), (end.x, end.y, end.angle), 9)
    for (x, y, angle), lift in zip(path, 0.12 * np.sin(np.linspace(0, np.pi, 9)), strict=True):
        carried = replace(start, x=x, y=y, angle=angle, lift=round(lift, 3))
        yield [carried, *others], grip(carried)
    yield from (([end, *others], grip(end).withdrawn(metres)) for metres in (0, 0.05, 0.15, 0.3))


def sweep(things: list[Thing], random: np.random.Generator) -> Iterator[Shot]:
    """Pass over the first thing without stopping, with the hand open or a finger out."""
    hand = aim(things[0], 0, random)
    hand = replace(hand, posture='open') if random.random() < 0.5 else hand
    for x in np.linspace(-0.3, 0.3, 14):
        yield things, replace(hand, tip=(x, things[0].y, 0.14))


ACTS: dict[str, Act] = {
    'points from within 6 cm': partial(point, gaps=(0.005, 0.06)),
    'points from 6 to 20 cm': partial(point, gaps=(0.06, 0.2)),
    'moves an object': move,
    'only passes': sweep,
}


def trial(seed: int, act: Act, depth: bool) -> str:
    """Play one act, and say whether the robot was `right`, `wrong` or `silent`."""
    random = np.random.default_rng(seed)
    table = str(random.choice(list(TABLES)))
    # Without depth, a toy of the table's own colour cannot be seen at all.
    colours = [colour for colour in COLOURS if depth or colour != table]
    toys = [Thing(str(random.choice(list(SHAPES))), str(random.choice(colours))) for _ in range(4)]
    things = scatter(toys, random)
    viewpoint = Viewpoint.facing_table(random.uniform(40, 90), random.uniform(0.75, 0.95))
    renderer = Renderer(table=table, viewpoint=viewpoint, depth=depth, seed=seed)
    segmenter = SEGMENTERS.build(SEGMENTERS.default, {'live': True})
    watcher = Watcher(segmenter, ORIENTATIONS.build(ORIENTATIONS.default))
    shots: list[Shot] = [(things, None)] * 5 + list(act(things, random))
    shots += [(shots[-1][0], None)] * 4
    designated = set()
    for index, (present, hand) in enumerate(shots):
        scene, _ = watcher.watch(renderer.render(present, hand, 1 + index / RATE)[0])
        designated |= {owner(t, renderer.render(present)[1]) for t in scene.tracks if t.gesture}
    if designated == (set() if act is sweep else {1}):
        return 'right'
    return 'wrong' if designated else 'silent'


def owner(track: Track, truth: Truth) -> int:
    """Give the number of the thing that fills most of a track's outline, or 0 for none."""
    inside = cv2.fillPoly(np.zeros_like(truth.owners), [np.array(track.outline, np.int32)], 1)
    counts = np.bincount(truth.labels[inside > 0], minlength=2)
    return int(counts[1:].argmax()) + 1 if counts[1:].any() else 0


def main() -> None:
    """Print the share of each outcome in each case."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('--trials', type=int, default=100)
    parser.add_argument('--first-seed', type=int, default=10_000)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.trials)
    print(f'{"camera":8}{"the simulated hand":26}right  wrong  silent  ({len(seeds)} trials each)')
    for camera, (name, act) in itertools.product(('depth', 'webcam'), ACTS.items()):
        counts = Counter(trial(seed, act, depth=camera == 'depth') for seed in seeds)
        shares = (f'{counts[key] / len(seeds):.3f}' for key in ('right', 'wrong', 'silent'))
        print(f'{camera:8}{name:26}{"  ".join(shares)}', flush=True)


if __name__ == '__main__':
    main()
