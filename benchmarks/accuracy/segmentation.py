"""How well objects are found, in real frames and photographs.

After `make peers`, Open3D is scored too. `--overlays DIR` draws the raw frames' results, to be
judged by eye.
"""

import argparse
import csv
import importlib.util
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import msgspec
import numpy as np
from scipy.optimize import linear_sum_assignment

from benchmarks.harness.needs import data_set
from benchmarks.harness.peers import open3d_labels
from wordref_ros.cli.output import print_table
from wordref_ros.messages.arrays import Labels
from wordref_ros.messages.camera import Frame
from wordref_ros.recording.frames import read_frame, read_labels
from wordref_ros.vision.segmentation import SEGMENTERS, Segmentation

SEEDS = 20

Method = Callable[[Frame], Labels]
Pixel = tuple[int, int]


@dataclass(frozen=True)
class Reference:
    """Model-labelled columns and rows in a raw frame.

    Attributes:
        support: On the bare surface that the objects stand on.
        objects: One on each object.
        vessels: For each bowl or mug, one on each of its walls and on its bottom.
    """

    support: list[Pixel]
    objects: list[Pixel]
    vessels: list[list[Pixel]]


def rgbd(folder: Path) -> Frame:
    """Read one frame of a data set."""
    return read_frame(folder / 'color.png', folder / 'depth.png', folder / 'camera.json')


def segment(frame: Frame, choice: str = 'auto', seed: int = 0) -> Segmentation:
    """Segment a frame with no memory of earlier ones."""
    return SEGMENTERS.build(choice, {'seed': seed}).segment(frame)


def overlap_scores(labels: Labels, truth: Labels) -> tuple[float, float]:
    """Match objects one to one. Give the overlap F, and the share of objects with F >= 0.75."""
    shared = np.zeros((labels.max() + 1, truth.max() + 1))
    np.add.at(shared, (labels, truth), 1)
    found, wanted, shared = shared.sum(axis=1)[1:], shared.sum(axis=0)[1:], shared[1:, 1:]
    pairwise = 2 * shared / (found[:, None] + wanted)
    matches = linear_sum_assignment(pairwise, maximize=True)
    overlap = 2 * shared[matches].sum() / (found.sum() + wanted.sum())
    return overlap, np.count_nonzero(pairwise[matches] >= 0.75) / len(wanted)


def osd_splits() -> dict[str, list[Path]]:
    """Divide the labelled frames. Every other `test` frame is kept out of development."""
    root = data_set('rgbd-osd')
    names = [row['frame'] for row in csv.DictReader((root / 'index.csv').read_text().splitlines())]
    tests = [root / name for name in names if name.startswith('test')]
    return {
        'learn, used in development': [root / name for name in names if root / name not in tests],
        'test, used in development': tests[::2],
        'test, held out': tests[1::2],
        'all': [root / name for name in names],
    }


def labelled_frames(methods: dict[str, Method]) -> None:
    """Score each method on the Object Segmentation Database."""
    splits, scores = osd_splits(), {}
    for folder in splits['all']:
        frame = rgbd(folder)
        truth = np.maximum(read_labels(folder / 'labels.png', frame) - 1, 0)  # 1 is the table
        scores[folder] = [overlap_scores(method(frame), truth) for method in methods.values()]
    rows = []
    for split, folders in splits.items():
        means = np.mean([scores[folder] for folder in folders], axis=0)
        rows.append([split, len(folders), *(f'{f:.3f} / {share:.3f}' for f, share in means)])
    print('\nrgbd-osd: overlap F / share of objects at F >= 0.75')
    print_table(['frames', 'count', *methods], rows)


def verdicts(frame: Frame, found: Segmentation, reference: Reference) -> list[bool]:
    """Tell whether the plane is right, nothing but the objects is labelled, and bowls are whole."""
    if found.plane is None or frame.depth is None:
        return [False] * 3
    points = [frame.camera.point(x, y, frame.depth[y, x]) for x, y in reference.support]
    heights = np.dot(points, found.plane.normal) + found.plane.offset
    named = {found.labels[y, x] for x, y in reference.objects}
    vessels = [{found.labels[y, x] for x, y in vessel} for vessel in reference.vessels]
    return [
        bool(np.abs(heights).max() < 0.015),
        named >= set(range(1, found.labels.max() + 1)) and found.hand is None,
        all(len(labels) == 1 and 0 not in labels for labels in vessels),
    ]


def raw_frames(overlays: Path | None) -> None:
    """Check the frames that show a whole room, on many seeds."""
    text = Path(__file__).with_name('raw_frames.json').read_bytes()
    rows = []
    for name, reference in msgspec.json.decode(text, type=dict[str, Reference]).items():
        frame = rgbd(data_set(name))
        results = [segment(frame, seed=seed) for seed in range(SEEDS)]
        passed = np.sum([verdicts(frame, found, reference) for found in results], axis=0)
        labels = [results[0].labels[y, x] for x, y in reference.objects]
        apart = sum(label > 0 and labels.count(label) == 1 for label in labels)
        rows.append([name, *passed, f'{np.count_nonzero(labels)}/{len(labels)}', apart])
        if overlays:
            draw(frame, results[0].labels, overlays / f'{name.replace("/", "-")}.png')
    print(f'\nRaw frames, against model-labelled points: seeds passed, of {SEEDS}')
    print_table(['frame', 'plane', 'nothing else', 'bowls whole', 'objects found', 'apart'], rows)


def draw(frame: Frame, labels: Labels, path: Path) -> None:
    """Tint each object."""
    tints = cv2.applyColorMap((labels * 67 % 256).astype(np.uint8), cv2.COLORMAP_HSV)
    path.parent.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(path), frame.colour[..., ::-1] // 2 + tints // 2 * (labels > 0)[..., None])


def photographs() -> None:
    """Score photographs: against true masks where there are any, and by the count of objects."""
    table = []
    for name in ('objects-eth80', 'objects-fashion'):
        folder, counts, overlaps = data_set(name), [], []
        for row in csv.DictReader((folder / 'index.csv').read_text().splitlines()):
            frame = read_frame(folder / row['image'])
            labels = segment(frame).labels
            counts.append(labels.max())
            if 'mask' in row:
                mask, truth = labels > 0, read_labels(folder / row['mask'], frame) > 0
                overlaps.append((mask & truth).sum() / (mask | truth).sum())
        overlap = f'{np.mean(overlaps):.3f}' if overlaps else 'no masks'
        table.append([name, len(counts), f'{np.mean(np.equal(counts, 1)):.3f}', overlap])
    print('\nPhotographs')
    print_table(['data set', 'pictures', 'exactly one object', 'intersection over union'], table)


def main() -> None:
    """Print every table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('--overlays', type=Path, metavar='DIR')
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    peer = importlib.util.find_spec('open3d') is not None
    methods: dict[str, Method] = {
        'auto': lambda frame: segment(frame).labels,
        'depth_band': lambda frame: segment(frame, 'depth_band').labels,
    }
    labelled_frames(methods | ({'Open3D, 5 mm': open3d_labels} if peer else {}))
    raw_frames(arguments.overlays)
    photographs()


if __name__ == '__main__':
    main()
