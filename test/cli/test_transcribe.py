import pytest
import soundfile

from support.data import data_set
from support.sounds import KEYWORD, noise, silence, small_whisper, spoken


def test_speech_is_written_down_and_silence_and_noise_are_not(wordref, tmp_path):
    sounds = {'speech': spoken(), 'silence': silence(2), 'noise': noise(3), 'empty': silence(0)}
    paths = [tmp_path / f'{name}.wav' for name in sounds]
    for path, sound in zip(paths, sounds.values(), strict=True):
        soundfile.write(path, sound, 16000)
    options = ['--language', 'en', '--set', f'model={small_whisper()}', '--json']
    rows = wordref('transcribe', *paths, *options).json
    assert [row['audio'] for row in rows] == list(map(str, paths))
    assert KEYWORD in rows[0]['text']
    assert [row['text'] for row in rows[1:]] == ['', '', '']


def test_a_real_french_voice_is_understood_by_default(wordref):
    clip = data_set('speech-words') / 'wav' / 'fr_words_car.wav'
    outcome = wordref('transcribe', clip, '--set', f'model={small_whisper()}')
    assert 'une voiture' in outcome.out.lower()


@pytest.mark.parametrize(
    ('options', 'cause'),
    [
        (['missing.wav'], 'missing.wav: No such file'),
        (['--hearing', 'wisper'], "did you mean 'whisper'"),
        (['--language', 'de'], 'de'),
        (['--set', 'modle=base'], "did you mean 'model'"),
        (['--set', 'window=nan'], 'window'),
        (['--set', 'pause=0'], 'pause'),
        (['--set', 'speech_threshold=300'], 'speech_threshold'),
        (['--set', 'model=./nowhere'], 'no model folder'),
    ],
)
def test_bad_input_is_refused_in_one_line(wordref, tmp_path, options, cause):
    soundfile.write(tmp_path / 'a.wav', spoken(), 16000)
    assert cause in wordref('transcribe', tmp_path / 'a.wav', *options).refusal
