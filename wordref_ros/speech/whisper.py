"""Offline recognition with Whisper on CTranslate2."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from wordref_ros.errors import WordrefError
from wordref_ros.messages.arrays import SAMPLE_RATE, Sound
from wordref_ros.speech.languages import check_language
from wordref_ros.speech.spectrogram import HOP, log_mel
from wordref_ros.speech.transcripts import Speller, repeats, spoken_part, without_truncated
from wordref_ros.speech.whisper_store import converted_folder, prepare

TRAINED_WINDOW = 30.0
"""Seconds. Whisper is usually given this much whatever the phrase, and most of it is padding."""

_LEAST_PADDING = 3.0  # seconds of silence, from which the decoder can tell that the phrase is over
_BEAM = 5  # it costs a tenth more than 1, since each step reads the same weights
_PROMPT_TOKENS = 80  # about 25 words
_MOST_TOKENS = 224  # half of the decoder's positions
_TOKENS_A_SECOND = 10  # twice a fast talker's

# A sound is not speech if Whisper gives that this much chance. A context makes it far more
# credulous, most of all when it hesitates, which shows in the mean log probability of its tokens.
_NO_SPEECH = 0.5
_NO_SPEECH_IN_CONTEXT = 0.3
_NO_SPEECH_IN_CONTEXT_IF_HESITANT = 0.05
_HESITANT = -0.6

# Passed off as what was said just before, this sets the language and the subject. It holds no
# question and no cue of the dialogue, since Whisper may answer a noise by repeating its context.
_CONTEXTS = {
    'fr': 'Un stylo. Une fenêtre. Beige. Un renard.',
    'en': 'A pen. A window. Beige. A fox.',
}


class Whisper:
    """Whisper in int8, listening through a window that is short like a tutor's sentences.

    Args:
        language: The tutor's.
        model: A name on the Hugging Face Hub, a size such as `base`, or a folder in
            Transformers' format or CTranslate2's.
        context: A few words in the style of what will be said; by default, names of things.
        window: The least number of seconds that the encoder is given, padding included.
        threads: How many cores one sentence may use.
    """

    def __init__(
        self,
        language: str = 'fr',
        model: str = 'openai/whisper-small',
        context: str | None = None,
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
        self._context = _CONTEXTS[language] if context is None else context
        self._name, self._window, self._threads = model, window, threads

    def is_downloaded(self) -> bool:
        """Tell whether `load` can do without the network."""
        return converted_folder(self._name).is_dir()

    def load(self) -> None:
        """Download, convert and load the model, each only once."""
        _ = self._engine, self._speller

    def transcribe(self, sound: Sound, words: Sequence[str] = ()) -> str:
        """Write down a phrase of up to 30 s, favouring the spelling of `words`."""
        seconds = len(sound) / SAMPLE_RATE
        if seconds > TRAINED_WINDOW:
            raise WordrefError(f'Whisper takes phrases of up to 30 s, not {seconds:.0f} s')
        if not sound.any():
            return ''
        window = min(max(self._window, seconds + _LEAST_PADDING), TRAINED_WINDOW)
        text = self._decode(sound, window, words, self._context)
        if text is None:
            text = self._decode(sound, TRAINED_WINDOW, (), '')
        elif repeats(text, self._context):  # said, or parroted for want of anything better?
            text = self._decode(sound, window, words, '')
        return spoken_part(text or '')

    def _decode(
        self, sound: Sound, window: float, words: Sequence[str], context: str
    ) -> str | None:
        """Give the text, or None if the decoder ran on in a loop."""
        from ctranslate2 import StorageView

        model, tokenizer = self._engine
        features = log_mel(sound, model.n_mels, round(window * SAMPLE_RATE / HOP))
        prompt = self._prompt(words, context)
        limit = min(12 + round(_TOKENS_A_SECOND * len(sound) / SAMPLE_RATE), _MOST_TOKENS)
        (result,) = model.generate(
            StorageView.from_array(features[np.newaxis]),
            [prompt],
            beam_size=_BEAM,
            num_hypotheses=_BEAM,
            length_penalty=0,
            return_scores=True,
            # This counts the prompt, and no more than half of it is ever generated.
            max_length=limit + max(limit, len(prompt)),
            return_no_speech_prob=True,
        )
        if _is_noise(result, in_context=bool(context)):
            return ''
        guesses = [
            (tokenizer.decode(tokens), score)
            for tokens, score in zip(result.sequences_ids, result.scores, strict=True)
            if len(tokens) < limit
        ]
        return self._speller.choose(without_truncated(guesses), words) if guesses else None

    def _prompt(self, words: Sequence[str], context: str) -> list[int]:
        """Give as many of the words as fit, the context, and then the task."""
        model, tokenizer = self._engine
        task = [f'<|{self._language}|>', '<|transcribe|>'] if model.is_multilingual else []
        marks = ['<|startofprev|>', '<|startoftranscript|>', *task, '<|notimestamps|>']
        previous, *start = (tokenizer.token_to_id(mark) for mark in marks)
        listed = self._encode(', '.join(words).capitalize() + '.') if words else []
        style = self._encode(context) if context else []
        # Whisper takes its style from what comes last, and would turn a sentence into a list.
        said = listed[:_PROMPT_TOKENS] + style[-_PROMPT_TOKENS:]
        return [previous, *said, *start] if said else start

    def _encode(self, text: str) -> list[int]:
        return list(self._engine[1].encode(f' {text}', add_special_tokens=False).ids)

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self._language, lambda word: len(self._encode(word)) == 1)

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


def _is_noise(result: Any, *, in_context: bool) -> bool:
    limit = _NO_SPEECH
    if in_context:
        hesitant = result.scores[0] / (len(result.sequences_ids[0]) + 1) < _HESITANT
        limit = _NO_SPEECH_IN_CONTEXT_IF_HESITANT if hesitant else _NO_SPEECH_IN_CONTEXT
    return bool(result.no_speech_prob > limit)
