"""Asking a learner about objects whose true words are known. It is never told the answers."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from wordref_ros.errors import WordrefError
from wordref_ros.evaluation.material import Item
from wordref_ros.evaluation.measures import dictionary_score, overlap, pointing, word_score
from wordref_ros.learning.histograms import chi_squared
from wordref_ros.learning.lda import LdaLearner
from wordref_ros.learning.protocol import Learner, Percept
from wordref_ros.learning.topic_model import TopicModel
from wordref_ros.messages.words import SURE_ENOUGH, Guess


def fits(
    learner: Learner, phrases: Sequence[Sequence[str]], objects: Sequence[Percept]
) -> NDArray[np.float64]:
    """Score each object against each phrase, at once where a learner can: (phrases, objects)."""
    if hasattr(learner, 'find_each'):
        return np.array(learner.find_each(phrases, objects), np.float64)
    scores = [learner.find(list(words), objects) for words in phrases]
    if any(np.shape(row) != (len(objects),) for row in scores):
        raise WordrefError(f'{type(learner).__name__}.find must give one score for each object')
    return np.array(scores, np.float64).reshape(len(phrases), len(objects))


@dataclass(frozen=True)
class Exam:
    """A learner as it stands, and questions for it. Each answer is asked for once.

    Attributes:
        learner: It is only asked.
        questions: Objects with their true words.
        channels: The channel of each true word.
        keywords: The true words of the lessons that may be taught.
    """

    learner: Learner
    questions: Sequence[Item]
    channels: Mapping[str, str]
    keywords: frozenset[str]

    def t2img(self) -> float:
        """Score pointing at an object, among all those asked about, from its true words (4.2.1)."""
        phrases = {phrase: row for row, phrase in enumerate(self._all_phrases())}
        starts = np.cumsum([0, *(len(item.objects) for item in self.questions[:-1])])
        by_question = np.maximum.reduceat(
            fits(self.learner, list(phrases), self._objects), starts, 1
        )
        truths = [set(item.truth) for item in self.questions]
        return fmean(
            pointing(
                by_question[[phrases[phrase] for phrase in _phrases(item)]].mean(axis=0),
                [truth.issuperset(item.truth) for truth in truths],
            )
            for item in self.questions
        )

    def img2t(self, sure: float = -math.inf) -> float:
        """Score the best word of each channel that the truth speaks of, however unsure (4.2.2)."""
        return fmean(
            overlap(
                [g.word for g in guesses if g.confidence >= sure], item.truth, self._wanted(item)
            )
            for item, guesses in zip(self.questions, self._guesses, strict=True)
        )

    def dared(self) -> float:
        """Score only the words that the robot is sure enough of to say."""
        return self.img2t(SURE_ENOUGH)

    def strongest(self) -> float:
        """Score as many of a model's strongest words as are wanted: 4.2.2 to the letter."""
        if not isinstance(self.learner, TopicModel):
            return math.nan
        most = max(map(self._wanted, self.questions))
        answers, scores = iter(self.learner.best_words(self._objects, most)), []
        for item in self.questions:
            each = math.ceil(self._wanted(item) / len(item.objects))
            said = [word for _ in item.objects for word in next(answers)[:each]]
            scores.append(overlap(said, item.truth, self._wanted(item)))
        return fmean(scores)

    def error(self) -> float:
        """Give the mean reconstruction error (4.2.3), or NaN for a learner that has none."""
        if isinstance(self.learner, LdaLearner) and self.learner.keywords():
            # For LDA, the thesis rebuilds an object from its true words, not from its looks.
            phrases = [item.truth for item in self.questions for _ in item.objects]
            return -float(self.learner.log_likelihoods(phrases, self._objects).diagonal().mean())
        if not hasattr(self.learner, 'errors'):
            return math.nan
        error = float(np.mean(self.learner.errors(self._objects)))
        return error if math.isfinite(error) else math.nan

    def lexicon(self) -> float:
        """Score the words believed to name something against the true ones (equation 4.5)."""
        return word_score({entry.word for entry in self.learner.lexicon()}, self.keywords)

    def filtered(self) -> float:
        """Score likewise the words that pass the thesis's word filter (4.5.1)."""
        if not isinstance(self.learner, TopicModel):
            return math.nan
        return word_score(self.learner.keywords(), self.keywords)

    def dictionary(self) -> float:
        """Score each word's entry against the mean of its objects in its channel (equation 4.6)."""
        if not isinstance(self.learner, TopicModel):
            return math.nan
        learnt, layout = self.learner.dictionary(), self.learner.codebook.layout
        distances = {}
        for word in learnt.keys() & self.keywords:
            channel = self.channels[word]
            meant = [{channel: i.objects[0][channel]} for i in self.questions if word in i.truth]
            entry = np.concatenate([learnt[word][name] for name in layout.spans])
            reference = layout.rows(meant).mean(axis=0)
            distances[word] = float(chi_squared(entry[None], reference[None])[0, 0])
        return dictionary_score(learnt, self.keywords, distances)

    def confusions(self) -> Counter[tuple[str, str]]:
        """Count the word given for each true word of single objects; '' where there was none."""
        counts: Counter[tuple[str, str]] = Counter()
        for item, guesses in zip(self.questions, self._guesses, strict=True):
            said = {guess.channel: guess.word for guess in guesses}
            for word in item.truth if len(item.objects) == 1 else ():
                is_said = any(guess.word == word for guess in guesses)
                counts[word, word if is_said else said.get(self.channels[word], '')] += 1
        return counts

    @cached_property
    def _objects(self) -> list[Percept]:
        return [thing for item in self.questions for thing in item.objects]

    @cached_property
    def _guesses(self) -> list[list[Guess]]:
        """Give each question's guesses, less those in channels that its truth is silent on."""
        answers = []
        for item in self.questions:
            spoken = {self.channels.get(word) for word in item.truth}
            answers.append(
                [
                    guess
                    for thing in item.objects
                    for guess in self.learner.describe(thing)
                    if guess.channel in spoken or guess.channel not in thing or None in spoken
                ]
            )
        return answers

    def _all_phrases(self) -> dict[tuple[str, ...], None]:
        return dict.fromkeys(phrase for item in self.questions for phrase in _phrases(item))

    def _wanted(self, item: Item) -> int:
        """Count the words of a full answer. Those of one object in one channel are synonyms."""
        if len(item.objects) > 1:
            return len(item.truth)
        return len({self.channels[word] for word in item.truth})


def _phrases(item: Item) -> list[tuple[str, ...]]:
    """The truth of several objects does not say which word is whose, so ask word by word."""
    return [item.truth] if len(item.objects) == 1 else [(word,) for word in item.truth]


EXAM_MEASURES: Mapping[str, Callable[[Exam], float]] = {
    't2img': Exam.t2img,
    'img2t': Exam.img2t,
    'dared': Exam.dared,
    'strongest': Exam.strongest,
    'error': Exam.error,
    'lexicon': Exam.lexicon,
    'filtered': Exam.filtered,
    'dictionary': Exam.dictionary,
}
