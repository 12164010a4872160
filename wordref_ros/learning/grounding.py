"""Which words a topic model may trust, and of which objects.

The thesis's learners always answer, and keep some articles among their keywords. A robot must
also know when to keep quiet. A word is trusted when the objects that it was said of are alike in
a channel, unlike the others, and not already accounted for there by a better word.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from wordref_ros.learning.corpus import Corpus
from wordref_ros.learning.histograms import Indices, Matrix
from wordref_ros.messages.words import SURE_ENOUGH

_RECENT = 128  # lessons that always count
_DEPTH = 8  # so do the last few of each word,
_MOST = 768  # up to this many in all
_DOUBT = 0.55  # what is left of the doubt about a word after each lesson that agrees
_SHORT = 3  # letters; in every language the commonest grammatical words are short


@dataclass(frozen=True)
class Meaning:
    """What a word is trusted to be about.

    Attributes:
        channel: The channel that it names in.
        belief: How sure that is, from 0 to 1.
        examples: For this channel and any that tell its objects apart as well, the square roots
            of the histograms of those objects.
        reach: For the same channels, how far from the examples the word stops applying.
    """

    channel: str
    belief: float
    examples: dict[str, Matrix]
    reach: dict[str, float]


class _Evidence:
    """How well each word picks out its objects in one channel. Arrays end in a word axis."""

    def __init__(self, histograms: Matrix, starts: Indices, said: NDArray[np.bool_]) -> None:
        self.roots = np.sqrt(histograms)
        present = self.roots.any(axis=1)
        seen = np.logical_or.reduceat(present, starts)
        members, others = said & seen[:, None], ~said & seen[:, None]
        self.count = members.sum(axis=0)
        # From each object to the likest object of each other lesson that holds the word.
        apart = np.minimum.reduceat(_hellinger(self.roots, self.roots), starts, axis=1)
        lesson_of = np.repeat(np.arange(len(starts)), np.diff([*starts, len(histograms)]))
        apart[np.arange(len(apart)), lesson_of] = 0
        self.distance = apart @ members / np.maximum(self.count - members[lesson_of], 1)
        self.distance[~present] = np.inf
        nearest = np.minimum.reduceat(self.distance, starts)

        flat = 1 - self.roots[present].sum(axis=1).mean() / np.sqrt(histograms.shape[1])
        inside = _median(nearest, members, 0.0)
        outside = np.maximum(_median(nearest, others, flat), 1e-6)
        self.separation = np.clip(1 - inside / outside, 0, 1)
        self.reach = np.minimum((inside + outside) / 2, 2 * inside + 0.15 * outside)
        self.matches = nearest <= self.reach
        self.hits = self.matches & members
        agreement = 2 * self.hits.sum(axis=0) / np.maximum(self.count + self.matches.sum(axis=0), 1)
        self.quality = agreement * np.minimum(self.separation / 0.25, 1)


def ground(corpus: Corpus) -> dict[int, Meaning]:
    """Give the meaning of each word that has one, the best supported first."""
    lessons = _sample(corpus)
    words = sorted({word for lesson in lessons for word in corpus.said[lesson]})
    if not words:
        return {}
    objects, starts = corpus.gather(lessons)
    said = corpus.counts(lessons, words) > 0
    evidence = {
        channel: _Evidence(objects[:, span], starts, said)
        for channel, span in corpus.layout.spans.items()
        if objects[:, span].any()
    }
    sentences = [corpus.said[lesson] for lesson in lessons]
    taken = {channel: np.zeros(len(objects), np.bool_) for channel in evidence}
    meanings: dict[int, Meaning] = {}
    for column in _ranking(evidence, sentences, words):
        if meaning := _claim(column, evidence, taken, [*starts.tolist(), len(objects)]):
            meanings[column] = meaning
    for column in reversed(list(meanings)):
        rivals = [c for c in meanings if c != column and meanings[c].belief >= SURE_ENOUGH]
        own = evidence[meanings[column].channel]
        heralds = _heralds(own.matches[:, column], said[:, column], said[:, rivals])
        beside = {words[rivals[herald]] for herald in heralds}
        if beside and not (
            own.quality[column] > 0.85 and _prominent(words[column], beside, sentences, corpus)
        ):
            del meanings[column]
    return {words[column]: meaning for column, meaning in meanings.items()}


def fit(corpus: Corpus, word: int, meaning: Meaning, row: Matrix) -> float:
    """Say from 0 to 1 how well a word suits an object; a half at the edge of its reach."""
    spans = corpus.layout.spans
    fits = [
        1 / (1 + (_hellinger(np.sqrt(row[None, spans[channel]]), examples).mean() / reach) ** 4)
        for (channel, examples), reach in zip(
            meaning.examples.items(), meaning.reach.values(), strict=True
        )
        if row[spans[channel]].any()
    ]
    return 0.0 if _denied(corpus, word, meaning, row) else float(min(fits, default=0.0))


def _denied(corpus: Corpus, word: int, meaning: Meaning, row: Matrix) -> bool:
    """Tell whether an object is more like one that the word was denied of than its examples."""
    if not corpus.denied_in[word]:
        return False

    def distance(lesson: int) -> float:
        shown = np.sqrt(corpus.objects[corpus.shown(lesson)])
        spans = [corpus.layout.spans[channel] for channel in meaning.examples]
        apart = sum(_hellinger(np.sqrt(row[None, span]), shown[:, span]) for span in spans)
        return float(np.min(apart)) + 1e-4

    examples = [(lesson, distance(lesson)) for lesson in corpus.said_in[word][-_DEPTH:]]
    # The tutor's later word outweighs the earlier one.
    return any(
        distance(denial) < min(far * (2 if lesson < denial else 0.5) for lesson, far in examples)
        for denial in corpus.denied_in[word][-_DEPTH:]
    )


def _sample(corpus: Corpus) -> list[int]:
    """Pick a bounded number of lessons in which old words are still represented."""
    chosen = set(range(max(len(corpus) - _RECENT, 0), len(corpus)))
    for lessons in sorted(corpus.said_in, key=len, reverse=True):
        if len(chosen) < _MOST:
            chosen.update(lessons[-_DEPTH:])
    return sorted(lesson for lesson in chosen if corpus.said[lesson])


def _ranking(
    evidence: dict[str, _Evidence], sentences: list[list[int]], words: list[int]
) -> list[int]:
    """Order the words' columns by support. In a tie the word said later wins, as with infants."""
    support = np.max(
        [
            (each.count > 1) * each.quality * np.sqrt(each.separation) * (1 - _DOUBT**each.count)
            for each in evidence.values()
        ],
        axis=0,
    )
    from_end = {word: len(said) - place for said in sentences for place, word in enumerate(said)}
    return sorted(range(len(words)), key=lambda c: (-round(support[c], 4), from_end[words[c]]))


def _claim(
    column: int,
    evidence: dict[str, _Evidence],
    taken: dict[str, NDArray[np.bool_]],
    bounds: list[int],
) -> Meaning | None:
    """Give a word the channel that suits it best among those where its objects have no name."""
    referents, worth = {}, {}
    for channel, each in evidence.items():
        referents[channel] = [
            bounds[lesson]
            + int(each.distance[bounds[lesson] : bounds[lesson + 1], column].argmin())
            for lesson in np.flatnonzero(each.hits[:, column])
        ]
        if referents[channel]:
            worth[channel] = each.quality[column] * (1 - taken[channel][referents[channel]].mean())
    best = max(worth.values(), default=0.0)
    if best < SURE_ENOUGH:
        return None
    # Where several channels do equally well, the richest is the least likely to do so by chance.
    channel = max(
        (channel for channel in worth if worth[channel] >= 0.85 * best),
        key=lambda channel: evidence[channel].roots.shape[1],
    )
    taken[channel][referents[channel]] = True
    telling = [c for c in worth if evidence[c].quality[column] >= 0.85 * best]
    return Meaning(
        channel,
        float(best * (1 - _DOUBT ** len(referents[channel]))),
        {c: evidence[c].roots[referents[c]] for c in telling},
        {c: float(evidence[c].reach[column]) for c in telling},
    )


def _heralds(
    matches: NDArray[np.bool_], said: NDArray[np.bool_], rivals: NDArray[np.bool_]
) -> list[int]:
    """Find the rivals that between them foretell a word, as nouns do their article; else none."""
    foretell = rivals[matches].sum(axis=0) >= 0.8 * rivals.sum(axis=0)
    if rivals[said][:, foretell].any(axis=1).mean() < 0.8:
        return []
    return np.flatnonzero(foretell).tolist()


def _prominent(word: int, beside: set[int], sentences: list[list[int]], corpus: Corpus) -> bool:
    """Tell whether a word ends its sentences, or is a long one right beside a trusted word."""
    holding = [said for said in sentences if word in said]
    last = sum(said[-1] == word for said in holding)
    adjacent = sum(
        any(word in pair and not beside.isdisjoint(pair) for pair in pairwise(said))
        for said in holding
    )
    return 2 * max(last, adjacent * (len(corpus.words[word]) > _SHORT)) > len(holding)


def _hellinger(these: Matrix, those: Matrix) -> Matrix:
    """Give squared Hellinger distances, from the square roots of histograms."""
    distances: Matrix = np.maximum(1 - these @ those.T, 0)
    return distances


def _median(values: Matrix, chosen: NDArray[np.bool_], default: float) -> Matrix:
    """Give the median of the chosen values of each column."""
    ordered = np.sort(np.where(chosen, values, np.inf), axis=0)
    count, columns = chosen.sum(axis=0), np.arange(values.shape[1])
    middle = (ordered[(count - 1) // 2, columns] + ordered[count // 2, columns]) / 2
    return np.where(count > 0, middle, default)
