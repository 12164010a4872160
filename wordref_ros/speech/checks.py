"""Checks of the sound devices and the speech models, for `wordref doctor`."""

from collections.abc import Callable
from contextlib import closing
from itertools import islice

import numpy as np

from wordref_ros.errors import WordrefError
from wordref_ros.messages.health import Health, Level
from wordref_ros.speech.endpointing import BLOCK_SECONDS
from wordref_ros.speech.loudspeaker import try_out
from wordref_ros.speech.microphone import Microphone, no_signal
from wordref_ros.speech.portaudio import open_device
from wordref_ros.speech.protocol import Recogniser, Voice
from wordref_ros.speech.samples import SILENT, decibels

_CLIPPED = 0.01  # of the samples, at full scale


def check_microphone(name: str | None = None) -> Health:
    """Listen for a second to the microphone with this in its name, or the default one."""
    try:
        with (
            open_device('microphone', name) as device,
            closing(Microphone(device).blocks()) as blocks,
        ):
            second = islice(blocks, round(1 / BLOCK_SECONDS))
            sound = np.concatenate([block for block, _ in second])
    except WordrefError as error:
        return Health(Level.ERROR, str(error))
    level = decibels(sound)
    values = {'microphone': device.name, 'rate_hz': str(device.rate), 'level_db': f'{level:.0f}'}
    if level <= SILENT:
        return Health(Level.WARN, no_signal(device), values)
    if np.mean(np.abs(sound) > 0.99) > _CLIPPED:
        return Health(Level.WARN, f'the microphone {device.name!r} clips; lower its gain', values)
    return Health(Level.OK, f'{device.name!r} at {device.rate} Hz hears {level:.0f} dB', values)


def check_loudspeaker(name: str | None = None) -> Health:
    """Play a moment of silence on the loudspeaker with this in its name, or the default one."""
    try:
        with open_device('loudspeaker', name) as device:
            try_out(device)
    except WordrefError as error:
        return Health(Level.ERROR, str(error))
    values = {'loudspeaker': device.name, 'rate_hz': str(device.rate)}
    return Health(Level.OK, f'{device.name!r} plays at {device.rate} Hz', values)


def check_model(part: Recogniser | Voice, *, download: bool = False) -> Health:
    """Load a recogniser or a voice, fetching its model only if told to. Google is not called."""
    is_downloaded: Callable[[], bool] = getattr(part, 'is_downloaded', lambda: True)
    try:
        if not (download or is_downloaded()):
            return Health(
                Level.WARN, 'its model is not downloaded yet; run `wordref doctor --download`'
            )
        part.load()
    except (WordrefError, OSError) as error:
        return Health(Level.ERROR, str(error))
    return Health(Level.OK, 'ready')
