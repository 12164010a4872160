"""The camera's picture as a small JPEG, bare or with its annotation drawn on."""

from functools import cache
from io import BytesIO

import cv2
from PIL import Image, ImageDraw, ImageFont

from wordref_ros.console.annotation import Annotation, Mark
from wordref_ros.messages.arrays import Picture

PLAIN, MEANT, GAZE = (255, 255, 255), (255, 196, 61), (64, 224, 208)

_LONGEST_SIDE = 640  # pixels
_INK = (28, 32, 38)
_LONGEST_NAME = 40  # characters


def shrink(picture: Picture) -> Image.Image:
    """Copy a frame at a size that is cheap to send."""
    height, width = picture.shape[:2]
    scale = _LONGEST_SIDE / max(height, width)
    if scale >= 1:
        return Image.fromarray(picture)
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    return Image.fromarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA))


def to_jpeg(image: Image.Image) -> bytes:
    """Encode a picture for the eye."""
    file = BytesIO()
    image.save(file, 'JPEG', quality=82)
    return file.getvalue()


def draw(image: Image.Image, annotation: Annotation) -> None:
    """Draw outlines, names and the gaze on a frame of any size."""
    pen = ImageDraw.Draw(image)
    scale = image.width / annotation.width
    for mark in annotation.marks:
        corners = [(x * scale, y * scale) for x, y in (*mark.outline, mark.outline[0])]
        pen.line(corners, _colour(mark), width=3 if mark.is_meant else 2, joint='curve')
    if annotation.gaze:
        x, y = (scale * value for value in annotation.gaze)
        pen.ellipse((x - 12, y - 12, x + 12, y + 12), outline=_INK, width=5)
        pen.ellipse((x - 11, y - 11, x + 11, y + 11), outline=GAZE, width=3)
    for mark in annotation.marks:
        if mark.name:
            _label(pen, mark, scale, image.width)


def _label(pen: ImageDraw.ImageDraw, mark: Mark, scale: float, limit: int) -> None:
    left, top, width, _ = (scale * value for value in mark.box)
    name = mark.name[:_LONGEST_NAME]
    half = pen.textlength(name, _font()) / 2 + 7
    x, y = min(max(left + width / 2, half), limit - half), max(top - 16, 11)
    pen.rounded_rectangle((x - half, y - 11, x + half, y + 11), 6, _colour(mark))
    pen.text((x, y), name, _INK, _font(), anchor='mm')


def _colour(mark: Mark) -> tuple[int, int, int]:
    return MEANT if mark.is_meant else PLAIN


@cache
def _font() -> ImageFont.FreeTypeFont:
    """Borrow Matplotlib's font, since Pillow's own has no accents."""
    from matplotlib import get_data_path

    return ImageFont.truetype(f'{get_data_path()}/fonts/ttf/DejaVuSans.ttf', 14)
