"""Simulated toys, as things on a table, views, picture files, lesson tables and spoken names."""

import csv
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
from PIL import Image

from wordref_ros.messages.arrays import Sound
from wordref_ros.messages.camera import Camera, Frame
from wordref_ros.messages.scene import View
from wordref_ros.simulation.palette import COLOURS
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.shapes import SHAPES
from wordref_ros.simulation.world import Hand, Thing, scatter
from wordref_ros.speech import VOICES
from wordref_ros.speech.samples import resample
from wordref_ros.vision.orientation import ORIENTATIONS
from wordref_ros.vision.segmentation import SEGMENTERS, Segmentation
from wordref_ros.vision.views import cut_view

TEN_VGAS = Camera.typical(2024, 1518)


def toys(count: int, random: np.random.Generator, scale: float = 1) -> list[Thing]:
    """Draw toys of any shape and colour, and put them out."""
    kinds = zip(
        random.choice(list(SHAPES), count), random.choice(list(COLOURS), count), strict=True
    )
    instance = int(random.integers(2**31))
    things = [Thing(*map(str, kind), scale=scale, instance=instance) for kind in kinds]
    return scatter(things, random, gap=0.04 * scale)


def name(thing: Thing) -> str:
    """Name a toy in English."""
    return f'{thing.colour} {thing.shape}'


def touring_hand(things: Sequence[Thing], now: float) -> Hand:
    """Go from thing to thing: half a second on the way, and as long pointing."""
    turn, progress = int(now), min(2 * (now % 1), 1)
    start, end = (Hand.pointing_at(things[at % len(things)]) for at in (turn - 1, turn))
    tip = np.add(start.tip, progress * np.subtract(end.tip, start.tip))
    tip[2] += 0.08 * math.sin(math.pi * progress)
    return replace(end, tip=tuple(tip))


def write_frame(frame: Frame, stem: Path) -> tuple[Path, Path, Path]:
    """Save a frame's colour, depth and camera, and give the three files."""
    image, depth, camera = (Path(f'{stem}{end}') for end in ('.png', '-depth.png', '.json'))
    millimetres = np.rint(1000 * np.asarray(frame.depth)).astype(np.uint16)
    Image.fromarray(frame.colour).save(image, compress_level=1)
    Image.fromarray(millimetres).save(depth, compress_level=1)
    camera.write_bytes(msgspec.json.encode(frame.camera))
    return image, depth, camera


def write_table(path: Path, rows: Sequence[Sequence[Thing]], renderer: Renderer) -> Path:
    """Write a lesson table. Each row's picture has these things, and its text names the first."""
    with path.open('w', newline='') as file:
        writer = csv.writer(file)
        writer.writerow(('text', 'image', 'depth', 'camera'))
        for number, things in enumerate(rows):
            stem = path.with_name(f'{path.stem}-{number}')
            files = write_frame(renderer.render(things)[0], stem)
            writer.writerow((f'this is a {name(things[0])}', *files))
    return path


def rendered_views(renderer: Renderer, things: Sequence[Thing]) -> list[View | None]:
    """Show simulated things one at a time."""
    return [largest_view(renderer.render([thing])[0]) for thing in things]


def largest_view(frame: Frame, segmentation: Segmentation | None = None) -> View | None:
    """Cut out the main object with the default parts; None if none is found."""
    segmentation = segmentation or SEGMENTERS.build(SEGMENTERS.default).segment(frame)
    areas = np.bincount(segmentation.labels.ravel())[1:]
    if not areas.any():
        return None
    orientation = ORIENTATIONS.build(ORIENTATIONS.default)
    return cut_view(frame, segmentation, 1 + int(areas.argmax()), orientation)[1]


def sentences(count: int, random: np.random.Generator) -> list[Sound]:
    """Have eSpeak, which needs no download, name some toys."""
    voice = VOICES.build('espeak', {'language': 'en'})
    said = (voice.synthesise(f'This is a {name(*toys(1, random))}.') for _ in range(count))
    return [resample(speech.samples, speech.rate) for speech in said]
