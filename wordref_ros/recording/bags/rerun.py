"""A recorded session, gone through again by the live robot's vision and dialogue."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from typing import Any

from wordref_ros.messages.camera import Frame
from wordref_ros.messages.lessons import Lesson
from wordref_ros.messages.talk import Utterance
from wordref_ros.recording.bags.script import Cue
from wordref_ros.tutoring.memory import Memory
from wordref_ros.tutoring.pupil import Pupil
from wordref_ros.tutoring.recipe import Recipe
from wordref_ros.tutoring.session import SETTLING, Session
from wordref_ros.vision.watcher import Watcher

_NO_LEARNER = 'wordref_ros.learning.wordless:Wordless'  # so that the lessons favour no real one


class _Idle(Executor):
    """Starts no work, so a session describes only the objects that are spoken of."""

    def submit(self, *_: Any, **__: Any) -> Future[Any]:
        return Future()


def timeline(
    frames: Iterable[tuple[float, Frame]], cues: Sequence[Cue]
) -> Iterator[tuple[float, Any]]:
    """Merge frames, sentences and points in order of time."""
    said = ((cue.time, cue.content) for cue in cues)
    return heapq.merge(frames, said, key=lambda event: event[0])


def rerun(
    events: Iterable[tuple[float, Any]], watcher: Watcher, language: str
) -> Iterator[Lesson | str]:
    """Give the lessons that a timeline leads to, after a line for each sentence that gave none."""
    with closing(Memory(None, write=True)) as memory:
        pupil = Pupil(memory, Recipe(_NO_LEARNER, 'pixels', 'hue'))
        session = Session(pupil, None, language, _Idle())
        now = 0.0
        for time, event in events:
            now = max(now, time)
            if isinstance(event, Frame):
                scene, sightings = watcher.watch(event)
                for sighting in sightings:
                    session.sight(sighting, now)
                session.attention.see(scene, now)
            elif isinstance(event, Utterance):
                session.hear(event, now)
            else:
                session.attention.point(event, now)
            yield from _respond(session, now)
        yield from _respond(session, now + 2 * SETTLING)
        for outline in memory.outlines():
            yield memory.lesson(outline.id)


def _respond(session: Session, now: float) -> Iterator[str]:
    while turn := session.respond(now):
        if turn.missed or turn.trouble:
            yield f'{turn.reply.heard[:80]!r} got the reply {turn.reply.text!r}'
