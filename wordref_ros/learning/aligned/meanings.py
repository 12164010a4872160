"""From beliefs about words to names for objects, and how sure to be of them."""

import numpy as np

from wordref_ros.learning.aligned.arrays import TINY, Flags, Floats, Ints, shares
from wordref_ros.learning.aligned.channel import SENSES, UNLIKELY, Channel
from wordref_ros.learning.aligned.experience import Experience
from wordref_ros.learning.aligned.space import nearness
from wordref_ros.messages.words import SURE_ENOUGH

# Distances are shares of the channel's scale.
_FIRST_WIDTH = 0.3  # between two things of one kind, until the tutor's words show better
_USUAL_WEIGHT = 4  # objects' worth of belief that a word is as wide as the others
_LEAST_EXPECTED = 0.05  # the light and the pose will change more than they have so far
_REACH = 0.8  # of the geometric mean, where a word is as likely true as not
_DOUBT = 0.1  # added to a distance for each factor of e by which the sense is in doubt
_SAME_KIND = 0.3  # the most between the means of synonyms; wide kinds have means closer together
_LEAST_VETO = 0.15  # how far a denial reaches
_LATER = 1.5  # and how much further than the uses that it corrects
_SOFTNESS = 0.05  # a mean that is this much further from an object has e times less of it
_UNNAMED = 256  # the latest objects, among which unnamed ones are looked for
_ATTESTED = 1.5  # trusted uses, which take two hearings at least
_MINOR = 0.4  # of the names given to its things: some other word is said more


def listed(experience: Experience, channel: Channel) -> Floats:
    """Give each sense's confidence, or 0 where it is likelier a mishearing than a synonym.

    That is where it has hardly been heard, and the robot would use another word for its objects.
    """
    table, confidences = channel.senses, channel.confidences
    is_sure = confidences >= SURE_ENOUGH
    (weak,) = np.nonzero(is_sure & (table['trusted'] < _ATTESTED) & (table['share'] < _MINOR))
    if len(weak):
        usual, _ = Meanings(experience, channel, among=is_sure).name(table['mean'][weak])
        confidences[weak[usual != weak // SENSES]] = 0
    return confidences


class Meanings:
    """The senses that may name something in one channel, each as the mean of its objects.

    A word reaches out to the geometric mean of three distances: that expected of its own objects,
    that of the nearest other kind, and that between unlike things. So it reaches less far where
    kinds are tight, or crowded.

    Attributes:
        words: Each sense's word.
        chances: That each names what its mean says.
    """

    def __init__(
        self, experience: Experience, channel: Channel, among: Flags | bool = True
    ) -> None:
        self.space, table = channel.space, channel.senses
        (senses,) = np.nonzero((table['count'] > 0.01) & (table['chance'] > 0) & among)
        self.words, self.chances = senses // SENSES, channel.confidences[senses]
        self._means, self._counts = table['mean'][senses], np.maximum(table['count'][senses], 1)
        pairs, scale = self.chances * (self._counts - 1), self.space.scale
        widths = table['width'][senses]
        usual = (pairs @ widths + _FIRST_WIDTH * scale) / (pairs.sum() + 1)
        cosines = 1 - (pairs * widths + _USUAL_WEIGHT * usual) / (pairs + _USUAL_WEIGHT)
        to_mean = cosines / np.sqrt(cosines + (1 - cosines) / self._counts)
        self._width, self._expected = (
            usual / scale,
            np.maximum((1 - to_mean) / scale, _LEAST_EXPECTED),
        )
        self._trusted = table['trusted'][senses]
        # A mishearing's few objects may be nearer to a thing than the mean of the usual word's.
        self._standing = np.sqrt(np.minimum(table['share'][senses] / _MINOR, 1))
        rows = channel.objects['row']
        words, denied = experience.standing_denials(self.words, channel)
        self._denied_senses, denial = np.nonzero(self.words[:, None] == words)
        self._denied = self.space.vectors[rows[denied[denial]]]
        if (self.chances > UNLIKELY).any():
            recent = np.arange(max(len(rows) - _UNNAMED, 0), len(rows))
            self._adopt(self.space.vectors[np.unique(rows[recent[channel.filled(recent) < 0.5]])])

    def truths(self, units: Floats) -> Floats:
        """Give (objects, senses): the chance that each sense is true of each object."""
        return self._judge(units)[0] if len(self.words) else np.zeros((len(units), 0))

    def name(self, units: Floats) -> tuple[Ints, Floats]:
        """Give each object's best word, and the chance that it is true."""
        truths, favour = self._judge(units)
        best = favour.argmax(axis=1)
        return self.words[best], truths[np.arange(len(units)), best]

    def likeness(self, units: Floats, others: Floats) -> Floats:
        """Give (objects, others): the chance that the two are of one kind."""
        return nearness(self.space.apart(units, others), _REACH * self._width ** (1 / 3))

    def _judge(self, units: Floats) -> tuple[Floats, Floats]:
        """Give each sense's truth of each object, and how far it is to be preferred as its name."""
        distances = self.space.apart(units, self._means)
        allowed = self._allowed(units, distances)
        chances = self.chances * allowed
        remoteness = distances - _DOUBT * np.log(chances * self._standing + TINY)
        nearest = self._synonyms(remoteness.argmin(axis=1))
        likely = np.where(chances >= 0.5, distances, 1)
        rivals = np.where(
            nearest,
            likely.min(axis=1, keepdims=True, initial=1, where=~nearest),
            likely.min(axis=1, keepdims=True, initial=1, where=nearest),
        )
        reach = _REACH * np.cbrt(self._expected * np.maximum(rivals, self._expected))
        # Of the words for the nearest kind, say the usual one: a rare one may have been misheard.
        # And a word that was half denied is not worth the risk.
        favour = nearest * (chances * allowed**2 * self._trusted + TINY)
        return chances * nearness(distances, reach), favour

    def _synonyms(self, senses: Ints) -> Flags:
        """Say which senses are of the same kind as each of these."""
        apart = self.space.apart(self._means[senses], self._means)
        return np.asarray(apart < _SAME_KIND * max(1 - self._width, 0.3) ** 2)

    def _adopt(self, units: Floats) -> None:
        """Let objects that nobody named draw the mean of the word that would have named them."""
        distances = self.space.apart(units, self._means).astype(float)
        weights = shares(self.chances * np.exp(-distances / _SOFTNESS)) * self.truths(units)
        sums = self._counts[:, None] * self._means + weights.T @ units
        lengths = np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), TINY)
        self._means = (sums / lengths).astype(np.float32)

    def _allowed(self, units: Floats, distances: Floats) -> Floats:
        """Let a denial hold wherever the denied object is about as near as the word's own are."""
        allowed = np.ones(distances.shape) * units.any(axis=1, keepdims=True)
        own = np.maximum(_LATER * distances[:, self._denied_senses], _LEAST_VETO)
        vetoes = nearness(self.space.apart(units, self._denied), own)
        np.minimum.at(allowed.T, self._denied_senses, 1 - vetoes.T)
        return allowed
