"""A program that turns text into WAV with espeak-ng or Piper.

Both are under the GPL. This is the only module that loads them, it runs as a process of its own,
and nothing but text and sound crosses its pipes.
"""

import ctypes
import io
import sys
import wave
from collections.abc import Callable
from functools import cache
from typing import Any

from wordref_ros.errors import WordrefError
from wordref_ros.speech.child import serve

Engine = Callable[[str], tuple[bytes, int]]
"""From text to 16-bit samples and their rate."""

# From espeak-ng's speak_lib.h. The flags that would turn on SSML and phonemes are left out.
_OUTPUT_SYNCHRONOUS = 2
_INITIALISE_DONT_EXIT = 0x8000
_POSITION_CHARACTER = 1
_CHARACTERS_UTF8 = 1
_Receiver = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)


class _Espeak:
    def __init__(self, voice: str, words_a_minute: str) -> None:
        import espeakng_loader

        self._library = library = ctypes.CDLL(espeakng_loader.get_library_path())
        data = espeakng_loader.get_data_path().encode()
        self._rate = library.espeak_Initialize(_OUTPUT_SYNCHRONOUS, 0, data, _INITIALISE_DONT_EXIT)
        if self._rate <= 0 or library.espeak_SetVoiceByName(voice.encode()):
            raise WordrefError(f'espeak-ng has no voice {voice!r} in {data.decode()}')
        library.espeak_SetParameter(1, int(words_a_minute), 0)  # espeakRATE, absolute
        self._pieces: list[bytes] = []
        self._receiver = _Receiver(self._receive)  # the library does not keep it alive
        library.espeak_SetSynthCallback(self._receiver)

    def __call__(self, text: str) -> tuple[bytes, int]:
        self._pieces.clear()
        data = text.encode()
        size = ctypes.c_size_t(len(data) + 1)
        self._library.espeak_Synth(
            data, size, 0, _POSITION_CHARACTER, 0, _CHARACTERS_UTF8, None, None
        )
        return b''.join(self._pieces), self._rate

    def _receive(self, samples: int | None, count: int, _events: int | None) -> int:
        if samples:
            self._pieces.append(ctypes.string_at(samples, 2 * count))
        return 0


class _Piper:
    def __init__(self, model: str) -> None:
        import json
        from pathlib import Path

        import onnxruntime
        from piper_tts import PiperConfig, PiperVoice

        onnxruntime.set_seed(0)  # the voice draws noise, and a session should be repeatable
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry('session.intra_op.allow_spinning', '0')
        try:
            config = PiperConfig.from_dict(json.loads(Path(f'{model}.json').read_bytes()))
            session = onnxruntime.InferenceSession(model, options, ['CPUExecutionProvider'])
        except Exception as error:  # ONNX Runtime's errors share no other base
            raise WordrefError(f'{model} is not a Piper voice ({error})') from error
        self._voice: Any = PiperVoice(session, config)

    def __call__(self, text: str) -> tuple[bytes, int]:
        samples = b''.join(chunk.audio_int16_bytes for chunk in self._voice.synthesize(text))
        return samples, self._voice.config.sample_rate


@cache
def _engine(name: str, *arguments: str) -> Engine:
    engine, package = {'espeak': (_Espeak, 'espeakng-loader'), 'piper': (_Piper, 'piper-tts')}[name]
    try:
        loaded: Engine = engine(*arguments)
    except ImportError as error:
        raise WordrefError(f'the {name} voice needs `pip install {package}` ({error})') from error
    return loaded


def _answer(request: bytes) -> bytes:
    samples, rate = _engine(*sys.argv[1:])(request.decode())
    file = io.BytesIO()
    with wave.open(file, 'wb') as writer:
        writer.setnchannels(1)
        writer.setsampwidth(2)
        writer.setframerate(rate)
        writer.writeframes(samples)
    return file.getvalue()


if __name__ == '__main__':
    serve(_answer)
