"""Crops and masks as PNG, the form in which they are sent and stored."""

from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from wordref_ros.errors import WordrefError


def to_png(pixels: NDArray[Any]) -> bytes:
    """Encode a picture or a mask, without loss."""
    file = BytesIO()
    Image.fromarray(pixels).save(file, 'PNG', compress_level=1)
    return file.getvalue()


def from_png(data: bytes) -> NDArray[Any]:
    """Decode what `to_png` encoded."""
    try:
        return np.array(Image.open(BytesIO(data), formats=['PNG']))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise WordrefError('a crop or mask is not a whole PNG image') from error
