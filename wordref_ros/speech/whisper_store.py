"""Where a Whisper model is kept once it is in CTranslate2's format."""

from contextlib import closing
from pathlib import Path

import msgspec

from wordref_ros.hub import converted_path
from wordref_ros.speech.child import Child

_CONVERTED_WEIGHTS = 'model.bin'


def converted_folder(model: str) -> Path:
    """Give the folder from which a model is loaded, which may not exist yet."""
    source = _source(model)
    if Path(source).is_absolute() and Path(source, _CONVERTED_WEIGHTS).is_file():
        return Path(source)
    return converted_path('whisper', source)


def prepare(model: str) -> Path:
    """Download and convert a model unless that was done before, and give its folder."""
    folder = converted_folder(model)
    if not folder.is_dir():
        child = Child(f'the conversion of {model}', 'wordref_ros.speech.whisper_conversion')
        with closing(child):
            child.ask(msgspec.json.encode([_source(model), str(folder)]))
    return folder


def _source(model: str) -> str:
    """Spell a folder as an absolute path, and a size such as `base` as OpenAI's model."""
    path = Path(model).expanduser()
    if path.is_dir() or model.startswith(('/', '.', '~')):
        return str(path.resolve())
    return model if '/' in model else f'openai/whisper-{model}'
