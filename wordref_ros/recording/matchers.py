"""A trained matcher as a .npz file: plain arrays, and one of JSON that says where each belongs."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from wordref_ros.errors import WordrefError
from wordref_ros.features.cepstra import cepstra
from wordref_ros.features.motion import JOINTS
from wordref_ros.files import replace_files, writing
from wordref_ros.learning.multimodal.ear import Speech
from wordref_ros.learning.multimodal.matcher import Matcher

_PLAN = 'wordref_matcher_1'  # the number changes whenever the features or the fields do


def check_destination(path: Path) -> None:
    """Refuse a folder that cannot be written, and to save over anything but an earlier model."""
    if not path.parent.is_dir():
        raise WordrefError(f'cannot save {path}: there is no folder {path.parent}')
    with writing(path):
        TemporaryFile(dir=path.parent).close()
    if path.exists():
        with suppress(BadZipFile, OSError), ZipFile(path) as file:
            if f'{_PLAN}.npy' in file.namelist():
                return
        raise WordrefError(f'{path} exists and is not a model; choose another name')


def save_matcher(matcher: Matcher, path: Path) -> None:
    """Write the whole file, or leave what was there."""
    arrays: dict[str, Any] = {}

    def set_aside(value: NDArray[Any] | csr_matrix) -> object:
        if not isinstance(value, np.ndarray):
            return [*map(set_aside, (value.data, value.indices, value.indptr)), value.shape]
        arrays[name := f'array_{len(arrays)}'] = value
        return name

    check_destination(path)
    arrays[_PLAN] = np.frombuffer(msgspec.json.encode(matcher, enc_hook=set_aside), np.uint8)
    np.savez(content := BytesIO(), **arrays)
    replace_files(path.parent, {path.name: content.getvalue()})


def read_matcher(path: Path) -> Matcher:
    """Read what `save_matcher` wrote. Nothing is unpickled."""
    try:
        with path.open('rb') as file, NpzFile(file, allow_pickle=False) as arrays:

            def put_back(kind: type, value: Any) -> object:
                if kind is not csr_matrix:
                    return arrays[value]
                matrix = csr_matrix(tuple(arrays[name] for name in value[:3]), tuple(value[3]))
                matrix.check_format()
                return matrix

            matcher = msgspec.json.decode(arrays[_PLAN].tobytes(), type=Matcher, dec_hook=put_back)
        # Arrays that do not fit together fail now, and not in the middle of a question.
        silence = Speech(cepstra(np.zeros(1000, np.float32)))
        matcher.similarities([silence], [np.zeros((1, len(JOINTS), 3), np.float32)])
    except Exception as error:  # zipfile, NumPy and SciPy each have many errors for damaged bytes
        reason = getattr(error, 'strerror', None) or 'not a model that this `wordref match` saved'
        raise WordrefError(f'{path}: {reason}') from error
    return matcher
