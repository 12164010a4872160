"""The voices that need no network: espeak-ng and Piper."""

import io
import re
import wave
from functools import cached_property
from pathlib import Path

from wordref_ros.errors import WordrefError
from wordref_ros.hub import fetch, is_fetched
from wordref_ros.speech.child import Child
from wordref_ros.speech.languages import check_language
from wordref_ros.speech.protocol import Speech
from wordref_ros.speech.samples import from_pcm

_ENGINES = 'wordref_ros.speech.engines'
_ESPEAK_VOICES = {'fr': 'fr', 'en': 'en-us'}
_PIPER_REPOSITORY = 'rhasspy/piper-voices'
_PIPER_VOICES = {'fr': 'fr_FR-siwis-medium', 'en': 'en_US-ljspeech-medium'}
_PIPER_NAME = re.compile(r'(([a-z]+)_[A-Z]+)-(\w+)-(\w+)')


class Espeak:
    """A small, robotic voice that comes whole with its Python package.

    Args:
        language: What it speaks.
        words_a_minute: How fast.
    """

    def __init__(self, language: str = 'fr', words_a_minute: int = 160) -> None:
        if not 80 <= words_a_minute <= 450:
            raise WordrefError(f'words_a_minute must be from 80 to 450, not {words_a_minute}')
        voice = _ESPEAK_VOICES[check_language(language)]
        self._child = Child('espeak-ng', _ENGINES, 'espeak', voice, str(words_a_minute))

    def load(self) -> None:
        """Start the engine."""
        self.synthesise('')

    def synthesise(self, text: str) -> Speech:
        """Say plain text."""
        return _speak(self._child, text)


class Piper:
    """A natural voice, downloaded once.

    Args:
        language: Chooses the speaker, if none is named.
        speaker: A voice of `rhasspy/piper-voices`, such as `en_US-john-medium`, or an ONNX
            file with its `.onnx.json` beside it.
    """

    def __init__(self, language: str = 'fr', speaker: str = '') -> None:
        self._speaker = speaker or _PIPER_VOICES[check_language(language)]
        if not (self._speaker.endswith('.onnx') or _PIPER_NAME.fullmatch(self._speaker)):
            raise WordrefError(
                f'speaker must be like en_US-john-medium, or an .onnx file, not {speaker!r}'
            )

    def is_downloaded(self) -> bool:
        """Tell whether `load` can do without the network."""
        source, name = self._location()
        return is_fetched(source, [name, f'{name}.json'])

    def load(self) -> None:
        """Download the voice if need be, and start the engine."""
        self.synthesise('')

    def synthesise(self, text: str) -> Speech:
        """Say plain text."""
        return _speak(self._child, text)

    @cached_property
    def _child(self) -> Child:
        source, name = self._location()
        try:
            model, _ = fetch(source, [name, f'{name}.json'])
        except WordrefError as error:
            if source != _PIPER_REPOSITORY:
                raise
            raise WordrefError(
                f'cannot download the voice {self._speaker} of {source}; check its name and '
                'connect to the internet once, or use set:=speaker=FILE.onnx or voice:=espeak'
            ) from error
        return Child('Piper', _ENGINES, 'piper', str(model.absolute()))

    def _location(self) -> tuple[str, str]:
        if match := _PIPER_NAME.fullmatch(self._speaker):
            locale, language, name, quality = match.groups()
            return _PIPER_REPOSITORY, f'{language}/{locale}/{name}/{quality}/{match[0]}.onnx'
        path = Path(self._speaker).expanduser()
        if not path.is_file():
            raise WordrefError(f'there is no Piper voice {path}')
        return str(path.parent), path.name


def _speak(engine: Child, text: str) -> Speech:
    # Control characters are commands to espeak-ng, and both engines read [[...]] as phonemes.
    plain = ''.join(
        letter if letter.isprintable() and letter not in '[]' else ' ' for letter in text
    )
    with wave.open(io.BytesIO(engine.ask(plain.encode()))) as reader:
        return Speech(from_pcm(reader.readframes(reader.getnframes())), reader.getframerate())
