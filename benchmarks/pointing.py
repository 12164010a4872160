"""How often the robot knows which of four objects a simulated hand points at.

Each trial draws a table, a camera angle, four toys, a skin, a sleeve and an arm's direction. The
hand comes in, aims a few degrees off, trembles for 0.6 s and leaves. The trial is right if the
target is the only object that is ever designated. The default segmenter finds objects and hand.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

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
NEAR, FAR = (0.005, 0.06), (0.06, 0.2)  # metres from the fingertip to the object
CASES = {
    'depth, finger within 6 cm': (True, NEAR),
    'depth, finger 6 to 20 cm away': (True, FAR),
    'depth, hand only passes': (True, None),
    'webcam, finger within 6 cm': (False, NEAR),
    'webcam, finger 6 to 20 cm away': (False, FAR),
    'webcam, hand only passes': (False, None),
}


def trial(seed: int, depth: bool, gaps: tuple[float, float] | None) -> str:
    """Play one gesture, and say whether the robot was `right`, `wrong` or `silent`."""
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
    _, bare = renderer.render(things)
    designated = set()
    for index, hand in enumerate(gesture(things[0], gaps, random)):
        scene, _ = watcher.watch(renderer.render(things, hand, 1 + index / RATE)[0])
        designated |= {owner(track, bare) for track in scene.tracks if track.gesture}
    if designated == ({1} if gaps else set()):
        return 'right'
    return 'wrong' if designated else 'silent'


def gesture(
    target: Thing, gaps: tuple[float, float] | None, random: np.random.Generator
) -> Iterator[Hand | None]:
    """Give the hand of each frame. With no gaps, it sweeps across the table without stopping."""
    aimed = Hand.pointing_at(
        target,
        gap=random.uniform(*(gaps or FAR)),
        skin=str(random.choice(list(SKINS))),
        sleeve=str(random.choice(list(COLOURS))) if random.random() < 0.5 else None,
        bearing=random.uniform(-70, 70),
        slope=random.uniform(20, 55),
    )
    bearing, slope = random.normal((aimed.bearing, aimed.slope), 4)
    hand = replace(aimed, bearing=bearing, slope=slope)
    yield from [None] * 4
    if gaps is None:
        hand = replace(hand, posture='open') if random.random() < 0.5 else hand
        yield from (replace(hand, tip=(x, target.y, 0.14)) for x in np.linspace(-0.3, 0.3, 14))
    else:
        yield from (hand.withdrawn(metres) for metres in (0.4, 0.25, 0.12, 0.04))
        yield from (replace(hand, tip=tuple(random.normal(hand.tip, 0.002))) for _ in range(7))
        yield from (hand.withdrawn(metres) for metres in (0.08, 0.3))
    yield from [None] * 4


def owner(track: Track, truth: Truth) -> int:
    """Give the number of the thing that fills most of a track's outline, or 0 for none."""
    inside = cv2.fillPoly(np.zeros_like(truth.owners), [np.array(track.outline, np.int32)], 1)
    counts = np.bincount(truth.labels[inside > 0], minlength=2)
    return int(counts[1:].argmax()) + 1 if counts[1:].any() else 0


def main() -> None:
    """Print the share of each outcome in each case."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('--trials', type=int, default=200)
    parser.add_argument('--first-seed', type=int, default=10_000)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.trials)
    print(f'{"simulated, " + str(len(seeds)) + " trials each":34}right  wrong  silent')
    for name, (depth, gaps) in CASES.items():
        counts = Counter(trial(seed, depth, gaps) for seed in seeds)
        shares = (f'{counts[key] / len(seeds):.3f}' for key in ('right', 'wrong', 'silent'))
        print(f'{name:34}{"  ".join(shares)}', flush=True)


if __name__ == '__main__':
    main()
