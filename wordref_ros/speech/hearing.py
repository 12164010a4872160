"""The listening loop: a microphone and a recogniser, kept going on threads of their own."""

import math
import threading
from collections import deque
from collections.abc import Callable
from contextlib import closing

from wordref_ros.errors import WordrefError
from wordref_ros.messages.arrays import Sound
from wordref_ros.messages.health import Health, Level, Meter
from wordref_ros.messages.talk import Utterance
from wordref_ros.speech.endpointing import BLOCK_SECONDS
from wordref_ros.speech.listener import Listener
from wordref_ros.speech.listening import Listening
from wordref_ros.speech.microphone import Microphone, no_signal
from wordref_ros.speech.portaudio import open_device
from wordref_ros.speech.protocol import Recogniser
from wordref_ros.speech.samples import SILENT, decibels
from wordref_ros.speech.worker import Worker

METER_PERIOD = 0.1
"""Seconds."""

_DEAD_AFTER = 15.0  # seconds of perfect silence, which no live microphone gives
_POLL = 0.1


class Hearing:
    """Listens until closed, reopening the microphone and retrying the model as needed.

    The model is loaded only once there is a microphone: a robot without one is spared the
    download. Times are those of `time.monotonic`. See `Listener` for the other arguments.

    Args:
        microphone: Part of a device's name, or None for the system's default.
    """

    def __init__(
        self,
        recogniser: Recogniser,
        listening: Listening,
        microphone: str | None,
        on_utterance: Callable[[Utterance], object],
        on_talking: Callable[[bool], object],
    ) -> None:
        self.listener = Listener(recogniser, listening, on_utterance, on_talking)
        self._recogniser, self._listening, self._name = recogniser, listening, microphone
        self._microphone: Microphone | None = None
        self._levels = deque([SILENT], maxlen=math.ceil(1 / BLOCK_SECONDS))
        self._silent_for = 0.0
        self._capturing = threading.Event()
        self._loaded = False
        self._capture_worker = Worker(self._capture, longest_wait=2)
        self._recognition_worker = Worker(self._recognise, longest_wait=30)
        self._capture_worker.start()
        self._recognition_worker.start()

    def health(self) -> Health:
        """Say what is wrong, if anything, with the microphone's level over the last second."""
        muted = self.listener.deafness.muted
        values = {
            'level_db': f'{max(self._levels.copy()):.0f}',
            'speech_chance': f'{self.listener.chance:.2f}',
            'speech_threshold': f'{self._listening.speech_threshold:.2f}',
            'muted': str(muted).lower(),
            'dropped_phrases': str(self.listener.dropped),
        }
        if microphone := self._microphone:
            device = microphone.device
            values |= {'microphone': device.name, 'rate_hz': str(device.rate)}
            values['overflows'] = str(microphone.overflows)
        if trouble := self._capture_worker.trouble or self._recognition_worker.trouble:
            return Health(Level.ERROR, trouble, values)
        if not microphone:
            return Health(Level.WARN, 'opening the microphone', values)
        if not self._loaded:
            return Health(Level.WARN, 'loading the speech model; only typing works so far', values)
        if self._silent_for > _DEAD_AFTER and not muted:
            return Health(Level.WARN, no_signal(microphone.device), values)
        return Health(Level.OK, 'muted' if muted else 'listening', values)

    def meter(self) -> Meter:
        """Give the loudest level of the last `METER_PERIOD`."""
        latest = list(self._levels.copy())[-math.ceil(METER_PERIOD / BLOCK_SECONDS) :]
        return Meter(round(max(latest)), self.listener.deafness.muted)

    def close(self) -> None:
        """Release the microphone. A download or a transcription is not waited for."""
        self._recognition_worker.stop(0)
        self._capture_worker.stop(0.5)

    def _capture(self) -> None:
        worker = self._capture_worker
        with open_device('microphone', self._name) as device:
            microphone = Microphone(device)
            try:
                with closing(microphone.blocks()) as blocks:
                    for block, start in blocks:
                        if worker.stopping.is_set():
                            return
                        self._microphone = microphone
                        worker.recovered()
                        self._capturing.set()
                        self._measure(block)
                        self.listener.feed(block, start, heed=self._loaded)
            finally:
                self._levels.extend([SILENT] * len(self._levels))
                self.listener.interrupt()

    def _measure(self, block: Sound) -> None:
        level = decibels(block)
        self._levels.append(level)
        self._silent_for = self._silent_for + BLOCK_SECONDS if level <= SILENT else 0.0

    def _recognise(self) -> None:
        worker = self._recognition_worker
        while not worker.stopping.is_set():
            if self._loaded:
                self._transcribe()
            elif self._capturing.wait(_POLL):
                self._recogniser.load()
                self._loaded = True
                worker.recovered()

    def _transcribe(self) -> None:
        worker, transcribed = self._recognition_worker, self.listener.transcribed
        try:
            self.listener.work(_POLL)
        except WordrefError as error:  # the next sentence is tried at once, however this one went
            worker.trouble = str(error)
        if self.listener.transcribed > transcribed:
            worker.recovered()
