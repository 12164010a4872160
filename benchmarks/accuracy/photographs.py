"""`aligned` on real photographs with simulated sentences, beside a classifier told the labels.

Each seed holds out a third of each noun's objects, and teaches 100 pictures of the others.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from benchmarks.accuracy.few_shot import photographs
from wordref_ros import hub
from wordref_ros.features.senses import Senses
from wordref_ros.language.vocabulary import Vocabulary
from wordref_ros.learning.aligned import AlignedLearner
from wordref_ros.learning.aligned.space import Space
from wordref_ros.learning.protocol import Percept
from wordref_ros.messages.words import SURE_ENOUGH, Guess
from wordref_ros.simulation.speaker import Mention, Speaker
from wordref_ros.tutoring.wording import read_wording

SEEDS = range(20)  # settings were chosen on the splits of seeds from 1000
LESSONS = 100
QUESTIONS = 250
UNTAUGHT = 2  # nouns, when asking about shapes never taught
CHANNELS = ('shape', 'colour')

Tutor = Literal['regular', 'half the colours', 'shuffled']
TUTORS: tuple[Tutor, ...] = ('regular', 'half the colours', 'shuffled')


@dataclass(frozen=True)
class Example:
    """A photograph's vectors, its word in each channel ('' for none), and its object."""

    thing: Percept
    labels: dict[str, str]
    instance: str


def examples(name: str) -> list[Example]:
    """Describe every photograph in which an object is found, with the default descriptors."""
    senses, found = Senses(cache=hub.cache_folder()), []
    for picture in photographs(name):
        if view := picture.view():
            labels = {'shape': picture.noun, 'colour': picture.colour}
            found.append(Example(senses.perceive(view), labels, picture.instance))
    return found


def split(
    everything: Sequence[Example], seed: int, untaught: int = 0
) -> tuple[list[Example], list[Example]]:
    """Give the lessons and the questions, which share no object."""
    random, held = np.random.default_rng(seed), set()
    nouns = random.permutation(sorted({example.labels['shape'] for example in everything})).tolist()
    for noun in nouns:
        instances = sorted({e.instance for e in everything if e.labels['shape'] == noun})
        held.update(random.permutation(instances)[: len(instances) // 3].tolist())
    mixed = [everything[at] for at in random.permutation(len(everything))]
    lessons = [e for e in mixed if e.instance not in held and e.labels['shape'] in nouns[untaught:]]
    return lessons[:LESSONS], [e for e in mixed if e.instance in held][:QUESTIONS]


def teach(
    lessons: Sequence[Example], tutor: Tutor, seed: int
) -> tuple[AlignedLearner, list[Example]]:
    """Teach in English. Give too the lessons with only the labels that were said."""
    random, speaker = np.random.default_rng(seed), Speaker('en', seed=seed)
    learner, vocabulary, told = AlignedLearner(), Vocabulary(), []
    for example in lessons:
        noun, colour = example.labels.values()
        colour = '' if tutor == 'half the colours' and random.random() < 0.5 else colour
        # The simulated speaker knows only its own toys, so one of those stands in.
        text = speaker.describe(Mention('cup', 'cyan' if colour else None))
        words = read_wording(vocabulary, text, 'en').words
        said = [{'cup': noun, 'cyan': colour}.get(word, word) for word in words]
        learner.learn(
            [example.thing], random.permutation(said).tolist() if tutor == 'shuffled' else said
        )
        told.append(Example(example.thing, {'shape': noun, 'colour': colour}, example.instance))
    return learner, told


def class_means(
    lessons: Sequence[Example], questions: Sequence[Example], channel: str
) -> list[str]:
    """Name each question by the nearest mean of the lessons that have each label."""
    space = Space(channel, len(lessons[0].thing[channel]))
    taught, asked = (space.units([e.thing for e in some]) for some in (lessons, questions))
    labels = np.array([example.labels[channel] for example in lessons])
    words = np.unique(labels[labels != ''])
    means = np.array([taught[labels == word].sum(axis=0) for word in words])
    return list(words[(asked @ means.T / np.linalg.norm(means, axis=1)).argmax(axis=1)])


def guesses(learner: AlignedLearner, questions: Sequence[Example]) -> dict[str, list[Guess]]:
    """Give each channel's best guess for each question."""
    everything = [guess for example in questions for guess in learner.describe(example.thing)]
    return {channel: [g for g in everything if g.channel == channel] for channel in CHANNELS}


def accuracies(everything: Sequence[Example], tutor: Tutor, seed: int) -> NDArray[np.float64]:
    """Give, for each channel, the accuracy of `aligned` and of class means, told all or as much."""
    lessons, questions = split(everything, seed)
    learner, told = teach(lessons, tutor, seed)
    scores = []
    for channel, named in guesses(learner, questions).items():
        truth = np.array([example.labels[channel] for example in questions])
        means = [class_means(some, questions, channel) for some in (lessons, told)]
        answers = np.array([[guess.word for guess in named], *means])
        scores.append((answers == truth)[:, truth != ''].mean(axis=1))
    return np.array(scores)


def caution(everything: Sequence[Example], seed: int) -> tuple[float, float, float]:
    """Give the shares of untaught shapes named, of right nouns withheld, and of said ones right."""
    lessons, questions = split(everything, seed, UNTAUGHT)
    named = guesses(teach(lessons, 'regular', seed)[0], questions)['shape']
    truth = np.array([example.labels['shape'] for example in questions])
    known = np.isin(truth, [example.labels['shape'] for example in lessons])
    said = np.array([guess.confidence >= SURE_ENOUGH for guess in named])
    right = truth == [guess.word for guess in named]
    return said[~known].mean(), 1 - said[right].mean(), right[said].mean()


def main() -> None:
    """Print medians over the seeds, in percent. The gap is the median of each seed's."""
    print(f'{"set":<17}{"tutor":<18}{"channel":<8}aligned  all labels    gap  labels said    gap')
    for name in ('objects-eth80', 'objects-fashion'):
        everything = examples(name)
        for tutor in TUTORS:
            runs = 100 * np.array([accuracies(everything, tutor, seed) for seed in SEEDS])
            medians, gaps = np.median(runs, axis=0), np.median(runs[..., :1] - runs, axis=0)
            for channel, median, gap in zip(CHANNELS, medians, gaps, strict=True):
                figures = f'{median[1]:>12.1f}{gap[1]:>+7.1f}{median[2]:>13.1f}{gap[2]:>+7.1f}'
                print(f'{name:<17}{tutor:<18}{channel:<8}{median[0]:>7.1f}{figures}', flush=True)
        named, withheld, right = np.median([caution(everything, seed) for seed in SEEDS], axis=0)
        print(
            f'{name:<17}untaught shapes given a noun {named:.0%}, right nouns withheld '
            f'{withheld:.0%}, nouns said that are right {right:.0%}'
        )


if __name__ == '__main__':
    with threadpool_limits(1):
        main()
