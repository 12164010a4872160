"""A private PulseAudio server whose microphone hears whatever its loudspeaker plays."""

import os
import shutil
import signal
import subprocess
import tempfile
import threading
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from support.waiting import PATIENCE, until
from wordref_ros.messages.arrays import SAMPLE_RATE
from wordref_ros.recording.sounds import read_sound
from wordref_ros.speech.samples import from_pcm, to_pcm

AUDIBLE = 0.02

_PLUG_IN = 'alsa-lib/libasound_module_pcm_pulse.so'
_RAW = ['--raw', '--format=s16le', f'--rate={SAMPLE_RATE}', '--channels=1']

_ALSA = 'pcm.!default { type pulse }\npcm.headset { type pulse }\n'


class Room:
    """Give `environment` to the processes that should hear and speak here."""

    def __init__(self, folder):
        self._folder = folder
        self._server = None
        (folder / 'asound.conf').write_text(_ALSA)
        (folder / 'client.conf').write_text('autospawn = no\nenable-shm = no\n')
        self.environment = {
            'ALSA_CONFIG_PATH': str(folder / 'asound.conf'),
            'PULSE_SERVER': f'unix:{folder}/socket',
            'PULSE_CLIENTCONFIG': str(folder / 'client.conf'),
            'PULSE_COOKIE': str(folder / 'cookie'),
            'PULSE_SINK': 'room',
            'PULSE_SOURCE': 'room.monitor',
            'JACK_DEFAULT_SERVER': folder.name,  # none runs under this name
            'JACK_NO_START_SERVER': '1',
        }

    @contextmanager
    def stalled(self):
        """Freeze the server, so that every call to a device blocks."""
        self._server.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._server.send_signal(signal.SIGCONT)

    def plug_in(self):
        """Start the server."""
        modules = [
            f'module-native-protocol-unix socket={self._folder}/socket auth-anonymous=1',
            f'module-null-sink sink_name=room rate={SAMPLE_RATE} channels=1 norewinds=1',
        ]
        options = ['-n', '--daemonize=no', '--exit-idle-time=-1', '--use-pid-file=no']
        private = dict.fromkeys(('HOME', 'XDG_RUNTIME_DIR', 'XDG_CONFIG_HOME'), str(self._folder))
        no_bus = {f'DBUS_{bus}_BUS_ADDRESS': 'disabled:' for bus in ('SESSION', 'SYSTEM')}
        self._server = subprocess.Popen(
            ['pulseaudio', *options, *(f'--load={module}' for module in modules)],
            env={**self._variables(), **private, **no_bus},
            stderr=subprocess.DEVNULL,
        )
        until(lambda: b'room' in self._list('sinks'), 'PulseAudio to start')

    def unplug(self):
        """End the server, which takes the microphone and the loudspeaker away."""
        self._server.kill()
        self._server.wait()
        (self._folder / 'socket').unlink(missing_ok=True)

    def play(self, clip):
        """Play a `Sound` or a file, and return when it has been played."""
        sound = read_sound(clip) if isinstance(clip, Path) else clip
        subprocess.run(
            ['pacat', '--playback', '--latency-msec=2000', *_RAW],  # so that it never stutters
            input=to_pcm(sound),
            env=self._variables(),
            check=True,
            timeout=PATIENCE + len(sound) / SAMPLE_RATE,
        )

    @contextmanager
    def recording(self):
        """Record all that is played, from before the block is entered."""
        command = ['pacat', '--record', '--latency-msec=30', *_RAW]
        with subprocess.Popen(command, env=self._variables(), stdout=subprocess.PIPE) as recorder:
            tape = Tape(recorder.stdout)
            try:
                until(lambda: len(tape.sound), 'the recording to start')
                yield tape
            finally:
                recorder.kill()
                tape.reader.join()

    def _list(self, things):
        command = ['pactl', 'list', 'short', things]
        return subprocess.run(
            command, env=self._variables(), capture_output=True, check=False
        ).stdout

    def _variables(self):
        # Without the libraries of the ROS wheels, which are not for the system's programs.
        return {**os.environ, **self.environment, 'LD_LIBRARY_PATH': ''}


class Tape:
    """A recording that is still growing."""

    def __init__(self, pipe):
        self._pieces = []
        self.reader = threading.Thread(target=self._read, args=[pipe])
        self.reader.start()

    @property
    def sound(self):
        return from_pcm(b''.join(self._pieces))

    @property
    def audible_seconds(self):
        """The time from the first audible sample to the last."""
        audible = np.flatnonzero(np.abs(self.sound) > AUDIBLE)
        return float(np.ptp(audible)) / SAMPLE_RATE if len(audible) else 0.0

    def _read(self, pipe):
        while piece := pipe.read(320):
            self._pieces.append(piece)


@contextmanager
def open_room():
    """Start a room; the calling test skips where there can be none."""
    if not all(map(shutil.which, ('pulseaudio', 'pacat', 'pactl'))):
        pytest.skip('PulseAudio is not installed')
    if not any(
        any(Path('/usr').glob(f'{libraries}/{_PLUG_IN}')) for libraries in ('lib*', 'lib/*')
    ):
        pytest.skip("ALSA's PulseAudio plug-in (libasound2-plugins) is not installed")
    if find_spec('pyaudio') is None:
        pytest.skip('PyAudio is not installed; run `make audio`')
    with ExitStack() as cleanup:
        # Not under pytest's folder, whose name may be too long for a socket.
        room = Room(Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix='room-'))))
        cleanup.callback(room.unplug)
        room.plug_in()
        yield room


@pytest.fixture
def room(monkeypatch):
    """A room, in which this process and its children hear and speak."""
    with open_room() as room:
        for name, value in room.environment.items():
            monkeypatch.setenv(name, value)
        yield room
