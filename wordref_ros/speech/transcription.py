"""What the robot would hear in a recording."""

from collections.abc import Iterable, Sequence

import numpy as np

from wordref_ros.messages.arrays import SAMPLE_RATE, Sound
from wordref_ros.messages.words import Word
from wordref_ros.speech.endpointing import BLOCK, BLOCK_SECONDS, Endpointer, Phrase
from wordref_ros.speech.listening import Listening
from wordref_ros.speech.protocol import Recogniser

_USUAL = Listening()
_TOGETHER = 7 * SAMPLE_RATE  # samples; Whisper's usual window holds this much, at no more cost
_SILENT_BLOCKS = 16  # on each side, since a recording may be cut close to its speech


def hear(
    sound: Sound, recogniser: Recogniser, words: Sequence[str] = (), listening: Listening = _USUAL
) -> str:
    """Write down a recording of any length; '' if it holds no speech.

    Args:
        sound: The recording.
        recogniser: From `RECOGNISERS`. It loads its model when there is first speech to hear.
        words: Those that the robot knows, whose spelling is favoured.
        listening: When speech begins and ends.
    """
    stretches = _joined(find_phrases(sound, listening))
    texts = (recogniser.transcribe(stretch, words) for stretch in stretches)
    return ' '.join(filter(None, texts))


def find_phrases(sound: Sound, listening: Listening = _USUAL) -> list[Phrase]:
    """Cut a recording as the microphone's sound is cut, timing phrases from its start."""
    margin = _SILENT_BLOCKS * BLOCK
    blocks = np.pad(sound, (margin, margin + -len(sound) % BLOCK)).reshape(-1, BLOCK)
    endpointer = Endpointer(listening)
    phrases = [
        endpointer.feed(block, number * BLOCK_SECONDS)
        for number, block in enumerate(blocks, -_SILENT_BLOCKS)
    ]
    return [phrase for phrase in (*phrases, endpointer.interrupt()) if phrase]


def likely_words(lexicon: Iterable[Word]) -> list[str]:
    """List a lexicon's words for a recogniser, which may keep only the first: the surest."""
    return [entry.word for entry in sorted(lexicon, key=lambda entry: -entry.confidence)]


def _joined(phrases: Iterable[Phrase]) -> list[Sound]:
    """Put short phrases end to end, so that one call of the recogniser serves for several."""
    stretches: list[Sound] = []
    for phrase in phrases:
        if stretches and len(stretches[-1]) + len(phrase.sound) <= _TOGETHER:
            stretches[-1] = np.concatenate([stretches[-1], phrase.sound])
        else:
            stretches.append(phrase.sound)
    return stretches
