"""Words from raw sound: other gestures, and objects in place of them.

`wordref reproduce mangin2013` gives the main figures. Settings were chosen with george as the
test speaker and on ten other UTD-MHAD actions. Name parts to run only those.
"""

import csv
import sys
from collections.abc import Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.accuracy.photographs import Example, examples
from benchmarks.harness.needs import data_set
from wordref_ros.cli.output import print_table
from wordref_ros.evaluation.mangin2013.data import (
    KEYWORDS,
    Corpus,
    Take,
    Trial,
    partners,
    read_takes,
    sentences,
)
from wordref_ros.evaluation.mangin2013.scores import matching
from wordref_ros.learning.multimodal import READOUTS
from wordref_ros.learning.multimodal.acoustic import AcousticLearner
from wordref_ros.learning.multimodal.matcher import train
from wordref_ros.recording.pairs import read_joints, skeletons

SPEAKERS = ('jackson', 'nicolas', 'yweweler')
TEST_TAKES = 10  # the first of each word
TEST_OBJECTS = 2  # the last of each noun


def gestures() -> None:
    """Score on UTKinect: another skeleton, another frame rate and other people."""
    folder = data_set('skeleton-utkinect')
    joints = read_joints(folder / 'joints.json')
    index = list(csv.DictReader((folder / 'index.csv').read_text().splitlines()))
    actions = sorted({row['action'] for row in index})
    trials = [
        Trial(actions.index(row['action']), int(row['subject']), int(row['trial']), clip)
        for row in index
        for clip in [skeletons(np.load(folder / row['file'])[row['key']], joints)]
    ]
    corpus, rows = Corpus(read_takes(data_set('speech-digits')), trials), []
    # Folds 1 and 2 hold out each of the two trials; fold 0 would test on george.
    for condition, folds in (('one', (1, 2)), ('unseen', (1, 2, 3))):
        splits = [corpus.split(condition, fold, np.random.default_rng(fold)) for fold in folds]
        for name in READOUTS.choices:
            scores = []
            for taught, test in splits:
                matcher = train(READOUTS.build(name), taught.speech, taught.gestures)
                both = matcher.similarities(test.speech, test.gestures)
                scores.append([matching(fits, test.truth, test.truth) for fits in both])
            rows.append([condition, name, *(f'{score:.3f}' for score in np.mean(scores, axis=0))])
    print('\nDigits and UTKinect')
    print_table(['speaker', 'read-out', 'sound to motion', 'motion to sound'], rows)


def quiz(
    takes: Sequence[Take], pictures: Sequence[Example], each: int, joined: bool
) -> list[float]:
    """Teach `each` lessons a noun. Score finding, naming, and the cut of the name."""
    random = np.random.default_rng(0)
    nouns = sorted({picture.labels['shape'] for picture in pictures})[: KEYWORDS if joined else 8]
    shown: tuple[list[Example], list[Example]] = ([], [])
    for noun in nouns:
        own = [picture for picture in pictures if picture.labels['shape'] == noun]
        held = sorted({picture.instance for picture in own})[-TEST_OBJECTS:]
        for picture in own:
            shown[picture.instance in held].append(picture)
    digits = [[nouns.index(picture.labels['shape']) for picture in side] for side in shown]
    sides = [
        [take for take in takes if take.number in numbers]
        for numbers in (range(TEST_TAKES, TEST_TAKES + each), range(TEST_TAKES))
    ]
    lessons, questions = (
        list(sentences(side, random))
        if joined
        else [(take, (0, len(take.sound))) for take in side if take.digit < len(nouns)]
        for side in sides
    )
    learner = AcousticLearner()
    chosen = partners([take.digit for take, _ in lessons], digits[0], random)
    for (take, _), at in zip(lessons, chosen, strict=True):
        learner.learn([shown[0][at].thing], take.sound)
    things = [picture.thing for picture in shown[1]]
    fits = np.array([learner.find(take.sound, things) for take, _ in questions])
    named, overlaps = [], []
    for thing, digit in zip(things[::3], digits[1][::3], strict=True):
        stretch = learner.name(thing)
        named.append(stretch is not None and lessons[stretch.lesson][0].digit == digit)
        if stretch and named[-1]:
            take, (start, end) = lessons[stretch.lesson]
            stop = min(stretch.end, len(take.sound))
            inside = max(min(end, stop) - max(start, stretch.start), 0)
            overlaps.append([inside / (stop - stretch.start), inside / (end - start)])
    found = matching(fits, [take.digit for take, _ in questions], digits[1])
    return [found, float(np.mean(named)), *np.mean(overlaps, axis=0)]


def objects(speakers: Sequence[str] = SPEAKERS) -> None:
    """Teach the robot's learner ETH-80's nouns as digits; ask with new takes and new objects."""
    takes, pictures, rows = read_takes(data_set('speech-digits')), examples('objects-eth80'), []
    for joined, each in ((False, 3), (False, 30), (True, 5), (True, 30)):
        scores = [
            quiz([take for take in takes if take.speaker == speaker], pictures, each, joined)
            for speaker in speakers
        ]
        speech = f'sentences, {KEYWORDS} nouns' if joined else 'words, 8 nouns'
        rows.append([speech, each, *(f'{score:.3f}' for score in np.mean(scores, axis=0))])
    print('\nDigits and ETH-80, one speaker at a time')
    header = ['speech', 'lessons a noun', 'right object', 'right name', 'of it keyword', 'recall']
    print_table(header, rows)


if __name__ == '__main__':
    with threadpool_limits(1):
        for part in (gestures, objects):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part()
