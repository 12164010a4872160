"""Symbols in place of pictures: two child-language corpora, and experiments on adults.

Name the parts to run, or none for all: fernald, rollins, experiments.
"""

import csv
import json
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.harness.needs import data_set
from wordref_ros import Robot
from wordref_ros.evaluation.measures import pointing
from wordref_ros.features.symbol import symbol_code
from wordref_ros.learning import LEARNERS
from wordref_ros.learning.protocol import Percept

NAMES = ('aligned', 'cooccurrence')
SEEDS = range(20)  # shuffles of the words and objects within each trial


def rows(path: Path) -> list[dict[str, str]]:
    """Read a CSV file."""
    with path.open(newline='') as file:
        return list(csv.DictReader(file))


def lexicon(corpus: Path, learner: str) -> set[tuple[str, str | None]]:
    """Learn as `wordref learn` does; pair each spelling in `wordref words` with its referent."""
    with tempfile.TemporaryDirectory() as folder, Robot(learner=learner, language='en') as robot:
        table = Path(folder) / 'lessons.csv'
        with table.open('w', newline='') as file:
            lessons = [(row['words'], row['objects']) for row in rows(corpus / 'utterances.csv')]
            csv.writer(file).writerows([('text', 'objects'), *lessons])
        robot.learn(table)
        return {(form, word.referent) for word in robot.words() for form in word.forms}


def score_corpus(name: str) -> None:
    """Print how each learner's lexicon, by its own threshold, compares with the gold one."""
    corpus = data_set(f'xsl-{name}')
    gold = {(r['word'], r['object']) for r in rows(corpus / 'gold.csv') if r.get('cooccurs') != '0'}
    print(f'{name:<16}pairs  precision  recall      F')
    for learner in NAMES:
        learnt = lexicon(corpus, learner)
        right, size = len(learnt & gold), len(learnt)
        scores = right / max(size, 1), right / len(gold), 2 * right / (size + len(gold))
        print('{:<16}{:>5}{:>11.2f}{:>8.2f}{:>7.2f}'.format(learner, size, *scores), flush=True)


def symbols(numbers: Iterable[int], seed: int) -> list[Percept]:
    """Give an experiment's objects. Their codes change with the seed, lest they break a tie."""
    return [{'symbol': symbol_code(f'object {number} of {seed}')} for number in numbers]


def accuracy(condition: dict[str, Any], name: str, seed: int) -> float:
    """Show the trials that people saw, each shuffled, and ask for the object of each word."""
    random, learner = np.random.default_rng(seed), LEARNERS.build(name)
    shown: set[int] = set()
    for trial in condition['train']:
        objects, words = (random.permutation(np.ravel(trial[key])) for key in ('objects', 'words'))
        learner.learn(symbols(objects, seed), [f'word{word}' for word in words])
        shown.update(objects.tolist())
    everything = range(1, len(condition['human_accuracy']) + 1)
    questions = condition['test'] or [{'words': w, 'objects': sorted(shown)} for w in everything]
    scores = []
    for question in questions:
        (word,), objects = np.ravel(question['words']), np.array(question['objects'])
        fits = learner.find([f'word{word}'], symbols(objects, seed))
        scores.append(pointing(fits, objects == word))
    return fmean(scores)


def score_experiments() -> None:
    """Print each condition's mean accuracy over the shuffles, beside that of people."""
    folder = data_set('xsl-experiments')
    print(f'{"condition":<18}{"people":>8}{NAMES[0]:>9}{NAMES[1]:>14}')
    for row in rows(folder / 'index.csv'):
        condition = json.loads((folder / row['file']).read_text())
        ours, floor = (fmean(accuracy(condition, name, seed) for seed in SEEDS) for name in NAMES)
        people = float(row['mean_human_accuracy'])
        print(f'{row["condition"]:<18}{people:>8.2f}{ours:>9.2f}{floor:>14.2f}', flush=True)


if __name__ == '__main__':
    with threadpool_limits(1):
        for part in sys.argv[1:] or ('fernald', 'rollins', 'experiments'):
            score_experiments() if part == 'experiments' else score_corpus(part)
