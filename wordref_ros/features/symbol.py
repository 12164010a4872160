"""A vector for a thing that is given by a symbol, as in child-language corpora."""

import hashlib

import numpy as np

from wordref_ros.messages.arrays import Vector

VERSION = 1
_BLOCKS = 8
_BLOCK_LENGTH = 128


def symbol_code(symbol: str) -> Vector:
    """Give a histogram with one bin set in each of 8 blocks, the same on every machine.

    94% of pairs of symbols share no bin, and fewer than 2 in 1,000 share more than one.
    """
    digest = hashlib.sha256(symbol.encode()).digest()
    code = np.zeros((_BLOCKS, _BLOCK_LENGTH), np.float32)
    code[range(_BLOCKS), [byte % _BLOCK_LENGTH for byte in digest[:_BLOCKS]]] = 1 / _BLOCKS
    return code.ravel()
