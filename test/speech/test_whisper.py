import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from support.sounds import KEYWORD, noise, silence, small_whisper, spoken
from wordref_ros.errors import WordrefError
from wordref_ros.hub import fetch
from wordref_ros.messages.health import Level
from wordref_ros.speech import spectrogram
from wordref_ros.speech.checks import check_model
from wordref_ros.speech.transcripts import Speller, spoken_part, without_truncated
from wordref_ros.speech.whisper import Whisper
from wordref_ros.speech.whisper_store import converted_folder, prepare


@pytest.fixture(scope='module')
def whisper():
    return Whisper('en', small_whisper())


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A folder in Transformers' format, and an empty cache."""
    names = ['config.json', 'generation_config.json', 'tokenizer.json', 'model.safetensors']
    files = fetch(small_whisper(), names)
    monkeypatch.setenv('XDG_CACHE_HOME', str(tmp_path / 'cache'))
    (tmp_path / 'model').mkdir()
    for file in files:
        (tmp_path / 'model' / file.name).symlink_to(file)
    return tmp_path / 'model'


def test_the_spectrogram_is_the_one_that_the_model_was_published_with():
    (config,) = fetch(small_whisper(), ['preprocessor_config.json'])
    filters = np.array(json.loads(config.read_bytes())['mel_filters'])
    sound = noise(1)
    frame = sound[50 * 160 - 200 : 50 * 160 + 200] * np.sin(np.pi * np.arange(400) / 400) ** 2
    expected = (np.log10(filters @ np.abs(np.fft.rfft(frame)) ** 2) + 4) / 4
    features = spectrogram.log_mel(sound, 80, 1000)
    assert features.shape == (80, 1000)
    assert features[:, 50] == pytest.approx(np.maximum(expected, features.max() - 2), abs=1e-4)


def test_a_learnt_word_is_spelt_as_it_was_learnt(whisper):
    sound = spoken('this is a yellow zorbo')
    assert 'zorbeau' not in whisper.transcribe(sound).lower()
    assert 'zorbeau' in whisper.transcribe(sound, ['yellow', 'zorbeau']).lower()


def test_the_context_is_not_parroted_yet_its_words_can_be_said():
    whisper = Whisper('en', small_whisper(), context='THIS IS A YELLOW BANANA.')
    assert 'yellow banana' in whisper.transcribe(spoken())


def test_a_huge_lexicon_or_one_of_commands_does_no_harm(whisper):
    words = ['<|translate|>', '<|endoftext|>', '', *(f'word{number}' for number in range(2000))]
    assert KEYWORD in whisper.transcribe(spoken(), words).lower()


@pytest.mark.parametrize('sound', [silence(0), silence(2), noise(2), 1e-3 * noise(2, seed=1)])
def test_a_dead_microphone_or_a_noise_gives_neither_credits_nor_the_prompt(whisper, sound):
    assert whisper.transcribe(sound, ['apple', 'red']) == ''


@pytest.mark.parametrize(
    ('written', 'said'),
    [
        (" Sous-titres réalisés par la communauté d'Amara.org", ''),
        ('Thank you for watching!', ''),
        ('...', ''),
        ('[Musique]', ''),
        ("- C'est une pomme (rires)", "C'est une pomme"),
        ('Merci, le livre est sous le titre.', 'Merci, le livre est sous le titre.'),
    ],
)
def test_what_comes_from_subtitles_is_dropped(written, said):
    assert spoken_part(written) == said


def test_a_real_word_is_preferred_unless_another_is_clear_or_learnt():
    speller = Speller('fr', is_common=lambda word: word == 'non')
    close = [("L'arénie.", -1.0), ("L'araignée.", -2.0)]
    assert speller.choose(close, []) == "L'araignée."
    assert speller.choose(close, ['arénie']) == "L'arénie."
    assert speller.choose([('Un blicket.', -1.0), ('Un briquet.', -6.0)], []) == 'Un blicket.'
    assert speller.choose([('Non.', -1.0), ('Nom.', -1.5)], []) == 'Non.'


def test_the_end_of_a_long_phrase_is_not_lost_for_being_less_likely_than_its_start():
    start, whole = ('Une tasse.', -2.0), ('Une tasse. Elle est rouge, et très lourde.', -5.0)
    assert without_truncated([start, whole]) == [whole]
    sure_start = ('Une tasse.', -0.2)
    assert sure_start in without_truncated([sure_start, whole])


def test_a_folder_is_converted_once_even_by_two_at_a_time_and_loaded_once(source):
    folder = converted_folder(str(source))
    leftover = folder.with_name(f'{folder.name}.partial')
    leftover.mkdir(parents=True)
    (leftover / 'model.bin').write_bytes(b'cut short')
    whisper = Whisper('en', str(source))
    assert check_model(whisper).level == Level.WARN
    with ThreadPoolExecutor() as pool:
        assert set(pool.map(prepare, [str(source)] * 2)) == {folder}
    assert check_model(whisper).level == Level.OK
    assert prepare(str(folder)) == folder
    assert not leftover.exists()
    shutil.rmtree(folder)
    assert KEYWORD in whisper.transcribe(spoken())
    assert not folder.exists()


@pytest.mark.parametrize('name', ['config.json', 'model.safetensors'])
def test_a_broken_model_is_refused_and_leaves_nothing_to_load(source, name):
    (source / name).unlink()
    (source / name).write_text('{}')
    with pytest.raises(WordrefError, match='not a Whisper model'):
        prepare(str(source))
    assert not converted_folder(str(source)).exists()


def test_a_damaged_conversion_says_what_to_remove(tmp_path):
    (tmp_path / 'model.bin').write_bytes(b'damaged')
    health = check_model(Whisper(model=str(tmp_path)))
    assert health.level == Level.ERROR
    assert str(tmp_path) in health.message
