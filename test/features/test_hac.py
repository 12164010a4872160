import numpy as np
import pytest

from support.gestures import digit_file
from wordref_ros.features.cepstra import Voice, cepstra
from wordref_ros.features.hac import Hac
from wordref_ros.recording.sounds import read_sound


@pytest.fixture(scope='module')
def sounds():
    return [read_sound(digit_file(digit, 0)) for digit in range(10)]


@pytest.fixture(scope='module')
def hac(sounds):
    return Hac.fit([cepstra(sound) for sound in sounds], np.random.default_rng(0))


def test_loudness_changes_nothing(sounds):
    np.testing.assert_allclose(cepstra(sounds[0] / 50), cepstra(sounds[0]), atol=1e-2)


@pytest.mark.parametrize('length', [0, 1, 320, 800])
def test_a_scrap_of_silence_has_finite_cepstra_and_a_histogram(hac, length):
    frames = cepstra(np.zeros(length, np.float32))
    assert np.isfinite(frames).all()
    assert hac.histograms([frames]).shape == (1, 110_000)


def test_each_frame_and_lag_is_one_event_of_each_stream(hac, sounds):
    frames = cepstra(sounds[0])
    assert hac.histograms([frames]).sum() == 3 * (len(frames) - 2 + len(frames) - 5)


def test_a_sentence_is_the_sum_of_its_words_and_of_their_junction(hac, sounds):
    words = [cepstra(sound) for sound in sounds[:2]]
    first, second, both = hac.histograms([*words, np.vstack(words)]).toarray()
    assert (both >= first + second).all()
    assert (both - first - second).sum() == 3 * (2 + 5)


def test_a_voice_is_trusted_as_it_says_more(sounds):
    usual = Voice(np.zeros(39, np.float32), np.ones(39, np.float32))
    words = [cepstra(sound) for sound in sounds]
    own = Voice.of(words).mean[0]
    assert 0 < Voice.of(words[:1], usual).mean[0] / own < 0.4
    assert Voice.of(words * 20, usual).mean[0] / own > 0.95
