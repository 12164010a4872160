"""Which channel each true word is about. A table does not say, so its objects have to."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from wordref_ros.learning.protocol import Percept

_CLEARLY_BETTER = 0.25  # in separation: half the way from chance to perfect

_Separations = Mapping[str, Mapping[str, float]]


def truth_channels(objects: Sequence[Percept], truths: Sequence[Sequence[str]]) -> dict[str, str]:
    """Give the channel of each word that is true of single objects. No learner has a say.

    A word goes to the channel that best parts its objects from the others. That alone would make
    "tomato" a colour, so the words of one object take different channels, and a table is taken to
    use no more channels than its fullest truth needs, unless a word clearly asks for another.
    """
    channels = list(dict.fromkeys(name for thing in objects for name in thing))
    by_channel = {name: _separations(objects, truths, name) for name in channels}
    words = dict.fromkeys(word for truth in truths for word in truth)
    if not words or not channels:
        return {}
    scores = {word: {name: by_channel[name].get(word, 0.5) for name in channels} for word in words}
    width = min(max(map(len, truths)), len(channels))
    fullest = list(dict.fromkeys(tuple(truth) for truth in truths if len(truth) == width))
    spoken = max(
        permutations(channels, width),
        key=lambda some: sum(_assign(truth, some, scores)[0] for truth in fullest),
    )
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for truth in fullest:
        for word, name in zip(truth, _assign(truth, spoken, scores)[1], strict=True):
            votes[word][name] += 1
    chosen = {}
    for word, score in scores.items():
        usual = max(spoken, key=lambda name: (votes[word][name], score[name]))
        best = max(channels, key=score.__getitem__)
        chosen[word] = best if score[best] - score[usual] > _CLEARLY_BETTER else usual
    return chosen


def _assign(
    truth: Sequence[str], channels: Sequence[str], scores: _Separations
) -> tuple[float, tuple[str, ...]]:
    """Give each word a channel of its own: the best total, and the channels in the words' order."""
    options = (
        (sum(scores[word][name] for word, name in zip(truth, order, strict=True)), order)
        for order in permutations(channels)
    )
    return max(options, key=lambda option: option[0])


def _separations(
    objects: Sequence[Percept], truths: Sequence[Sequence[str]], channel: str
) -> dict[str, float]:
    """Give the chance that a word's object is nearer to the word's mean than another object is."""
    shown = [place for place, thing in enumerate(objects) if channel in thing]
    vectors = np.array([objects[place][channel] for place in shown], np.float64)
    if vectors.min() >= 0:
        vectors = np.sqrt(vectors)  # between histograms, this is close to chi-squared
    squares = (vectors**2).sum(axis=1)
    members = defaultdict(list)
    for row, place in enumerate(shown):
        for word in truths[place]:
            members[word].append(row)
    separations = {}
    for word, rows in members.items():
        if 1 < len(rows) < len(shown):
            mean = vectors[rows].mean(axis=0)
            distances = squares - 2 * vectors @ mean + mean @ mean
            # Each object is left out of its mean, or any channel would part a rare word.
            inside = distances[rows] * (len(rows) / (len(rows) - 1)) ** 2
            separations[word] = _chance_below(inside, np.delete(distances, rows))
    return separations


def _chance_below(these: NDArray[np.float64], those: NDArray[np.float64]) -> float:
    return float(np.sign(those - these[:, None]).mean() + 1) / 2
