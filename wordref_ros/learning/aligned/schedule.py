"""When lessons are reviewed, and which words with them."""

from math import log

import numpy as np

from wordref_ros.learning.aligned.arrays import Floats, Ints, Table
from wordref_ros.learning.aligned.channel import RADII, SENSES, UNLIKELY
from wordref_ros.learning.aligned.experience import Experience
from wordref_ros.learning.aligned.inference import word_chances
from wordref_ros.learning.aligned.review import USES
from wordref_ros.messages.words import SURE_ENOUGH

LINKS_AFRESH = 900
"""Up to which one review can hold every word, and so start from no belief."""

_LESSONS_AFRESH = 150  # a small vocabulary never reaches that many links
_LINKS_DUE = 60  # reviewed each time, beyond the new lessons' words
_GROWTH = 1.2  # in its uses, after which any word is reviewed; or in the lessons, all words
_FAMILIAR = 12  # uses, after which one more like them changes little
_BATCH = 16  # routine lessons, which cost about as much to review together as three do apart


class Schedule:
    """Keeps, for each word, the `lesson` after which it was last reviewed, and its `uses` then."""

    def __init__(self, experience: Experience) -> None:
        self._experience = experience
        self.table = Table(lesson=0, uses=0)

    @property
    def reviewed(self) -> int:
        """How many lessons there were at the last review."""
        return int(self.table['lesson'].max())

    def add(self, news: Ints) -> None:
        """Take the latest lesson's words."""
        uses = self._experience.uses
        self.table.add(len(uses) - len(self.table))
        # A name that has lost every use is new again: its next must not wait for a review.
        self.table['uses'][[word for word in news if not uses[word]]] = 0

    def note(self, words: Ints) -> None:
        """Record a review."""
        self.table['lesson'][words] = len(self._experience.lessons)
        self.table['uses'][words] = [len(self._experience.uses[word]) for word in words]

    def is_due_afresh(self, news: Ints, *, again: bool) -> bool:
        """Say whether to doubt every belief: early on, as a new word recurs, and now and then.

        A few words reviewed alone keep to the roles that the others leave them, right or wrong.
        A word heard once may be a stray, so it counts only `again`, straight after such a lesson.
        """
        count = len(self._experience.lessons)
        has_grown = int(log(count, _GROWTH)) > int(log(max(count - 1, 1), _GROWTH))
        uses = [len(self._experience.uses[word]) for word in news]
        has_news = any(each < _FAMILIAR and (again or each > 1) for each in uses)
        is_due = count < _LESSONS_AFRESH or has_grown or has_news
        return is_due and _all_fit(self._experience)

    def can_wait(self, news: Ints) -> bool:
        """Say whether the latest lesson is routine: familiar words, of one thing that they fit."""
        experience = self._experience
        is_due = len(experience.lessons) - self.reviewed >= _BATCH
        if is_due or experience.lessons['count'][-1] > 1:
            return False
        if min(len(experience.uses[word]) for word in news) < _FAMILIAR:
            return False
        senses = SENSES * self._names(news)[:, None] + np.arange(SENSES)
        fits = np.zeros(senses.shape, bool)
        for channel in experience.channels:
            table, space = channel.senses, channel.space
            apart = space.apart(table['mean'][senses], space.vectors[channel.objects['row'][-1]])
            # As near to the mean as two of the word's objects are to each other.
            is_usual = apart < np.maximum(table['width'][senses] / space.scale, RADII.min())
            fits |= is_usual & (table['chance'][senses] >= SURE_ENOUGH)
        return bool(len(fits) and fits.any(axis=1).all())

    def choose(self, news: Ints) -> Ints:
        """Choose the words to review: the new lessons', then those that have waited longest."""
        experience, last = self._experience, self.table
        waiting = experience.mentions['word'][experience.first_mention(self.reviewed) :]
        news, (uses, links) = np.union1d(news, waiting), _sizes(experience)
        # One more use will not change what is thought of a common word that names nothing.
        urgent = np.union1d(self._names(news), news[uses[news] >= _GROWTH * last['uses'][news]])
        queue = np.argsort(last['lesson'], kind='stable')
        queue = queue[uses[queue] > 0]
        due = queue[: 1 + np.searchsorted(np.cumsum(links[queue]), _LINKS_DUE)]
        return np.union1d(urgent[uses[urgent] > 0], due)

    def _names(self, words: Ints) -> Ints:
        """Keep those that may name something."""
        chances = word_chances(self._experience.channels)[words]
        names: Ints = words[chances.sum(axis=1) > UNLIKELY]
        return names


def _all_fit(experience: Experience) -> bool:
    if _sizes(experience)[1].sum() > LINKS_AFRESH:
        return False
    # Those sizes are for lessons of the mean size, which one may far exceed.
    mentions = experience.mentions
    links = (1 + mentions['to_come']) * experience.lessons['count'][mentions['lesson']]
    return bool(links.max(initial=0) <= LINKS_AFRESH)


def _sizes(experience: Experience) -> tuple[Ints, Floats]:
    """Give each word's uses, and about how many links it brings to a review."""
    uses = np.fromiter(map(len, experience.uses), int)
    return uses, np.minimum(uses, USES) * experience.lessons['count'].mean()
