"""Writes a simulated data set as lesson tables, for `wordref learn` and `wordref evaluate`."""

import csv
from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np
from PIL import Image

from wordref_ros.errors import WordrefError
from wordref_ros.simulation.datasets import DataSet, Sample


def write_tables(data_set: DataSet, folder: Path) -> list[Path]:
    """Write `train.csv`, `test.csv` if the set has a test, and their pictures; list the tables.

    The folder must be new or empty, so that no recording of the user's is overwritten.
    """
    splits = {'train': data_set.train, 'test': data_set.test}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise WordrefError(f'{folder} is not empty; choose a new folder')
        return [_write_table(folder, name, samples) for name, samples in splits.items() if samples]
    except OSError as error:
        raise WordrefError(f'{folder}: {error.strerror or error}') from error


def _write_table(folder: Path, name: str, samples: Sequence[Sample]) -> Path:
    (folder / name).mkdir()
    rows = [
        {
            'text': sample.text,
            **_write_frame(folder, f'{name}/{number:03}', sample),
            'truth': ' '.join(sample.truth),
            'instance': sample.instance,
        }
        for number, sample in enumerate(samples, 1)
    ]
    table = folder / f'{name}.csv'
    with table.open('w', encoding='utf-8', newline='') as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return table


def _write_frame(folder: Path, stem: str, sample: Sample) -> dict[str, str]:
    """Save a sample's files, and give their cells."""
    frame = sample.frame()
    cells = {'image': f'{stem}.png'}
    Image.fromarray(frame.colour).save(folder / cells['image'], compress_level=1)
    if frame.depth is not None:
        cells |= {'depth': f'{stem}-depth.png', 'camera': 'camera.json'}
        millimetres = np.rint(1000 * frame.depth).astype(np.uint16)
        Image.fromarray(millimetres).save(folder / cells['depth'], compress_level=1)
        (folder / cells['camera']).write_bytes(msgspec.json.encode(frame.camera))
    return cells
