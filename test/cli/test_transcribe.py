import pytest
import soundfile

from support.data import data_set
from support.sounds import KEYWORD, noise, silence, small_whisper, spoken
from support.toys import photograph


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


def test_a_tables_recordings_become_lessons_and_a_silent_one_is_skipped(wordref, tmp_path):
    clips = data_set('speech-words').absolute() / 'wav'
    soundfile.write(tmp_path / 'silence.wav', silence(1), 16000)
    photograph(tmp_path / 'toy.png', 'lego', 'red')
    (tmp_path / 'table.csv').write_text(
        'text,audio,image\n'
        f',{clips}/fr_words_car.wav,toy.png\n'
        ',silence.wav,toy.png\n'
        f'un lego,{clips}/fr_words_car.wav,toy.png\n'
    )
    options = ['--shape', 'hog', '--set', f'model={small_whisper()}', '--json']
    (skipped,) = wordref('learn', tmp_path / 'table.csv', *options).json['skipped']
    assert 'row 3: no speech can be heard in silence.wav' in skipped
    heard, typed = (lesson['text'] for lesson in wordref('lessons', '--json').json)
    assert 'une voiture' in heard.lower()
    assert typed == 'un lego'


def test_a_tables_recordings_are_heard_with_the_words_already_learnt(wordref, tmp_path):
    soundfile.write(tmp_path / 'a.wav', spoken('this is a yellow zorbo'), 16000)
    (tmp_path / 'typed.csv').write_text('text,objects\n' + 'zorbeau,TOY\nyellow,SUN\n' * 4)
    (tmp_path / 'spoken.csv').write_text('audio,objects\na.wav,TOY\n')
    options = ['--language', 'en', '--set', f'model={small_whisper()}', '--json']
    assert wordref('learn', tmp_path / 'typed.csv', *options).json['words'] == 2
    assert wordref('learn', tmp_path / 'spoken.csv', *options).json['lessons'] == 1
    assert 'zorbeau' in wordref('lessons', '--json').json[-1]['text'].lower()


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
