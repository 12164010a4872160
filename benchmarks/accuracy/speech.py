"""Accuracy of hearing, beside faster-whisper on the very same int8 weights.

Needs `make peers`, and about four minutes.
"""

import csv
import re
import statistics
from collections.abc import Callable, Sequence
from itertools import product

from threadpoolctl import threadpool_limits

from benchmarks.harness.needs import data_set
from benchmarks.harness.peers import Transcriber, faster_whisper, our_whisper
from wordref_ros.cli.output import print_table
from wordref_ros.messages.arrays import Sound
from wordref_ros.recording.sounds import read_sound
from wordref_ros.speech.offline_voices import Piper
from wordref_ros.speech.samples import resample

ARTICLES = {'un', 'une', 'des', 'le', 'la', 'les', 'l', 'du', 'a', 'an', 'the'}
COLOURS = ('red', 'green', 'blue', 'yellow')
SHAPES = ('cup', 'ring', 'apple', 'car')
CARRIERS = ('This is the {}.', 'Here is my {}.', 'Look at that {}.')

Clip = tuple[Sound, str]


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


def compare(
    title: str,
    clips: Sequence[Clip],
    score: Callable[[str, str], float],
    transcribers: dict[str, Transcriber],
) -> None:
    """Print each transcriber's mean score."""
    rows = [
        (name, statistics.mean(score(transcribe(sound), truth) for sound, truth in clips))
        for name, transcribe in transcribers.items()
    ]
    print(f'\n{title}: {len(clips)} clips')
    print_table(('', 'accuracy'), rows)


def main() -> None:
    """Print one table for each set of clips."""
    known = (*COLOURS, *SHAPES)
    compare(
        'Synthetic English sentences, with the learnt words',
        sentences(),
        keywords,
        {
            'wordref': our_whisper('en', known),
            'faster-whisper': faster_whisper('en', known),
            'faster-whisper, greedy': faster_whisper('en', known, greedy=True),
        },
    )
    compare(
        'Real French words, none of them learnt',
        real_words('fr'),
        exact,
        {
            'wordref': our_whisper('fr'),
            'wordref, no context': our_whisper('fr', context=''),
            'faster-whisper': faster_whisper('fr'),
        },
    )
    compare(
        'Real English words, none learnt', real_words('en'), exact, {'wordref': our_whisper('en')}
    )


if __name__ == '__main__':
    with threadpool_limits(1):
        main()
