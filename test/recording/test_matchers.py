import numpy as np
import pytest

from support.damage import full_disk, mutations, read_each
from wordref_ros.errors import WordrefError
from wordref_ros.features.cepstra import cepstra
from wordref_ros.features.motion import JOINTS
from wordref_ros.learning.multimodal import READOUTS
from wordref_ros.learning.multimodal.ear import Speech
from wordref_ros.learning.multimodal.matcher import train
from wordref_ros.recording.matchers import read_matcher, save_matcher

RANDOM = np.random.default_rng(0)
SPEECH = [Speech(cepstra(RANDOM.random(4000, np.float32))) for _ in range(4)]
GESTURES = list(RANDOM.random((4, 10, len(JOINTS), 3), np.float32))


@pytest.fixture(scope='module')
def matcher():
    return train(READOUTS.build(READOUTS.default), SPEECH, GESTURES)


def test_a_damaged_model_is_refused_or_answers_as_it_did(matcher, tmp_path):
    def answer(path):
        return read_matcher(path).similarities(SPEECH, GESTURES)

    save_matcher(matcher, path := tmp_path / 'model.npz')
    right = answer(path)
    for found in read_each(path, mutations(path.read_bytes(), 60), answer):
        assert np.array_equal(found, right)


def test_a_full_disk_leaves_the_earlier_model(matcher, tmp_path):
    save_matcher(matcher, path := tmp_path / 'model.npz')
    earlier = path.read_bytes()
    with pytest.raises(WordrefError, match=r'cannot write .*model\.npz'), full_disk(1000):
        save_matcher(matcher, path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [earlier]
