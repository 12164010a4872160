"""Sound to a loudspeaker."""

import io
import time
from collections.abc import Generator

import numpy as np

from wordref_ros.speech.portaudio import CONTINUE, Device
from wordref_ros.speech.protocol import Speech
from wordref_ros.speech.samples import resample, to_pcm

_POLL = 0.02
_STALL = 3.0  # seconds without a buffer, after which the device is taken to be gone


def play(device: Device, speech: Speech) -> Generator[None, None, None]:
    """Play a sound, yielding just before it and then often, until it has all come out."""
    samples = resample(speech.samples, speech.rate, device.rate)
    source = io.BytesIO(to_pcm(np.repeat(samples, device.channels)))
    supplied = 0  # frames

    def supply(_data: bytes, frames: int, _times: object, _flags: int) -> tuple[bytes, int]:
        nonlocal supplied
        supplied += frames
        size = 2 * frames * device.channels
        return source.read(size).ljust(size, b'\0'), CONTINUE

    yield
    with device.stream(supply) as stream:
        # Silence pushes the sound out: under a sound server, an ending stream loses its tail.
        needed = len(samples) + stream.get_output_latency() * device.rate + device.buffer
        progress, deadline = 0, time.monotonic() + _STALL
        while supplied < needed:
            if supplied > progress:
                progress, deadline = supplied, time.monotonic() + _STALL
            elif time.monotonic() > deadline:
                raise device.failure('has stopped')
            time.sleep(_POLL)
            yield


def try_out(device: Device) -> None:
    """Play a moment of silence, since a device may be listed and yet not work."""
    for _ in play(device, Speech(np.zeros(device.rate // 20, np.float32), device.rate)):
        pass
