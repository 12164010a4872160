"""A teaching session: all that the learner node does, on the caller's clock."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from wordref_ros.curiosity.protocol import Strategy
from wordref_ros.learning.protocol import Percept
from wordref_ros.messages.beliefs import Belief, Beliefs
from wordref_ros.messages.lessons import Change, Edit
from wordref_ros.messages.scene import Sighting
from wordref_ros.messages.talk import Utterance
from wordref_ros.tutoring.attention import LAPSE, Attention
from wordref_ros.tutoring.dialogue import Dialogue, Turn
from wordref_ros.tutoring.pupil import Pupil

SETTLING = 1.5
"""Seconds that a sentence waits for the object just put down to be seen well."""


@dataclass(frozen=True)
class _Waiting:
    utterance: Utterance
    start: float
    end: float
    received: float


class Session:
    """Joins what is seen to what is said. One thread calls it; `worker` computes descriptors.

    Attributes:
        attention: Takes the scenes and the designations.
        dialogue: Has the mode.
    """

    _dialogue_class = Dialogue

    def __init__(
        self,
        pupil: Pupil,
        strategy: Strategy | None,
        language: str,
        worker: Executor,
        on_described: Callable[[], object] = lambda: None,
    ) -> None:
        self.attention = Attention()
        self._pupil = pupil
        self._strategy = strategy
        self._worker = worker
        self._on_described = on_described
        self.dialogue = self._dialogue_class(pupil, self.attention, language, self._perceive)
        self._percepts: WeakKeyDictionary[Sighting, Future[Percept]] = WeakKeyDictionary()
        self._waiting: deque[_Waiting] = deque()
        self._last_talk = -LAPSE
        self._believed: tuple[list[Sighting], tuple[Belief, ...]] | None = None

    def sight(self, sighting: Sighting, now: float) -> None:
        """Take the view of an object that settled, and start to describe it."""
        if (superseded := self.attention.sighting(sighting.track, now)) is not None:
            self._percepts[superseded].cancel()  # if it has not begun
        self.attention.sight(sighting, now)
        self._percepts[sighting] = self._worker.submit(self._pupil.perceive, sighting.view)
        self._percepts[sighting].add_done_callback(lambda _: self._on_described())

    def hear(self, utterance: Utterance, now: float) -> None:
        """Take a sentence; `respond` then gives its turn."""
        end = now if utterance.end is None else min(utterance.end, now)
        start = end if utterance.start is None else min(utterance.start, end)
        self._waiting.append(_Waiting(utterance, start, end, now))
        self._last_talk = now

    def respond(self, now: float) -> Turn | None:
        """Respond to the oldest sentence heard, unless its objects are still settling."""
        if not self._waiting or not self._is_ready(self._waiting[0], now):
            return None
        heard = self._waiting.popleft()
        utterance = heard.utterance
        turn = self._turn(utterance, heard.start, heard.end, now)
        if turn.change:
            self._believed = None
        reply = replace(turn.reply, to=utterance.id, heard=utterance.text)
        return replace(turn, reply=reply)

    def wonder(self, track: int, now: float) -> Turn | None:
        """Ask about an object, unless the tutor has spoken or shown another in the meantime."""
        focus, _ = self.attention.focus(now)
        if 0 <= now - self._last_talk < LAPSE / 2 or set(focus) - {track}:
            return None
        is_there = track in self.attention.in_view(now, now)
        is_allowed = is_there and self.dialogue.mode != 'paused'
        return self.dialogue.wonder(track, now) if is_allowed else None

    def edit(self, edit: Edit) -> Change:
        """Reword or remove a lesson."""
        if edit.text is None:
            self._pupil.remove([edit.lesson])
            change = Change('removed', edit.lesson)
        else:
            change = Change('edited', edit.lesson, self._pupil.reword(edit.lesson, edit.text))
        self.dialogue.note(change)
        self._believed = None
        return change

    def beliefs(self, now: float) -> Beliefs:
        """Say what the robot thinks of the objects in view that have been described."""
        described = list(filter(self._is_described, self.attention.sightings(now)))
        if self._believed is None or self._believed[0] != described:
            self._believed = (described, self._judge(described))
        return Beliefs(self._believed[1], *self.attention.focus(now))

    def trouble(self, now: float) -> str | None:
        """Say why an object in view could not be described, if one could not."""
        for sighting in self.attention.sightings(now):
            if (work := self._finished(sighting)) and work.exception():
                return str(work.exception())
        return None

    def _turn(self, utterance: Utterance, start: float, end: float, now: float) -> Turn:
        return self.dialogue.hear(utterance.text, start, end, now, utterance.answered)

    def _judge(self, sightings: list[Sighting]) -> tuple[Belief, ...]:
        model = self._pupil.model
        objects = [self._perceive(sighting) for sighting in sightings]
        ratings = [0.0] * len(objects)
        if self._strategy and objects:
            ratings = self._strategy.rate(model.learner, objects, model.taught)
        return tuple(
            Belief(
                sighting.track,
                tuple(model.names(thing, self.dialogue.language)),
                float(model.learner.interest(thing)),
                float(rating),
            )
            for sighting, thing, rating in zip(sightings, objects, ratings, strict=True)
        )

    def _is_ready(self, heard: _Waiting, now: float) -> bool:
        span = (heard.start, heard.end)
        tracks = self.attention.designated(*span) or self.attention.in_view(*span)
        is_seen = all(self.attention.sighting(track, heard.end) for track in tracks)
        return is_seen or not 0 <= now - heard.received < SETTLING

    def _finished(self, sighting: Sighting) -> Future[Percept] | None:
        work = self._percepts[sighting]
        return work if work.done() and not work.cancelled() else None

    def _is_described(self, sighting: Sighting) -> bool:
        work = self._finished(sighting)
        return work is not None and work.exception() is None

    def _perceive(self, sighting: Sighting) -> Percept:
        work = self._percepts[sighting]
        # Work that is still queued is done at once, and work that failed is tried again.
        if work.cancel() or work.exception():
            percept = self._pupil.perceive(sighting.view)
            work = self._percepts[sighting] = Future()
            work.set_result(percept)
        return self._pupil.perceive(sighting.view, work.result())
