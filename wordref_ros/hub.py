"""Pretrained models: downloaded once from their publishers, then used offline."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from wordref_ros.errors import WordrefError
from wordref_ros.files import replace_files

WEIGHTS = 'model.safetensors'


def cache_folder() -> Path:
    """Where converted models and other things that can be made again are kept."""
    return Path(os.environ.get('XDG_CACHE_HOME') or Path.home() / '.cache') / 'wordref'


def keep(path: Path, content: bytes) -> None:
    """Write something that can be made again: whole or, if the disk refuses, not at all."""
    with suppress(OSError, WordrefError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_files(path.parent, {path.name: content})


def converted_path(family: str, model: str, recipe: str = '') -> Path:
    """Say where a model is kept once converted, so that a later start need not look it up.

    Args:
        family: The kind of model.
        model: A name on the Hugging Face Hub, or a local folder, which may be trained further.
        recipe: Whatever else decides the result.
    """
    weights = Path(model, WEIGHTS).expanduser()
    if weights.is_file():
        recipe += str(weights.stat().st_mtime_ns)
        model = str(weights.parent.resolve())
    digest = hashlib.sha256(f'{model}{recipe}'.encode(errors='replace')).hexdigest()[:12]
    return cache_folder().absolute() / family / f'{Path(model).name}-{digest}'


def fetch(model: str, files: Sequence[str]) -> list[Path]:
    """Find a model's files, touching the network only for those never downloaded.

    Args:
        model: A name on the Hugging Face Hub, or a local folder.
        files: Paths inside the model.
    """
    if Path(model).expanduser().is_dir():
        paths = [Path(model).expanduser() / name for name in files]
        for path in paths:
            if not path.is_file():
                raise WordrefError(f'the model folder {model} has no {path.name}')
        return paths
    return [_download(model, name) for name in files]


def is_fetched(model: str, files: Sequence[str]) -> bool:
    """Tell whether `fetch` can do without the network."""
    from huggingface_hub import try_to_load_from_cache

    if Path(model).expanduser().is_dir():
        return True
    try:
        return all(isinstance(try_to_load_from_cache(model, name), str) for name in files)
    except ValueError as error:
        raise WordrefError(f'{model!r} is neither a folder nor the name of a model') from error


def _download(model: str, name: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(model, name)
        return Path(cached if isinstance(cached, str) else hf_hub_download(model, name))
    except Exception as error:  # the client's errors differ from one version to the next
        reason = str(error).strip().partition('\n')[0]
        raise WordrefError(
            f'cannot download {name} of the model {model}; connect to the internet once, '
            f'or name a local folder ({reason})'
        ) from error
