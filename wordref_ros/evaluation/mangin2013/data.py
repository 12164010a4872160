"""Spoken digits and Kinect gestures, paired by class and split so that no recording is shared."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray
from scipy.io.matlab import loadmat

from wordref_ros.errors import WordrefError
from wordref_ros.features.cepstra import cepstra
from wordref_ros.features.motion import Skeletons
from wordref_ros.learning.multimodal.ear import Speech
from wordref_ros.messages.arrays import Sound
from wordref_ros.recording.pairs import Pairs, skeletons
from wordref_ros.recording.sounds import read_sound

Item = TypeVar('Item')

DIGITS_AT = 'https://github.com/Jakobovski/free-spoken-digit-dataset'
GESTURES_AT = 'https://personal.utdallas.edu/~kehtar/UTD-MHAD.html'

GESTURES = {
    27: 'squat', 23: 'walk', 26: 'lunge', 4: 'clap', 14: 'baseball swing',
    13: 'boxing', 1: 'swipe left', 16: 'arm curl', 3: 'wave', 9: 'draw a circle',
}  # fmt: skip
"""UTD-MHAD's actions for the digits 0 to 9, chosen to resemble those of the paper's table I."""

KEYWORDS = 6
"""In sentences, the digits below this are keywords, and the others are the words round them."""

CONDITIONS = {
    'one': 'One speaker',
    'all': 'All speakers',
    'unseen': 'Unseen speaker and subject',
    'sentences': 'One speaker, sentences',
}
_PARTS = 4  # of the takes and of the trials; one is held out


@dataclass(frozen=True, eq=False)
class Take:
    """A spoken digit."""

    digit: int
    speaker: str
    number: int
    sound: Sound


@dataclass(frozen=True, eq=False)
class Trial:
    """The gesture of a digit."""

    digit: int
    subject: int
    number: int
    clip: Skeletons


@dataclass(frozen=True)
class Corpus:
    """Both data sets."""

    takes: Sequence[Take]
    trials: Sequence[Trial]

    @classmethod
    def read(cls, folder: Path) -> 'Corpus':
        """Find both sets anywhere under a folder."""
        return cls(read_takes(folder), read_trials(folder))

    @property
    def speakers(self) -> list[str]:
        """Their names, in order."""
        return sorted({take.speaker for take in self.takes})

    @property
    def subjects(self) -> list[int]:
        """Their numbers, in order."""
        return sorted({trial.subject for trial in self.trials})

    def split(self, condition: str, fold: int, random: np.random.Generator) -> tuple[Pairs, Pairs]:
        """Give the training and the test pairs of one fold of one of `CONDITIONS`."""
        speaker = self.speakers[fold % len(self.speakers)]
        subject = self.subjects[fold % len(self.subjects)]
        part = (fold + fold // _PARTS) % _PARTS  # so that a speaker's next fold is another
        is_solo = condition in ('one', 'sentences')
        takes = [take for take in self.takes if take.speaker == speaker or not is_solo]
        if condition == 'unseen':
            spoken = _divided(takes, lambda take: take.speaker == speaker)
            shown = _divided(self.trials, lambda trial: trial.subject == subject)
        else:
            spoken = _divided(takes, lambda take: take.number % _PARTS == part)
            shown = _divided(self.trials, lambda trial: trial.number % _PARTS == part)
        sides: list[Sequence[Take | Trial]] = [*spoken, *shown]
        if any(len({item.digit for item in side}) < len(GESTURES) for side in sides):
            raise WordrefError('the data sets are too incomplete to have each class on both sides')
        if condition == 'sentences':
            spoken = [[take for take, _ in sentences(side, random)] for side in spoken]
        train, test = (_paired(*side, random) for side in zip(spoken, shown, strict=True))
        return train, test


def sentences(
    takes: Sequence[Take], random: np.random.Generator
) -> Iterator[tuple[Take, tuple[int, int]]]:
    """Put each keyword between one or two other words a side; give the samples that it spans."""
    fillers = [take.sound for take in takes if take.digit >= KEYWORDS]
    for take in takes:
        if take.digit < KEYWORDS:
            before, after = (
                np.concatenate([fillers[at] for at in random.choice(len(fillers), count)])
                for count in random.integers(1, 3, 2)
            )
            sound = np.concatenate([before, take.sound, after])
            span = (len(before), len(before) + len(take.sound))
            yield Take(take.digit, take.speaker, take.number, sound), span


def partners(
    classes: Sequence[int], others: Sequence[int], random: np.random.Generator
) -> list[int]:
    """Choose for each item one of the others of its class, using those equally often."""
    chosen = np.zeros(len(classes), int)
    for name in sorted(set(classes)):
        wanted, offered = np.equal(classes, name), np.flatnonzero(np.equal(others, name))
        chosen[wanted] = random.permutation(np.resize(random.permutation(offered), wanted.sum()))
    return list(chosen)


def read_takes(folder: Path) -> list[Take]:
    """Read the Free Spoken Digit Dataset's files, which are named digit_speaker_take.wav."""
    takes = {}  # by name, since a second copy of the set would put a take on both sides
    for path in sorted(folder.rglob('[0-9]_*_*.wav')):
        if name := re.fullmatch(r'(\d)_([a-z]+)_(\d+)', path.stem):
            takes[path.stem] = Take(int(name[1]), name[2], int(name[3]), read_sound(path))
    if not takes:
        raise WordrefError(f'no file like 0_george_0.wav under {folder}; get them at {DIGITS_AT}')
    return list(takes.values())


def read_trials(folder: Path) -> list[Trial]:
    """Read UTD-MHAD's skeletons, for the actions that are used."""
    trials = {}
    try:
        for path in [*folder.rglob('a*_skeleton.mat'), *folder.glob('*mhad*/subject*.npz')]:
            for (action, subject, number), clip in _clips(path):
                digit = list(GESTURES).index(action)
                trials[action, subject, number] = Trial(digit, subject, number, skeletons(clip))
    except Exception as error:  # SciPy, NumPy and zipfile each have many errors for damaged bytes
        raise WordrefError(f"{path}: not one of UTD-MHAD's skeletons: {error}") from error
    if not trials:
        raise WordrefError(
            f'no file like a1_s1_t1_skeleton.mat under {folder}; get Skeleton.zip at {GESTURES_AT}'
        )
    return [trials[key] for key in sorted(trials)]


def _clips(path: Path) -> Iterator[tuple[tuple[int, int, int], NDArray[Any]]]:
    """Read one of the publisher's files, or one subject's arrays under names such as a01_t1."""
    if path.suffix == '.mat':
        action, subject, number = map(int, re.findall(r'\d+', path.stem))
        if action in GESTURES:
            yield (action, subject, number), loadmat(path)['d_skel'].transpose(2, 0, 1)
        return
    with path.open('rb') as file, NpzFile(file, allow_pickle=False) as clips:
        for key in clips:
            subject, action, number = map(int, re.findall(r'\d+', path.stem + key))
            if action in GESTURES:
                yield (action, subject, number), clips[key]


def _divided(items: Sequence[Item], is_held_out: Callable[[Item], bool]) -> list[list[Item]]:
    return [[item for item in items if is_held_out(item) == side] for side in (False, True)]


def _paired(takes: Sequence[Take], trials: Sequence[Trial], random: np.random.Generator) -> Pairs:
    digits, shown = [take.digit for take in takes], [trial.digit for trial in trials]
    return Pairs(
        [Speech(cepstra(take.sound), take.speaker) for take in takes],
        [trials[at].clip for at in partners(digits, shown, random)],
        list(map(str, digits)),
    )
