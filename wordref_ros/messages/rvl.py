"""RVL, the run-length and variable-length depth code of Wilson (2017)."""

import numpy as np
from numpy.typing import NDArray

from wordref_ros.jit import kernel


@kernel
def expand(words: NDArray[np.int64], pixels: NDArray[np.uint16]) -> bool:
    """Decode 32-bit words into zeroed pixels, and tell whether they made a whole image.

    The stream repeats a count of zeros, a count of readings, and each reading's difference from the
    one before, with the sign in the lowest bit.
    """
    nibble = filled = depth = 0
    while filled < len(pixels):
        zeros, nibble = _read_number(words, nibble)
        readings, nibble = _read_number(words, nibble)
        if min(zeros, readings) < 0 or filled + zeros + readings > len(pixels):
            return False
        filled += zeros
        for _ in range(readings):
            zigzag, nibble = _read_number(words, nibble)
            if zigzag < 0:
                return False
            depth += (zigzag >> 1) ^ -(zigzag & 1)
            pixels[filled] = depth & 0xFFFF
            filled += 1
    return True


@kernel
def _read_number(words: NDArray[np.int64], nibble: int) -> tuple[int, int]:
    """Give the number that starts at a nibble, or -1 if it never ends, and the next nibble.

    Words are read from the top. A nibble holds a flag for more, then three bits, the lowest first.
    """
    number = 0
    for shift in range(0, 33, 3):
        if nibble >= 8 * len(words):
            break
        bits = words[nibble >> 3] >> (28 - 4 * (nibble & 7))
        number |= (bits & 7) << shift
        nibble += 1
        if not bits & 8:
            return number, nibble
    return -1, nibble
