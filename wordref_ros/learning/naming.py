"""Which objects each of a topic model's trusted words is true of."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wordref_ros.learning.corpus import Corpus
from wordref_ros.learning.evidence import Flags, hellinger
from wordref_ros.learning.histograms import Matrix

_DENIALS = 8  # the latest of a word's, which are weighed
_EXAMPLES = 32  # against as many of its latest lessons
_LATER = 1.5  # how far what the tutor said later outweighs what they said earlier
_NOISE = 0.02  # a distance too small to choose between words by
_SHARPNESS = 20  # a word that is a tenth farther than the nearest has a seventh of its strength


@dataclass(frozen=True)
class Meaning:
    """What a word is trusted to be about.

    Attributes:
        channel: The channel that it names in.
        belief: How sure that is, from 0 to 1.
        regions: For this channel and any that tell its objects apart as well: the mean square
            root of their histograms, and how far from it the word applies.
        companions: The words that it was said with.
    """

    channel: str
    belief: float
    regions: dict[str, tuple[Matrix, float]]
    companions: frozenset[int]


class Naming:
    """Some words' meanings, laid out so that all are tried at once. Results are (objects, words).

    Attributes:
        meanings: By the word's number in the corpus.
    """

    def __init__(self, corpus: Corpus, meanings: dict[int, Meaning]) -> None:
        self._corpus, self.meanings = corpus, meanings
        self._channels = np.array([meaning.channel for meaning in meanings.values()], np.str_)
        # For each channel: which words have a region in it, their centres, and their reaches.
        self._regions: dict[str, tuple[Flags, Matrix, Matrix]] = {}
        for channel in corpus.layout.spans:
            regions = [meaning.regions.get(channel) for meaning in meanings.values()]
            if any(regions):
                centres, reaches = zip(*filter(None, regions), strict=True)
                has = np.array([region is not None for region in regions])
                self._regions[channel] = has, np.array(centres), np.array(reaches, np.float32)

    def confidences(self, rows: Matrix) -> Matrix:
        """Say from 0 to 1 how well each word suits each object; a half at the edge of its reach."""
        roots = np.sqrt(rows)
        fits = self.likeness(roots)
        for fit, (word, meaning) in zip(fits.T, self.meanings.items(), strict=True):
            if self._corpus.denied_in[word]:
                fit[self._denied(word, meaning, roots)] = 0
        beliefs = [meaning.belief for meaning in self.meanings.values()]
        return np.minimum(fits, np.array(beliefs, np.float32))

    def likeness(self, roots: Matrix) -> Matrix:
        """Do as `confidences` from the square roots of rows, but for denials and beliefs."""
        likeness = np.ones((len(roots), len(self.meanings)), np.float32)
        for channel, (has, centres, reaches) in self._regions.items():
            seen = roots[:, self._corpus.layout.spans[channel]]
            present = seen.any(axis=1, keepdims=True)
            distances = hellinger(seen, centres) * present
            likeness[:, has] = np.minimum(likeness[:, has], 1 / (1 + (distances / reaches) ** 4))
            likeness[:, self._channels == channel] *= present
        return likeness

    def nearness(self, rows: Matrix) -> Matrix:
        """Give 1 to the meaning nearest to each object in each channel, and less to the others."""
        distances = np.zeros((len(rows), len(self.meanings)), np.float32)
        for channel, (has, everyones, _) in self._regions.items():
            if (own := self._channels == channel).any():
                # At unit length, so that a word of varied objects is at no disadvantage.
                centres = everyones[own[has]]
                centres /= np.linalg.norm(centres, axis=1, keepdims=True)
                roots = np.sqrt(rows[:, self._corpus.layout.spans[channel]])
                apart = hellinger(roots, centres) + _NOISE
                distances[:, own] = apart / apart.min(axis=1, keepdims=True)
        return distances**-_SHARPNESS

    def strongest_rival(self, strengths: Matrix) -> Matrix:
        """Give the greatest strength among each word and its alternatives."""
        return np.stack([strengths[:, rivals].max(axis=1) for rivals in self._rivals], axis=1)

    @cached_property
    def _rivals(self) -> Flags:
        """(words, words): whether one is an alternative to another, rather than an addition."""
        columns = {word: column for column, word in enumerate(self.meanings)}
        rivals = np.zeros((len(columns), len(columns)), np.bool_)
        for has, _, _ in self._regions.values():
            rivals[has] |= has
        for row, meaning in zip(rivals, self.meanings.values(), strict=True):
            row[[columns[word] for word in meaning.companions if word in columns]] = False
        channels = np.unique(self._channels, return_inverse=True)[1]
        rivals |= channels[:, None] == channels
        return rivals

    def _denied(self, word: int, meaning: Meaning, roots: Matrix) -> Flags:
        """Tell which objects are more like one that the word was denied of than like its own."""
        corpus = self._corpus
        spans = [corpus.layout.spans[channel] for channel in meaning.regions]

        def distances(lessons: list[int]) -> Matrix:
            objects, starts = corpus.gather(lessons)
            apart = sum(hellinger(roots[:, span], np.sqrt(objects[:, span])) for span in spans)
            return np.array(np.minimum.reduceat(apart, starts, axis=1) + 1e-4, np.float32)

        examples, denials = corpus.said_in[word][-_EXAMPLES:], corpus.denied_in[word][-_DENIALS:]
        handicap = np.where(np.less.outer(examples, denials), _LATER, 1 / _LATER)
        defence = (distances(examples)[:, :, None] * handicap).min(axis=1)
        denied: Flags = np.any(distances(denials) < defence, axis=1)
        return denied


def doubted(corpus: Corpus, word: int, meaning: Meaning) -> Meaning:
    """Lower a belief for each object like the word's that it was denied of since last said."""
    said = corpus.said_in[word]
    denials = [lesson for lesson in corpus.denied_in[word][-_DENIALS:] if lesson > said[-1]]
    if not denials:
        return meaning
    roots = np.sqrt(corpus.gather(denials)[0])
    against = np.sum(Naming(corpus, {word: meaning}).likeness(roots) >= 0.5)
    return replace(meaning, belief=meaning.belief * len(said) / (len(said) + int(against)))
