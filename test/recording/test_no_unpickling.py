"""A pickle is put in each place where wordref reads a file of arrays or of results."""

import pickle
from pathlib import Path

import numpy as np
import pytest

from wordref_ros.errors import WordrefError
from wordref_ros.evaluation.journal import Journal
from wordref_ros.evaluation.mangin2013.data import read_trials
from wordref_ros.recording.matchers import read_matcher
from wordref_ros.recording.pairs import read_gesture
from wordref_ros.recording.yaml_files import read_yaml


class Trap:
    """Makes a file when it is unpickled."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.fixture
def trap(tmp_path):
    trap = Trap(tmp_path / 'sprung')
    yield trap
    assert not trap.path.exists()
    pickle.loads(pickle.dumps(trap))  # noqa: S301
    assert trap.path.exists()


@pytest.mark.parametrize(
    'write',
    [
        lambda file, trap: pickle.dump(trap, file),
        lambda file, trap: np.save(file, np.array([trap])),
        lambda file, trap: np.savez(file, wordref_matcher_1=[trap]),
        lambda file, trap: np.savez(file, a01_t1=[trap]),
    ],
    ids=['pickle', 'npy', 'model', 'clips'],
)
def test_no_reader_unpickles(tmp_path, trap, write):
    path = tmp_path / 'mhad' / 'subject01.npz'
    path.parent.mkdir()
    with path.open('wb') as file:
        write(file, trap)
    for read in (read_gesture, read_matcher, lambda _: read_trials(tmp_path)):
        with pytest.raises(WordrefError, match='subject01'):
            read(path)
    assert Journal(path.parent).read(path.name) is None


def test_yaml_builds_no_python_object(tmp_path, trap):
    (tmp_path / 'a.yaml').write_text(f'a: !!python/object/apply:os.mkdir ["{trap.path}"]')
    with pytest.raises(WordrefError, match='python/object'):
        read_yaml(tmp_path / 'a.yaml')
