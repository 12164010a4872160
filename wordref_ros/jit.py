"""The one way that inner loops are compiled, and their machine code kept for the next run.

numba keeps it in `$NUMBA_CACHE_DIR`, or beside the source, or in `~/.cache/numba`: the first that
can be written. With none of them, each process compiles for itself.
"""

import hashlib
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

Function = TypeVar('Function', bound=Callable[..., object])

# Sums may be reordered, so that they vectorise; NaN and infinity keep their meaning.
_FAST_MATH = {'reassoc', 'contract', 'arcp', 'nsz'}
_IMPORT = re.compile(r'^(?:from (\S+) )?import (\([^)]*\)|.*)', re.MULTILINE)


def kernel(function: Function) -> Function:
    """Compile a function with numba on first use, and keep the result on disk."""
    # Machine code has the kernels and constants of other files built in, and numba watches only
    # the function's own. It names its files after the function, so the name answers for the rest.
    function.__qualname__ += f'_{_fingerprint(function.__module__)}'
    compiler = numba.njit(nogil=True, fastmath=_FAST_MATH, error_model='numpy')
    compiled: Any = compiler(function)
    with suppress(RuntimeError):  # no folder can be written
        store = _ForgivingCache(function)  # type: ignore[no-untyped-call]
        compiled._cache = store  # noqa: SLF001 (what `cache=True` does)
    return cast('Function', compiled)


class _ForgivingCache(FunctionCache):
    """A full disk, or a file that a power cut left empty, costs a compilation and no more."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        except Exception:  # noqa: BLE001 (a damaged file may raise anything)
            with suppress(OSError):
                self.flush()  # type: ignore[no-untyped-call]
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # saving reads the index, which may be damaged and read-only
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]


@cache
def _fingerprint(module: str) -> str:
    """Digest a module's source, and all that it imports of its package, however indirectly."""
    package, names = module.partition('.')[0], [module]
    for name in names:
        names += sorted(
            other
            for other in _imports(name).difference(names)
            if other.partition('.')[0] == package and other in sys.modules
        )
    return hashlib.sha256(''.join(map(_source, names)).encode()).hexdigest()[:12]


@cache
def _imports(module: str) -> frozenset[str]:
    """List the full names in a module's import statements, some of which are not modules."""
    names = set()
    for origin, listed in _IMPORT.findall(_source(module)):
        names.add(origin)
        names.update(f'{origin}.{name}'.lstrip('.') for name in re.findall(r'[\w.]+', listed))
    return frozenset(names)


@cache
def _source(module: str) -> str:
    return Path(sys.modules[module].__file__ or '').read_text('utf-8')
