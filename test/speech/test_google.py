"""Both of Google's services, played by a server on loopback."""

import base64
import io
import json
import shutil
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
import soundfile

from support.sounds import spoken
from wordref_ros.errors import WordrefError
from wordref_ros.speech import RECOGNISERS, VOICES
from wordref_ros.speech.google_recogniser import GoogleRecogniser
from wordref_ros.speech.google_voice import GoogleVoice

pytest.importorskip('gtts')
pytest.importorskip('speech_recognition')

ESPEAK_RATE = 22050
TRANSCRIPT = '{"result":[]}\n{"result":[{"alternative":[{"transcript":"un légo"}],"final":true}]}'
HANG = None


def one_second_of_voice():
    mp3 = io.BytesIO()
    soundfile.write(mp3, 0.5 * np.sin(np.arange(24000) / 10), 24000, format='MP3')
    call = ['wrb.fr', 'jQ1olc', json.dumps([base64.b64encode(mp3.getvalue()).decode()]), None]
    return ")]}'\n\n123\n" + json.dumps([call, ['di', 45]]) + '\n'


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers['Content-Length']))
        self.server.requests.append((parse_qs(urlsplit(self.path).query), body))
        if self.server.answer is HANG:
            self.server.closing.wait()
            return
        status, text = self.server.answer
        self.send_response(status)
        self.send_header('Content-Length', str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope='module')
def certificate(tmp_path_factory):
    if not shutil.which('openssl'):
        pytest.skip('openssl is not installed')
    path = tmp_path_factory.mktemp('tls') / 'certificate.pem'
    command = (
        'openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mock '
        '-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem'
    )
    subprocess.run(command.split(), cwd=path.parent, check=True, capture_output=True)
    return path


@pytest.fixture
def google(certificate, tmp_path, monkeypatch):
    monkeypatch.setenv('XDG_CACHE_HOME', str(tmp_path))
    monkeypatch.setenv('no_proxy', '*')
    monkeypatch.setenv('WORDREF_GOOGLE_KEY', 'test-key')
    monkeypatch.setattr('urllib.request._opener', None)  # it may remember whom to trust
    for variable in ('SSL_CERT_FILE', 'REQUESTS_CA_BUNDLE'):
        monkeypatch.setenv(variable, str(certificate))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, certificate.with_name('key.pem'))
    with ThreadingHTTPServer(('127.0.0.1', 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.url = f'https://127.0.0.1:{server.server_port}/'
        server.requests, server.closing = [], threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.closing.set()
        server.shutdown()


def timeout_for(answer):
    return 0.2 if answer is HANG else 30


def test_a_phrase_is_sent_as_flac_with_its_language_and_the_users_key(google):
    google.answer = 200, TRANSCRIPT
    assert GoogleRecogniser('fr', 30, google.url).transcribe(spoken()) == 'un légo'
    ((query, body),) = google.requests
    assert (query['lang'], query['key'], body[:4]) == (['fr-FR'], ['test-key'], b'fLaC')


def test_a_phrase_that_google_does_not_understand_is_no_speech(google):
    google.answer = 200, '{"result":[]}'
    assert GoogleRecogniser('en', 30, google.url).transcribe(spoken()) == ''


@pytest.mark.parametrize('answer', [(429, ''), (200, '<html>Log in</html>'), (200, '[1]'), HANG])
def test_a_failing_recogniser_says_what_to_do(google, answer):
    google.answer = answer
    with pytest.raises(WordrefError, match='hearing:=whisper'):
        GoogleRecogniser('fr', timeout_for(answer), google.url).transcribe(spoken())


def test_a_sentence_is_fetched_once_and_then_needs_no_service(google):
    google.answer = 200, one_second_of_voice()
    first = GoogleVoice('fr', 30, url=google.url).synthesise('lego "jaune" & co')
    google.answer = 429, ''
    again = GoogleVoice('fr', 30, url=google.url).synthesise('lego "jaune" & co')
    ((_, body),) = google.requests
    (((_, parameters, *_),),) = json.loads(parse_qs(body.decode())['f.req'][0])
    assert json.loads(parameters)[:2] == ['lego "jaune" & co', 'fr']
    assert (len(first.samples), first.rate, again.trouble) == (24000, 24000, '')
    assert np.array_equal(first.samples, again.samples)


def test_every_part_of_a_long_text_is_played_and_punctuation_alone_is_not_sent(google):
    google.answer = 200, one_second_of_voice()
    voice = GoogleVoice('fr', 30, url=google.url)
    assert not voice.synthesise(' ... ?').samples.any()
    speech = voice.synthesise(' '.join(f'lego{number}' for number in range(35)))
    assert len(speech.samples) / speech.rate == len(google.requests) == 3


@pytest.mark.parametrize(
    ('answer', 'cause'),
    [
        ((429, ''), 'HTTP 429'),
        ((200, '<html>Log in</html>'), 'no sound'),
        ((200, '[["wrb.fr","jQ1olc",null]]'), 'no sound'),
        ((200, r'[["wrb.fr","jQ1olc","[\"AAAA\"]"]]'), 'no sound'),
        (HANG, 'in time'),
    ],
)
def test_the_offline_voice_stands_in_and_the_service_is_left_alone(google, answer, cause):
    google.answer = answer
    voice = GoogleVoice('fr', timeout_for(answer), url=google.url)
    for text in ('lego jaune', 'pomme rouge'):
        speech = voice.synthesise(text)
        assert (speech.rate, speech.samples.any()) == (ESPEAK_RATE, True)
        assert cause in speech.trouble
    assert len(google.requests) <= 1


def test_the_voice_returns_with_the_service_and_does_without_it(google):
    voice = GoogleVoice('fr', 30, rest=0, url=google.url)
    google.answer = 429, ''
    assert voice.synthesise('lego').trouble
    google.answer = 200, one_second_of_voice()
    assert not voice.synthesise('lego').trouble
    google.shutdown()
    google.server_close()
    assert 'no connection' in voice.synthesise('pomme').trouble


def test_nothing_is_sent_to_a_server_whose_certificate_is_not_trusted(google, monkeypatch):
    monkeypatch.delenv('SSL_CERT_FILE')
    monkeypatch.delenv('REQUESTS_CA_BUNDLE')
    assert 'certificate' in GoogleVoice('fr', 30, url=google.url).synthesise('lego').trouble
    with pytest.raises(WordrefError, match='certificate'):
        GoogleRecogniser('fr', 30, google.url).transcribe(spoken())
    assert google.requests == []


@pytest.mark.parametrize(('family', 'choice'), [(RECOGNISERS, 'google'), (VOICES, 'gtts')])
def test_the_services_need_https_and_a_timeout(family, choice):
    """Building a part sends nothing."""
    assert family.keys(choice)['url'].default.startswith('https://')
    for key, value in [('url', 'http://speech.invalid/'), ('url', 'https://['), ('timeout', 'inf')]:
        with pytest.raises(WordrefError, match=key):
            family.build(choice, {key: value})
