"""What a bag says of the talk: the lessons as committed, and all that the tutor said and showed."""

import math
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from wordref_ros.errors import WordrefError
from wordref_ros.language import LANGUAGES
from wordref_ros.language.tokens import tokenise
from wordref_ros.messages import wire
from wordref_ros.messages.camera import Point
from wordref_ros.messages.lessons import Change, Edit, Lesson
from wordref_ros.messages.study import Phase
from wordref_ros.messages.talk import Answered, Reply, Utterance
from wordref_ros.recording.bags import format as fmt
from wordref_ros.recording.bags.reader import Bag, Entry

Value = TypeVar('Value')
_Exchange = tuple[float, Utterance, int]  # with its time, and the id of its lesson or 0

_LATEST = 1e11  # seconds since 1970; a later time is no date
_SLOWEST_TRANSCRIPT = 120.0  # seconds; a sentence that ended earlier was timed on another clock


@dataclass(frozen=True)
class Cue:
    """A sentence, or a point that designates an object, at the time that the robot got it."""

    time: float
    content: Utterance | Point


@dataclass(frozen=True)
class _Head:
    """A `Change` without its pixels, which are slow to decode and large to hold."""

    action: str
    id: int


def read_conditions(bag: Bag) -> fmt.Conditions | None:
    """Give the session's language and vision, as far as the bag tells them."""
    for _, conditions in _decoded(bag, fmt.CONDITIONS, fmt.Conditions):
        if conditions.language in LANGUAGES:
            return conditions
    return next((fmt.Conditions(lesson.language) for _, lesson in _added(bag)), None)


def committed_lessons(bag: Bag) -> Iterator[Lesson]:
    """Give the lessons as they stood at the end, with every edit and removal made."""
    standing: list[Entry | None] = []
    places: dict[int, int] = {}  # each memory counts from 1, so an id means its latest holder
    for entry, head in _decoded(bag, fmt.LESSON, _Head):
        if head.action == 'added':
            places[head.id] = len(standing)
            standing.append(entry)
        elif head.id in places:
            standing[places[head.id]] = entry if head.action == 'edited' else None
    for kept in standing:
        if kept and (lesson := _lesson(bag, kept)):
            yield lesson


def read_cues(bag: Bag, sentences: list[Cue], *, complete: bool) -> list[Cue]:
    """Join to the sentences what each answered, and the designations: the robot's own too.

    Args:
        bag: The session.
        sentences: As they were recorded.
        complete: Add those that only a reply tells of. A short-lived publisher, such as
            `wordref say`, may come and go before a recorder has discovered it.
    """
    replies = list(_decoded(bag, fmt.REPLY, Reply))
    cues = _during_phases(
        bag, list(_in_context(bag, list(_exchanges(sentences, replies, complete=complete))))
    )
    cues += [Cue(entry.time, reply.shown) for entry, reply in replies if reply.shown]
    if bag.types.get(fmt.POINT) == fmt.POINT_STAMPED:
        for entry in bag.read([fmt.POINT]):
            point = entry.message.point
            if math.isfinite(point.x + point.y + point.z):
                cues.append(Cue(entry.time, (point.x, point.y, point.z)))
    # Of a point and a sentence at the same instant, the point comes first.
    return sorted(cues, key=lambda cue: (cue.time, isinstance(cue.content, Utterance)))


def written_sentences(bag: Bag, topic: str) -> list[Cue]:
    """Read a topic of text."""
    if topic == fmt.UTTERANCE:
        spoken = _decoded(bag, topic, Utterance)
        return [Cue(entry.time, _on_clock(utterance, entry.time)) for entry, utterance in spoken]
    field = 'final' if bag.types[topic] == fmt.LIVE_SPEECH else 'data'
    texts = ((entry.time, getattr(entry.message, field)) for entry in bag.read([topic]))
    return [
        Cue(time, Utterance(f'{topic} {number}', text, time, time))
        for number, (time, text) in enumerate(texts)
    ]


def _on_clock(utterance: Utterance, received: float) -> Utterance:
    end = received if utterance.end is None else utterance.end
    length = 0.0 if utterance.start is None else max(end - utterance.start, 0)
    if not 0 <= received - end < _SLOWEST_TRANSCRIPT:
        end = received
    return replace(utterance, start=end - length, end=end)


def _in_context(bag: Bag, exchanges: list[_Exchange]) -> Iterator[Cue]:
    """Give each sentence as its lesson came to stand."""
    answers: defaultdict[int, list[tuple[float, Answered]]] = defaultdict(list)
    for entry, lesson in _added(bag):
        answered = Answered(lesson.answered, lesson.views if lesson.answered else ())
        answers[lesson.id].append((entry.time, answered))
    edits = {edit.lesson: edit for _, edit in _decoded(bag, fmt.EDIT, Edit) if edit.lesson}
    for time, utterance, number in sorted(exchanges, key=lambda exchange: exchange[0]):
        text = edits[number].text if number in edits else utterance.text
        if text and text.strip():
            _, answered = min(
                answers[number], key=lambda each: abs(each[0] - time), default=(0, Answered())
            )
            yield Cue(time, replace(utterance, text=text, answered=answered))


def _exchanges(
    sentences: list[Cue], replies: list[tuple[Entry, Reply]], *, complete: bool
) -> Iterator[_Exchange]:
    """Find each sentence's lesson through its reply.

    A plain sentence gets its id inside the learner, so it is known by its text and its turn.
    """
    left = {reply.to: (entry.time, reply) for entry, reply in replies if reply.to}
    said = [(cue.time, cue.content) for cue in sentences if isinstance(cue.content, Utterance)]
    named = {each.id: left.pop(each.id)[1] for _, each in said if each.id in left}
    by_text: defaultdict[str, list[str]] = defaultdict(list)
    for key, (_, reply) in left.items():
        by_text[reply.heard].append(key)
    for time, utterance in sorted(said, key=lambda each: each[0]):
        # A recorder may take a reply a moment before its sentence.
        turns = (key for key in by_text[utterance.text] if key in left and left[key][0] > time - 1)
        found = named.get(utterance.id) or next((left.pop(key)[1] for key in turns), None)
        yield time, utterance, (found and found.lesson) or 0
    if complete:
        for key, (time, reply) in left.items():
            yield time, Utterance(key, reply.heard, time, time), reply.lesson or 0


def _during_phases(bag: Bag, cues: list[Cue]) -> list[Cue]:
    """Leave out what was said while a study was paused, as the robot did."""
    phases = deque(_decoded(bag, fmt.PHASE, Phase))
    kept, is_running = [], True
    for cue in cues:
        while phases and phases[0][0].time <= cue.time:
            is_running = phases.popleft()[1].state == 'running'
        if is_running:
            kept.append(cue)
    return kept


def _added(bag: Bag) -> Iterator[tuple[Entry, Lesson]]:
    for entry, head in _decoded(bag, fmt.LESSON, _Head):
        if head.action == 'added' and (lesson := _lesson(bag, entry)):
            yield entry, lesson


def _lesson(bag: Bag, entry: Entry) -> Lesson | None:
    try:
        lesson = wire.decode(entry.message.data, Change).lesson
        if lesson and lesson.objects and 0 <= lesson.time < _LATEST:
            tokenise(lesson.text, lesson.language)  # which refuses a bad language or length
            if all(view.mask.any() for view in lesson.views):
                return lesson
    except WordrefError:
        pass
    bag.lose(entry.topic, entry.time)
    return None


def _decoded(bag: Bag, topic: str, kind: type[Value]) -> Iterator[tuple[Entry, Value]]:
    if bag.types.get(topic) != fmt.STRING:
        return
    for entry in bag.read([topic]):
        if (value := _decode(bag, entry, kind)) is not None:
            yield entry, value


def _decode(bag: Bag, entry: Entry, kind: type[Value]) -> Value | None:
    try:
        return wire.decode(entry.message.data, kind)
    except wire.TooNewError as error:
        raise bag.error(f'{error}; a later wordref recorded it') from error
    except WordrefError:
        bag.lose(entry.topic, entry.time)
        return None
