"""One fold of each of the paper's experiments (IV), and the figures that it printed."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_matrix

from wordref_ros.evaluation.mangin2013.scores import information, matching
from wordref_ros.learning.multimodal.comparing import METRICS, DictionarySpace
from wordref_ros.learning.multimodal.matcher import CanonicalMethod, Matcher, Method, PaperMethod
from wordref_ros.learning.multimodal.nmf import Modalities, MultimodalNmf
from wordref_ros.recording.pairs import Pairs

Key = tuple[str, str, str]
"""A table, a row and a column."""

DIRECTIONS = ('sound to motion', 'motion to sound')
_NAMES = {'S': 'sound', 'M': 'motion', 'L': 'label'}
_FIGURE_COMPONENTS = 15

_TABLE_II = {  # by each of METRICS: without labels in training, then with them
    ('sound', 'motion', 'internal'): (0.608, 0.612, 0.646, 0.387, 0.699, 0.721),
    ('sound', 'motion', 'motion'): (0.552, 0.379, 0.444, 0.543, 0.261, 0.424),
    ('sound', 'motion', 'sound'): (0.238, 0.126, 0.208, 0.136, 0.089, 0.131),
    ('motion', 'sound', 'internal'): (0.610, 0.704, 0.830, 0.573, 0.620, 0.702),
    ('motion', 'sound', 'sound'): (0.106, 0.090, 0.186, 0.114, 0.090, 0.122),
    ('motion', 'sound', 'motion'): (0.676, 0.642, 0.749, 0.519, 0.469, 0.552),
}
_TABLE_III = {
    ('S+L', 'S'): 0.916,
    ('M+L', 'M'): 0.906,
    ('S+M+L', 'S'): 0.896,
    ('S+M+L', 'M'): 0.910,
    ('S+M+L', 'S+M'): 0.917,
}

PRINTED: dict[Key, float] = {
    **{
        (table, f'{test} to {reference}, {space}', metric): score
        for (test, reference, space), scores in _TABLE_II.items()
        for (table, metric), score in zip(product(('IIa', 'IIb'), METRICS), scores, strict=True)
    },
    **{('III', *row): score for row, score in _TABLE_III.items()},
    ('matching', 'paper', DIRECTIONS[0]): 0.646,
    ('matching', 'paper', DIRECTIONS[1]): 0.830,
    **{('shuffled', 'paper', direction): 0.11 for direction in DIRECTIONS},
}


def fold_scores(train: Pairs, test: Pairs, seed: int) -> dict[Key, float]:
    """Run both read-outs, their shuffled controls, and tables II and III."""
    scores: dict[Key, float] = {}
    paper, order = PaperMethod(seed=seed), np.random.default_rng(seed).permutation(len(train.truth))
    methods: dict[str, Method] = {'canonical': CanonicalMethod(seed=seed), 'paper': paper}
    for name, method in methods.items():
        books = method.codebooks(train.speech, train.gestures)
        taught, asked = (books.histograms(side.speech, side.gestures) for side in (train, test))
        shuffled = {**taught, 'motion': taught['motion'][order]}
        for table, examples in (('matching', taught), ('shuffled', shuffled)):
            both = Matcher(books, method.link(examples)).both_ways(asked)
            for way, fits in zip(DIRECTIONS, both, strict=True):
                scores[table, name, way] = matching(fits, test.truth, test.truth)
        if method is paper:
            scores |= _tables(paper, taught, asked, train, test)
    return scores


def _tables(
    paper: PaperMethod, taught: Modalities, asked: Modalities, train: Pairs, test: Pairs
) -> dict[Key, float]:
    classes, labels = np.unique(train.truth, return_inverse=True)
    taught = {**taught, 'label': csr_matrix(np.eye(len(classes), dtype=np.float32)[labels])}
    nmfs = {key: paper.link(_only(key, taught)).nmf for key in ('S+M', 'S+L', 'M+L', 'S+M+L')}
    scores = dict(_table_ii('IIa', nmfs['S+M'], asked, test))
    scores |= _table_ii('IIb', nmfs['S+M+L'], asked, test)
    for trained, given in _TABLE_III:
        expected = nmfs[trained].expected(nmfs[trained].encode(_only(given, asked)), 'label')
        scores['III', trained, given] = float(np.mean(classes[expected.argmax(1)] == test.truth))
    return scores


def specialisation(train: Pairs, seed: int) -> list[list[float]]:
    """Give figure 4: the bits between each class and each coefficient, aligned to a diagonal."""
    paper = PaperMethod(k=_FIGURE_COMPONENTS, seed=seed)
    taught = paper.codebooks(train.speech, train.gestures).histograms(train.speech, train.gestures)
    coefficients = paper.link(taught).nmf.encode(taught)
    memberships = np.unique(train.truth)[:, None] == np.array(train.truth)
    bits = np.array([[information(c, members) for c in coefficients.T] for members in memberships])
    aligned = linear_sum_assignment(bits, maximize=True)[1]
    order = [*aligned, *np.setdiff1d(np.arange(paper.k), aligned)]
    return [list(map(float, row)) for row in bits[:, order]]


def _only(letters: str, examples: Modalities) -> Modalities:
    return {_NAMES[letter]: examples[_NAMES[letter]] for letter in letters.split('+')}


def _table_ii(
    table: str, nmf: MultimodalNmf, asked: Modalities, pairs: Pairs
) -> Iterator[tuple[Key, float]]:
    codes = {name: nmf.encode({name: rows}) for name, rows in asked.items()}
    for (test, reference, space), metric in product(_TABLE_II, METRICS):
        fits = DictionarySpace(nmf, space, metric).compared(test, reference, asked, codes)
        key = (table, f'{test} to {reference}, {space}', metric)
        yield key, matching(fits, pairs.truth, pairs.truth)
