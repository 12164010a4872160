"""The one way that inner loops are compiled."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

Function = TypeVar('Function', bound=Callable[..., object])

# Sums may be reordered, so that they vectorise; NaN and infinity keep their meaning.
_FAST_MATH = {'reassoc', 'contract', 'arcp', 'nsz'}


def kernel(function: Function) -> Function:
    """Compile a function with numba on first use, and keep the result on disk."""
    compiler = numba.njit(cache=True, nogil=True, fastmath=_FAST_MATH, error_model='numpy')
    return cast('Function', compiler(function))
