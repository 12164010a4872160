"""Words in a snapshot. An array of strings would make every word as long as the longest."""

import json
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray


def pack_words(words: Iterable[str]) -> NDArray[np.uint8]:
    """Give words as the bytes of a JSON list."""
    return np.frombuffer(json.dumps(list(words)).encode(), np.uint8)


def unpack_words(packed: NDArray[np.uint8]) -> list[str]:
    """Undo `pack_words`."""
    words: list[str] = json.loads(packed.tobytes())
    return words
