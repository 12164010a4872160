import io

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from wordref_ros.errors import WordrefError
from wordref_ros.messages.arrays import SAMPLE_RATE
from wordref_ros.speech.samples import decode_sound, from_flac, resample, to_flac

NOISE = np.random.default_rng(0).uniform(-0.5, 0.5, (40_000, 2)).astype(np.float32)


def written(samples, rate, *form):
    file = io.BytesIO()
    soundfile.write(file, samples, rate, format=form[0], subtype=(*form, None)[1])
    return file.getvalue()


def test_a_sentence_comes_back_as_it_was_sent():
    assert from_flac(to_flac(NOISE[:, 0])) == pytest.approx(NOISE[:, 0], abs=1e-4)


def test_reading_in_blocks_leaves_no_seams():
    sound = decode_sound(written(NOISE, 44_100, 'WAV', 'FLOAT'))
    assert np.allclose(sound, resample(NOISE.mean(axis=1), 44_100), atol=1e-6)


def test_a_sentence_is_cut_at_two_minutes_whatever_its_rate():
    assert len(from_flac(written(np.zeros(130 * 4000), 4000, 'FLAC'))) == 120 * SAMPLE_RATE


@pytest.mark.parametrize(
    ('data', 'cause'),
    [
        (b'', 'cannot be decoded'),
        (written(NOISE, 1, 'WAV'), 'too few'),  # it would be 11 hours long
        (written([0, np.nan], 16_000, 'WAV', 'FLOAT'), 'not numbers'),
        (written([[3e38, 3e38]], 16_000, 'WAV', 'FLOAT'), 'too large'),
    ],
    ids=lambda value: value if isinstance(value, str) else '',
)
def test_what_is_not_sound_is_refused(data, cause):
    with pytest.raises(WordrefError, match=cause):
        from_flac(data)


@settings(max_examples=300)
@given(
    form=st.sampled_from([('FLAC',), ('WAV',), ('WAV', 'FLOAT'), ('MP3',)]),
    damage=st.lists(st.tuples(st.integers(0, 60) | st.integers(0, 4000), st.integers(0, 255))),
    length=st.none() | st.integers(0, 400),
)
def test_a_damaged_file_gives_sound_or_one_line(form, damage, length):
    data = bytearray(written(NOISE[:500], 22_050, *form))
    for place, value in damage:
        data[place % len(data)] = value
    try:
        sound, line = from_flac(bytes(data[:length])), ''
    except WordrefError as error:
        sound, line = np.zeros(0, np.float32), str(error)
    assert line.isprintable()
    assert (sound.dtype, sound.ndim) == (np.float32, 1)
    assert (np.abs(sound) <= 1).all()
