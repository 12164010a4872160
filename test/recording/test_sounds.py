import numpy as np
import pytest
import soundfile

from wordref_ros.errors import WordrefError
from wordref_ros.recording.sounds import read_sound


@pytest.mark.parametrize(
    ('name', 'rate', 'channels'),
    [('a.wav', 8000, 1), ('a.wav', 16000, 1), ('é.flac', 44100, 2), ('a.ogg', 48000, 4)],
)
def test_any_rate_and_channel_count_gives_the_same_mono_sound(tmp_path, name, rate, channels):
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)
    soundfile.write(tmp_path / name, np.tile(tone[:, None], channels), rate)
    sound = read_sound(tmp_path / name)
    assert (sound.shape, sound.dtype) == ((16000,), np.float32)
    assert np.abs(np.fft.rfft(sound)).argmax() == 440
    assert sound.std() == pytest.approx(tone.std(), rel=0.05)


def test_a_file_with_no_samples_is_an_empty_sound(tmp_path):
    soundfile.write(tmp_path / 'a.wav', np.zeros((0, 2)), 44100)
    assert read_sound(tmp_path / 'a.wav').shape == (0,)


def test_floats_past_full_scale_are_scaled_and_not_clipped(tmp_path):
    soundfile.write(tmp_path / 'a.wav', [0, 10000, -20000.0], 16000, 'FLOAT')
    assert read_sound(tmp_path / 'a.wav').tolist() == [0, 0.5, -1]


@pytest.mark.parametrize(
    ('write', 'cause'),
    [
        (lambda path: None, 'No such file'),
        (lambda path: path.mkdir(), 'directory'),
        (lambda path: path.touch(), 'cannot be decoded'),
        (lambda path: path.write_text('RIFF and then nothing of use'), 'cannot be decoded'),
        (lambda path: soundfile.write(path, [0, np.nan], 16000, 'FLOAT'), 'not numbers'),
        (lambda path: soundfile.write(path, np.zeros(100), 1), 'too few'),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, write, cause):
    write(tmp_path / 'bad.wav')
    with pytest.raises(WordrefError, match=f'bad.wav: .*{cause}'):
        read_sound(tmp_path / 'bad.wav')
