"""Offline recognition with Whisper on CTranslate2."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from wordref_ros.errors import WordrefError
from wordref_ros.messages.arrays import SAMPLE_RATE, Sound
from wordref_ros.speech.languages import check_language
from wordref_ros.speech.spectrogram import HOP, log_mel
from wordref_ros.speech.whisper_store import converted_folder, prepare

TRAINED_WINDOW = 30.0
"""Seconds. Whisper is usually given this much whatever the phrase, and most of it is padding."""

_LEAST_PADDING = 3.0  # seconds of silence, from which the decoder can tell that the phrase is over
_NO_SPEECH = 0.5
_PROMPT_TOKENS = 96
_TOKENS_A_SECOND = 10  # twice a fast talker's

# Whisper learnt from subtitles, and answers noise with their credits and their captions.
_CREDITS = re.compile(
    r'amara\.org|sous-titr(age|es)|merci d.avoir regardé|abonnez-vous|subtitles by'
    r'|thanks? (you )?for watching|please subscribe',
    re.IGNORECASE,
)
_CAPTIONS = re.compile(r'\[.*?\]|\(.*?\)|\*.*?\*|♪.*♪')


class Whisper:
    """Whisper in int8, listening through a window that is short like a tutor's sentences.

    Args:
        language: The tutor's.
        model: A name on the Hugging Face Hub, a size such as `base`, or a folder in
            Transformers' format or CTranslate2's.
        window: The least number of seconds that the encoder is given, padding included.
        threads: How many cores one sentence may use.
    """

    def __init__(
        self,
        language: str = 'fr',
        model: str = 'openai/whisper-small',
        window: float = 10.0,
        threads: int = 1,
    ) -> None:
        if not model.strip():
            raise WordrefError('model must name a Whisper model or a folder')
        if not 0 < window <= TRAINED_WINDOW:
            raise WordrefError(f'window must be from 0 to {TRAINED_WINDOW:g} seconds, not {window}')
        if threads < 1:
            raise WordrefError(f'threads must be at least 1, not {threads}')
        self._language = check_language(language)
        self._name, self._window, self._threads = model, window, threads

    def is_downloaded(self) -> bool:
        """Tell whether `load` can do without the network."""
        return converted_folder(self._name).is_dir()

    def load(self) -> None:
        """Download, convert and load the model, each only once."""
        _ = self._engine

    def transcribe(self, sound: Sound, words: Sequence[str] = ()) -> str:
        """Write down a phrase of up to 30 s, favouring the spelling of `words`."""
        seconds = len(sound) / SAMPLE_RATE
        if seconds > TRAINED_WINDOW:
            raise WordrefError(f'Whisper takes phrases of up to 30 s, not {seconds:.0f} s')
        if not sound.any():
            return ''
        window = min(max(self._window, seconds + _LEAST_PADDING), TRAINED_WINDOW)
        text = self._decode(sound, words, window)
        if text is None and window < TRAINED_WINDOW:
            text = self._decode(sound, (), TRAINED_WINDOW)
        return spoken_part(text or '')

    def _decode(self, sound: Sound, words: Sequence[str], window: float) -> str | None:
        """Give the text, or None if the decoder ran on in a loop."""
        from ctranslate2 import StorageView

        model, tokenizer = self._engine
        features = log_mel(sound, model.n_mels, round(window * SAMPLE_RATE / HOP))
        prompt = self._prompt(words)
        limit = 12 + round(_TOKENS_A_SECOND * len(sound) / SAMPLE_RATE)
        limit = min(limit, 224)
        (result,) = model.generate(
            StorageView.from_array(features[np.newaxis]),
            [prompt],
            beam_size=1,
            # This counts the prompt, and no more than half of it is ever generated.
            max_length=limit + max(limit, len(prompt)),
            return_no_speech_prob=True,
        )
        tokens = result.sequences_ids[0]
        if result.no_speech_prob > _NO_SPEECH:
            return ''
        return tokenizer.decode(tokens) if len(tokens) < limit else None

    def _prompt(self, words: Sequence[str]) -> list[int]:
        """Pass the words off as what was said before; a sentence there would be parroted."""
        model, tokenizer = self._engine
        task = [f'<|{self._language}|>', '<|transcribe|>'] if model.is_multilingual else []
        marks = ['<|startofprev|>', '<|startoftranscript|>', *task, '<|notimestamps|>']
        previous, *start = (tokenizer.token_to_id(mark) for mark in marks)
        context: list[int] = []
        for word in words:
            tokens = tokenizer.encode(f' {word},', add_special_tokens=False).ids
            if len(context) + len(tokens) <= _PROMPT_TOKENS and max(tokens) < previous:
                context += tokens
        return [previous, *context, *start] if context else start

    @cached_property
    def _engine(self) -> tuple[Any, Any]:
        import ctranslate2
        from tokenizers import Tokenizer

        folder = prepare(self._name)
        try:
            tokenizer = Tokenizer.from_buffer((folder / 'tokenizer.json').read_bytes())
            model = ctranslate2.models.Whisper(
                str(folder), compute_type='int8', intra_threads=self._threads
            )
        except (OSError, RuntimeError, ValueError) as error:
            raise WordrefError(
                f'cannot load the model in {folder}; remove or replace that folder ({error})'
            ) from error
        if not model.is_multilingual and self._language != 'en':
            raise WordrefError(f'the model {self._name} knows only English')
        tokenizer.encode_special_tokens = True  # a word that looks like a command stays a word
        return model, tokenizer


def spoken_part(transcript: str) -> str:
    """Drop what Whisper writes that nobody said."""
    text = ' '.join(_CAPTIONS.sub(' ', transcript).split()).lstrip('-–— ')
    return text if any(map(str.isalnum, text)) and not _CREDITS.search(text) else ''
