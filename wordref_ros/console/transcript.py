"""The conversation: what was said since the console started, among all the memory's lessons."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import Literal

from wordref_ros.language.tokens import MAX_SENTENCE
from wordref_ros.messages.lessons import Change
from wordref_ros.messages.talk import Reply, Utterance
from wordref_ros.tutoring.memory import Outline

_REMEMBERED = 500  # exchanges; older ones remain only if they were lessons
_PATIENCE = 6.0  # seconds; a sentence that arrived later could be taken for another object's
_PICTURES = 4  # of one lesson


@dataclass(frozen=True)
class Exchange:
    """A sentence of the tutor's and the robot's reply; either may be missing.

    Attributes:
        key: Stays the same while the exchange changes.
        time: In seconds.
        heard: The tutor's sentence.
        reply: The robot's.
        lesson: The id of the lesson that it made.
        pictures: The addresses of that lesson's objects.
        state: A typed sentence is `waiting` for its reply, and then `unanswered`.
    """

    key: str
    time: float
    heard: str = ''
    reply: str = ''
    lesson: int | None = None
    pictures: tuple[str, ...] = ()
    state: Literal['waiting', 'unanswered', 'done'] = 'done'


class Transcript:
    """Keeps the recent exchanges in step with the edits made to their lessons.

    Args:
        address: Names the picture of a lesson's object, by the lesson's id and the object's place.
    """

    def __init__(self, address: Callable[[int, int], str]) -> None:
        self._address = address
        self._exchanges: deque[Exchange] = deque(maxlen=_REMEMBERED)
        self._numbers = count()
        self._stored: dict[int | None, Outline] = {}  # by id, in order of time

    def type(self, utterance: Utterance, now: float) -> None:
        """Show a typed sentence at once, before its reply."""
        self._exchanges.append(Exchange(utterance.id, now, utterance.text, state='waiting'))

    def hear(self, reply: Reply, now: float) -> None:
        """Take a reply, which brings the sentence that it answers."""
        key = reply.to or f'robot-{now}-{next(self._numbers)}'
        exchange = Exchange(key, now, reply.heard[:MAX_SENTENCE], reply.text, reply.lesson)
        for place, earlier in enumerate(self._exchanges):
            if earlier.key == key:
                if earlier.state != 'done':
                    self._exchanges[place] = replace(exchange, time=earlier.time)
                return
        self._exchanges.append(exchange)

    def note(self, change: Change) -> None:
        """Follow an edit or a removal. The reply goes too, as it repeats the old words."""
        if change.action == 'added':
            return
        if change.lesson is None:
            self._stored.pop(change.id, None)
        for place, exchange in enumerate(self._exchanges):
            if exchange.lesson == change.id:
                if change.lesson is None:
                    del self._exchanges[place]
                else:
                    self._exchanges[place] = replace(exchange, heard=change.lesson.text, reply='')
                return

    def recall(self, lessons: Sequence[Outline]) -> None:
        """Take the memory's lessons."""
        self._stored = {each.id: each for each in sorted(lessons, key=lambda each: each.time)}

    def waiting(self) -> list[Utterance]:
        """List the typed sentences that still await a reply."""
        return [Utterance(e.key, e.heard) for e in self._exchanges if e.state == 'waiting']

    def give_up(self, now: float) -> None:
        """Mark the sentences that have waited too long."""
        for place, exchange in enumerate(list(self._exchanges)):
            if exchange.state == 'waiting' and abs(now - exchange.time) > _PATIENCE:
                self._exchanges[place] = replace(exchange, state='unanswered')

    def latest(self, number: int) -> list[Exchange]:
        """List the last so many exchanges, the oldest first."""
        told = {exchange.lesson for exchange in self._exchanges}
        untold = (lesson for lesson in reversed(self._stored.values()) if lesson.id not in told)
        earlier = [
            Exchange(f'lesson-{lesson.id}', lesson.time, lesson.text, lesson=lesson.id)
            for lesson in islice(untold, number)
        ]
        merged = sorted([*reversed(earlier), *self._exchanges], key=lambda exchange: exchange.time)
        return [self._illustrated(exchange) for exchange in merged[-number:]]

    def _illustrated(self, exchange: Exchange) -> Exchange:
        if (lesson := self._stored.get(exchange.lesson)) is None:
            return exchange
        places = range(min(len(lesson.backgrounds), _PICTURES))
        return replace(exchange, pictures=tuple(self._address(lesson.id, at) for at in places))
