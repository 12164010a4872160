"""The twenty cartoons printed on the cubes of S-OBJ-D."""

import cv2
import numpy as np

from wordref_ros.messages.arrays import Picture
from wordref_ros.simulation.palette import Rgb

# Strokes on a page of 100 by 100, from back to front. An oval is its centre, half axes and slant;
# a shape or a line is its corners; an eye is its centre.
FIGURES = {
    'bird': """line 44 70 42 88 34 88; line 54 70 56 88 64 88; shape 28 52 6 36 10 56 26 64;
        oval 48 56 26 18 -15; shape 80 24 95 32 80 37; oval 70 31 14 14 0; oval 44 55 15 8 -25;
        eye 73 28""",
    'boat': """line 50 8 50 70; shape 54 12 86 62 54 62; shape 46 26 46 62 20 62;
        shape 8 68 92 68 76 88 24 88; eye 36 78; eye 50 78; eye 64 78""",
    'book': """shape 6 28 94 28 94 80 6 80; shape 50 28 32 20 11 22 11 72 32 70 50 78;
        shape 50 28 68 20 89 22 89 72 68 70 50 78; line 18 35 42 37; line 18 47 42 49;
        line 18 59 42 61; line 58 37 82 35; line 58 49 82 47""",
    'cake': """oval 50 86 44 6 0; shape 14 60 86 60 86 85 14 85; shape 27 38 73 38 73 60 27 60;
        shape 47 20 53 20 53 38 47 38; oval 50 13 4 7 0;
        line 14 68 26 75 38 68 50 75 62 68 74 75 86 68""",
    'car': """shape 22 48 32 27 62 27 76 48; shape 6 48 80 48 94 55 94 68 6 68; line 48 27 48 66;
        oval 27 70 11 11 0; oval 73 70 11 11 0; eye 27 70; eye 73 70""",
    'cat': """line 62 86 82 82 88 66 82 52; oval 46 68 21 24 0; shape 27 28 27 6 43 18;
        shape 65 28 65 6 49 18; oval 46 32 21 17 0; eye 38 30; eye 54 30; line 14 36 36 39;
        line 78 36 56 39; line 46 68 46 91""",
    'cow': """line 30 24 20 16 22 6; line 70 24 80 16 78 6; oval 19 36 13 7 -15; oval 81 36 13 7 15;
        oval 50 46 24 29 0; oval 50 75 29 17 0; eye 40 42; eye 60 42; oval 39 75 3 5 0;
        oval 61 75 3 5 0""",
    'dog': """shape 76 50 90 24 93 28 85 54; shape 32 58 42 58 41 88 29 88;
        shape 72 56 83 54 86 88 74 88; oval 57 54 28 14 0; oval 16 35 11 7 0; oval 30 29 14 14 0;
        oval 40 33 6 14 -15; eye 25 26""",
    'dolphin': """shape 44 26 62 10 62 32; shape 80 70 68 88 83 82 95 88;
        shape 5 50 15 42 22 30 38 23 58 26 74 38 83 56 85 78 78 72 68 56 52 47 34 47 18 51;
        shape 34 44 46 62 46 44; eye 25 38""",
    'fish': """shape 66 50 94 26 87 50 94 74; shape 30 32 52 14 60 36; shape 36 68 52 84 56 64;
        oval 41 50 34 23 0; line 30 32 36 50 30 68; line 46 34 52 50 46 66; eye 20 45""",
    'frog': """oval 18 66 10 19 -25; oval 82 66 10 19 25; oval 20 86 14 4 0; oval 80 86 14 4 0;
        oval 50 64 24 22 0; oval 50 40 31 16 0; oval 33 24 10 10 0; oval 67 24 10 10 0; eye 33 24;
        eye 67 24; line 30 42 42 49 58 49 70 42""",
    'hat': """oval 50 74 44 12 0; shape 25 20 75 20 70 72 50 76 30 72; oval 50 20 25 6 0;
        line 29 58 50 62 71 58""",
    'house': """shape 66 14 76 14 76 36 66 36; shape 18 46 82 46 82 90 18 90; shape 6 48 50 9 94 48;
        shape 27 62 44 62 44 90 27 90; shape 55 58 74 58 74 75 55 75; line 64 58 64 75""",
    'pig': """line 14 46 6 40 10 33 14 38; shape 24 62 36 62 35 84 26 84;
        shape 56 62 68 62 66 84 57 84; oval 48 50 35 25 0; shape 62 34 68 16 77 36;
        oval 86 52 8 10 0; eye 71 44""",
    'pumpkin': """shape 45 30 48 10 60 13 55 30; oval 30 58 23 29 0; oval 70 58 23 29 0;
        oval 39 58 17 31 0; oval 61 58 17 31 0; oval 50 58 11 32 0""",
    'rat': """line 72 60 88 60 94 70 84 80 50 83; oval 54 54 25 17 0; shape 6 62 36 40 42 68;
        oval 36 35 10 11 0; eye 24 55; line 44 70 38 75; line 64 70 60 75""",
    'sealion': """oval 18 15 9 9 0; shape 76 82 94 64 95 88;
        shape 19 27 34 26 45 34 49 52 64 66 82 78 80 88 40 88 27 76 24 58 28 42;
        shape 40 68 24 92 50 90; eye 35 35""",
    'shark': """shape 38 42 54 16 60 44; shape 78 52 95 26 89 53 95 72;
        shape 4 52 22 41 48 38 84 50 84 56 52 66 22 64; shape 38 60 54 80 52 60; eye 20 49;
        line 11 57 16 60 20 56 24 60 28 56; line 34 46 34 56""",
    'vase': """shape 38 78 62 78 66 93 34 93; shape 34 8 66 8 57 24 59 40 41 40 43 24;
        oval 50 59 24 26 0; line 27 54 73 54; line 28 66 72 66""",
    'whale': """line 32 38 32 18 22 12; line 32 18 42 12; shape 60 78 84 66 88 42 80 42 72 56 58 54;
        shape 84 46 70 28 84 34 96 26; oval 39 61 34 23 0; eye 22 56; line 7 68 26 72 40 68""",
}

_ZOOM = 4  # drawn large, then averaged down
_SIDE = 128


def draw_figure(name: str, colour: Rgb) -> Picture:
    """Draw a figure in one colour, with outlines of a darker shade, on white."""
    page = np.full((100 * _ZOOM, 100 * _ZOOM, 3), 255, np.uint8)
    ink, pen = tuple(0.4 * level for level in colour), 2 * _ZOOM
    for stroke in FIGURES[name].split(';'):
        kind, *words = stroke.split()
        numbers = [int(word) for word in words]
        points = _ZOOM * np.array(numbers[: len(numbers) // 2 * 2], np.int32).reshape(-1, 2)
        if kind == 'eye':
            cv2.circle(page, points[0].tolist(), 4 * _ZOOM, (255, 255, 255), cv2.FILLED)
            cv2.circle(page, points[0].tolist(), pen, ink, cv2.FILLED)
            continue
        if kind == 'oval':
            centre, axes = points.tolist()
            points = np.array(cv2.ellipse2Poly(centre, axes, numbers[-1], 0, 360, 6), np.int32)
        if kind != 'line':
            cv2.fillPoly(page, [points], colour)
        cv2.polylines(page, [points], kind != 'line', ink, pen)
    return np.asarray(cv2.resize(page, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA), np.uint8)
