"""Pretrained models: downloaded once from their publishers, then used offline."""

import os
from collections.abc import Sequence
from pathlib import Path

from wordref_ros.errors import WordrefError


def cache_folder() -> Path:
    """Where converted models and other things that can be made again are kept."""
    return Path(os.environ.get('XDG_CACHE_HOME') or Path.home() / '.cache') / 'wordref'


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

    is_folder = Path(model).expanduser().is_dir()
    return is_folder or all(isinstance(try_to_load_from_cache(model, name), str) for name in files)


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
