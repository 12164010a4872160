import pytest

from support.graph import graph

__all__ = ['graph']


@pytest.fixture
def no_sound(tmp_path):
    """The environment of a process that finds no sound card, whatever this machine has."""
    (tmp_path / 'asound.conf').write_text('pcm.!default { type hw card 9 }\n')
    return {'ALSA_CONFIG_PATH': str(tmp_path / 'asound.conf'), 'PULSE_SERVER': 'unix:/none'}
