"""Opening sound devices by name through PyAudio, with errors that say what to do."""

import ctypes
import os
import platform
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from wordref_ros.errors import WordrefError

Kind = Literal['microphone', 'loudspeaker']

# From portaudio.h: what a stream's callback answers, and the flag for lost input.
CONTINUE = 0
INPUT_OVERFLOW = 2

Callback = Callable[[bytes, int, dict[str, float], int], tuple[bytes | None, int]]
"""Given the input, its number of frames, times and flags, it gives the output and what next."""

_LOCK = threading.Lock()
_BUFFER_SECONDS = {'microphone': 0.032, 'loudspeaker': 0.064}  # prompt in, and steady out


@dataclass(frozen=True)
class Device:
    """A microphone or a loudspeaker, at the rate and with the channels that it accepts."""

    kind: Kind
    name: str
    rate: int
    channels: int
    _index: int
    _audio: Any

    @property
    def buffer(self) -> int:
        """The frames of each call back."""
        return round(self.rate * _BUFFER_SECONDS[self.kind])

    @contextmanager
    def stream(self, callback: Callback) -> Iterator[Any]:
        """Run a stream of 16-bit frames. PortAudio calls back on a thread of its own."""
        direction = _direction(self.kind)
        try:
            with _alone_and_quiet():
                stream = self._audio.open(
                    rate=self.rate,
                    channels=self.channels,
                    format=_pyaudio().paInt16,
                    frames_per_buffer=self.buffer,
                    stream_callback=callback,
                    **{direction: True, f'{direction}_device_index': self._index},
                )
        except OSError as error:
            raise self.failure(f'cannot be opened ({error.strerror or error})') from error
        try:
            yield stream
        finally:
            with _alone_and_quiet(), suppress(OSError):
                stream.close()

    def failure(self, what: str) -> WordrefError:
        """Build the error for a device that does not work."""
        return WordrefError(
            f'the {self.kind} {self.name!r} {what}; check that it is plugged in, '
            'and that no other program holds it'
        )


@contextmanager
def open_device(kind: Kind, name: str | None = None) -> Iterator[Device]:
    """Find a device by part of its name, or the default one.

    PortAudio lists devices only as it starts, so each call starts it afresh.
    """
    with _alone_and_quiet():
        audio = _pyaudio().PyAudio()
    try:
        info = _choose(audio, kind, name)
        # Only a device's own rate is sure to work, and a lone microphone may be on either side.
        rate, channels = round(info['defaultSampleRate']), min(_most_channels(info, kind), 2)
        yield Device(kind, info['name'], rate, channels, info['index'], audio)
    finally:
        with _alone_and_quiet(), suppress(OSError):
            audio.terminate()


def _choose(audio: Any, kind: Kind, name: str | None) -> Any:
    everything = map(audio.get_device_info_by_index, range(audio.get_device_count()))
    devices = [info for info in everything if _most_channels(info, kind)]
    if not devices:
        advice = (
            'hearing:=none and type with `wordref say`' if kind == 'microphone' else 'voice:=none'
        )
        raise WordrefError(f'no {kind} was found; plug one in, or start with {advice}')
    if not name:
        with suppress(OSError):
            return getattr(audio, f'get_default_{_direction(kind)}_device_info')()
        return devices[0]
    matches = [info for info in devices if name.casefold() in info['name'].casefold()]
    if not matches:
        names = ', '.join(repr(info['name']) for info in devices)
        raise WordrefError(
            f'no {kind} is named {name!r}; plug it in, or set `{kind}` in the setup file '
            f'to one of {names}'
        )
    return next((info for info in matches if len(info['name']) == len(name)), matches[0])


def _direction(kind: Kind) -> str:
    return 'input' if kind == 'microphone' else 'output'


def _most_channels(info: Any, kind: Kind) -> int:
    return int(info[f'max{_direction(kind).title()}Channels'])


def _pyaudio() -> Any:
    try:
        import pyaudio
    except ImportError as error:
        raise WordrefError(
            'PyAudio is missing; install the system package portaudio19-dev, then run '
            '`make audio` or `pip install PyAudio`'
        ) from error
    return pyaudio


@contextmanager
def _alone_and_quiet() -> Iterator[None]:
    """Call PortAudio from one thread at a time, as it must be, and without its chatter.

    ALSA, JACK and PortAudio complain of every device that they probe in vain. Swapping the C
    library's `stderr` silences them, and not Python or ROS's log, which have their own handles.
    """
    with _LOCK:
        if platform.libc_ver()[0] != 'glibc':  # elsewhere it may be a constant
            yield
            return
        stderr = ctypes.c_void_p.in_dll(ctypes.CDLL(None), 'stderr')
        usual, stderr.value = stderr.value, _nowhere()
        try:
            yield
        finally:
            stderr.value = usual


@cache
def _nowhere() -> int:
    fopen = ctypes.CDLL(None).fopen
    fopen.restype = ctypes.c_void_p
    return int(fopen(os.devnull.encode(), b'we'))
