"""Frames from files: a picture, with its depth, intrinsics and mask where it has them."""

from dataclasses import dataclass, fields
from difflib import get_close_matches
from io import BytesIO
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from wordref_ros.errors import WordrefError, unknown
from wordref_ros.files import reading
from wordref_ros.messages.arrays import Depth, Labels, Picture
from wordref_ros.messages.camera import Camera, Frame

MAX_PIXELS = 64_000_000
MAX_OBJECTS = 100

_FORMATS = ('PNG', 'JPEG', 'WEBP', 'TIFF', 'BMP', 'GIF', 'PPM')  # EPS would start Ghostscript

# The bounds are far from any real camera's, and keep out NaN and overflow.
_Side = Annotated[int, msgspec.Meta(gt=0, le=10**6)]
_Focal = Annotated[float, msgspec.Meta(ge=1, le=1e7)]
_Centre = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]


@dataclass(frozen=True)
class _CameraFile:
    width: _Side
    height: _Side
    fx: _Focal
    fy: _Focal
    cx: _Centre
    cy: _Centre
    depth_scale_m: Annotated[float, msgspec.Meta(gt=0, le=1)] = 0.001


def read_frame(image: Path, depth: Path | None = None, camera: Path | None = None) -> Frame:
    """Read a picture and, if given, its registered 16-bit depth and JSON intrinsics."""
    colour = read_picture(image)
    height, width = colour.shape[:2]
    if camera is None:
        if depth is not None:
            raise WordrefError(f"{depth}: depth needs the camera's intrinsics, as a JSON file")
        return Frame(colour, None, Camera.typical(width, height))
    with reading(camera):
        intrinsics, metres_per_unit = _read_camera(camera)
        _check_proportions((intrinsics.width, intrinsics.height), (width, height))
    metres = None if depth is None else _read_depth(depth, (width, height), metres_per_unit)
    return Frame(colour, metres, intrinsics.resized(width, height))


def read_picture(path: Path) -> Picture:
    """Read a photograph the right way up, with white behind whatever is transparent."""
    with reading(path):
        return decode_picture(_content(path))


def decode_picture(content: bytes) -> Picture:
    """Do the same for the content of a file."""
    image = _decode(content)
    if image.mode.startswith(('I', 'F')):
        raise WordrefError('this is a depth or label image, not a picture')
    if image.mode != 'RGB':
        white = Image.new('RGBA', image.size, 'white')
        image = Image.alpha_composite(white, image.convert('RGBA')).convert('RGB')
    return np.array(image)


def read_labels(path: Path, frame: Frame) -> Labels:
    """Read a frame's label image: 0 or black for the background, a value or colour an object."""
    with reading(path):
        image = _decode(_content(path))
        if image.size != (frame.camera.width, frame.camera.height):
            raise WordrefError(
                f'the mask is {image.width}x{image.height}, '
                f'but its picture is {frame.camera.width}x{frame.camera.height}'
            )
        return _labels(image)


def _labels(image: Image.Image) -> Labels:
    if image.format == 'JPEG':
        raise WordrefError('JPEG blurs the labels of a mask; save it as PNG')
    values: NDArray[Any] = np.asarray(image)
    if not values.min() >= 0:
        raise WordrefError('a mask has 0 for the background, and no value below that')
    if values.ndim == 3:
        channels = np.asarray(image.convert('RGBA'))
        values = channels[..., :3] @ np.array([1 << 16, 1 << 8, 1]) * (channels[..., 3] > 0)
    levels = np.union1d(values, [0])
    if len(levels) > MAX_OBJECTS + 1:
        raise WordrefError(
            f'{len(levels) - 1} labels are past the limit of {MAX_OBJECTS}; '
            'a mask has one value for each object, and no soft edges'
        )
    return np.searchsorted(levels, values).astype(np.int32)


def _content(path: Path) -> bytes:
    """Read a file whole, so that a damaged length in it cannot ask for more bytes than it has."""
    if path.stat().st_size > 8 * MAX_PIXELS:
        raise WordrefError('the file is too large to be a picture')
    return path.read_bytes()


def _decode(content: bytes) -> Image.Image:
    limit = f'past the limit of {MAX_PIXELS // 10**6} megapixels'
    try:
        image = Image.open(BytesIO(content), formats=_FORMATS)
        if image.width * image.height <= MAX_PIXELS:
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
            return image.convert('RGB') if image.mode == 'LAB' else image
    except Image.DecompressionBombError as error:
        raise WordrefError(f'it is {limit}') from error
    except Exception as error:  # on damaged bytes, Pillow's decoders raise all manner of errors
        raise WordrefError(f'it cannot be decoded as any of {", ".join(_FORMATS)}') from error
    raise WordrefError(f'{image.width}x{image.height} is {limit}')


def _read_depth(path: Path, size: tuple[int, int], metres_per_unit: float) -> Depth:
    with reading(path):
        image = _decode(_content(path))
        if not image.mode.startswith('I'):
            raise WordrefError(f'depth must be a 16-bit greyscale PNG, not {image.mode}')
        _check_proportions(image.size, size)
    units = np.array(image.resize(size, Image.Resampling.NEAREST), np.float32)
    units[units < 0] = 0  # how a signed file says that it has no depth there
    return units * np.float32(metres_per_unit)


def _read_camera(path: Path) -> tuple[Camera, float]:
    try:
        values = msgspec.json.decode(path.read_text('utf-8-sig'), type=dict[str, Any])
        _check_keys(values)
        file = msgspec.convert(values, _CameraFile, strict=False)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise WordrefError(f'not a camera file: {error}') from error
    return Camera(file.width, file.height, file.fx, file.fy, file.cx, file.cy), file.depth_scale_m


def _check_keys(values: dict[str, Any]) -> None:
    """Calibration tools add keys of their own, so refuse only one that is like a missing key."""
    names = [field.name for field in fields(_CameraFile)]
    absent = [name for name in names if name not in values]
    for key in values:
        if 'scale' in key.lower() and 'depth_scale_m' in absent:
            raise WordrefError(f"unknown key {key!r}; give 'depth_scale_m', metres a unit")
        if key not in names and get_close_matches(key.lower(), absent, cutoff=0.75):
            raise unknown('key', key, absent)


def _check_proportions(size: tuple[int, int], picture: tuple[int, int]) -> None:
    if abs(size[0] * picture[1] / (size[1] * picture[0]) - 1) > 0.02:
        raise WordrefError(
            f'{size[0]}x{size[1]} is not registered to a {picture[0]}x{picture[1]} picture'
        )
