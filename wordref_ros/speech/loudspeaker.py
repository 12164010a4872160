"""Sound to a loudspeaker."""

import io
import time
from collections.abc import Generator

import numpy as np

from wordref_ros.speech.portaudio import COMPLETE, CONTINUE, Device
from wordref_ros.speech.protocol import Speech
from wordref_ros.speech.samples import resample, to_pcm

_POLL = 0.02
_STALL = 3.0  # seconds past the end of the sound, after which the device is taken to be gone


def play(device: Device, speech: Speech) -> Generator[None, None, None]:
    """Play a sound, yielding just before it and then often, until it has all come out."""
    samples = resample(speech.samples, speech.rate, device.rate)
    data = to_pcm(np.repeat(samples, device.channels))
    source = io.BytesIO(data)

    def supply(_data: bytes, frames: int, _times: object, _flags: int) -> tuple[bytes, int]:
        size = 2 * frames * device.channels
        chunk = source.read(size)
        return chunk.ljust(size, b'\0'), CONTINUE if chunk else COMPLETE

    deadline = time.monotonic() + len(samples) / device.rate + _STALL
    yield
    with device.stream(supply) as stream:
        while stream.is_active() and time.monotonic() < deadline:
            time.sleep(_POLL)
            yield
        if source.tell() < len(data):
            raise device.failure('has stopped')


def try_out(device: Device) -> None:
    """Play a moment of silence, since a device may be listed and yet not work."""
    for _ in play(device, Speech(np.zeros(device.rate // 20, np.float32), device.rate)):
        pass
