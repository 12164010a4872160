"""Accuracy and CPU time of hearing, beside faster-whisper on the very same int8 weights.

Needs `pip install faster-whisper piper-tts`, and about four minutes.
"""

import csv
import re
import statistics
import time
from collections.abc import Callable, Sequence
from itertools import product

from threadpoolctl import threadpool_limits

from harness import data_set
from wordref_ros.cli.output import print_table
from wordref_ros.messages.arrays import Sound
from wordref_ros.recording.sounds import read_sound
from wordref_ros.speech.offline_voices import Piper
from wordref_ros.speech.samples import resample
from wordref_ros.speech.transcription import hear
from wordref_ros.speech.whisper import Whisper
from wordref_ros.speech.whisper_store import prepare

MODEL = 'openai/whisper-small'
ARTICLES = {'un', 'une', 'des', 'le', 'la', 'les', 'l', 'du', 'a', 'an', 'the'}
COLOURS = ('red', 'green', 'blue', 'yellow')
SHAPES = ('cup', 'ring', 'apple', 'car')
CARRIERS = ('This is the {}.', 'Here is my {}.', 'Look at that {}.')

Clip = tuple[Sound, str]
Transcriber = Callable[[Sound], str]


def content(text: str) -> list[str]:
    """List the words of a text, without articles, case or punctuation."""
    return [word for word in re.findall(r'\w+', text.lower()) if word not in ARTICLES]


def exact(heard: str, truth: str) -> float:
    """Score a word as right only if it is all that was heard, and is spelt right."""
    return float(content(heard) == content(truth))


def keywords(heard: str, truth: str) -> float:
    """Give the share of the keywords that were heard."""
    return statistics.mean(float(word in content(heard)) for word in content(truth))


def real_words(language: str) -> list[Clip]:
    """Read people's recordings of single words."""
    folder = data_set('speech-words')
    with (folder / 'index.csv').open(encoding='utf-8') as file:
        rows = [row for row in csv.DictReader(file) if row['language'] == language]
    return [(read_sound(folder / row['audio']), row['text']) for row in rows]


def sentences() -> list[Clip]:
    """Have two of Piper's voices say what a tutor would."""
    voices = [Piper('en', name) for name in ('en_US-ljspeech-medium', 'en_US-john-medium')]
    clips = []
    for number, pair in enumerate(map(' '.join, product(COLOURS, SHAPES))):
        speech = voices[(number + number // 4) % 2].synthesise(CARRIERS[number % 3].format(pair))
        clips.append((resample(speech.samples, speech.rate), pair))
    return clips


def ours(language: str, words: Sequence[str] = (), context: str | None = None) -> Transcriber:
    """Hear as the robot does, endpointing included."""
    whisper = Whisper(language, MODEL, context)
    whisper.load()
    return lambda sound: hear(sound, whisper, words)


def peer(language: str, words: Sequence[str] = (), *, greedy: bool = False) -> Transcriber:
    """Hear with faster-whisper: as it comes, or at its fastest."""
    from faster_whisper import WhisperModel

    model = WhisperModel(str(prepare(MODEL)), device='cpu', compute_type='int8', cpu_threads=1)
    fastest = {'beam_size': 1, 'temperature': 0, 'without_timestamps': True} if greedy else {}
    options = {'language': language, 'initial_prompt': ', '.join(words) or None, **fastest}
    return lambda sound: ' '.join(part.text for part in model.transcribe(sound, **options)[0])


def compare(
    title: str,
    clips: Sequence[Clip],
    score: Callable[[str, str], float],
    transcribers: dict[str, Transcriber],
) -> None:
    """Take each clip through each transcriber in turn, so that all meet the same load."""
    scores: dict[str, list[float]] = {name: [] for name in transcribers}
    seconds: dict[str, list[float]] = {name: [] for name in transcribers}
    for (sound, truth), (name, transcribe) in product(clips, transcribers.items()):
        start = time.process_time()
        heard = transcribe(sound)
        seconds[name].append(time.process_time() - start)
        scores[name].append(score(heard, truth))
    medians = {name: statistics.median(times) for name, times in seconds.items()}
    print(f'\n{title}: {len(clips)} clips')
    print_table(
        ('', 'accuracy', 'median CPU s', "times wordref's"),
        [
            (name, statistics.mean(scores[name]), median, median / medians['wordref'])
            for name, median in medians.items()
        ],
    )


def main() -> None:
    """Print one table for each set of clips."""
    known = (*COLOURS, *SHAPES)
    compare(
        'Synthetic English sentences, with the learnt words',
        sentences(),
        keywords,
        {
            'wordref': ours('en', known),
            'faster-whisper': peer('en', known),
            'faster-whisper, greedy': peer('en', known, greedy=True),
        },
    )
    compare(
        'Real French words, none of them learnt',
        real_words('fr'),
        exact,
        {
            'wordref': ours('fr'),
            'wordref, no context': ours('fr', context=''),
            'faster-whisper': peer('fr'),
        },
    )
    compare('Real English words, none learnt', real_words('en'), exact, {'wordref': ours('en')})


if __name__ == '__main__':
    with threadpool_limits(1):
        main()
