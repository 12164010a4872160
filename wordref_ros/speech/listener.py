"""From blocks of sound to the tutor's sentences."""

import threading
import uuid
from collections import deque
from collections.abc import Callable, Sequence

from wordref_ros.messages.arrays import Sound
from wordref_ros.messages.talk import Utterance
from wordref_ros.speech.deafness import Deafness
from wordref_ros.speech.endpointing import BLOCK_SECONDS, Endpointer, Phrase
from wordref_ros.speech.listening import Listening
from wordref_ros.speech.protocol import Recogniser
from wordref_ros.speech.samples import to_flac

_BACKLOG = 8  # phrases; a recogniser that is further behind would answer too late


class Listener:
    """One thread calls `feed`, and another `work`. Times are those that `feed` is given.

    A phrase is transcribed at its first gap, while the pause that would end it is still running.

    Args:
        recogniser: Writes phrases down.
        listening: Says when they begin and end.
        on_utterance: Called with each sentence.
        on_talking: Called with True as speech begins, and False once all of it is dealt with.

    Attributes:
        words: Those that the robot knows, the surest first.
        sends_audio: Whether each sentence carries its sound.
        deafness: When not to listen.
        transcribed: How many phrases the recogniser has written down.
        dropped: How many phrases were given up because the recogniser fell behind.
    """

    def __init__(
        self,
        recogniser: Recogniser,
        listening: Listening,
        on_utterance: Callable[[Utterance], object],
        on_talking: Callable[[bool], object],
    ) -> None:
        self.words: Sequence[str] = ()
        self.sends_audio = False
        self.deafness = Deafness(listening.echo_tail)
        self.transcribed = self.dropped = 0
        self._recogniser = recogniser
        self._on_utterance, self._on_talking = on_utterance, on_talking
        self._endpointer = Endpointer(listening)
        self._changed = threading.Condition()  # guards the endpointer and what follows
        self._backlog: deque[Phrase] = deque()
        self._answering = self._talking = False
        self._written: tuple[Phrase | None, str] = None, ''

    @property
    def chance(self) -> float:
        """That the latest block was speech."""
        return self._endpointer.chance

    def feed(self, block: Sound, start: float, *, heed: bool = True) -> None:
        """Take the next block, captured at `start`."""
        heed = heed and not self.deafness.covers(start, start + BLOCK_SECONDS)
        with self._changed:
            self._queue(self._endpointer.feed(block, start, heed=heed))

    def interrupt(self) -> None:
        """Note that the stream of sound has broken off."""
        with self._changed:
            self._queue(self._endpointer.interrupt())

    def work(self, patience: float = 0.0) -> bool:
        """Transcribe one phrase, if one comes within these seconds, and tell whether one did."""
        with self._changed:
            phrase = self._changed.wait_for(self._next, patience)
            if phrase is None:
                return False
            final = self._answering = bool(self._backlog)
            if final:
                self._backlog.popleft()
        try:
            if self._written[0] is not phrase:
                self._written = phrase, ''  # a phrase that fails is not tried again
                self._written = phrase, self._recogniser.transcribe(phrase.sound, self.words)
                self.transcribed += 1
            if final and (text := self._written[1].strip()):
                audio = to_flac(phrase.sound) if self.sends_audio else None
                self._on_utterance(
                    Utterance(uuid.uuid4().hex, text, phrase.start, phrase.end, audio)
                )
        finally:
            with self._changed:
                self._answering = False
                self._announce()
        return True

    def _next(self) -> Phrase | None:
        if self._backlog:
            return self._backlog[0]
        draft = self._endpointer.draft
        return None if draft is self._written[0] else draft

    def _queue(self, phrase: Phrase | None) -> None:
        if phrase:
            self._backlog.append(phrase)
        if len(self._backlog) > _BACKLOG:
            self._backlog.popleft()
            self.dropped += 1
        self._announce()
        if self._next():
            self._changed.notify()

    def _announce(self) -> None:
        talking = self._endpointer.talking or bool(self._backlog) or self._answering
        if talking != self._talking:
            self._talking = talking
            self._on_talking(talking)
