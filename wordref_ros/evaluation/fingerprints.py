"""What a run depends on, in a few bytes: runs with equal fingerprints give equal results."""

import hashlib
import sys
import time
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any
from uuid import uuid4

import msgspec
from numpy.typing import NDArray

from wordref_ros.digests import digest_files
from wordref_ros.evaluation.material import Material

_PACKAGE = Path(__file__).parents[1]
_LIBRARIES = ('numpy', 'scipy', 'numba')
_LOADED = time.time()


def of_material(material: Material) -> str:
    """Identify lessons and questions."""

    def of_vector(vector: NDArray[Any]) -> tuple[str, bytes]:
        return vector.dtype.str, hashlib.sha256(vector.tobytes()).digest()

    return hashlib.sha256(msgspec.msgpack.encode(material, enc_hook=of_vector)).hexdigest()


def of_package() -> str:
    """Identify this copy of wordref."""
    return digest_files(_PACKAGE.rglob('*.py'))


def of_code(classes: Iterable[type]) -> str:
    """Identify what a run executes: wordref, its libraries, and all the code beside these parts."""
    files = set(_PACKAGE.rglob('*.py'))
    for part in classes:
        top = sys.modules[part.__module__.partition('.')[0]]
        if hasattr(top, '__path__'):
            files.update(path for folder in top.__path__ for path in Path(folder).rglob('*.py'))
        elif file := getattr(top, '__file__', None):
            files.update(Path(file).parent.glob('*.py'))
        else:
            return uuid4().hex  # typed at a prompt: nothing says that it is unchanged
    # After an edit this process may still hold the old code, so its runs are for itself alone.
    is_edited = any(path.is_file() and path.stat().st_mtime > _LOADED for path in files)
    libraries = [version(name) for name in _LIBRARIES]
    return f'{digest_files(files)} {sys.version} {libraries} {_LOADED if is_edited else ""}'
