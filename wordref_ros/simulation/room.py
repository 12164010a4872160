"""The table and the floor around it."""

from functools import lru_cache

import cv2
import numpy as np

from wordref_ros.errors import unknown
from wordref_ros.messages.arrays import Picture
from wordref_ros.simulation.meshes import Floats, Mesh, box, join, sheet
from wordref_ros.simulation.palette import Rgb

TABLES: dict[str, Rgb] = {
    'wood': (196, 158, 112),
    'black': (24, 24, 26),
    'white': (228, 228, 226),
    'grey': (140, 141, 144),
    'blue': (92, 122, 164),
    'green': (78, 128, 98),
    'red': (156, 72, 68),
}
TABLE_LENGTH, TABLE_WIDTH, TABLE_HEIGHT = 1.3, 0.8, 0.74
WALL = (188, 186, 180)


@lru_cache(maxsize=8)
def table(finish: str | Rgb) -> Mesh:
    """Build a table whose top is at z = 0, in a named finish or a plain colour."""
    if isinstance(finish, str) and finish not in TABLES:
        raise unknown('table', finish, TABLES)
    colour = np.array(TABLES[finish] if isinstance(finish, str) else finish)
    if finish == 'wood':
        grain = (0.022 * _mottle(60, 4) + 0.014 * _mottle(220, 14)) * (0.8, 1, 1.25)
    else:
        grain = 0.006 * _mottle(90, 140) * (1, 1, 1)
    top = sheet(TABLE_LENGTH, TABLE_WIDTH, _texture(colour * (1 + grain)), cells=12)
    slab = box(TABLE_LENGTH, TABLE_WIDTH, 0.03).moved(z=-0.031).painted(0.8 * colour)
    return join(top, slab)


@lru_cache(maxsize=1)
def floor() -> Mesh:
    """Build a tiled floor."""
    tiles = np.array((112, 116, 122)) * (1 + 0.025 * _mottle(200, 200))
    tiles[::24] *= 0.8
    tiles[:, ::24] *= 0.8
    return sheet(8, 8, _texture(tiles), cells=20).moved(z=-TABLE_HEIGHT)


def _mottle(rows: int, columns: int) -> Floats:
    """Make (512, 512, 1) smooth noise of about unit spread, with this many blotches each way."""
    coarse = np.random.default_rng(rows).standard_normal((rows, columns))
    smooth = cv2.resize(coarse, (512, 512), interpolation=cv2.INTER_CUBIC)
    return np.asarray(smooth, float)[..., None]


def _texture(colours: Floats) -> Picture:
    return np.clip(colours, 0, 255).astype(np.uint8)
