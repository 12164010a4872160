"""Frames from files: a picture, with its depth, intrinsics and mask where it has them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from wordref_ros.errors import WordrefError
from wordref_ros.messages.arrays import Depth, Labels, Picture
from wordref_ros.messages.camera import Camera, Frame

MAX_PIXELS = 64_000_000
MAX_OBJECTS = 100

Positive = Annotated[float, msgspec.Meta(gt=0)]


@dataclass(frozen=True)
class _CameraFile:
    width: Annotated[int, msgspec.Meta(gt=0)]
    height: Annotated[int, msgspec.Meta(gt=0)]
    fx: Positive
    fy: Positive
    cx: float
    cy: float
    depth_scale_m: Positive = 0.001


def read_frame(image: Path, depth: Path | None = None, camera: Path | None = None) -> Frame:
    """Read a picture and, if given, its registered 16-bit depth and JSON intrinsics."""
    colour = read_picture(image)
    height, width = colour.shape[:2]
    if camera is None:
        if depth is not None:
            raise WordrefError(f"{depth}: depth needs the camera's intrinsics, as a JSON file")
        return Frame(colour, None, Camera.typical(width, height))
    intrinsics, metres_per_unit = _read_camera(camera)
    _check_proportions(camera, (intrinsics.width, intrinsics.height), (width, height))
    metres = None if depth is None else _read_depth(depth, (width, height), metres_per_unit)
    return Frame(colour, metres, intrinsics.resized(width, height))


def read_picture(path: Path) -> Picture:
    """Read a photograph the right way up, with white behind whatever is transparent."""
    image = _open(path)
    if image.mode.startswith(('I', 'F')):
        raise WordrefError(f'{path}: this is a depth or label image, not a picture')
    if image.mode != 'RGB':
        image = Image.alpha_composite(Image.new('RGBA', image.size, 'white'), image.convert('RGBA'))
    return np.array(image.convert('RGB'))


def read_labels(path: Path, frame: Frame) -> Labels:
    """Read a frame's label image: 0 or black for the background, a value or colour an object."""
    image = _open(path)
    if image.size != (frame.camera.width, frame.camera.height):
        raise WordrefError(
            f'{path}: the mask is {image.width}x{image.height}, '
            f'but its picture is {frame.camera.width}x{frame.camera.height}'
        )
    if image.format == 'JPEG':
        raise WordrefError(f'{path}: JPEG blurs the labels of a mask; save it as PNG')
    values: NDArray[Any] = np.asarray(image)
    if values.ndim == 3:
        channels = np.asarray(image.convert('RGBA'))
        values = channels[..., :3] @ np.array([1 << 16, 1 << 8, 1]) * (channels[..., 3] > 0)
    levels = np.union1d(values, [0])
    if len(levels) > MAX_OBJECTS + 1:
        raise WordrefError(
            f'{path}: {len(levels) - 1} labels are past the limit of {MAX_OBJECTS}; '
            'a mask has one value for each object, and no soft edges'
        )
    return np.searchsorted(levels, values).astype(np.int32)


def _open(path: Path) -> Image.Image:
    try:
        with Image.open(path) as image:
            if image.width * image.height > MAX_PIXELS:
                raise WordrefError(
                    f'{path}: {image.width}x{image.height} is past the limit of '
                    f'{MAX_PIXELS // 10**6} megapixels'
                )
            ImageOps.exif_transpose(image, in_place=True)
            return image
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        reason = getattr(error, 'strerror', None) or 'it cannot be decoded as an image'
        raise WordrefError(f'{path}: {reason}') from error


def _read_depth(path: Path, size: tuple[int, int], metres_per_unit: float) -> Depth:
    image = _open(path)
    if not image.mode.startswith('I'):
        raise WordrefError(f'{path}: depth must be a 16-bit greyscale PNG, not {image.mode}')
    _check_proportions(path, image.size, size)
    units = np.asarray(image.resize(size, Image.Resampling.NEAREST), np.float32)
    return units * np.float32(metres_per_unit)


def _read_camera(path: Path) -> tuple[Camera, float]:
    try:
        text = path.read_text('utf-8-sig')
        values = msgspec.json.decode(text, type=dict[str, Any])
        file = msgspec.convert(values, _CameraFile, strict=False)
    except OSError as error:
        raise WordrefError(f'{path}: {error.strerror}') from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise WordrefError(f'{path}: not a camera file: {error}') from error
    if 'depth_scale_m' not in values and (
        near := [key for key in values if 'scale' in key.lower()]
    ):
        raise WordrefError(f"{path}: unknown key {near[0]!r}; give 'depth_scale_m', metres a unit")
    return Camera(file.width, file.height, file.fx, file.fy, file.cx, file.cy), file.depth_scale_m


def _check_proportions(path: Path, size: tuple[int, int], picture: tuple[int, int]) -> None:
    if abs(size[0] * picture[1] / (size[1] * picture[0]) - 1) > 0.02:
        raise WordrefError(
            f'{path}: {size[0]}x{size[1]} is not registered to a {picture[0]}x{picture[1]} picture'
        )
