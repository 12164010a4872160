"""The online voice of Google Translate, as in the thesis."""

import base64
import hashlib
import json
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from wordref_ros.errors import WordrefError
from wordref_ros.hub import cache_folder, keep
from wordref_ros.speech.offline_voices import Espeak
from wordref_ros.speech.online import check_service
from wordref_ros.speech.protocol import Speech
from wordref_ros.speech.samples import Samples, decode_sound

_RATE = 24_000
_CACHED_PHRASES = 2000  # about 20 MB


class GoogleVoice:
    """Speaks with gTTS, keeps what it has fetched, and lets espeak-ng stand in when it fails.

    gTTS words the requests and wordref sends them, because gTTS turns certificate checks off.

    Args:
        language: What it speaks.
        timeout: The seconds to wait for a connection, and for an answer.
        rest: The seconds for which the service is left alone after a failure, so that not every
            sentence waits for it.
        url: The service.
    """

    def __init__(
        self,
        language: str = 'fr',
        timeout: float = 3.0,
        rest: float = 30.0,
        url: str = 'https://translate.google.com/_/TranslateWebserverUi/data/batchexecute',
    ) -> None:
        check_service(url, timeout)
        if not rest >= 0:
            raise WordrefError(f'rest must be 0 seconds or more, not {rest}')
        self._stand_in = Espeak(language)
        self._language, self._timeout, self._rest, self._url = language, timeout, rest, url
        self._trouble = ''
        self._resting_until = 0.0

    def load(self) -> None:
        """Check that gTTS is installed, and start the offline voice."""
        _ = self._gtts
        self._stand_in.load()

    def synthesise(self, text: str) -> Speech:
        """Say plain text."""
        if not any(map(str.isalnum, text)):  # gTTS asserts that there is something to say
            return Speech(np.zeros(0, np.float32), _RATE, self._trouble)
        bodies = self._gtts(text, lang=self._language, lang_check=False).get_bodies()
        try:
            parts = [self._part(body) for body in bodies]
        except WordrefError:
            speech = self._stand_in.synthesise(text)
            return Speech(speech.samples, speech.rate, self._trouble)
        return Speech(np.concatenate(parts), _RATE, self._trouble)

    def _part(self, body: str) -> Samples:
        name = hashlib.sha256(f'{self._url} {body}'.encode()).hexdigest()
        path = cache_folder() / 'gtts' / f'{name}.mp3'
        with suppress(OSError, WordrefError):
            return decode_sound(path.read_bytes(), _RATE)
        if time.monotonic() < self._resting_until:
            raise WordrefError(self._trouble)
        try:
            mp3 = self._request(body)
            samples = decode_sound(mp3, _RATE)
        except (OSError, ValueError, LookupError, TypeError, WordrefError) as error:
            self._resting_until = time.monotonic() + self._rest
            self._trouble = (
                f"Google's voice failed ({_reason(error)}), so espeak-ng stands in; "
                'check the network, or use voice:=piper'
            )
            raise WordrefError(self._trouble) from error
        self._trouble = ''
        keep(path, mp3)
        with suppress(OSError):
            _trim(path.parent)
        return samples

    def _request(self, body: str) -> bytes:
        import requests

        response = requests.post(
            self._url,
            body,
            headers=self._gtts.GOOGLE_TTS_HEADERS,
            timeout=self._timeout,
            allow_redirects=False,
        )
        response.raise_for_status()
        # One line of the answer is [["wrb.fr", the call's name, "[\"the MP3 in base 64\"]", ...]].
        lines = [line for line in response.text.splitlines() if self._gtts.GOOGLE_TTS_RPC in line]
        calls, _ = json.JSONDecoder().raw_decode(lines[0])
        return base64.b64decode(json.loads(calls[0][2])[0])

    @cached_property
    def _gtts(self) -> Any:
        try:
            from gtts import gTTS
        except ImportError as error:
            raise WordrefError('voice:=gtts needs `pip install gTTS`') from error
        return gTTS


def _trim(folder: Path) -> None:
    oldest_first = sorted(folder.glob('*.mp3'), key=lambda file: file.stat().st_mtime_ns)
    for file in oldest_first[:-_CACHED_PHRASES]:
        file.unlink()


def _reason(error: Exception) -> str:
    """Name a failure in words that stay the same from one attempt to the next."""
    import requests

    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f'HTTP {error.response.status_code}'
    if isinstance(error, requests.exceptions.SSLError):
        return 'its certificate is not trusted'
    if isinstance(error, requests.Timeout):
        return 'no answer in time'
    return 'no connection' if isinstance(error, OSError) else 'its answer holds no sound'
