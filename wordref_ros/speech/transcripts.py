"""Choosing among the things that Whisper may have heard, and dropping what nobody said."""

import re
from collections.abc import Callable, Iterable, Sequence

from simplemma.strategies import DictionaryLookupStrategy

# Whisper spells a word heard out of context by ear: "chassure". Counting a word that is in no
# dictionary as 20 times less likely mends that, and still lets a clear invented word through.
_NON_WORD_COST = 3.0

_SLACK = 12  # letters; two spellings of the same speech differ less than this in length

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")

# Whisper learnt from subtitles, and answers noise with their credits and their captions.
_CREDITS = re.compile(
    r'amara\.org|sous-titr(age|es)|merci d.avoir regardé|abonnez-vous|subtitles by'
    r'|thanks? (you )?for watching|please subscribe',
    re.IGNORECASE,
)
_CAPTIONS = re.compile(r'\[.*?\]|\(.*?\)|\*.*?\*|♪.*♪')


class Speller:
    """Prefers real words.

    Args:
        language: Whose dictionary is read.
        is_common: Vouches for the words that this dictionary of inflections lacks, such as "non".
    """

    def __init__(self, language: str, is_common: Callable[[str], bool]) -> None:
        self._language, self._is_common = language, is_common
        self._dictionary = DictionaryLookupStrategy()
        self._dictionary.get_lemma('a', language)  # read now, and not during the first sentence

    def choose(self, guesses: Iterable[tuple[str, float]], learnt: Iterable[str]) -> str:
        """Choose among texts with their log probabilities. Learnt words count as real ones."""
        known = {word.lower() for word in learnt}

        def score(guess: tuple[str, float]) -> float:
            words = _WORD.findall(guess[0].lower())
            return guess[1] - _NON_WORD_COST * sum(not self._is_real(word, known) for word in words)

        return max(guesses, key=score)[0]

    def _is_real(self, word: str, known: set[str]) -> bool:
        stem = max(word.split("'"), key=len)  # "l'anneau", "what's"
        return any(
            form in known
            or self._dictionary.get_lemma(form, self._language)
            or self._is_common(form)
            for form in (word, stem)
        )


def without_truncated(guesses: Sequence[tuple[str, float]]) -> list[tuple[str, float]]:
    """Drop texts that stop well short of the one that is surest letter for letter.

    Every word lowers a text's probability, so the likeliest may be just its first sentence.
    """
    surest, _ = max(guesses, key=lambda guess: guess[1] / (len(guess[0]) + 1))
    return [guess for guess in guesses if len(guess[0]) >= len(surest) - _SLACK]


def spoken_part(transcript: str) -> str:
    """Drop captions and a dialogue's dash; give '' for credits, or for punctuation alone."""
    text = ' '.join(_CAPTIONS.sub(' ', transcript).split()).lstrip('-–—.… ')
    return text if any(map(str.isalnum, text)) and not _CREDITS.search(text) else ''


def repeats(transcript: str, context: str) -> bool:
    """Tell whether a transcript has words, and all of them come from the context."""
    words = set(_WORD.findall(transcript.lower()))
    return bool(words) and words <= set(_WORD.findall(context.lower()))
