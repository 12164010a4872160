"""The `Learner` protocol, over the model's parts."""

from collections.abc import Iterator, Sequence

import numpy as np

from wordref_ros.learning.aligned.arrays import Floats, Ints, Table
from wordref_ros.learning.aligned.channel import SENSES, Channel
from wordref_ros.learning.aligned.confounds import confounded, resemblance
from wordref_ros.learning.aligned.doubts import expected_gains
from wordref_ros.learning.aligned.experience import EDGE, Experience
from wordref_ros.learning.aligned.inference import infer
from wordref_ros.learning.aligned.meanings import Meanings, listed
from wordref_ros.learning.aligned.order import Bigrams
from wordref_ros.learning.aligned.review import Review
from wordref_ros.learning.aligned.schedule import LINKS_AFRESH, Schedule
from wordref_ros.learning.protocol import Percept, Snapshot
from wordref_ros.learning.spellings import pack_words, unpack_words
from wordref_ros.messages.words import SURE_ENOUGH, Guess


class AlignedLearner:
    """Learns what words name from few lessons. It has no settings, and draws no random numbers."""

    def __init__(self) -> None:
        self._experience = Experience()
        self._bigrams = Bigrams()
        self._schedule = Schedule(self._experience)
        self._is_afresh, self._is_stale = True, False
        self._meanings: list[Meanings] | None = None
        self._confounded: Ints | None = None

    def learn(
        self, objects: Sequence[Percept], words: Sequence[str], denied: Sequence[str] = ()
    ) -> None:
        """Take one lesson: the words said of these objects, in order, and any said to be wrong."""
        if not any(objects) or not any([*words, *denied]):
            return
        experience = self._experience
        is_huge = len(objects) * len(words) > LINKS_AFRESH
        if is_huge:  # no later review will hold every word
            self._settle()
        news = experience.add(objects, words, denied)
        self._is_afresh &= not is_huge
        self._bigrams.add(experience)
        self._schedule.add(news)
        self._meanings = self._confounded = None
        if self._schedule.is_due_afresh(news, again=self._is_afresh):
            # Beliefs formed afresh owe nothing to earlier ones, and so can wait to be asked for.
            self._is_afresh = self._is_stale = True
        elif self._is_afresh:  # once more, since the last such review may never have been made
            self._is_afresh, self._is_stale = False, True
            self._settle()
        elif any(denied) or not self._schedule.can_wait(news):
            self._review(self._schedule.choose(news), afresh=False)

    def describe(self, thing: Percept) -> list[Guess]:
        """Give the best word of each channel that has one, however unsure, the surest first."""
        spellings, guesses = list(self._experience.words), []
        limits = self._limits([thing])[:, 0]
        for meanings in self._channels():
            if meanings.space.name in thing and len(meanings.words):
                (word,), (chance,) = meanings.name(meanings.space.units([thing]))
                chance = float(min(chance, limits[word]))
                guesses.append(Guess(spellings[word], meanings.space.name, chance))
        return sorted(guesses, key=lambda guess: -guess.confidence)

    def find(self, words: Sequence[str], objects: Sequence[Percept]) -> list[float]:
        """Score from 0 to 1 how well each object fits a phrase; all 0 if no word of it is known."""
        return list(map(float, self.find_each([words], objects)[0]))

    def find_each(self, phrases: Sequence[Sequence[str]], objects: Sequence[Percept]) -> Floats:
        """Do as `find` does for many phrases at once: (phrases, objects)."""
        numbers = self._experience.words
        fits, known = np.zeros((len(numbers), len(objects))), np.zeros(len(numbers))
        for meanings in self._channels():
            np.maximum.at(fits, meanings.words, meanings.truths(meanings.space.units(objects)).T)
            np.maximum.at(known, meanings.words, meanings.chances)
        fits = np.minimum(fits, self._limits(objects))
        scores = np.zeros((len(phrases), len(objects)))
        for score, phrase in zip(scores, phrases, strict=True):
            heard = np.unique([numbers.get(word, EDGE) for word in ('', *phrase)])
            # The names in the phrase or, failing that, the word most like one.
            names = heard[known[heard] >= min(known[heard].max(), SURE_ENOUGH)]
            score[:] = fits[names].prod(axis=0) ** (1 / len(names))
        return scores

    def interest(self, thing: Percept) -> float:
        """Say from 0 to 1 how much there is left to learn from this object."""
        return self.interests([thing])[0]

    def interests(self, things: Sequence[Percept]) -> list[float]:
        """Do as `interest` for many objects at once."""
        if not self._experience.channels:
            return [1.0] * len(things)
        gains, _ = expected_gains(self._experience, self._channels(), things)
        return list(map(float, gains.max(axis=1)))

    def gains(self, things: Sequence[Percept]) -> Floats:
        """Give (objects, channels): what a lesson is expected to teach; 1 is a whole name."""
        if not self._experience.channels:
            return np.ones((len(things), 1))
        gains, at_once = expected_gains(self._experience, self._channels(), things)
        return gains * at_once[:, None]

    def likeness(self, things: Sequence[Percept], other: Percept) -> Floats:
        """Give (objects, channels): the chance that each would get the same name as another."""
        if not self._experience.channels:
            return np.zeros((len(things), 1))
        return np.hstack(
            [m.likeness(m.space.units(things), m.space.units([other])) for m in self._channels()]
        )

    def lexicon(self) -> list[Guess]:
        """List the words believed to name something, once for each channel that they name in."""
        guessed = self._guessed()
        spellings, entries = list(self._experience.words), []
        for channel in self._experience.channels:
            best = listed(self._experience, channel).reshape(-1, SENSES).max(axis=1)
            best[guessed] = np.minimum(best[guessed], SURE_ENOUGH)
            entries += [
                Guess(spellings[word], channel.space.name, float(best[word]))
                for word in np.flatnonzero(best >= SURE_ENOUGH).tolist()
            ]
        return entries

    def snapshot(self) -> Snapshot:
        """Give the whole state."""
        self._settle()
        spaces = [channel.space for channel in self._experience.channels]
        return {
            'spellings': pack_words(self._experience.words),
            'afresh': np.array(self._is_afresh),
            'channels': np.array([space.name for space in spaces], str),
            'lengths': np.array([space.length for space in spaces], int),
            **{
                f'{name}.{column}': values
                for name, table in self._tables()
                for column, values in table.save().items()
            },
        }

    def restore(self, snapshot: Snapshot) -> None:
        """Become the learner that gave this snapshot."""
        experience = self._experience
        experience.words = {word: at for at, word in enumerate(unpack_words(snapshot['spellings']))}
        shapes = zip(snapshot['channels'].tolist(), snapshot['lengths'].tolist(), strict=True)
        experience.channels = [Channel(name, length) for name, length in shapes]
        for name, table in self._tables():
            table.load({key.removeprefix(f'{name}.'): values for key, values in snapshot.items()})
        experience.reindex()
        self._bigrams.reindex()
        self._is_afresh, self._is_stale = bool(snapshot['afresh']), False
        self._meanings = self._confounded = None

    def _tables(self) -> Iterator[tuple[str, Table]]:
        experience = self._experience
        yield 'lessons', experience.lessons
        yield 'mentions', experience.mentions
        yield 'denials', experience.denials
        yield 'bigrams', self._bigrams.table
        yield 'reviewed', self._schedule.table
        for at, channel in enumerate(experience.channels):
            yield f'space{at}', channel.space.table
            yield f'objects{at}', channel.objects
            yield f'denials{at}', channel.denials
            yield f'links{at}', channel.links
            yield f'senses{at}', channel.senses

    def _settle(self) -> None:
        if self._is_stale:
            self._review(np.flatnonzero(list(map(len, self._experience.uses))), afresh=True)
            self._is_stale = False

    def _review(self, words: Ints, *, afresh: bool) -> None:
        experience = self._experience
        if len(words):
            since = 0 if afresh else self._schedule.reviewed
            review = Review(experience, words, whole=afresh, since=since)
            infer(experience, self._bigrams, review, afresh=afresh)
            self._schedule.note(review.words)

    def _guessed(self) -> Ints:
        self._settle()
        if self._confounded is None:
            self._confounded = confounded(self._experience)
        return self._confounded

    def _limits(self, things: Sequence[Percept]) -> Floats:
        """Give (words, objects): how sure it may be at most, given the words' other readings."""
        limits, words = np.ones((len(self._experience.words), len(things))), self._guessed()
        limits[words] = resemblance(self._experience, self._channels(), words, things)
        return limits

    def _channels(self) -> list[Meanings]:
        self._settle()
        if self._meanings is None:
            self._meanings = [Meanings(self._experience, c) for c in self._experience.channels]
        return self._meanings
