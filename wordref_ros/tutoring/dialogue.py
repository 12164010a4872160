"""The dialogue: each sentence of the tutor's becomes a reply and, if it teaches, a lesson."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from wordref_ros.errors import WordrefError
from wordref_ros.language.intents import Intent, Sentence, understand
from wordref_ros.language.rules import rules
from wordref_ros.language.tokens import quote
from wordref_ros.learning.protocol import Percept
from wordref_ros.messages.lessons import Change, Lesson
from wordref_ros.messages.scene import Sighting, View
from wordref_ros.messages.talk import Answered, Reply
from wordref_ros.tutoring.answers import Answer, Answers
from wordref_ros.tutoring.attention import Attention
from wordref_ros.tutoring.database import StorageError
from wordref_ros.tutoring.model import VocabularyError
from wordref_ros.tutoring.pupil import Pupil
from wordref_ros.tutoring.wording import kind_of

Mode = Literal['open', 'no_tests', 'paused']
"""A study may forbid the tutor's questions, or stop the teaching altogether."""

_CLAIM_LASTS = 20.0  # seconds within which "oui" or "non" answers what the robot said
_APOLOGIES = {StorageError: 'not_saved', VocabularyError: 'too_many_words'}


@dataclass(frozen=True)
class Turn:
    """What one sentence led to.

    Attributes:
        reply: What the robot says.
        change: What happened to the memory, if anything.
        mute: Whether to stop listening, or to start again; None for neither.
        trouble: The cause of a failure, for the log.
        missed: The sentence would have taught something, had its objects been clear.
    """

    reply: Reply
    change: Change | None = None
    mute: bool | None = None
    trouble: str | None = None
    missed: bool = False


@dataclass(frozen=True)
class _Claim:
    """The robot's last words about some objects, which the tutor may accept or reject."""

    words: tuple[str, ...]
    sightings: tuple[Sighting, ...]
    asked: float  # when the sentence that it answers ended
    time: float
    is_guess: bool  # whether a bare "oui" or "non" plainly passes judgement on it


class _PuzzledError(Exception):
    """The robot cannot go on with this sentence; the argument names the phrase that says why."""


class Dialogue:
    """The state between one sentence and the next.

    Args:
        pupil: Who learns.
        attention: What the sentences are about.
        language: The tutor's.
        perceive: Describes a sighting, as a rule from a cache.
    """

    def __init__(
        self,
        pupil: Pupil,
        attention: Attention,
        language: str,
        perceive: Callable[[Sighting], Percept],
    ) -> None:
        self._pupil = pupil
        self._attention = attention
        self.language = language
        self._perceive = perceive
        self.mode: Mode = 'open'
        self._claim: _Claim | None = None
        self._recorded: Answered | None = None  # of the sentence in hand, if it is a replayed one
        self._last_said = ''
        self._undoable: list[tuple[int, str]] = []  # this session's lessons, with their text

    def hear(
        self, text: str, start: float, end: float, now: float, recorded: Answered | None = None
    ) -> Turn:
        """Respond to a sentence spoken from `start` to `end`; `recorded` comes with a replay."""
        self._recorded = recorded
        try:
            sentence = understand(text, self.language)
        except WordrefError as error:
            return replace(self._say('too_long'), trouble=str(error))
        try:
            turn = self._respond(sentence, text, (start, end), now)
        except _PuzzledError as puzzle:
            turn = replace(self._say(str(puzzle)), missed=sentence.intent == Intent.STATE)
        except WordrefError as error:
            phrase = _APOLOGIES.get(type(error), 'cannot_see')
            turn = replace(self._say(phrase), trouble=str(error))
        if sentence.intent != Intent.REPEAT:
            self._last_said = turn.reply.text
        return turn

    def wonder(self, track: int, now: float) -> Turn:
        """Ask the tutor about an object."""
        self._attention.designate(track, now)
        self._claim = None
        turn = self._say('wonder')
        self._last_said = turn.reply.text
        return Turn(replace(turn.reply, shown=self._attention.position(track)))

    def note(self, change: Change) -> None:
        """Keep up with a lesson that was edited or removed elsewhere."""
        self._undoable = [
            (number, change.lesson.text if change.lesson and number == change.id else text)
            for number, text in self._undoable
            if change.lesson or number != change.id
        ]

    def _respond(
        self, sentence: Sentence, text: str, span: tuple[float, float], now: float
    ) -> Turn:
        if self.mode == 'paused' and sentence.intent not in (Intent.MUTE, Intent.UNMUTE):
            return self._say('paused')
        if self.mode == 'no_tests' and sentence.intent in (Intent.ASK, Intent.CHECK, Intent.FIND):
            return self._say('no_tests')
        match sentence.intent:
            case Intent.STATE:
                return self._learn(sentence, text, span, now)
            case Intent.ASK | Intent.CHECK:
                return self._answer(sentence, span, now)
            case Intent.FIND:
                return self._find(sentence, span, now)
            case Intent.UNDO:
                return self._undo()
            case Intent.REPEAT:
                return (
                    Turn(Reply(self._last_said)) if self._last_said else self._say('nothing_said')
                )
            case Intent.MUTE:
                return replace(self._say('muted'), mute=True)
            case Intent.UNMUTE:
                return replace(self._say('listening'), mute=False)
            case Intent.OTHER_QUESTION:
                return self._say('not_understood')
            case Intent.UNCLEAR:
                return self._say('unclear')

    def _learn(self, sentence: Sentence, text: str, span: tuple[float, float], now: float) -> Turn:
        claim = self._claim_answered(sentence, *span)
        says_more = bool(sentence.words or sentence.denied)
        counts = claim is not None and (claim.is_guess or (says_more and not sentence.verdict))
        answered = claim.words if claim and counts else ()
        views: tuple[View, ...] = ()
        if self._recorded is not None:
            answered, views = self._recorded.words, self._recorded.views
        if not says_more and not answered:
            return self._say('tell_me' if sentence.verdict is False else 'listening')
        sightings: Sequence[Sighting] = claim.sightings if claim else ()
        percepts = []
        if not views:
            sightings = sightings or self._meant(*span, single=not sentence.words)
            views = tuple(sighting.view for sighting in sightings)
            percepts = [self._perceive(sighting) for sighting in sightings]
        kind = kind_of(sentence, answered)
        lesson = self._pupil.add(
            Lesson(text, self.language, now, views, kind=kind, answered=answered), percepts
        )
        self._undoable.append((lesson.id, text))
        answer = self._acknowledge(sentence, lesson)
        self._make_claim(answer, sightings, span, now, is_guess=False)
        return Turn(Reply(answer.text, lesson=lesson.id), Change('added', lesson.id, lesson))

    def _acknowledge(self, sentence: Sentence, lesson: Lesson) -> Answer:
        if lesson.kind == 'deny':
            phrase = 'denied' if sentence.denied else 'tell_me'
            return Answer(rules(self.language).say(phrase, ' '.join(sentence.denied)))
        if not sentence.words:
            return self._answers.acknowledge(lesson.answered, ' '.join(lesson.answered))
        said = quote(sentence.words, lesson.text, self.language)
        return self._answers.acknowledge(sentence.words, said)

    def _answer(self, sentence: Sentence, span: tuple[float, float], now: float) -> Turn:
        if sentence.subject:
            found, sighting = self._search(sentence.subject, span)
            if sighting is None:
                return Turn(Reply(found.text))
        else:
            sighting = self._meant(*span, single=True)[-1]
        thing = self._perceive(sighting)
        if sentence.intent == Intent.CHECK:
            answer = self._answers.check(sentence.words, thing)
        else:
            answer = self._answers.name(thing, sentence.channel)
        self._make_claim(answer, [sighting], span, now, is_guess=not answer.is_negative)
        return Turn(Reply(answer.text))

    def _find(self, sentence: Sentence, span: tuple[float, float], now: float) -> Turn:
        answer, sighting = self._search(sentence.words, span)
        self._claim = None
        # A replayed tutor goes on about what the recorded robot found, not this one.
        if sighting is None or self._recorded is not None:
            return Turn(Reply(answer.text))
        self._attention.designate(sighting.track, now)
        self._make_claim(answer, [sighting], span, now, is_guess=True)
        return Turn(Reply(answer.text, shown=self._attention.position(sighting.track)))

    def _search(
        self, words: Sequence[str], span: tuple[float, float]
    ) -> tuple[Answer, Sighting | None]:
        """Look among the objects in view for the one that a phrase names."""
        sightings = {s.track: s for s in self._sightings(self._attention.in_view(*span), span[1])}
        objects = {track: self._perceive(sighting) for track, sighting in sightings.items()}
        answer = self._answers.find(words, objects)
        return answer, None if answer.track is None else sightings[answer.track]

    def _undo(self) -> Turn:
        if not self._undoable:
            return self._say('nothing_to_forget')
        number, text = self._undoable[-1]
        self._pupil.remove([number])
        self._undoable.pop()
        self._claim = None
        return replace(self._say('forgotten', text), change=Change('removed', number))

    def _meant(self, start: float, end: float, *, single: bool) -> Sequence[Sighting]:
        """Give the objects that a sentence is about; `single` where it cannot mean them all."""
        tracks = self._attention.designated(start, end)
        if self._attention.hand_was_full(start, end):
            raise _PuzzledError('put_it_down')
        if not tracks:
            tracks = self._attention.in_view(start, end)
            if single and len(tracks) > 1:
                raise _PuzzledError('which')
        sightings = self._sightings(tracks, end)
        if len(sightings) < len(tracks):  # the one that has not settled may be the one meant
            raise _PuzzledError('put_it_down')
        return sightings

    def _sightings(self, tracks: Sequence[int], time: float) -> list[Sighting]:
        found = [self._attention.sighting(track, time) for track in tracks]
        if not any(found):
            raise _PuzzledError('put_it_down' if tracks else 'nothing_in_view')
        return [sighting for sighting in found if sighting]

    def _claim_answered(self, sentence: Sentence, start: float, end: float) -> _Claim | None:
        """Give the claim that a sentence answers, unless it is old or the tutor has moved on."""
        claim = self._claim
        if claim is None or (sentence.verdict is None and not sentence.denied):
            return None
        if not 0 <= end - claim.time <= _CLAIM_LASTS + end - start:
            return None
        tracks = {sighting.track for sighting in claim.sightings}
        if not sentence.words:  # a bare "non" may come as the hand is already on its way
            return None if self._attention.designated_since(claim.time, end) - tracks else claim
        has_moved_on = self._attention.designated_since(claim.asked, end) - tracks
        has_left = not tracks <= set(self._attention.in_view(start, end))
        return None if has_moved_on or has_left else claim

    def _make_claim(
        self,
        answer: Answer,
        sightings: Sequence[Sighting],
        span: tuple[float, float],
        now: float,
        *,
        is_guess: bool,
    ) -> None:
        self._claim = _Claim(answer.words, tuple(sightings), span[1], now, is_guess)
        self._attention.talk_about(*span, now)

    @property
    def _answers(self) -> Answers:
        return Answers(self._pupil.model, self.language)

    def _say(self, phrase: str, words: str = '') -> Turn:
        return Turn(Reply(rules(self.language).say(phrase, words)))
