"""The payloads of image_transport's `/compressed` and `/compressedDepth` topics."""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordref_ros.errors import WordrefError
from wordref_ros.messages.arrays import Picture
from wordref_ros.messages.pictures import check_size, open_picture

_FORMATS = ('JPEG', 'PNG', 'TIFF')
_DEPTH_HEADER = struct.Struct('<4x2f')  # an unused format number, then the A and B of 32FC1
_RVL_HEADER = struct.Struct('<2I')  # columns and rows


def decompress_colour(description: str, data: NDArray[np.uint8]) -> Picture:
    """Decode a picture whose `format` field reads like `rgb8; jpeg compressed bgr8`."""
    image = None if 'compressedDepth' in description else open_picture(data.data, _FORMATS)
    if image is None or image.mode.startswith(('I', 'F')):
        raise WordrefError(f'{description!r} is depth, not colour; check the names of the topics')
    picture = np.array(image if image.mode == 'RGB' else image.convert('RGB'))
    # OpenCV wrote the file, taking its input for BGR: given RGB, it swapped red and blue.
    encoding, said, given = description.partition(' compressed')
    swapped = said and (given.strip() or encoding).startswith('rgb')
    return np.ascontiguousarray(picture[..., ::-1]) if swapped else picture


def decompress_depth(description: str, data: NDArray[np.uint8]) -> NDArray[Any]:
    """Decode depth to integer millimetres, or to metres as floats."""
    if 'compressedDepth' not in description:
        return _open_depth(data)
    if len(data) <= _DEPTH_HEADER.size + _RVL_HEADER.size:
        raise WordrefError(f'the compressed depth is cut short, at {len(data)} bytes')
    payload = data[_DEPTH_HEADER.size :]
    values = _open_rvl(payload) if 'compressedDepth rvl' in description else _open_depth(payload)
    if not description.startswith('32FC1'):
        return values
    a, b = _DEPTH_HEADER.unpack_from(data.data)
    with np.errstate(all='ignore'):
        return np.where(values > 0, a / (values.astype(np.float32) - b), 0)


def _open_depth(data: NDArray[np.uint8]) -> NDArray[Any]:
    image = open_picture(data.data, _FORMATS)
    if not image.mode.startswith(('I', 'F')):
        raise WordrefError(
            'the depth was compressed to 8 bits, which loses the distances; '
            "use the topic's /compressedDepth instead of /compressed"
        )
    return np.asarray(image)


def _open_rvl(data: NDArray[np.uint8]) -> NDArray[np.uint16]:
    from wordref_ros.messages.rvl import expand  # numba is slow to import, and few cameras need it

    width, height = _RVL_HEADER.unpack_from(data.data)
    check_size(width, height)
    words = np.frombuffer(data, '<u4', (len(data) - _RVL_HEADER.size) // 4, _RVL_HEADER.size)
    values = np.zeros(height * width, np.uint16)
    if not expand(words.astype(np.int64), values):
        raise WordrefError(f'the RVL data does not make a {width}x{height} depth image')
    return values.reshape(height, width)
