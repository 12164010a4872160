import os
import subprocess
import sys

import pytest

SOURCES = {
    '__init__': '',
    'constants': 'STEP = 1\n',
    'inner': """
from toy.constants import (
    STEP,
)
from wordref_ros.jit import kernel

@kernel
def step():
    return STEP
""",
    'outer': """
from toy import inner
from wordref_ros.jit import kernel

@kernel
def twice():
    return 2 * inner.step()
""",
}
RUN = 'from toy.outer import twice; print(twice(), sum(twice.stats.cache_hits.values()))'


@pytest.fixture
def toy(tmp_path):
    (tmp_path / 'toy').mkdir()
    for name, source in SOURCES.items():
        (tmp_path / 'toy' / f'{name}.py').write_text(source)
    return tmp_path / 'toy'


def run(toy, before=''):
    """The kernel's result in a new process, and whether it was loaded rather than compiled."""
    environment = {**os.environ, 'XDG_CACHE_HOME': str(toy.parent / 'cache'), 'NUMBA_CACHE_DIR': ''}
    command = [sys.executable, '-B', '-c', before + RUN]
    result, hits = subprocess.check_output(command, cwd=toy.parent, env=environment).split()
    return int(result), hits == b'1'


def test_machine_code_is_kept_until_anything_built_into_it_changes(toy):
    assert [run(toy), run(toy)] == [(2, False), (2, True)]
    (toy / 'constants.py').write_text('STEP = 5\n')
    assert run(toy) == (10, False)


def test_an_install_that_cannot_be_written_uses_the_cache_folder_and_mends_it(toy):
    (toy / '__pycache__').write_text('in the way, even of root')
    assert run(toy) == (2, False)
    for file in (toy.parent / 'cache' / 'numba').rglob('*.nb?'):
        file.write_bytes(b'')
    assert [run(toy), run(toy)] == [(2, False), (2, True)]


def test_kernels_run_with_nowhere_to_be_kept(toy):
    for path in (toy / '__pycache__', toy.parent / 'cache'):
        path.write_text('in the way')
    assert run(toy) == (2, False)


def test_kernels_run_on_a_full_disk(toy):
    no_room = 'import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0));'
    assert run(toy, no_room) == (2, False)
    assert not list(toy.rglob('*.nb?'))
