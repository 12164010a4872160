"""Sound from a microphone, in timed blocks."""

import queue
import time
from collections.abc import Generator

import numpy as np
import soxr

from wordref_ros.messages.arrays import SAMPLE_RATE, Sound
from wordref_ros.speech.endpointing import BLOCK
from wordref_ros.speech.portaudio import CONTINUE, INPUT_OVERFLOW, Device
from wordref_ros.speech.samples import from_pcm

_QUEUED_BUFFERS = 300  # about 10 s
_STALL = 3.0  # seconds without a buffer, after which the device is taken to be gone


class Microphone:
    """Captures on PortAudio's thread into a bounded queue, so that a slow reader loses nothing.

    Attributes:
        overflows: How many times sound was lost all the same.
    """

    def __init__(self, device: Device) -> None:
        self.device = device
        self.overflows = 0
        self._buffers: queue.Queue[tuple[bytes, float]] = queue.Queue(_QUEUED_BUFFERS)

    def blocks(self) -> Generator[tuple[Sound, float], None, None]:
        """Give `BLOCK` samples at a time, with the `time.monotonic` of the first one's capture."""
        resampler = soxr.ResampleStream(self.device.rate, SAMPLE_RATE, 1, quality='MQ')
        pending: Sound = np.zeros(0, np.float32)
        with self.device.stream(self._capture):
            while True:
                try:
                    data, end = self._buffers.get(timeout=_STALL)
                except queue.Empty:
                    raise self.device.failure('has stopped') from None
                mono = from_pcm(data).reshape(-1, self.device.channels).mean(axis=1)
                pending = np.concatenate([pending, resampler.resample_chunk(mono)])
                while len(pending) >= BLOCK:
                    yield pending[:BLOCK], end - (len(pending) + resampler.delay()) / SAMPLE_RATE
                    pending = pending[BLOCK:]

    def _capture(
        self, data: bytes, _frames: int, _times: dict[str, float], flags: int
    ) -> tuple[None, int]:
        self.overflows += bool(flags & INPUT_OVERFLOW)
        try:
            self._buffers.put_nowait((data, time.monotonic()))
        except queue.Full:
            self.overflows += 1
        return None, CONTINUE


def no_signal(device: Device) -> str:
    """Say what to do about a microphone that gives nothing but zeros."""
    return (
        f'the microphone {device.name!r} gives no signal; unmute it in the sound settings, '
        'or name another as `microphone` in the setup file'
    )
