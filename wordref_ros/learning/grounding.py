"""Which words a topic model may trust, and of which objects.

The thesis's learners always answer, and keep some articles among their keywords. A robot must
also know when to keep quiet. A word is trusted when the objects that it was said of are alike in
a channel, unlike the others, and not already accounted for there by a better word.
"""

from bisect import bisect_left
from itertools import compress, pairwise
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from wordref_ros.learning.corpus import Corpus
from wordref_ros.learning.evidence import Evidence, Flags
from wordref_ros.learning.naming import Meaning, Naming, doubted
from wordref_ros.messages.words import SURE_ENOUGH

_RECENT = 128  # lessons that always count
_DEPTH = 8  # so do the last few of each word,
_MOST = 768  # up to this many in all
_MOST_OBJECTS = 4 * _MOST  # each is compared with every other; half may be of the recent lessons
_DOUBT = 0.55  # what is left of the doubt about a word after each lesson that agrees
_SHORT = 3  # letters; in every language the commonest grammatical words are short
_MOSTLY = 0.75


def ground(corpus: Corpus) -> Naming:
    """Find the meaning of each word that has one, the best supported first."""
    lessons = _sample(corpus) if len(corpus) else []
    meanings = _Inquiry(corpus, lessons).meanings() if lessons else {}
    return Naming(corpus, {word: doubted(corpus, word, one) for word, one in meanings.items()})


def _sample(corpus: Corpus) -> list[int]:
    """Pick a bounded number of lessons and objects, in which old words are still represented."""
    recent = bisect_left(corpus.starts, corpus.starts[-1] - _MOST_OBJECTS // 2, hi=len(corpus) - 1)
    recent = max(recent, len(corpus) - _RECENT)
    chosen, objects = set(range(recent, len(corpus))), corpus.starts[-1] - corpus.starts[recent]
    for lessons in sorted(corpus.said_in, key=len, reverse=True):
        if len(chosen) >= _MOST or objects >= _MOST_OBJECTS:
            break
        objects += sum(len(corpus.shown(at)) for at in lessons[-_DEPTH:] if at not in chosen)
        chosen.update(lessons[-_DEPTH:])
    return sorted(lesson for lesson in chosen if corpus.said[lesson])


class _Inquiry:
    """Words claim objects' channels, the best supported first. Words are numbered afresh."""

    def __init__(self, corpus: Corpus, lessons: list[int]) -> None:
        self._numbers = sorted({word for lesson in lessons for word in corpus.said[lesson]})
        columns = {number: column for column, number in enumerate(self._numbers)}
        self._sentences = [[columns[word] for word in corpus.said[lesson]] for lesson in lessons]
        self._said = np.zeros((len(columns), len(lessons)), np.bool_)
        self._said_in: list[list[int]] = [[] for _ in columns]
        for lesson, sentence in enumerate(self._sentences):
            self._said[sentence, lesson] = True
            for word in set(sentence):
                self._said_in[word].append(lesson)
        self._counts = self._said.sum(axis=1)
        objects, starts = corpus.gather(lessons)
        self._evidence = {
            channel: Evidence(objects[:, span], starts, self._said)
            for channel, span in corpus.layout.spans.items()
            if objects[:, span].any()
        }
        self._shown = len(objects)
        self._long = [len(corpus.words[number]) > _SHORT for number in self._numbers]
        endings = np.bincount([said[-1] for said in self._sentences], minlength=len(columns))
        self._final = 2 * endings > self._counts

    def meanings(self) -> dict[int, Meaning]:
        """Let the words claim, then let them claim again without the mere articles among them."""
        from_end = {w: len(said) - i for said in self._sentences for i, w in enumerate(said)}
        # What is said of everything tells nothing, unless there has only been one thing to say.
        varied = len({said[-1] for said in self._sentences}) > 1
        everywhere = (self._said.mean(axis=1) >= 0.9) & ~self._final & varied
        candidates = np.flatnonzero(~everywhere).tolist()
        # In a tie the word said later wins: tutors put what matters at the end.
        supports = self._supports().tolist()
        ranking = sorted(candidates, key=lambda word: (-round(supports[word], 4), from_end[word]))
        for _ in range(2):
            named = {channel: np.zeros(self._shown, np.bool_) for channel in self._evidence}
            meanings = {word: found for word in ranking if (found := self._claim(word, named))}
            idle = set()
            for word in reversed(list(meanings)):
                if self._idle(word, meanings):
                    del meanings[word]
                    idle.add(word)
            if not idle:
                break
            ranking = [word for word in ranking if word not in idle]
        return {self._numbers[word]: meaning for word, meaning in meanings.items()}

    def _supports(self) -> NDArray[np.float64]:
        supports = [
            each.qualities
            * np.sqrt(each.separation)
            * np.where(each.count > 1, 1 - _DOUBT**each.count, 0.1)
            for each in self._evidence.values()
        ]
        priors = np.select([self._final, np.array(self._long)], [1, 0.7], 0.5)
        return np.asarray(priors * np.max(supports, axis=0))

    def _companions(self, word: int) -> set[int]:
        return set().union(*(self._sentences[lesson] for lesson in self._said_in[word]))

    def _claim(self, word: int, named: dict[str, Flags]) -> Meaning | None:
        """Give a word the channel that suits it best among those where its objects lack a name."""
        evidence = self._evidence
        worth = {channel: each.quality(word, named[channel]) for channel, each in evidence.items()}
        best = max(worth.values())
        if best < SURE_ENOUGH:
            return None
        # Where several channels do well, the richest is the least likely to do so by chance.
        channel = max(
            (channel for channel in worth if worth[channel] >= max(0.7 * best, SURE_ENOUGH)),
            key=lambda channel: evidence[channel].roots.shape[1],
        )
        examples = evidence[channel].examples(word)
        named[channel][examples] = True
        regions = {
            name: (each.roots[each.examples(word)].mean(axis=0), float(each.reach[word]))
            for name, each in evidence.items()
            if name == channel or each.qualities[word] >= 0.85
        }
        companions = frozenset(self._numbers[other] for other in self._companions(word))
        return Meaning(channel, best * (1 - _DOUBT ** len(examples)), regions, companions)

    def _idle(self, word: int, meanings: dict[int, Meaning]) -> bool:
        """Tell whether other words foretell this one, as nouns do their article, to no purpose."""
        # An adjective is foretold too, until its noun comes in another colour. Unlike an article,
        # it ends the sentence, or is a long word beside its noun that is hardly ever left out.
        if self._final[word]:
            return False
        trusted = min(SURE_ENOUGH, meanings[word].belief)
        evidence = self._evidence[meanings[word].channel]
        rivals = [
            other
            for other in self._companions(word) - {word}
            if other in meanings and meanings[other].belief >= trusted
        ]
        alongside = (self._said[rivals] & evidence.matches[word]).sum(axis=1)
        heralds = set(compress(rivals, alongside >= _MOSTLY * self._counts[rivals]))
        sentences = [self._sentences[lesson] for lesson in self._said_in[word]]
        if fmean(not heralds.isdisjoint(sentence) for sentence in sentences) < _MOSTLY:
            return False
        adjacent = fmean(
            any(word in pair and not heralds.isdisjoint(pair) for pair in pairwise(sentence))
            for sentence in sentences
        )
        return not (self._long[word] and min(adjacent, evidence.qualities[word]) >= _MOSTLY)
