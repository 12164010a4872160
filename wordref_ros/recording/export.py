"""Lessons as a table with its pictures, which reads back as the same lessons."""

import csv
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordref_ros.errors import WordrefError
from wordref_ros.files import writing
from wordref_ros.messages.lessons import Lesson
from wordref_ros.messages.scene import View
from wordref_ros.messages.talk import SOUND
from wordref_ros.recording.tables import spreadsheet_cell
from wordref_ros.threads import ahead

TABLE = 'lessons.csv'

_COLUMNS = ('id', 'text', 'truth', 'instance', 'answered')
_PICTURE_COLUMNS = ('image', 'mask', 'depth', 'camera')
_DEEPEST = 60_000  # of the units of a 16-bit depth image
_FOCAL = 525.0  # pixels; any would do, since depth is made to give each object its scale


def check_folder(folder: Path) -> None:
    """Refuse a folder that is neither new nor empty."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise WordrefError(f'{folder} exists already, and may hold your labels; name a new folder')


def export(lessons: Iterable[Lesson], folder: Path) -> Path:
    """Fill a new or empty folder, wholly or not at all, and give the table's path."""
    check_folder(folder)
    with writing(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # as private as the memory
    with writing(folder), TemporaryDirectory(dir=folder) as scratch:
        draft = Path(scratch)
        rows = list(ahead(lambda lesson: _row(lesson, draft), lessons))
        optional = (*_PICTURE_COLUMNS, 'objects', 'audio')
        used = [name for name in optional if any(name in row for row in rows)]
        # The mark at the start is what makes Excel read UTF-8.
        with (draft / TABLE).open('w', newline='', encoding='utf-8-sig') as file:
            table = csv.DictWriter(file, [*_COLUMNS, *used], quoting=csv.QUOTE_ALL)
            table.writeheader()
            table.writerows(rows)
        for path in list(draft.iterdir()):
            path.rename(folder / path.name)
    return folder / TABLE


def _row(lesson: Lesson, folder: Path) -> dict[str, str]:
    row = {'id': str(lesson.id), 'text': lesson.text, 'answered': ' '.join(lesson.answered)}
    if lesson.views:
        row |= _draw(lesson.views, folder, f'{lesson.id:04}')
    else:
        row['objects'] = ' '.join(lesson.symbols)
    if lesson.audio:
        row['audio'] = f'sounds/{lesson.id:04}.flac'
        row['text'] = '' if lesson.text == SOUND else lesson.text  # so that reading transcribes it
        (folder / 'sounds').mkdir(exist_ok=True)
        (folder / row['audio']).write_bytes(lesson.audio)
    return {column: spreadsheet_cell(text) for column, text in row.items()}


def _draw(views: Sequence[View], folder: Path, name: str) -> dict[str, str]:
    """Set the objects side by side, each far enough from the next to keep its own background."""
    reaches = [max(view.mask.shape) for view in views]
    height, width = 2 * max(reaches), 3 * sum(reaches)
    stripes = np.rint([view.background or (255, 255, 255) for view in views]).astype(np.uint8)
    picture = np.tile(stripes.repeat(3 * np.array(reaches), axis=0), (height, 1, 1))
    labels, depth = np.zeros((height, width), np.uint8), np.zeros((height, width), np.uint16)
    metres = [(view.metres_per_pixel or 0) * _FOCAL for view in views]
    unit = max(metres) / _DEEPEST
    left = 0
    for index, (view, reach) in enumerate(zip(views, reaches, strict=True)):
        (rows, columns), top = view.mask.shape, (height - len(view.mask)) // 2
        place = np.s_[top : top + rows, left + reach : left + reach + columns]
        picture[place] = view.crop
        labels[place][view.mask] = 256 - len(views) + index  # light, for whoever looks at it
        depth[place] = unit and round(metres[index] / unit)
        left += 3 * reach
    cells = {'image': f'pictures/{name}.png', 'mask': f'masks/{name}.png'}
    images: dict[str, NDArray[Any]] = {'image': picture, 'mask': labels}
    if unit:
        cells |= {'depth': f'depths/{name}.png', 'camera': f'depths/{name}.json'}
        images['depth'] = depth
    for column, pixels in images.items():
        (folder / cells[column]).parent.mkdir(exist_ok=True)
        (folder / cells[column]).write_bytes(_png(pixels))
    if 'camera' in cells:
        camera = {'width': width, 'height': height, 'fx': _FOCAL, 'fy': _FOCAL}
        camera |= {'cx': width / 2, 'cy': height / 2, 'depth_scale_m': unit}
        (folder / cells['camera']).write_text(json.dumps(camera))
    return cells


def _png(pixels: NDArray[Any]) -> bytes:
    """Encode with OpenCV, which takes a third of Pillow's time on these mostly plain pictures."""
    import cv2  # listing the lessons does without

    if pixels.ndim == 3:
        pixels = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)
    return cv2.imencode('.png', pixels)[1].tobytes()
