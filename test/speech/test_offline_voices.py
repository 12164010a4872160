import os
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.processes import children, is_running
from support.sounds import KEYWORD, SENTENCE, duration, small_whisper, spoken
from support.waiting import until
from wordref_ros.errors import WordrefError
from wordref_ros.speech import VOICES
from wordref_ros.speech.offline_voices import Espeak, Piper
from wordref_ros.speech.samples import resample
from wordref_ros.speech.whisper import Whisper


@pytest.fixture(scope='module')
def espeak():
    return Espeak()


def test_piper_is_understood_and_takes_no_phonemes():
    if find_spec('piper_tts') is None:
        pytest.skip('piper-tts is not installed')
    piper = Piper('en')
    try:
        piper.load()
    except WordrefError as error:
        if 'cannot download' not in str(error):
            raise
        pytest.skip(str(error))
    speech = piper.synthesise(f'[[{SENTENCE}]]')
    sound = resample(speech.samples, speech.rate)
    heard = Whisper('en', small_whisper()).transcribe(sound, ['yellow', 'banana'])
    assert piper.is_downloaded()
    assert f'{KEYWORD} banana' in heard.lower()


@pytest.mark.parametrize(
    ('text', 'as_text'),
    [
        ("[[h@l'oU]]", "  h@l'oU  "),
        ('\x01450S yellow', ' 450S yellow'),
        ('red\0 yellow\nblue', 'red  yellow blue'),
    ],
)
def test_phonemes_and_commands_are_read_as_text(text, as_text):
    assert spoken(text).tobytes() == spoken(as_text).tobytes()


def test_markup_and_options_are_read_aloud():
    assert duration(spoken('red <audio src="x"/>')) > duration(spoken('red')) + 1
    assert duration(spoken('--version')) > 0.4


@given(st.text(max_size=30))
def test_any_text_can_be_spoken(espeak, text):
    speech = espeak.synthesise(text)
    assert speech.rate == 22050
    assert abs(speech.samples).max(initial=0) <= 1


def test_an_engine_that_is_killed_is_reported_and_started_again():
    voice, others = Espeak(), children(os.getpid())
    voice.load()
    (engine,) = children(os.getpid()) - others
    os.kill(engine, signal.SIGKILL)
    with pytest.raises(WordrefError, match='espeak-ng stopped'):
        voice.synthesise('bonjour')
    assert voice.synthesise('bonjour').samples.any()


def test_the_gpl_engine_stays_out_of_our_process_and_does_not_outlive_it():
    script = 'from wordref_ros.speech import VOICES; (v := VOICES.build("espeak")).load(); input(1)'
    pipes = {'stdin': subprocess.PIPE, 'stdout': subprocess.PIPE}
    with subprocess.Popen([sys.executable, '-c', script], **pipes) as parent:
        parent.stdout.read(1)
        (engine,) = children(parent.pid)
        assert 'libespeak' in Path(f'/proc/{engine}/maps').read_text()
        assert 'libespeak' not in Path(f'/proc/{parent.pid}/maps').read_text()
        parent.kill()
    until(lambda: not is_running(engine), 'the engine to end')


@pytest.mark.parametrize(
    ('voice', 'settings', 'cause'),
    [
        ('espeak', {'language': 'de'}, 'language'),
        ('espeak', {'words_a_minute': '0'}, 'words_a_minute'),
        ('piper', {'speaker': 'john'}, 'en_US-john-medium'),
        ('piper', {'speaker': 'nowhere.onnx'}, 'no Piper voice'),
    ],
)
def test_senseless_settings_are_refused(voice, settings, cause):
    with pytest.raises(WordrefError, match=cause):
        VOICES.build(voice, settings).load()


def test_the_french_voice_is_sought_where_it_is_published_and_a_failure_says_what_to_do(
    monkeypatch,
):
    sought = []

    def offline(repository, name):
        sought.append(f'{repository}/{name}')
        raise ConnectionError

    monkeypatch.setattr('huggingface_hub.try_to_load_from_cache', lambda *_: None)
    monkeypatch.setattr('huggingface_hub.hf_hub_download', offline)
    assert not Piper('fr').is_downloaded()
    with pytest.raises(WordrefError, match=r'cannot download.*FILE\.onnx or voice:=espeak'):
        Piper('fr').load()
    assert sought == ['rhasspy/piper-voices/fr/fr_FR/siwis/medium/fr_FR-siwis-medium.onnx']
