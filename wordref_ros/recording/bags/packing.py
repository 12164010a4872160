"""Text and camera images as the bytes that a bag holds."""

import io
from typing import Any

import cv2
import numpy as np
from PIL import Image

from wordref_ros.messages.images import decode_colour, decode_depth
from wordref_ros.recording.bags import format as fmt
from wordref_ros.recording.bags.definitions import standard_types

_JPEG_QUALITY = 92
_DEPTH_HEADER = bytes(12)  # image_transport's, which says nothing for 16UC1
_FARTHEST = 65.535  # metres that 16 bits of millimetres reach


def pack(kind: str, **fields: Any) -> bytes:
    """Serialise a message of a standard type."""
    types = standard_types()
    return bytes(types.serialize_cdr(types.types[kind](**fields), kind))


def pack_colour(image: Any) -> bytes:
    """Turn an image message into a `CompressedImage`; one that is compressed stays as it is."""
    if hasattr(image, 'format'):
        return _compressed(image, image.format, image.data)
    file = io.BytesIO()
    # With colour at half resolution, as is usual, outlines would bleed into the table.
    Image.fromarray(decode_colour(image)).save(file, 'JPEG', quality=_JPEG_QUALITY, subsampling=0)
    return _compressed(image, 'rgb8; jpeg compressed bgr8', file.getvalue())


def pack_depth(image: Any) -> bytes:
    """Do the same for depth, without loss: as PNG if it is whole millimetres, else as TIFF."""
    if hasattr(image, 'format'):
        return _compressed(image, image.format, image.data)
    metres = decode_depth(image)
    millimetres = np.rint(np.minimum(metres, _FARTHEST) * 1000)
    if image.encoding != '32FC1' or np.allclose(millimetres / 1000, metres, rtol=3e-7, atol=0):
        png = cv2.imencode('.png', millimetres.astype(np.uint16))[1].tobytes()
        return _compressed(image, '16UC1; compressedDepth png', _DEPTH_HEADER + png)
    file = io.BytesIO()  # compressedDepth would round these
    Image.fromarray(metres).save(file, 'TIFF', compression='tiff_adobe_deflate')
    return _compressed(image, '32FC1; tiff compressed', file.getvalue())


def _compressed(image: Any, description: str, data: Any) -> bytes:
    pixels = np.frombuffer(data, np.uint8)
    return pack(fmt.COMPRESSED_IMAGE, header=image.header, format=description, data=pixels)
