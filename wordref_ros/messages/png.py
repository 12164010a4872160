"""Crops and masks as PNG, the form in which they are sent and stored."""

from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from wordref_ros.messages.pictures import open_picture


def to_png(pixels: NDArray[Any]) -> bytes:
    """Encode a picture or a mask, without loss."""
    file = BytesIO()
    Image.fromarray(pixels).save(file, 'PNG', compress_level=1)
    return file.getvalue()


def from_png(data: bytes) -> NDArray[Any]:
    """Decode what `to_png` encoded."""
    return np.array(open_picture(data, ('PNG',)))
