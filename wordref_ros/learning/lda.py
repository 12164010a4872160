"""The thesis's LDA learner: a lesson is a document of words and visual symbols (2.4)."""

from collections.abc import Sequence

import numpy as np

from wordref_ros.learning.codebook import ABSENT, RADIUS
from wordref_ros.learning.gibbs import Chain, predict
from wordref_ros.learning.histograms import Indices, Matrix, normalised
from wordref_ros.learning.protocol import Percept, Snapshot
from wordref_ros.learning.settings import require
from wordref_ros.learning.topic_model import TopicModel

_WORD = -1  # in a token's key, in place of a channel's column
_PENALTY = -5000.0  # the log-probability of a symbol that no lesson held (4.2.1)
_FLOOR = -30.0  # stands in for it in scores from 0 to 1, and is still below any other
_STRANGE = 1.5  # clustering thresholds from every cluster, beyond which a feature is new
_REJUVENATED = 48  # lessons that an incremental step resamples
_REJUVENATION_SWEEPS = 20
_TYPICAL = 24  # recent objects whose likelihoods say what a known object's is


class LdaLearner(TopicModel):
    """Latent Dirichlet allocation over words and quantised features.

    Args:
        incremental: After each lesson, resample it and a few earlier ones. Otherwise retrain on
            every lesson, as the thesis does, when next asked.
        alpha: The prior on a lesson's topics.
        beta: The prior on a topic's words and symbols.
        radius: The clustering's threshold, as a share of the distance between unlike objects.
        sweeps: Gibbs sweeps in a retraining.
        seed: Of the sampler.
    """

    def __init__(
        self,
        *,
        incremental: bool = True,
        alpha: float = 0.1,
        beta: float = 0.01,
        radius: float = RADIUS,
        sweeps: int = 1000,
        seed: int = 0,
    ) -> None:
        super().__init__(incremental, radius, seed)
        for name, prior in (('alpha', alpha), ('beta', beta)):
            require(1e-4 <= prior <= 100, f'{name} must be from 0.0001 to 100, not {prior}')
        require(sweeps >= 1, f'sweeps must be at least 1, not {sweeps}')
        self._sweeps = sweeps
        self._chain = Chain.of([], 1, alpha, beta)
        self._tokens: dict[tuple[int, int], int] = {}  # by (column, cluster) or (_WORD, word)
        self._emissions: Matrix | None = None

    @property
    def topics(self) -> int:
        """The number of topics, chosen as in 4.3."""
        return int(self._fitted().shape[1])

    def log_likelihoods(
        self, phrases: Sequence[Sequence[str]], objects: Sequence[Percept]
    ) -> Matrix:
        """Give equation 4.1 for every pair: (phrases, objects). 4.2.3 plots its diagonal."""
        known = [self._corpus.known(words) for words in phrases]
        symbols = self.codebook.symbols(objects)
        logs: Matrix = self._log_chances(self._predict_from_words(known), symbols).sum(axis=2)
        return logs

    def prepare(self) -> None:
        """Retrain, if that is this learner's mode and a lesson has come since."""
        self._fitted()

    def snapshot(self) -> Snapshot:
        """Give the whole state."""
        chain = self._chain
        return {**super().snapshot(), 'topics': chain.topics.copy(), 'size': np.array(chain.size)}

    def restore(self, snapshot: Snapshot) -> None:
        """Become the learner, built with the same settings, that gave this snapshot."""
        super().restore(snapshot)
        self._chain = self._transcribe().assigned(snapshot['topics'], int(snapshot['size']))
        self._emissions = None

    def _document(self, lesson: int) -> list[int]:
        keys = [
            (column, cluster)
            for shown in self._corpus.shown(lesson)
            for column, cluster in enumerate(self._symbols[shown])
            if cluster != ABSENT
        ]
        keys += [(_WORD, word) for word in self._corpus.mentions(lesson)]
        return [self._tokens.setdefault(key, len(self._tokens)) for key in keys]

    def _transcribe(self) -> Chain:
        """Number every token afresh, and give a chain of them with one topic."""
        self._tokens = {}
        documents = [self._document(lesson) for lesson in range(len(self._corpus))]
        return Chain.of(documents, 1, self._chain.alpha, self._chain.beta)

    def _bounded(self, size: int) -> int:
        clusters = len(self._tokens) - len(self._corpus.words)
        return min(max(size, clusters), 2 * clusters)

    def _absorb(self, requantised: bool) -> None:
        """Follow the rule for the number of topics, which needs a model at every lesson."""
        random, chain, last = self._random(), self._chain, len(self._corpus) - 1
        if requantised:
            chain = self._transcribe().assigned(chain.topics, self._bounded(chain.size))
            documents = np.arange(last + 1)
        else:
            chain.append(self._document(last))
            related = self._corpus.recall(self._corpus.said[-1], _REJUVENATED, random)
            others = random.integers(last + 1, size=_REJUVENATED // 4)
            documents = np.unique([last, *related, *others])
        sizes = sorted({self._bounded(chain.size), self._bounded(chain.size + 1)})
        rivals = [chain.grown(size) for size in sizes]
        for rival in rivals:
            rival.sweep(_REJUVENATION_SWEEPS, random, documents)
        self._chain, self._emissions = max(rivals, key=Chain.log_likelihood), None

    def _retrained(self) -> Chain:
        random, chain = self._random(1), self._chain
        sizes = sorted({chain.size, self._bounded(chain.size + 1)})
        rivals = [chain.assigned(chain.topics[:0], size) for size in sizes]
        for rival in rivals:
            rival.sweep(self._sweeps, random)
        return max(rivals, key=Chain.log_likelihood)

    def _fitted(self) -> Matrix:
        if self._emissions is None:
            retrain = not self._incremental and len(self._corpus)
            self._emissions = (self._retrained() if retrain else self._chain).emissions()
        return self._emissions

    def _predict_from_words(self, phrases: Sequence[Sequence[int]]) -> Matrix:
        documents = [[self._tokens[_WORD, word] for word in words] for words in phrases]
        return predict(self._fitted(), documents, self._chain.alpha)

    def _predict_from_symbols(self, symbols: Indices) -> Matrix:
        documents = [[t for t in tokens if t >= 0] for tokens in self._numbered(symbols).tolist()]
        return predict(self._fitted(), documents, self._chain.alpha)

    def _numbered(self, symbols: Indices) -> Indices:
        """Give the token of each symbol, or -1 where no lesson held it."""
        tokens = [[self._tokens.get(key, -1) for key in enumerate(row)] for row in symbols.tolist()]
        return np.array(tokens, np.int64).reshape(symbols.shape)

    def _log_chances(self, predicted: Matrix, symbols: Indices) -> Matrix:
        """Look up symbols in predictions: (predictions, objects, channels); 0 where absent."""
        logs = _logarithms(predicted)[:, self._numbered(symbols)]
        return np.where(symbols == ABSENT, np.float32(0), logs)

    def _own_log_chances(self, rows: Matrix) -> Matrix:
        """Give the log-probability of each object's symbols under its own topics."""
        symbols, gaps = self.codebook.nearest(rows)
        logs = _logarithms(self._predict_from_symbols(symbols))
        own: Matrix = np.take_along_axis(logs, self._numbered(symbols), axis=1)
        own[symbols == ABSENT] = 0
        if not self.quantised_first:
            own[gaps > _STRANGE] = _PENALTY
        return own

    def _vocabulary(self) -> list[int]:
        return list(range(len(self._corpus.words)))

    def _entries(self) -> Matrix:
        layout = self._corpus.layout
        channels = list(layout.spans)
        looks = np.zeros((len(self._tokens), layout.width), np.float32)
        for (column, cluster), token in self._tokens.items():
            if column != _WORD:
                centres = self.codebook.channels[channels[column]].centres
                looks[token, layout.spans[channels[column]]] = centres[cluster]
        return normalised(self._predict_from_words([[w] for w in self._vocabulary()]) @ looks)

    def _weights(self, rows: Matrix, words: list[int]) -> Matrix:
        predicted = self._predict_from_symbols(self.codebook.nearest(rows)[0])
        return predicted[:, [self._tokens[_WORD, word] for word in words]]

    def _match(self, phrases: list[list[int]], rows: Matrix) -> Matrix:
        symbols = self.codebook.nearest(rows)[0]
        predicted = self._predict_from_words(phrases)
        columns = np.array([column for column, _ in self._tokens])
        # Against each channel's likeliest symbol, so that a perfect match scores 1.
        for column in set(columns.tolist()):
            predicted[:, columns == column] /= predicted[:, columns == column].max(axis=1)[:, None]
        logs = np.maximum(self._log_chances(predicted, symbols), _FLOOR)
        scores: Matrix = np.exp(logs.sum(axis=2) / np.maximum((symbols != ABSENT).sum(axis=1), 1))
        return scores

    def _errors(self, rows: Matrix) -> Matrix:
        errors: Matrix = -self._own_log_chances(rows).sum(axis=1)
        return errors

    def _surprise(self, rows: Matrix) -> Matrix:
        recent = self._corpus.objects[-_TYPICAL:]
        logs = np.maximum(self._own_log_chances(np.vstack([rows, recent])), _FLOOR)
        errors = -logs.sum(axis=1)
        surprise: Matrix = errors[: len(rows)] / (2 * np.median(errors[len(rows) :]) + 1)
        return surprise


def _logarithms(predicted: Matrix) -> Matrix:
    """Take the logs of P(token), and add the penalty as a last column, for the token -1."""
    return np.pad(np.log(predicted), ((0, 0), (0, 1)), constant_values=_PENALTY)
