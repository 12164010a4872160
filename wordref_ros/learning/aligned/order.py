"""Evidence from word order: words that come in the same places have the same role.

A role is a channel, or none. There is no grammar: each word is judged by the roles of the *other*
words that have had its neighbours. A tutor with no regular order thus gives no evidence.
"""

import numpy as np
from scipy.sparse import csr_matrix

from wordref_ros.learning.aligned.arrays import TINY, Floats, Ints, Table, shares
from wordref_ros.learning.aligned.channel import SENSES
from wordref_ros.learning.aligned.experience import EDGE, Experience
from wordref_ros.learning.aligned.review import Review

LONG_WORD = 4
"""Letters, from which a word's length is no argument against its being a name."""

_NOTED = 40  # uses of a word, after which its new neighbours are no longer noted
_SMOOTHING = 0.35  # words' worth of doubt about a context
_IRREGULAR = 0.1  # the share of words that may be anywhere, whatever the tutor's habits
_ATTESTED = 0.3  # other words in a role, at which order counts half in its favour

# Hunches, as log odds that a word names something.
_SHORT_WORD = np.log([1, 0.15, 0.25, 0.5, 1])  # by length: the commonest words are the shortest
_EARLY_WORD = np.log([4, 0.6, 0.35])  # by words to come: talk to a learner ends on its point
_EARLY_LASTS = 30  # lessons, after which that counts half


class Bigrams:
    """How often each word has followed each other."""

    def __init__(self) -> None:
        self.table = Table(left=0, right=0, count=0)
        self._rows: dict[tuple[int, int], int] = {}

    def add(self, experience: Experience) -> None:
        """Count the latest lesson's."""
        start = experience.first_mention(len(experience.lessons) - 1)
        words = experience.mentions['word'][start:].tolist()
        for pair in zip([EDGE, *words], [*words, EDGE], strict=True) if words else ():
            if pair not in self._rows and min(len(experience.uses[w]) for w in pair) <= _NOTED:
                self._rows[pair] = int(self.table.add(left=pair[0], right=pair[1])[0])
            if pair in self._rows:
                self.table['count'][self._rows[pair]] += 1

    def counts(self, left: Ints, right: Ints) -> Ints:
        """Look pairs up."""
        pairs = zip(left.tolist(), right.tolist(), strict=True)
        rows = np.array([self._rows.get(pair, -1) for pair in pairs])
        return np.where(rows < 0, 0, self.table['count'][rows])

    def reindex(self) -> None:
        """Catch up with a table that was loaded."""
        pairs = zip(self.table['left'].tolist(), self.table['right'].tolist(), strict=True)
        self._rows = {pair: row for row, pair in enumerate(pairs)}


class Order:
    """What the places of a review's mentions say of their roles.

    Attributes:
        freshness: From 0 to 1, how far each mention is a choice of the tutor's. "Une" before
            "tasse" is not, after the first time: it comes with the rarer word.
    """

    def __init__(self, experience: Experience, bigrams: Bigrams, review: Review) -> None:
        self._review = review
        mentions, table = experience.mentions, bigrams.table
        word = review.words[review.word]
        before, after = (mentions[side][review.mentions] for side in ('before', 'after'))
        uses = np.bincount(table['right'], table['count'], len(experience.words)) + 1e-9
        together = bigrams.counts(before, word), bigrams.counts(word, after)
        self._sides = [
            _Side(table['right'], table['left'], table['count'], uses, word, before, together[0]),
            _Side(table['left'], table['right'], table['count'], uses, word, after, together[1]),
        ]
        lengths = np.fromiter(map(len, experience.words), int)
        rarity = lengths / 100 - uses  # of two words heard as often, the longer is the rarer
        self.freshness = np.ones(len(word))
        for other, count in zip((before, after), together, strict=True):
            is_rarer = rarity[other] > rarity[word]
            implied = np.where(is_rarer, count / uses[other], 0)
            self.freshness = np.minimum(self.freshness, np.maximum(count, 1.0) ** -implied)
        self._by_length = _SHORT_WORD.take(lengths[word], mode='clip')
        places = _EARLY_WORD.take(mentions['to_come'][review.mentions], mode='clip')
        # A list of several things has several points, and the tutor's own order soon takes over.
        self._by_place = places / review.shown / (1 + len(experience.lessons) / _EARLY_LASTS)

    def hunches(self, *, by_place: bool) -> Floats:
        """Give (senses, 1) log odds of naming anything, from a word's length and perhaps place."""
        senses = self._review.sense
        uses = np.maximum(senses.sum(np.ones(len(senses.of))), 1)
        return (senses.sum(self._by_length + by_place * self._by_place) / uses)[:, None]

    def odds(self, chances: Floats) -> Floats:
        """Give (senses, channels) log odds, from every word's (words, channels) chances."""
        roles = np.column_stack([chances, np.maximum(1 - chances.sum(axis=1), 0)])
        logs = np.add(*(side.logs(roles) for side in self._sides))
        senses = self._review.sense
        uses = np.maximum(senses.sum(np.ones(len(senses.of))), 1)
        # A word's places are much alike, so they count for less than their number.
        odds = senses.sum(logs[:, :-1] - logs[:, -1:]) / np.sqrt(uses)[:, None]
        # A place where fillers are rare is no argument for a role that no other word has.
        others = np.maximum(chances.sum(axis=0) - chances[self._review.senses // SENSES], 0)
        return np.where(odds > 0, odds * others / (others + _ATTESTED), odds)


class _Side:
    """Predicts a role from the neighbour on one side: from that word, or else from its role.

    Args:
        words: With `neighbours` and `counts`, every bigram.
        neighbours: The word on this side.
        counts: How often the two were heard.
        uses: How often each word was.
        word: With `neighbour` and `count`, the bigram of each mention to be judged.
        neighbour: Likewise.
        count: Likewise.
    """

    def __init__(
        self,
        words: Ints,
        neighbours: Ints,
        counts: Ints,
        uses: Floats,
        word: Ints,
        neighbour: Ints,
        count: Ints,
    ) -> None:
        weights = np.where(
            np.arange(len(uses)) == EDGE, 0, np.sqrt(np.minimum(uses, _NOTED)) / uses
        )
        self._matrix = csr_matrix((counts * weights[words], (words, neighbours)), 2 * [len(uses)])
        self._transposed = self._matrix.T
        self._word, self._neighbour, self._own = word, neighbour, count * weights[word]

    def logs(self, roles: Floats) -> Floats:
        """Give (mentions, roles): the log of how much likelier each role is here than anywhere."""
        own = roles[self._word]
        classes = np.column_stack([roles, np.zeros(len(roles))])
        classes[EDGE] = np.arange(classes.shape[1]) == roles.shape[1]
        beside = self._matrix @ classes  # (words, classes)
        by_class = beside.T @ roles - beside[self._word, :, None] * own[:, None]
        by_class = np.maximum(by_class, 0)  # (mentions, classes, roles), without the word itself
        anywhere = shares(by_class.sum(axis=1) + TINY)
        guess = np.einsum(
            'mc,mcr->mr', classes[self._neighbour], _lift(by_class, anywhere[:, None])
        )
        by_word = (self._transposed @ roles)[self._neighbour] - self._own[:, None] * own
        lifts = _lift(np.maximum(by_word, 0), anywhere, guess)
        logs: Floats = np.log(_IRREGULAR + (1 - _IRREGULAR) * lifts)
        return logs


def _lift(counts: Floats, anywhere: Floats, guess: Floats | float = 1) -> Floats:
    """Give how many times more often than by chance each role was seen, or with little, a guess."""
    by_chance = counts.sum(axis=-1, keepdims=True) * anywhere
    lifts: Floats = (counts + _SMOOTHING * guess) / (by_chance + _SMOOTHING)
    return lifts
