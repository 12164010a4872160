"""What the robot says of objects. Nothing here changes what it knows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wordref_ros.language.rules import rules
from wordref_ros.learning.protocol import Percept
from wordref_ros.tutoring.model import Model

_FULL_DESCRIPTION = frozenset({'shape', 'colour'})
_FAMILIAR = 3  # lessons after which a word that names nothing is taken for a mere filler


@dataclass(frozen=True)
class Answer:
    """A reply, the words that it claims for an object, and that object where it chose one."""

    text: str
    words: tuple[str, ...] = ()
    track: int | None = None
    is_negative: bool = False  # it opens with "non", so the tutor's "non" may well be agreement


@dataclass(frozen=True)
class Answers:
    """A model's answers, in one language."""

    model: Model
    language: str

    def acknowledge(self, said: Sequence[str], text: str) -> Answer:
        """Repeat a lesson's keywords, or all of it while a keyword may be hiding in the rest."""
        keywords = self.keywords(said)
        others = [form for form in said if form not in keywords]
        has_news = any(self.model.heard(form, self.language) < _FAMILIAR for form in others)
        if not keywords or (has_news and not self._is_full(keywords)):
            return Answer(self._say('learnt', [text.strip()]), tuple(keywords))
        return self._claim('learnt', keywords)

    def name(self, thing: Percept, channel: str | None = None) -> Answer:
        """Answer "what is this?", or a question about one channel."""
        names = [n for n in self.model.names(thing, self.language) if channel in (None, n.channel)]
        if not names:
            return Answer(self._say('unknown'))
        has_noun = channel or any(name.channel not in ('colour', 'size') for name in names)
        return self._claim('guess' if has_noun else 'unknown_noun', [n.word for n in names])

    def check(self, asked: Sequence[str], thing: Percept) -> Answer:
        """Answer "is this a cup?"."""
        keywords = self.keywords(asked)
        if complaint := self._complaint(asked):
            return complaint
        wrong = [form for form in keywords if not self.model.is_true(form, thing, self.language)]
        if not wrong:
            return self._claim('yes', keywords)
        doubted = self._channels(wrong)
        better = [n.word for n in self.model.names(thing, self.language) if n.channel in doubted]
        if not better:
            return Answer(self._say('unknown'))
        return Answer(self._say('no', better), tuple(better), is_negative=True)

    def find(self, asked: Sequence[str], objects: Mapping[int, Percept]) -> Answer:
        """Answer "where is the red cup?"."""
        keywords = self.keywords(asked)
        if complaint := self._complaint(asked):
            return complaint
        fitting = {key: thing for key, thing in objects.items() if self.is_named(keywords, thing)}
        if not fitting:
            return Answer(self._say('not_found', keywords))
        scores = self.model.fit(keywords, list(fitting.values()), self.language)
        _, track = max(zip(scores, fitting, strict=True))
        return Answer(self._say('found', keywords), tuple(keywords), track)

    def keywords(self, forms: Sequence[str]) -> list[str]:
        """Keep the words that name something."""
        return [form for form in forms if self.model.channels(form, self.language)]

    def unknown_word(self, asked: Sequence[str]) -> str | None:
        """Give an unknown word that may be the point of a question, as in "the red banana"."""
        keywords = self.keywords(asked)
        others = [form for form in asked if form not in keywords]
        rarest = min(others, key=lambda form: self.model.heard(form, self.language), default=None)
        if rarest is None or not keywords:
            return rarest
        is_filler = self.model.heard(rarest, self.language) >= _FAMILIAR
        return None if is_filler or self._is_full(keywords) else rarest

    def is_named(self, keywords: Sequence[str], thing: Percept) -> bool:
        """Say whether all these words hold of an object."""
        return all(self.model.is_true(form, thing, self.language) for form in keywords)

    def _complaint(self, asked: Sequence[str]) -> Answer | None:
        if unknown := self.unknown_word(asked):
            return Answer(self._say('unknown_word', [unknown]))
        return None if asked else Answer(self._say('not_understood'))

    def _channels(self, forms: Sequence[str]) -> set[str]:
        return {channel for form in forms for channel in self.model.channels(form, self.language)}

    def _is_full(self, keywords: Sequence[str]) -> bool:
        return self._channels(keywords) >= _FULL_DESCRIPTION and len(keywords) > 1

    def _claim(self, phrase: str, words: Sequence[str]) -> Answer:
        return Answer(self._say(phrase, words), tuple(words))

    def _say(self, phrase: str, words: Sequence[str] = ()) -> str:
        return rules(self.language).say(phrase, ' '.join(words))
