"""The console's server, through real sockets on loopback."""

import asyncio
import json
import socket
import time
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection

import aiohttp
import pytest

from support.console import preview
from support.damage import mutations
from support.toys import view
from support.waiting import until
from wordref_ros.console.album import Album
from wordref_ros.console.board import Board
from wordref_ros.console.desk import MAX_UPLOAD
from wordref_ros.console.server import Server
from wordref_ros.console.transcript import Transcript
from wordref_ros.messages.health import Health, Level
from wordref_ros.messages.lessons import Lesson
from wordref_ros.messages.study import Phase
from wordref_ros.messages.talk import Reply, Utterance
from wordref_ros.messages.words import Word

HELLO = json.dumps({'do': 'say', 'text': 'bonjour'})


def request(console, path, body=None, **headers):
    headers = {'Origin': console.address, **headers}
    with closing(HTTPConnection('127.0.0.1', console.port)) as connection:
        given = {name.replace('_', '-'): value for name, value in headers.items() if value}
        connection.request('GET' if body is None else 'POST', path, body, given)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def converse(console, path, talk, origin=None):
    async def run():
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(console.address + path, origin=origin or console.address) as feed,
        ):
            return await asyncio.wait_for(talk(feed), 60)

    return asyncio.run(run())


@pytest.mark.parametrize(
    'headers',
    [
        {'Origin': 'http://other.example'},
        {'Origin': 'http://127.0.0.1:1'},
        {'Origin': 'null'},
        {'Origin': None},
        {'Host': 'other.example', 'Origin': 'http://other.example'},
        {'Host': 'localhost.other.example', 'Origin': 'http://localhost.other.example'},
    ],
)
def test_a_command_from_another_origin_or_host_name_is_refused(console, headers):
    assert request(console, '/do', HELLO, **headers)[0] == 403
    assert not console.asked
    assert request(console, '/do', HELLO)[0] == 200
    assert console.asked['say'][0].text == 'bonjour'


def test_another_site_cannot_read_the_feed_or_embed_anything(console):
    with pytest.raises(aiohttp.WSServerHandshakeError, match='403'):
        converse(console, '/feed', lambda feed: feed.receive(), origin='http://other.example')
    embedded = {'Origin': None, 'Sec_Fetch_Site': 'cross-site', 'Sec_Fetch_Dest': 'iframe'}
    assert request(console, '/', **embedded)[0] == 403
    assert request(console, '/', Origin=None, Host='other.example')[0] == 403
    status, headers, _ = request(console, '/', Origin=None, Host='localhost:9000')  # a tunnel
    assert status == 200
    assert "frame-ancestors 'none'" in headers['Content-Security-Policy']
    assert 'unsafe' not in headers['Content-Security-Policy']


@pytest.mark.parametrize('path', ['/__init__.py', '/crops/1/0.png', '/crops/0/x.png'])
def test_only_the_page_and_real_crops_are_served(console, path):
    assert request(console, path)[0] == 404


@pytest.mark.parametrize(
    ('body', 'reason'),
    [
        (b'\xff', 'malformed'),
        ('{"do": "dance"}', 'malformed'),
        ('{"do": "edit", "lesson": 1}', 'malformed'),
        ('{"do": "edit", "lesson": 1, "text": " "}', 'empty'),
        ('{"do": "edit", "lesson": 1, "text": "un chat"}', 'absent'),
        ('{"do": "point", "track": 3}', 'gone'),
        pytest.param(json.dumps({'do': 'say', 'text': 'a' * 1001}), 'too_long', id='long'),
    ],
)
def test_a_bad_command_is_refused_with_its_reason(console, body, reason):
    status, _, answer = request(console, '/do', body)
    assert (status >= 400, json.loads(answer)['refusal']) == (True, reason)
    assert not console.asked


def test_damaged_requests_are_carried_out_or_refused_and_the_console_goes_on(console):
    console.tell('report', 'learner', Health(Level.OK, ''))
    console.tell('see', preview())
    commands = [
        {'do': 'say', 'text': 'un dé'},
        {'do': 'point', 'track': 7},
        {'do': 'edit', 'lesson': 1, 'text': None},
        {'do': 'study', 'run': True},
        {'do': 'arrange', 'action': 'put', 'shape': 'cup', 'track': 8},
    ]
    tokens = (b'9' * 40, b'-', b'\\ud800', b'\\u0000', b'\xff', b'"a":' + b'[' * 9999, b'e999')
    for command in commands:
        for body in mutations(json.dumps(command).encode(), 48, tokens):
            status, _, answer = request(console, '/do', body)
            assert ('result' if status == 200 else 'refusal') in json.loads(answer)
    assert all(utterance.text.isprintable() for utterance in console.asked['say'])
    assert request(console, '/do', HELLO)[0] == 200


@pytest.mark.parametrize(('size', 'reason'), [(9, 'not_a_picture'), (MAX_UPLOAD + 2, 'too_large')])
def test_a_bad_upload_is_refused_with_its_reason(console, size, reason):
    console.tell('report', 'sim', Health(Level.OK, ''))
    assert json.loads(request(console, '/photograph', bytes(size))[2])['refusal'] == reason


def test_a_slow_page_gets_the_newest_picture_and_no_backlog(console):
    async def talk(feed):
        await feed.receive_json()
        assert console.server.wants_pictures
        seen = preview()
        for number in range(50):
            console.tell('see', replace(seen, jpeg=b'%d' % number))
            await asyncio.sleep(0.002)
        until(lambda: console.board.sections['picture'] == b'49')
        await feed.send_str('ready')
        return await feed.receive_bytes()

    assert not console.server.wants_pictures
    assert converse(console, '/feed', talk) == b'49'
    until(lambda: not console.server.wants_pictures)


def test_a_page_gets_the_latest_of_a_long_history_and_more_when_it_asks(console):
    with console.memory.transaction():
        for number in range(100):
            console.memory.add(Lesson(str(number), 'fr', number, symbols=('A',)))

    async def history(feed):
        while not (news := await feed.receive_json()).get('transcript'):
            await feed.send_str('ready')
        return [int(exchange['heard']) for exchange in news['transcript']], news['has_earlier']

    async def talk(feed):
        first = await history(feed)
        await feed.send_str('earlier'), await feed.send_str('ready')
        return first, await history(feed)

    first, second = converse(console, '/feed', talk)
    assert (first, second) == ((list(range(40, 100)), True), (list(range(100)), False))


def test_the_participant_is_sent_nothing_but_the_time(console):
    console.tell('enter', Phase(2, 5, 'curious', 'running', 61.2, str(console.path), True, True))
    news = converse(console, '/study/feed', lambda feed: feed.receive_json())
    assert set(news) == {'settings', 'countdown'}
    assert news['countdown'] == {'state': 'running', 'seconds': 62}


def test_a_port_in_use_is_reported_and_taken_once_free():
    with socket.create_server(('127.0.0.1', 0)) as other:
        port = other.getsockname()[1]
        server = Server(Board(None, [], time.time), None, 'fr', port)
        until(lambda: server.health().level == Level.ERROR)
        assert f'port {port}: another program' in server.health().message
    with closing(server):
        assert until(lambda: server.address) == f'http://127.0.0.1:{port}'
        assert server.health().level == Level.OK


def test_a_card_shows_varied_objects_that_its_word_was_said_of(console):
    for text, *toys in [
        ('un anneau vert', ('ring', 'green')),
        *[('une tasse verte', ('cup', 'green'))] * 5,
        ("ce n'est pas vert", ('cup', 'red')),
        ('du vert', ('cup', 'blue'), ('car', 'green')),
    ]:
        console.memory.add(Lesson(text, 'fr', 0.0, tuple(view(*toy) for toy in toys)))
    words = [
        Word('verte', ('verte', 'vert'), 'colour', 1, 7),
        Word('tasse', ('tasse',), 'shape', 1, 5),
    ]
    album = Album(console.path)
    lessons, (green, cup) = album.read(words)
    assert len(lessons) == 8
    assert green.examples == tuple(album.address(lesson, 0) for lesson in (6, 1, 5, 4))
    assert green.rgb[1] > 2 * green.rgb[0]
    assert cup.rgb is None
    assert request(console, green.examples[0])[2].startswith(b'\x89PNG')


def test_a_sentence_with_no_reply_is_marked_and_a_late_reply_still_shows():
    transcript = Transcript(Album(None).address)
    transcript.type(Utterance('a', 'un chat'), 0.0)
    transcript.give_up(1.0)
    assert transcript.waiting() == [Utterance('a', 'un chat')]
    transcript.give_up(10.0)
    assert [exchange.state for exchange in transcript.latest(9)] == ['unanswered']
    for _ in range(2):
        transcript.hear(Reply('ok', 'a', 'un chat'), 11.0)
    assert [(e.state, e.reply) for e in transcript.latest(9)] == [('done', 'ok')]
