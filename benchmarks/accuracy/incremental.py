"""The thesis's learners on simulated S-OBJ-C: updating after each lesson against retraining.

The pictures go through the real vision code, with the thesis's descriptors (pixels and hue).
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product

import numpy as np
from threadpoolctl import threadpool_limits

from wordref_ros.features.senses import Senses
from wordref_ros.language.tokens import tokenise
from wordref_ros.learning.lda import LdaLearner
from wordref_ros.learning.nmf import NmfLearner
from wordref_ros.learning.protocol import Percept
from wordref_ros.learning.topic_model import TopicModel
from wordref_ros.simulation.datasets import Sample, simulate
from wordref_ros.vision.orientation import ORIENTATIONS
from wordref_ros.vision.segmentation import SEGMENTERS
from wordref_ros.vision.views import cut_views

DRAWS = range(4)  # of the data set; settings were tuned on seeds from 1000
ORDERS = 3  # of each draw's lessons
SCORED_AFTER = (*range(6, 117, 12), 117)
LEARNERS: dict[str, Callable[..., TopicModel]] = {'nmf': NmfLearner, 'lda': LdaLearner}


@dataclass(frozen=True)
class Lesson:
    """One sample, perceived."""

    thing: Percept
    sentence: Sequence[str]
    keywords: Sequence[str]


@cache
def lessons(draw: int) -> tuple[list[Lesson], list[Lesson]]:
    """Give the lessons and the test of one draw."""
    senses, orientation = Senses('pixels', 'hue'), ORIENTATIONS.build(ORIENTATIONS.default)

    def perceive(sample: Sample) -> Lesson:
        frame = sample.frame()
        found = cut_views(frame, SEGMENTERS.build('brightness').segment(frame), orientation)
        view = max((view for _, view in found), key=lambda view: int(view.mask.sum()))
        return Lesson(senses.perceive(view), tokenise(sample.text, 'fr').words, sample.keywords)

    data = simulate('S-OBJ-C', draw)
    return list(map(perceive, data.train)), list(map(perceive, data.test))


def t2img(learner: TopicModel, test: list[Lesson]) -> float:
    """Give the share of phrases whose object is found; a tie counts as a random pick."""
    scores = learner.find_each([each.keywords for each in test], [each.thing for each in test])
    best = scores == scores.max(axis=1, keepdims=True)
    return float(np.mean(best.diagonal() / best.sum(axis=1)))


def teach(learner: TopicModel, lesson: Lesson, sentences: bool) -> None:
    """Give one lesson."""
    learner.learn([lesson.thing], lesson.sentence if sentences else lesson.keywords)


def lesson_time(learner: TopicModel, lesson: Lesson, sentences: bool) -> float:
    """Time a lesson, with any retraining that the next answer would have to wait for."""
    start = time.process_time()
    teach(learner, lesson, sentences)
    learner.prepare()
    return time.process_time() - start


def run(make: Callable[..., TopicModel], sentences: bool) -> tuple[list[float], float]:
    """Give the mean learning curve, and the median seconds of the 117th lesson."""
    curves, times = [], []
    for draw, seed in product(DRAWS, range(ORDERS)):
        (train, test), learner, curve = lessons(draw), make(seed=seed), []
        for count, index in enumerate(np.random.default_rng(seed).permutation(len(train)), 1):
            if count == len(train):
                times.append(lesson_time(learner, train[index], sentences))
            else:
                teach(learner, train[index], sentences)
            if count in SCORED_AFTER:
                curve.append(t2img(learner, test))
        curves.append(curve)
    return np.mean(curves, axis=0).tolist(), float(np.median(times))


def compare_modes() -> None:
    """Print accuracy and time for each learner, kind of lesson and mode."""
    print('simulated S-OBJ-C      T2img at 30  at 117   area  ms at 117  of retraining')
    for (name, learner), sentences in product(LEARNERS.items(), (False, True)):
        runs = [run(partial(learner, incremental=mode), sentences) for mode in (False, True)]
        for mode, (curve, seconds) in zip(('retrained', 'incremental'), runs, strict=True):
            area = np.interp(range(SCORED_AFTER[0], 118), SCORED_AFTER, curve).mean()
            print(
                f'{name} {"sentences" if sentences else "keywords":<10}{mode:<12}'
                f'{curve[SCORED_AFTER.index(30)]:8.3f}{curve[-1]:8.3f}{area:7.3f}'
                f'{1000 * seconds:11.2f}{f"1/{runs[0][1] / seconds:.0f}":>15}',
                flush=True,
            )


if __name__ == '__main__':
    with threadpool_limits(1):
        compare_modes()
