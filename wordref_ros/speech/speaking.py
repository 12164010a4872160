"""The speaking loop: a voice and a loudspeaker, kept going on a thread of their own."""

import queue
import textwrap
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress

from wordref_ros.messages.health import Health, Level
from wordref_ros.speech.deafness import HEARTBEAT
from wordref_ros.speech.loudspeaker import play, try_out
from wordref_ros.speech.portaudio import Device, open_device
from wordref_ros.speech.protocol import Speech, Voice
from wordref_ros.speech.worker import Worker

_BACKLOG = 32  # sentences
_PIECE = 400  # characters synthesised at a time, so that a long text starts promptly
_STALE = 10.0  # seconds after which a sentence that found no loudspeaker is better left unsaid
_POLL = 0.1


class Speaking:
    """Says sentences in turn until closed, reopening the loudspeaker as needed.

    Args:
        voice: Makes their sound.
        loudspeaker: Part of a device's name, or None for the system's default.
        on_speaking: Called with True before any sound and every `HEARTBEAT` while it lasts,
            then with False.
    """

    def __init__(
        self, voice: Voice, loudspeaker: str | None, on_speaking: Callable[[bool], object]
    ) -> None:
        self._voice, self._name, self._on_speaking = voice, loudspeaker, on_speaking
        self._sentences: queue.Queue[tuple[str | Speech, float]] = queue.Queue(_BACKLOG)
        self._device: Device | None = None
        self._interrupted: tuple[Speech, float] | None = None  # kept if the device fails
        self._stand_in = ''
        self._is_loading = False  # and still true after a failure to load
        self._spoken = self._dropped = 0
        self._worker = Worker(self._run, longest_wait=5)
        self._worker.start()

    def say(self, text: str | Speech) -> None:
        """Queue a sentence or a recording, giving up the oldest if too many are waiting."""
        if self._sentences.full():
            with suppress(queue.Empty):
                self._sentences.get_nowait()
                self._dropped += 1
        self._sentences.put((text, time.monotonic()))

    def health(self) -> Health:
        """Say what is wrong, if anything."""
        values = {'spoken': str(self._spoken), 'dropped': str(self._dropped)}
        if device := self._device:
            values |= {'loudspeaker': device.name, 'rate_hz': str(device.rate)}
        if trouble := self._worker.trouble:
            return Health(Level.ERROR, trouble, values)
        if not device:
            return Health(Level.WARN, 'loading the voice', values)
        if stand_in := self._stand_in:
            return Health(Level.WARN, stand_in, values)
        return Health(Level.OK, 'ready to speak', values)

    def close(self) -> None:
        """Fall silent, in the middle of a sentence if need be."""
        self._worker.stop(0.5)
        if self._interrupted:  # its thread is stuck in the device, and hearing must not stay deaf
            self._on_speaking(False)

    def _run(self) -> None:
        with open_device('loudspeaker', self._name) as device:
            try_out(device)
            if not self._is_loading:  # the trouble was the device's, and must not hide the voice's
                self._worker.recovered()
            self._is_loading = True
            self._voice.load()
            self._is_loading = False
            self._device = device
            self._worker.recovered()
            fresh_from = time.monotonic() - _STALE
            interrupted, self._interrupted = self._interrupted, None
            if interrupted and interrupted[1] >= fresh_from:
                self._play(device, interrupted[0])
            while not self._worker.stopping.is_set():
                try:
                    text, queued = self._sentences.get(timeout=_POLL)
                except queue.Empty:
                    continue
                if queued < fresh_from:
                    self._dropped += 1
                else:
                    self._speak(device, text)

    def _speak(self, device: Device, text: str | Speech) -> None:
        pieces: Sequence[str | Speech] = (
            textwrap.wrap(text, _PIECE) if isinstance(text, str) else [text]
        )
        for piece in pieces:
            if self._worker.stopping.is_set():
                return
            speech = self._voice.synthesise(piece) if isinstance(piece, str) else piece
            self._stand_in = speech.trouble
            if speech.samples.any():
                self._interrupted = speech, time.monotonic()
                self._play(device, speech)
                self._interrupted = None
        self._spoken += 1

    def _play(self, device: Device, speech: Speech) -> None:
        self._on_speaking(True)  # and again at once, so that even an early death is noticed
        due = 0.0
        try:
            with closing(play(device, speech)) as playing:
                for _ in playing:
                    if self._worker.stopping.is_set():
                        return
                    if time.monotonic() >= due:
                        due = time.monotonic() + HEARTBEAT
                        self._on_speaking(True)
        finally:
            self._on_speaking(False)
