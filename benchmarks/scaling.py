"""The cost of one lesson to `aligned`, up to 10,000 simulated lessons and 1,000 words."""

import resource
import statistics
import time
from collections.abc import Iterator
from itertools import islice

import numpy as np
from threadpoolctl import threadpool_limits

from wordref_ros.learning.aligned import AlignedLearner
from wordref_ros.learning.protocol import Percept

NOUNS, COLOURS, FILLERS = 780, 20, 200
STOPS = (100, 1_000, 10_000)
TIMED = 100  # lessons before each stop


def lessons() -> Iterator[tuple[Percept, list[str]]]:
    """Make objects with the default descriptors' lengths, and sentences that end in their names."""
    random = np.random.default_rng(0)
    shapes, colours = random.normal(size=(NOUNS, 384)), random.dirichlet([0.02] * 77, COLOURS)
    zipf = 1 / np.arange(1, FILLERS + 1)
    while True:
        noun, colour = random.integers(NOUNS), random.integers(COLOURS)
        thing = {
            'shape': shapes[noun] + 0.6 * random.normal(size=384),
            'colour': random.dirichlet(100 * colours[colour] + 0.02),
            'size': random.dirichlet([0.1] * 33),
        }
        fillers = [f'word{k}' for k in random.choice(FILLERS, 3, p=zipf / zipf.sum())]
        percept = {name: vector.astype(np.float32) for name, vector in thing.items()}
        yield percept, [*fillers, f'noun{noun}', f'colour{colour}']


def main() -> None:
    """Teach without a break, and time the lessons before each stop."""
    learner, stream, taught, heard = AlignedLearner(), lessons(), 0, set()
    print('lessons  words  learn ms  lexicon ms  describe ms  nouns right  peak MB')
    for stop in STOPS:
        times, right = [], []
        for thing, words in islice(stream, stop - taught):
            taught += 1
            if taught <= stop - TIMED:
                learner.learn([thing], words)
            else:
                clock = [time.process_time()]
                guesses = learner.describe(thing)
                clock.append(time.process_time())
                learner.learn([thing], words)
                clock.append(time.process_time())
                learner.lexicon()
                times.append(np.diff([*clock, time.process_time()]))
                if words[-2] in heard:
                    right.append(words[-2] in [guess.word for guess in guesses])
            heard.update(words)
        describe, learn, lexicon = 1000 * np.median(times, axis=0)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f'{stop:>7}{len(heard):>7}{learn:>10.1f}{lexicon:>12.1f}{describe:>13.1f}'
            f'{statistics.fmean(right):>13.2f}{peak:>9.0f}',
            flush=True,
        )


if __name__ == '__main__':
    with threadpool_limits(1):
        main()
