"""Names for the kinds of array that cross the package."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Picture: TypeAlias = NDArray[np.uint8]
"""(height, width, 3), RGB."""

Depth: TypeAlias = NDArray[np.float32]
"""(height, width), metres along the optical axis; 0 where there is no reading."""

Mask: TypeAlias = NDArray[np.bool_]
"""(height, width)."""

Labels: TypeAlias = NDArray[np.int32]
"""(height, width); 0 for the background, 1 and up for objects."""

Vector: TypeAlias = NDArray[np.float32]
"""One channel of one object. With no negative entry it is a histogram, else an embedding."""

Sound: TypeAlias = NDArray[np.float32]
"""Mono samples from -1 to 1, at `SAMPLE_RATE`."""

SAMPLE_RATE = 16_000
