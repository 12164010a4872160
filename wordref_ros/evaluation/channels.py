"""Which channel each true word is about. A table does not say, so its objects have to."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain, permutations

import numpy as np

from wordref_ros.learning.protocol import Percept

# In units of separation, where 0.5 is chance and 1 is perfect.
_SHAPE_BIAS = 0.1
_NEAR_CHANCE = 0.65
_CLEARLY_BETTER = 0.25
_DOUBT = 5  # objects at chance, added to each word's so that a few prove little

_Separations = Mapping[str, Mapping[str, float]]
_Truths = Sequence[Sequence[str]]


def truth_channels(objects: Sequence[Percept], truths: _Truths) -> dict[str, str]:
    """Give the channel of each word that is true of single objects. No learner has a say.

    A word goes to the channel that best parts its objects from the others. That alone would make
    "tomato" a colour, so the words of one object take different channels, a word that is always
    alone is taken for a noun, and a table uses no more channels than its fullest truth needs. A
    word leaves that scheme only if it would mean next to nothing there.
    """
    channels = list(dict.fromkeys(name for thing in objects for name in thing))
    words = dict.fromkeys(word for truth in truths for word in truth)
    if not words or not channels:
        return {}
    if len(channels) == 1:
        return dict.fromkeys(words, channels[0])
    by_channel = {name: _separations(objects, truths, name) for name in channels}
    scores = {word: {name: by_channel[name].get(word, 0.5) for name in channels} for word in words}
    width = min(max(map(len, truths)), len(channels))
    fullest = list(dict.fromkeys(tuple(truth) for truth in truths if len(truth) == width))
    spoken, votes = _votes(fullest, list(permutations(channels, width)), scores)
    chosen = {}
    for word, score in scores.items():
        usual = max(spoken, key=lambda name: (votes[word, name], name == 'shape', score[name]))
        best = max(channels, key=score.__getitem__)
        is_misplaced = score[usual] < min(_NEAR_CHANCE, score[best] - _CLEARLY_BETTER)
        chosen[word] = best if is_misplaced else usual
    return chosen


def _votes(
    truths: _Truths, orders: Sequence[Sequence[str]], scores: _Separations
) -> tuple[Sequence[str], Counter[tuple[str, str]]]:
    """Choose the channels that truths of one length speak of, and count each word's in them."""

    def merit(truth: Sequence[str], order: Sequence[str]) -> float:
        total = sum(scores[word][name] for word, name in zip(truth, order, strict=True))
        return total + _SHAPE_BIAS * ('shape' in order)

    # Where every word keeps its place, as in "noun colour", the places are the channels.
    places = {pair for truth in truths for pair in enumerate(truth)}
    is_ordered = len(places) == len({word for _, word in places})

    def best_order(truth: Sequence[str], spoken: Sequence[str]) -> Sequence[str]:
        return spoken if is_ordered else max(permutations(spoken), key=partial(merit, truth))

    spoken = max(orders, key=lambda some: sum(merit(t, best_order(t, some)) for t in truths))
    pairs = (zip(truth, best_order(truth, spoken), strict=True) for truth in truths)
    return spoken, Counter(chain(*pairs))


def _separations(objects: Sequence[Percept], truths: _Truths, channel: str) -> dict[str, float]:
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
            outside = np.sort(np.delete(distances, rows))
            # How many others are nearer than each of the word's objects; a tie counts for half.
            nearer = (outside.searchsorted(inside) + outside.searchsorted(inside, 'right')) / 2
            lead = 0.5 - nearer.mean() / len(outside)
            separations[word] = 0.5 + float(lead) * len(rows) / (len(rows) + _DOUBT)
    return separations
