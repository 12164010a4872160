"""What the thesis's two learners share: their lessons, clusters and way of answering."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import compress

import numpy as np

from wordref_ros.learning.codebook import Codebook
from wordref_ros.learning.corpus import Corpus
from wordref_ros.learning.grounding import ground
from wordref_ros.learning.histograms import Layout, Matrix
from wordref_ros.learning.naming import Naming
from wordref_ros.learning.protocol import Percept, Snapshot
from wordref_ros.learning.settings import require
from wordref_ros.messages.words import SURE_ENOUGH, Guess

# The clustering's threshold comes from the data, so it starts afresh as the data grows by half.
_RECLUSTER_AT = (2, 3, 4, 6, 9, 13, 19, 28, 42, 63, 94, 141, 211, 316)


class TopicModel(ABC):
    """A learner in the manner of Chen (2017).

    `find_each`, `best_words`, `errors` and `dictionary` are the thesis's own measures. `describe`,
    `find` and `lexicon` weigh what the model proposes by what `grounding` trusts.

    Attributes:
        codebook: The clusters of each channel.
        quantised_first: They were made before learning started, and do not change.
    """

    def __init__(self, incremental: bool, radius: float, seed: int) -> None:
        require(0 < radius <= 1, f'radius must be above 0 and at most 1, not {radius}')
        require(seed >= 0, f'seed must not be negative, not {seed}')
        self._incremental, self._radius, self._seed = incremental, radius, seed
        self.codebook = Codebook(Layout(), {})
        self.quantised_first = False
        self._corpus = Corpus()
        self._symbols: list[tuple[int, ...]] = []  # of each object shown
        self._naming: Naming | None = None

    def use_codebook(self, codebook: Codebook) -> None:
        """Take clusters made beforehand from all the data (4.2), in place of growing them."""
        require(not len(self._corpus), 'a codebook must be given before the first lesson')
        self.codebook, self.quantised_first = codebook, True
        self._widen(codebook.layout)

    def learn(
        self, objects: Sequence[Percept], words: Sequence[str], denied: Sequence[str] = ()
    ) -> None:
        """Take one lesson. With nothing to see it teaches nothing."""
        corpus = self._corpus
        layout = corpus.layout if self.quantised_first else corpus.layout.including(objects)
        rows = layout.rows(objects)
        rows = rows[rows.any(axis=1)]
        if not len(rows):
            return
        if layout is not corpus.layout:
            self._widen(layout)
        corpus.add(rows, words, denied)
        self._naming = None
        self._absorb(self._quantise(rows))

    def describe(self, thing: Percept) -> list[Guess]:
        """Give the best word of each channel that has one, however unsure, the surest first."""
        meanings = self._grounded().meanings
        confidences, strengths = self._judge(self._corpus.layout.rows([thing]))
        guesses = [
            Guess(self._corpus.words[word], meaning.channel, float(confidence))
            for (word, meaning), confidence, strength in zip(
                meanings.items(), confidences[0], strengths[0], strict=True
            )
            if strength == 1
        ]
        best = {guess.channel: guess for guess in reversed(guesses)}
        return sorted(best.values(), key=lambda guess: -guess.confidence)

    def lexicon(self) -> list[Guess]:
        """List the words believed to name something, the surest first."""
        guesses = [
            Guess(self._corpus.words[word], meaning.channel, meaning.belief)
            for word, meaning in self._grounded().meanings.items()
            if meaning.belief >= SURE_ENOUGH
        ]
        return sorted(guesses, key=lambda guess: -guess.confidence)

    def find(self, words: Sequence[str], objects: Sequence[Percept]) -> list[float]:
        """Score objects from a half up if the phrase's trusted words hold of them, else below.

        Within each half they are in the order of `find_each`.
        """
        meanings, asked = self._grounded().meanings, set(self._corpus.known(words))
        trusted = [word in asked and m.belief >= SURE_ENOUGH for word, m in meanings.items()]
        confidences, strengths = self._judge(self._corpus.layout.rows(objects))
        # A word need not be the best of its channel: it may have a synonym.
        holds = ((confidences >= SURE_ENOUGH) & (strengths >= 0.5))[:, trusted].all(axis=1)
        scores = 0.51 * (holds & any(trusted)) + 0.49 * self.find_each([words], objects)[0]
        return list(map(float, scores))

    def find_each(self, phrases: Sequence[Sequence[str]], objects: Sequence[Percept]) -> Matrix:
        """Score objects against phrases from 0 to 1, as in 4.2.1: (phrases, objects)."""
        rows = self._corpus.layout.rows(objects)
        scores = np.zeros((len(phrases), len(objects)), np.float32)
        vocabulary = set(self._vocabulary())
        known = [[w for w in self._corpus.known(words) if w in vocabulary] for words in phrases]
        asked, seen = np.flatnonzero([len(words) for words in known]), rows.any(axis=1)
        if len(asked) and seen.any():
            scores[asked[:, None], seen] = self._match([known[i] for i in asked], rows[seen])
        return scores

    def best_words(self, objects: Sequence[Percept], count: int = 2) -> list[list[str]]:
        """Give the words that each object brings to mind most strongly, as in 4.2.2."""
        vocabulary = self._vocabulary()
        if not vocabulary:
            return [[] for _ in objects]
        weights = self._weights(self._corpus.layout.rows(objects), vocabulary)
        best = np.argsort(-weights, axis=1, kind='stable')[:, :count]
        return [[self._corpus.words[vocabulary[column]] for column in row] for row in best]

    def keywords(self) -> list[str]:
        """List the words that the model holds: those that pass its filter, if it has one."""
        return [self._corpus.words[word] for word in self._vocabulary()]

    def dictionary(self) -> dict[str, dict[str, Matrix]]:
        """Give each keyword's visual meaning by channel. A word's histograms sum to 1 in all."""
        vocabulary = self._vocabulary()
        spans = self._corpus.layout.spans
        return {
            self._corpus.words[word]: {channel: row[span] for channel, span in spans.items()}
            for word, row in zip(vocabulary, self._entries() if vocabulary else (), strict=True)
        }

    def errors(self, objects: Sequence[Percept]) -> Matrix:
        """Give each object's reconstruction error by sight; infinite until a word is held."""
        rows = self._corpus.layout.rows(objects)
        if not self._vocabulary():
            return np.full(len(objects), np.inf, np.float32)
        return self._errors(rows)

    def interest(self, thing: Percept) -> float:
        """Say from 0 to 1 how badly the object is reconstructed; from a half it is worth asking."""
        return self.interests([thing])[0]

    def interests(self, objects: Sequence[Percept]) -> list[float]:
        """Do as `interest` for many objects at once. Their order is that of equation 2.4."""
        rows = self._corpus.layout.rows(objects)
        interests = np.ones(len(objects))
        seen = rows.any(axis=1)
        if self._vocabulary() and seen.any():
            surprise = self._surprise(rows[seen]).astype(np.float64)
            interests[seen] = surprise / (1 + surprise)
        return list(map(float, interests))

    def snapshot(self) -> Snapshot:
        """Give the whole state. Random numbers come from the seed and the count of lessons."""
        return {
            **self._corpus.snapshot(),
            **self.codebook.snapshot(),
            'symbols': np.array(self._symbols, np.int64),
            'quantised_first': np.array(self.quantised_first),
        }

    def restore(self, snapshot: Snapshot) -> None:
        """Become the learner, built with the same settings, that gave this snapshot."""
        self._corpus = Corpus.restored(snapshot)
        self.codebook = Codebook.restored(self._corpus.layout, snapshot)
        self._symbols = list(map(tuple, snapshot['symbols'].tolist()))
        self.quantised_first = bool(snapshot['quantised_first'])
        self._naming = None

    def _random(self, stream: int = 0) -> np.random.Generator:
        """Give a generator that does not depend on what was asked between lessons."""
        return np.random.default_rng([self._seed, len(self._corpus), stream])

    def _widen(self, layout: Layout) -> None:
        self._corpus.widen(layout)

    def _quantise(self, rows: Matrix) -> bool:
        """Give symbols to the newest objects, and tell whether the older ones' changed too."""
        corpus, codebook = self._corpus, self.codebook
        if self.quantised_first:
            self._symbols += map(tuple, codebook.nearest(rows)[0].tolist())
            return False
        if (
            codebook.layout is corpus.layout
            and len(corpus) not in _RECLUSTER_AT
            and not any(
                channel not in codebook.channels and rows[:, span].any()
                for channel, span in corpus.layout.spans.items()
            )
        ):
            self._symbols += [codebook.absorb(row) for row in rows]
            return False
        self.codebook = Codebook.of_rows(corpus.layout, corpus.objects, self._radius)
        self._symbols = list(map(tuple, self.codebook.nearest(corpus.objects)[0].tolist()))
        return True

    def _grounded(self) -> Naming:
        if self._naming is None:
            self._naming = ground(self._corpus)
        return self._naming

    def _judge(self, rows: Matrix) -> tuple[Matrix, Matrix]:
        """Give each grounded word's confidence, and its strength beside its best alternative.

        Both are from 0 to 1: (objects, words).
        """
        naming = self._grounded()
        meanings, confidences = naming.meanings, naming.confidences(rows)
        if not confidences.size:
            return confidences, confidences
        strengths = confidences * naming.nearness(rows)
        # A trusted word that the word filter drops, having often been left unsaid, is kept.
        held = np.isin(list(meanings), self._vocabulary())
        if held.any():
            strengths[:, held] *= self._weights(rows, list(compress(meanings, held))) + 1e-6
        return confidences, strengths / naming.strongest_rival(strengths).clip(1e-30)

    @abstractmethod
    def prepare(self) -> None:
        """Do now any retraining that the next question would wait for. It changes no answer."""

    @abstractmethod
    def _absorb(self, requantised: bool) -> None:
        """Take in the corpus's last lesson; `requantised` if every symbol may have changed."""

    @abstractmethod
    def _vocabulary(self) -> list[int]:
        """Give the words that the model holds."""

    @abstractmethod
    def _entries(self) -> Matrix:
        """Give the visual meaning of each of those words: (words, columns)."""

    @abstractmethod
    def _weights(self, rows: Matrix, words: list[int]) -> Matrix:
        """Say how strongly each object evokes each of some held words: (objects, words)."""

    @abstractmethod
    def _match(self, phrases: list[list[int]], rows: Matrix) -> Matrix:
        """Score objects against phrases of held words, from 0 to 1: (phrases, objects)."""

    @abstractmethod
    def _errors(self, rows: Matrix) -> Matrix:
        """Give each object's error, as equation 2.5 averages it."""

    @abstractmethod
    def _surprise(self, rows: Matrix) -> Matrix:
        """Give the criterion of equation 2.4, scaled so that 1 parts the known from the new."""
