"""Seeing and hearing from Python: median CPU time on one thread, beside a peer where there is one.

A ratio is the peer's time over wordref's. benchmarks/accuracy/ scores the same pairs.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.harness.clocks import cpu_seconds, seconds
from benchmarks.harness.needs import data_set, peer
from benchmarks.harness.peers import faster_whisper, open3d_labels, our_whisper
from benchmarks.harness.report import duration, lead, print_table
from benchmarks.harness.section import Run, perform
from benchmarks.harness.toys import TEN_VGAS, rendered_views, sentences, toys
from wordref_ros.features import COLOURS, SHAPES
from wordref_ros.features.dinov2 import Dinov2
from wordref_ros.features.embedding import MODEL, SIDE
from wordref_ros.messages.arrays import SAMPLE_RATE
from wordref_ros.messages.camera import Frame
from wordref_ros.recording.frames import read_frame
from wordref_ros.simulation.renderer import VGA, Renderer
from wordref_ros.simulation.world import Hand, scatter
from wordref_ros.vision.gradients import cell_histograms
from wordref_ros.vision.orientation import ORIENTATIONS
from wordref_ros.vision.segmentation import SEGMENTERS

Work = Callable[[], object]


def segmentation(run: Run) -> None:
    """Find the toys on a simulated table."""
    random = run.random()
    sets = {
        f'{camera.width}x{camera.height}': [
            Renderer(camera=camera, seed=run.seed).render(toys(4, random))[0]
            for _ in range(run.size(frames, 1))
        ]
        for camera, frames in ((VGA, 5), (TEN_VGAS, 2))
    }
    _segment('Segmenting simulated frames.', sets)


def real_frames(run: Run) -> None:
    """Find the objects in real frames. Most of them were used in development."""
    sets = {}
    for name in ('rgbd-osd', 'rgbd-realsense'):
        folders = sorted(file.parent for file in data_set(name).glob('*/depth.png'))
        sets[name] = [
            read_frame(folder / 'color.png', folder / 'depth.png', folder / 'camera.json')
            for folder in run.random().permutation(folders)[: run.size(5, 1)]
        ]
    _segment('Segmenting real frames, most of which were used in development.', sets)


def views(run: Run) -> None:
    """Orient and describe a toy, seen small and seen large."""
    toy = toys(1, run.random())
    crops = [rendered_views(Renderer(camera=camera), toy)[0] for camera in (VGA, TEN_VGAS)]
    works = {
        f'{family.role} `{name}`': getattr(family.build(name), method)
        for family, method in ((ORIENTATIONS, 'angle'), (SHAPES, 'describe'), (COLOURS, 'describe'))
        for name in family.choices
    }
    exact = SHAPES.build('embedding', {'quantised': False})
    works['shape `embedding`, not quantised'] = exact.describe
    print_table(
        'One view.',
        ('part', *('x'.join(map(str, view.mask.shape)) for view in crops if view)),
        [
            (title, *(duration(cpu_seconds(partial(work, view), 3)) for view in crops))
            for title, work in sorted(works.items())
        ],
    )


def embedding(run: Run) -> None:
    """Put one crop through DINOv2."""
    torch, transformers = peer('torch'), peer('transformers')
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    transformers.utils.logging.disable_progress_bar()
    picture = run.random().integers(256, size=(SIDE, SIDE, 3), dtype=np.uint8)
    batch = torch.tensor(picture).permute(2, 0, 1)[None] / 255
    theirs = partial(transformers.AutoModel.from_pretrained(MODEL, use_kernels=False), batch)
    cases = {
        f'{bits} bits': (partial(Dinov2(MODEL, SIDE, quantised=bits == 8).embed, picture), theirs)
        for bits in (8, 32)
    }
    _race('DINOv2 on one crop; the peer works in 32 bits.', 'transformers', cases)


def hog(run: Run) -> None:
    """Make the histograms of a crop's cells."""
    theirs = partial(peer('skimage').feature.hog, cells_per_block=(1, 1), block_norm='L1')
    crops = [run.random().integers(256, size=(n, n, 3), dtype=np.uint8) for n in (80, 256)]
    cases = {
        f'{len(crop)}x{len(crop)}': (
            partial(cell_histograms, crop, 8, 9),
            partial(theirs, crop[..., 0]),
        )
        for crop in crops
    }
    _race('Histograms of gradients.', 'scikit-image', cases)


def hearing(run: Run) -> None:
    """Write down a sentence, and many in a row, with the very same int8 weights."""
    systems = {
        'wordref': our_whisper('en'),
        'faster-whisper': faster_whisper('en'),
        'greedy': faster_whisper('en', greedy=True),
    }
    clips, rows = sentences(run.size(10, 2), run.random()), []
    systems['wordref'](clips[0])
    joined = np.concatenate([np.pad(clip, (0, SAMPLE_RATE)) for clip in clips])
    long = f'{len(clips)} sentences in one recording of {len(joined) / SAMPLE_RATE:.0f} s'
    for title, sounds in (('a sentence', clips[:3]), (long, [joined])):
        with threadpool_limits(1):
            times = [
                [seconds(partial(hear, sound), time.process_time) for hear in systems.values()]
                for sound in sounds
            ]
        ours, *others = np.median(times, axis=0).tolist()
        cells = (cell for theirs in others for cell in (duration(theirs), lead(ours, theirs)))
        rows.append((title, duration(ours), *cells))
    header = ('input', 'wordref', 'faster-whisper', 'ratio', 'the same, greedy', 'ratio')
    print_table("Transcribing eSpeak's voice; wordref's time includes endpointing.", header, rows)


def simulator(run: Run) -> None:
    """Draw a frame, by what has changed since the last."""
    random, renderer, steps = run.random(), Renderer(seed=run.seed), count()
    things = toys(4, random)

    def turn_head() -> object:
        renderer.viewpoint = replace(renderer.viewpoint, pan=next(steps) / 10)
        return renderer.render(things)

    cases: dict[str, Work] = {
        'nothing': lambda: renderer.render(things),
        'the hand': lambda: renderer.render(things, Hand.pointing_at(things[0])),
        'all 4 toys': lambda: renderer.render(scatter(things, random)),
        'the camera': turn_head,
    }
    rows = [(title, duration(cpu_seconds(work, 30))) for title, work in cases.items()]
    print_table('Simulating a VGA frame with depth.', ('what moves', 'CPU'), rows)


def _segment(title: str, sets: dict[str, Sequence[Frame]]) -> None:
    peer('open3d')

    def times(frame: Frame) -> list[float]:
        works = (
            partial(SEGMENTERS.build('auto').segment, frame),
            lambda: SEGMENTERS.build('auto').segment(frame),
            partial(open3d_labels, frame),
        )
        return [cpu_seconds(work, repeats=3) for work in works]

    rows = []
    for name, frames in sets.items():
        stream, alone, theirs = np.median([times(frame) for frame in frames], axis=0).tolist()
        leads = lead(stream, theirs), lead(alone, theirs)
        rows.append((name, *map(duration, (stream, alone, theirs)), *leads))
    header = ('input', 'in a stream', 'alone', 'Open3D', 'ratio, stream', 'ratio, alone')
    print_table(f'{title} In a stream the table is remembered.', header, rows)


def _race(title: str, rival: str, cases: dict[str, tuple[Work, Work]]) -> None:
    rows = []
    for case, works in cases.items():
        ours, theirs = (cpu_seconds(work, 9) for work in works)
        rows.append((case, duration(ours), duration(theirs), lead(ours, theirs)))
    print_table(title, ('case', 'wordref', rival, 'ratio'), rows)


if __name__ == '__main__':
    cv2.setNumThreads(1)
    print("\nMedian CPU time on one thread. A ratio is the peer's time over wordref's.")
    perform(segmentation, real_frames, views, embedding, hog, hearing, simulator)
