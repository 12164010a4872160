"""The thread on which a live session runs, so that a long rebuild never stalls its node."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread

from wordref_ros.curiosity.protocol import Strategy
from wordref_ros.errors import WordrefError
from wordref_ros.language.families import load_dictionary
from wordref_ros.language.rules import rules
from wordref_ros.learning import ACOUSTIC
from wordref_ros.messages.beliefs import Beliefs
from wordref_ros.messages.camera import Point
from wordref_ros.messages.health import Health, Level
from wordref_ros.messages.lessons import Change, Edit
from wordref_ros.messages.scene import Scene, Sighting
from wordref_ros.messages.talk import Reply, Utterance
from wordref_ros.messages.words import Word
from wordref_ros.tutoring.attention import LAPSE
from wordref_ros.tutoring.dialogue import Mode, Turn
from wordref_ros.tutoring.memory import Memory, Outline
from wordref_ros.tutoring.pupil import Pupil
from wordref_ros.tutoring.recipe import Recipe
from wordref_ros.tutoring.session import Session

BACKLOG = 1000
"""Messages that may wait; any more are dropped."""

MAX_SENTENCES, WINDOW = 1000, 10.0
"""So many sentences are taken within so many seconds; any more are refused."""

_IDLE_CHECK = 0.25  # seconds
_REFUSAL_EVERY = 3.0  # seconds; about as long as it takes to say
_TROUBLE_SHOWS = 30.0  # seconds


@dataclass(frozen=True)
class Outlets:
    """Where the results go. They are called from any thread."""

    reply: Callable[[Reply], object]
    mute: Callable[[bool], object]
    change: Callable[[Change], object]
    lexicon: Callable[[list[Word]], object]
    beliefs: Callable[[Beliefs], object]
    failure: Callable[[Exception], object]


class Thinker:
    """Every public method only notes the time and queues its work. `use` must come first."""

    def __init__(
        self,
        recipe: Recipe,
        language: str,
        strategy: Callable[[], Strategy | None],
        clock: Callable[[], float],
        outlets: Outlets,
    ) -> None:
        self._recipe, self._language, self._strategy = recipe, language, strategy
        self._clock, self._out = clock, outlets
        self._tasks: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._heard: OrderedDict[str, float] = OrderedDict()  # when the latest came, by id
        self._refused = self._dropped = -math.inf
        self._believed: Beliefs | None = None
        self._state = Health(Level.OK, 'waking up')
        self._trouble = (self._state, 0.0)
        self._thread = Thread(target=self._think, daemon=True)
        self._is_closing = False

    def use(self, memory: Path | None, mode: Mode = 'open') -> None:
        """Teach this memory from now on, in this mode."""
        if self._thread.ident is None:
            self._path, self._mode = memory, mode
            self._thread.start()
        self._tasks.put(lambda: self._switch(memory, mode))

    def see(self, scene: Scene) -> None:
        """Take a frame."""
        self._do_if_calm(lambda now: self._session.attention.see(scene, now))

    def sight(self, sighting: Sighting) -> None:
        """Take the view of an object that settled."""
        self._do(lambda now: self._session.sight(sighting, now))

    def point(self, point: Point) -> None:
        """Take a designation."""
        self._do_if_calm(lambda now: self._session.attention.point(point, now))

    def hear(self, utterance: Utterance) -> None:
        """Take a sentence, once: the console sends a typed one again until it is answered."""
        if not utterance.text.strip() or utterance.id in self._heard:
            return
        if self._is_flooded():
            self._refuse(utterance)
            return
        self._heard[utterance.id] = self._clock()
        if len(self._heard) > MAX_SENTENCES:
            self._heard.popitem(last=False)
        self._do(lambda now: self._session.hear(utterance, now))

    def wonder(self, track: int) -> None:
        """Take curiosity's wish to ask about an object."""
        self._do(lambda now: self._speak(self._session.wonder(track, now)))

    def edit(self, edit: Edit) -> None:
        """Take a request to reword or remove a lesson."""
        self._do(lambda _: self._edit(edit))

    def health(self) -> Health:
        """Report a recent failure, or else what it is doing."""
        trouble, until = self._trouble
        return trouble if time.monotonic() < until else self._state

    def close(self, patience: float) -> None:
        """Cache the learner if there is time. Every lesson is on the disk already."""
        self._is_closing = True
        self._nudge()
        if self._thread.is_alive():
            self._thread.join(patience)

    def _do(self, task: Callable[[float], object]) -> None:
        now = self._clock()
        if self._tasks.qsize() < BACKLOG:
            self._tasks.put(lambda: task(now))
        else:
            self._complain(f'over {BACKLOG} messages are waiting; further ones are dropped')

    def _do_if_calm(self, task: Callable[[float], object]) -> None:
        """Drop what comes in a stream, when the room left is needed for views and edits."""
        if self._tasks.qsize() < BACKLOG // 2:
            self._do(task)
        else:
            self._dropped = self._clock()

    def _is_flooded(self) -> bool:
        # With a frame or a point missing, a sentence could be stored on the wrong object.
        if self._tasks.qsize() >= BACKLOG or 0 <= self._clock() - self._dropped < LAPSE:
            return True
        is_full = len(self._heard) == MAX_SENTENCES
        return is_full and 0 <= self._clock() - next(iter(self._heard.values())) < WINDOW

    def _refuse(self, utterance: Utterance) -> None:
        self._complain(
            f'sentences are being refused: over {MAX_SENTENCES} came within {WINDOW:g} s, '
            f'or the learner is {BACKLOG // 2} messages behind'
        )
        if time.monotonic() - self._refused > _REFUSAL_EVERY:
            self._refused = time.monotonic()
            self._out.reply(Reply(rules(self._language).say('too_fast'), to=utterance.id))

    def _nudge(self) -> None:
        self._tasks.put(lambda: None)

    def _complain(self, message: str) -> None:
        self._trouble = (Health(Level.ERROR, message), time.monotonic() + _TROUBLE_SHOWS)

    # All that follows runs on the thread.

    def _think(self) -> None:
        try:
            self._worker = ThreadPoolExecutor(1)
            self._open()
            while not self._is_closing:
                with suppress(Empty):
                    self._tasks.get(timeout=_IDLE_CHECK)()
                self._catch_up()
            self._leave()
        except Exception as error:  # noqa: BLE001
            self._out.failure(error)

    def _open(self) -> None:
        pupil, session = _kinds(self._recipe)
        self._pupil = pupil(Memory(self._path, write=True), self._recipe, self._progress)
        self._session = session(
            self._pupil, self._strategy(), self._language, self._worker, self._nudge
        )
        self._session.dialogue.mode = self._mode
        # So that neither the first sentence nor the first object has to wait.
        self._worker.submit(load_dictionary, self._language)
        self._worker.submit(self._pupil.senses.load)
        self._publish_lexicon()

    def _leave(self) -> None:
        self._pupil.save(snapshot=True)
        self._pupil.memory.close()

    def _switch(self, memory: Path | None, mode: Mode) -> None:
        self._mode = mode
        if memory != self._path:
            self._leave()
            self._path, now = memory, self._clock()
            on_the_table = self._session.attention.sightings(now)
            self._open()
            for sighting in on_the_table:
                self._session.sight(sighting, now)
        self._session.dialogue.mode = mode

    def _catch_up(self) -> None:
        while turn := self._session.respond(self._clock()):
            self._speak(turn)
        if self._tasks.empty():
            if (beliefs := self._session.beliefs(self._clock())) != self._believed:
                self._believed = beliefs
                self._out.beliefs(beliefs)
            if trouble := self._session.trouble(self._clock()):
                self._complain(trouble)

    def _speak(self, turn: Turn | None) -> None:
        if turn is None:
            return
        self._out.reply(turn.reply)
        if turn.mute is not None:
            self._out.mute(turn.mute)
        if turn.trouble:
            self._complain(turn.trouble)
        if turn.change:
            self._announce(turn.change)

    def _edit(self, edit: Edit) -> None:
        try:
            self._announce(self._session.edit(edit))
        except WordrefError as error:
            self._complain(str(error))

    def _announce(self, change: Change) -> None:
        self._out.change(change)
        self._publish_lexicon()

    def _publish_lexicon(self) -> None:
        words = self._pupil.save()
        self._out.lexicon(words)
        self._state = Health(Level.OK, 'ready', {'words': str(len(words))})

    def _progress(self, lessons: Sequence[Outline]) -> Iterator[Outline]:
        for done, lesson in enumerate(lessons):
            percent = done * 10 // len(lessons) * 10
            self._state = Health(Level.WARN, f'going over {len(lessons)} lessons: {percent}%')
            yield lesson


def _kinds(recipe: Recipe) -> tuple[type[Pupil], type[Session]]:
    if recipe.learner != ACOUSTIC:
        return Pupil, Session
    from wordref_ros.tutoring.acoustic import AcousticPupil, AcousticSession

    return AcousticPupil, AcousticSession
