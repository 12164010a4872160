"""Naming unseen objects from five examples a word: the data and the measure."""

import csv
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from benchmarks.harness.needs import data_set
from benchmarks.harness.toys import largest_view
from wordref_ros.messages.arrays import Labels, Picture, Vector
from wordref_ros.messages.camera import Camera, Frame
from wordref_ros.messages.scene import View
from wordref_ros.recording.frames import read_frame, read_labels
from wordref_ros.vision.segmentation import Segmentation

SHOTS = 5

Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Photograph:
    """One picture of a data set. `held_out` says that no setting was chosen on its object."""

    image: Path
    mask: Path | None
    noun: str
    colour: str
    instance: str
    held_out: bool

    def view(self, turn: float = 0, gains: Sequence[float] = (1, 1, 1)) -> View | None:
        """Turn and relight the whole picture, then find its object as the product does."""
        frame = read_frame(self.image)
        labels = None if self.mask is None else read_labels(self.mask, frame)
        picture = frame.colour
        if turn:
            picture, labels = _turned(picture, labels, turn)
        picture = np.clip(np.rint(picture * np.array(gains)), 0, 255).astype(np.uint8)
        frame = Frame(picture, None, Camera.typical(picture.shape[1], picture.shape[0]))
        return largest_view(frame, None if labels is None else Segmentation(labels))


def photographs(name: str) -> list[Photograph]:
    """List `objects-eth80` or `objects-fashion`."""
    folder = data_set(name)
    with (folder / 'index.csv').open(newline='') as file:
        rows = list(csv.DictReader(file))
    if name == 'objects-fashion':  # a quarter of the products
        tuned = {row['instance'] for row in rows if not zlib.crc32(row['instance'].encode()) % 4}
    else:  # the first three of each noun's seven objects
        instances = sorted({row['instance'] for row in rows})
        tuned = {instance for rank, instance in enumerate(instances) if rank % 7 < 3}
    return [
        Photograph(
            folder / row['image'],
            folder / row['mask'] if 'mask' in row else None,
            row['noun'],
            row['colour'],
            row['instance'],
            row['instance'] not in tuned,
        )
        for row in rows
    ]


def turned_views(pictures: Sequence[Photograph]) -> list[View | None]:
    """Turn each picture by its own random angle."""
    turns = np.random.default_rng(0).uniform(0, 360, len(pictures))
    return [picture.view(turn) for picture, turn in zip(pictures, turns, strict=True)]


def directions(
    describe: Callable[[View], Vector | None], views: Sequence[View | None]
) -> NDArray[np.float32]:
    """Give rows of unit length, histograms by their square roots; 0 where no object was found."""
    vectors = [view and describe(view) for view in views]
    blank = np.zeros_like(next(vector for vector in vectors if vector is not None))
    rows = np.array([blank if vector is None else vector for vector in vectors])
    return _unit(np.sqrt(rows) if rows.min() >= 0 else rows)


def draws(
    words: Sequence[str], instances: Sequence[str], count: int
) -> Iterator[tuple[Indices, Indices]]:
    """Draw (words, SHOTS) pictures of different objects to teach, and all others' to ask about."""
    random = np.random.default_rng(0)
    names, objects = np.array(words), np.unique(instances, return_inverse=True)[1]
    for _ in range(count):
        shuffled = random.permutation(len(names))
        one_each = random.permutation(shuffled[np.unique(objects[shuffled], return_index=True)[1]])
        taught = np.array([one_each[names[one_each] == word][:SHOTS] for word in np.unique(names)])
        yield taught, np.flatnonzero(~np.isin(objects, objects[taught]))


def accuracy(
    taught: NDArray[np.float32],
    asked: NDArray[np.float32],
    words: Sequence[str],
    instances: Sequence[str],
) -> NDArray[np.float64]:
    """Name by the nearest mean of examples, over 200 draws; give each picture's share right.

    A picture in which no object was found counts as wrong.
    """
    truth = np.unique(words, return_inverse=True)[1]
    right, times = np.zeros((2, len(words)))
    for examples, questions in draws(words, instances, 200):
        answers = (asked @ _unit(taught[examples].sum(axis=1)).T).argmax(axis=1)
        right[questions] += (answers == truth)[questions]
        times[questions] += 1
    return np.asarray(right / times * asked.any(axis=1))


def print_row(title: str, cells: Sequence[float | str]) -> None:
    """Print one line of a table."""
    texts = (cell if isinstance(cell, str) else f'{cell:.3f}' for cell in cells)
    print(f'{title:46}' + ''.join(f'{text:>12}' for text in texts), flush=True)


def _turned(picture: Picture, labels: Labels | None, turn: float) -> tuple[Picture, Labels | None]:
    border = np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])
    fill = tuple(np.median(border, axis=0).astype(int).tolist())
    image = Image.fromarray(picture).rotate(turn, Image.Resampling.BICUBIC, True, fillcolor=fill)
    if labels is not None:
        labels = np.array(Image.fromarray(labels).rotate(turn, expand=True))
    return np.array(image), labels


def _unit(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-12))
