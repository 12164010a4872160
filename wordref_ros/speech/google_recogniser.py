"""Online recognition with Google's Web Speech API, as in the thesis."""

import os
from collections.abc import Sequence
from functools import cached_property
from http.client import HTTPException
from typing import Any

from wordref_ros.errors import WordrefError
from wordref_ros.messages.arrays import SAMPLE_RATE, Sound
from wordref_ros.speech.languages import check_language
from wordref_ros.speech.online import check_service
from wordref_ros.speech.samples import to_pcm

_LOCALES = {'fr': 'fr-FR', 'en': 'en-US'}
_KEY = 'WORDREF_GOOGLE_KEY'  # not a setting, which all of the ROS graph could read


class GoogleRecogniser:
    """Sends each phrase to Google, under `$WORDREF_GOOGLE_KEY` or SpeechRecognition's shared key.

    Args:
        language: The tutor's.
        timeout: The seconds to wait for a connection, and for an answer.
        url: The service; SpeechRecognition's own default is plain HTTP.
    """

    def __init__(
        self,
        language: str = 'fr',
        timeout: float = 5.0,
        url: str = 'https://www.google.com/speech-api/v2/recognize',
    ) -> None:
        check_service(url, timeout)
        self._locale = _LOCALES[check_language(language)]
        self._timeout, self._url = timeout, url

    def load(self) -> None:
        """Check that SpeechRecognition is installed."""
        _ = self._library

    def transcribe(self, sound: Sound, words: Sequence[str] = ()) -> str:  # noqa: ARG002
        """Write down a phrase. The service takes no hint of the likely words."""
        library = self._library
        recogniser = library.Recognizer()
        recogniser.operation_timeout = self._timeout
        audio = library.AudioData(to_pcm(sound), SAMPLE_RATE, 2)
        try:
            text = recogniser.recognize_google(
                audio, key=os.environ.get(_KEY) or None, language=self._locale, endpoint=self._url
            )
        except library.UnknownValueError:
            return ''
        except (library.RequestError, OSError, HTTPException) as error:
            raise _failure(str(error)) from error
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise _failure('its answer is not a transcript') from error
        return str(text)

    @cached_property
    def _library(self) -> Any:
        try:
            import speech_recognition
        except ImportError as error:
            raise WordrefError('hearing:=google needs `pip install SpeechRecognition`') from error
        return speech_recognition


def _failure(reason: str) -> WordrefError:
    return WordrefError(
        f"Google's recogniser failed ({reason}); check the network, or use hearing:=whisper"
    )
