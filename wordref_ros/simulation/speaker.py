"""A tutor's sentences, as said and as a recogniser mishears them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordref_ros.errors import WordrefError, unknown
from wordref_ros.simulation.vocabulary import vocabulary

# With the frames' weights, these give the 4.0 words a sentence of the thesis's section 4.1.
_BARE, _PREDICATED, _OPENED, _CLOSED = 0.06, 0.03, 0.2, 0.06
_CONFORMITY = 0.6  # the lower, the more speakers differ in their favourite sentences


@dataclass(frozen=True)
class Mention:
    """What is to be said of one object, by English names; what is None is left unsaid."""

    shape: str | None
    colour: str | None = None
    size: str | None = None  # 'big' or 'small'


class Speaker:
    """One person, with habits of speech that depend on the seed.

    Args:
        language: `fr` or `en`.
        agreement: Whether French adjectives agree with their noun. The thesis's do not.
        seed: For the habits, and for every later choice.
    """

    def __init__(self, language: str = 'fr', *, agreement: bool = True, seed: int = 0) -> None:
        self.vocabulary = vocabulary(language)
        self._agreement = agreement
        self._random = np.random.default_rng(seed)
        weights = np.array(list(self.vocabulary.frames.values()))
        self._habits = self._random.dirichlet(_CONFORMITY * weights)

    def describe(self, *mentions: Mention) -> str:
        """Say one natural sentence about one or more objects."""
        if not mentions or not all(mention.shape or mention.colour for mention in mentions):
            raise WordrefError('a sentence needs a shape or a colour for each of its objects')
        parts = [self._clause(mentions)]
        if self._random.random() < _OPENED:
            parts.insert(0, self._pick(self.vocabulary.openers))
        if self._random.random() < _CLOSED:
            parts.append(self._pick(self.vocabulary.closers))
        return ' '.join(parts)

    def keywords(self, *mentions: Mention) -> tuple[str, ...]:
        """Give only the nouns and adjectives, in the forms and order of a noun phrase."""
        return tuple(
            self._word(role, mention)
            for mention in mentions
            for role in self.vocabulary.order
            if getattr(mention, role)
        )

    def chat(self) -> str:
        """Say something that is about no object."""
        return self._pick(self.vocabulary.chatter)

    def mishear(self, sentence: str, lost: Sequence[str]) -> str:
        """Write a sentence as a recogniser would that missed these keywords."""
        masculine = {feminine: plain for plain, feminine in self.vocabulary.adjectives.values()}

        def heard(word: str) -> str:
            alike = self.vocabulary.mishearings.get(masculine.get(word, word), ())
            return self._pick((*alike, *self._random.choice(self.vocabulary.garble, 2).tolist()))

        return ' '.join(heard(word) if word in lost else word for word in sentence.split())

    def understand(self, reply: str) -> frozenset[str]:
        """Give the English names of the shapes and colours in a reply, in any agreed form."""
        said = set(re.findall(r'\w+', unicodedata.normalize('NFC', reply).lower()))
        forms = {shape: (noun,) for shape, noun in self.vocabulary.nouns.items()}
        return frozenset(
            name
            for name, words in {**forms, **self.vocabulary.adjectives}.items()
            if name not in ('big', 'small')
            and any(word + plural in said for word in words for plural in ('', 's', 'x'))
        )

    def _clause(self, mentions: Sequence[Mention]) -> str:
        words, first = self.vocabulary, mentions[0]
        if len(mentions) == 1:
            if not first.shape:
                return self._pick(words.colour_alone).format(colour=self._word('colour', first))
            chance = self._random.random()
            if chance < _BARE:
                return ' '.join(self.keywords(first))
            if chance < _BARE + _PREDICATED and first.colour:
                this = self._phrase(Mention(first.shape, size=first.size), words.demonstratives)
                return words.predication.format(this=this, colour=self._word('colour', first))
        things, these = (
            f' {words.conjunction} '.join(self._phrase(mention, forms) for mention in mentions)
            for forms in (words.articles, words.demonstratives)
        )
        frame = list(words.frames)[self._random.choice(len(self._habits), p=self._habits)]
        return frame.format(things=things, these=these)

    def _phrase(self, mention: Mention, determiners: tuple[str, str, str]) -> str:
        words = self.keywords(mention)
        usual, before_vowel, feminine = determiners
        masculine = before_vowel if words[0][0] in 'aeiou' else usual
        return ' '.join((feminine if self._is_feminine(mention) else masculine, *words))

    def _word(self, role: str, mention: Mention) -> str:
        name: str = getattr(mention, role)
        known = self.vocabulary.nouns if role == 'shape' else self.vocabulary.adjectives
        if name not in known:
            raise unknown(role, name, known)
        if role == 'shape':
            return self.vocabulary.nouns[name]
        return self.vocabulary.adjectives[name][self._agreement and self._is_feminine(mention)]

    def _is_feminine(self, mention: Mention) -> bool:
        return self.vocabulary.nouns.get(mention.shape or '') in self.vocabulary.feminine

    def _pick(self, choices: Sequence[str]) -> str:
        """Choose by Zipf's law, which gives speech its long tail of rare words."""
        weights = 1 / np.arange(1, len(choices) + 1)
        return choices[self._random.choice(len(choices), p=weights / weights.sum())]
