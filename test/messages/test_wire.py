import base64
import contextlib
import dataclasses
import json
import pkgutil
import struct
import zlib
from importlib import import_module

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordref_ros import messages
from wordref_ros.errors import WordrefError
from wordref_ros.messages import wire
from wordref_ros.messages.beliefs import Belief, Beliefs, Wonder
from wordref_ros.messages.camera import Camera
from wordref_ros.messages.health import Meter
from wordref_ros.messages.lessons import Change, Edit, Lesson
from wordref_ros.messages.png import to_png
from wordref_ros.messages.preview import Preview
from wordref_ros.messages.scene import Scene, Sighting, Track, View
from wordref_ros.messages.study import Phase
from wordref_ros.messages.talk import Answered, Quiz, Reply, Utterance
from wordref_ros.messages.toys import Arrangement, Choice, Outcome, Playroom
from wordref_ros.messages.words import Guess, Word, decode_lexicon, encode_lexicon

POINT = (0.0, 0.1, 1.0)
VIEW = View(np.arange(36, dtype=np.uint8).reshape(3, 4, 3), np.eye(3, 4) > 0, 9.0, 0.1, (1, 2, 3))
SIGHTING = Sighting(1, 2, VIEW)
SCENE = Scene(1.5, (Track(3, (1, 2, 3, 4), POINT, ((1, 2),), 1, 'held'),), POINT, POINT)
WORD = Word('rouge', ('rouge', 'rouges'), 'colour', 0.9, 4, 'red')
MESSAGES = [
    SCENE,
    SIGHTING,
    Beliefs((Belief(3, (Guess('rouge', 'colour', 0.9),), 0.5, 0.5),), (3,), 2.0),
    Wonder(3),
    Meter(-20, muted=False),
    Change('added', 1, Lesson('oui', 'fr', 2.0, (VIEW,), ('a',), 'confirm', ('b',), b'fLaC', 1)),
    Edit(1, 'une tasse'),
    Preview(b'JFIF', Camera.typical(640, 480), SCENE),
    Phase(1, 2, 'first', 'running', 60.0, 'memory.db', curiosity=True, tests=False),
    Utterance('a', 'non', 1.0, 2.0, b'fLaC', Answered(('tasse',), (VIEW,))),
    Reply("d'accord", 'a', 'une tasse', 1, POINT, b'fLaC'),
    Quiz(24, 1.0, (('tasse rouge', None),)),
    Playroom('teaching', 1, 24, 4, (Choice('cup', 'tasse'),), (Choice('red', 'rouge', POINT),)),
    Arrangement('a', 'put', 'cup', 'red', VIEW.crop, POINT),
    Outcome('a', 'refused', 'why'),
]
every_message = pytest.mark.parametrize('message', MESSAGES, ids=lambda m: type(m).__name__)

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)
AWKWARD = st.sampled_from([-1, 0, 2**64, 1e308, 'a\nb', '\ud800', 'x' * 1000, [], {}])


def in_base64(data):
    return base64.b64encode(data).decode()


def changed(message, *path, to):
    fields = inner = json.loads(wire.encode(message))
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = to
    return json.dumps(fields)


def spoilt(text, data):
    """The JSON with any one of its values replaced, or any stretch of it."""
    if data.draw(st.integers(0, 3)) == 0:
        start, length = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 9))
        return (
            text[:start] + data.draw(st.text(st.characters(), max_size=3)) + text[start + length :]
        )

    def places(parent):
        for key, value in parent.items() if isinstance(parent, dict) else enumerate(parent):
            yield parent, key
            if isinstance(value, dict | list):
                yield from places(value)

    root = [json.loads(text)]
    parent, key = data.draw(st.sampled_from(list(places(root))))
    parent[key] = data.draw(AWKWARD | JSON)
    return json.dumps(root[0])


@contextlib.contextmanager
def read_or_refused_in_a_line():
    try:
        yield
    except WordrefError as error:
        line = str(error)
    else:
        return
    assert line.isprintable()
    assert len(line) < 300


def test_every_kind_of_message_is_among_those_tried():
    def kinds(value):
        if dataclasses.is_dataclass(value):
            return {type(value).__name__}.union(*map(kinds, vars(value).values()))
        return set().union(*map(kinds, value)) if isinstance(value, tuple) else set()

    defined = {
        name
        for module in pkgutil.iter_modules(messages.__path__, f'{messages.__name__}.')
        for name, value in vars(import_module(module.name)).items()
        if dataclasses.is_dataclass(value) and not name.startswith('_')
    }
    assert defined - kinds((*MESSAGES, WORD)) == {'Frame', 'Health'}  # these have standard types


@every_message
def test_every_message_is_read_as_it_was_written(message):
    text = wire.encode(message)
    assert json.loads(wire.encode(wire.decode(text, type(message)))) == json.loads(text)


@every_message
@given(data=st.data())
def test_a_spoilt_message_is_read_or_refused(message, data):
    with read_or_refused_in_a_line():
        wire.encode(wire.decode(spoilt(wire.encode(message), data), type(message)))


@given(st.data())
def test_a_spoilt_lexicon_is_read_or_refused(data):
    with read_or_refused_in_a_line():
        encode_lexicon(decode_lexicon(spoilt(encode_lexicon([WORD]), data)))


def test_endless_nesting_is_refused():
    nested = '{"extra":' + '[' * 100_000
    with pytest.raises(WordrefError, match='not a Scene'):
        wire.decode(nested, Scene)
    with pytest.raises(WordrefError, match='not a lexicon'):
        decode_lexicon('[' + nested)


@pytest.mark.parametrize(
    ('message', 'path', 'value'),
    [
        (Edit(1), ['lesson'], 2**64),
        (SCENE, ['tracks', 0, 'box', 2], 0),
        (SIGHTING, ['view', 'metres_per_pixel'], -1),
        (SIGHTING, ['view', 'background', 0], -5),
        (Preview(b'', Camera.typical(8, 8), SCENE), ['camera', 'fx'], 0),
        (Arrangement('a', 'put'), ['photograph'], in_base64(to_png(VIEW.mask))),
    ],
)
def test_a_senseless_value_is_refused_by_name(message, path, value):
    with pytest.raises(WordrefError, match=[key for key in path if isinstance(key, str)][-1]):
        wire.decode(changed(message, *path, to=value), type(message))


@pytest.mark.parametrize('side', [5000, 100_000])
def test_a_huge_crop_is_refused_from_its_header(side):
    png = to_png(VIEW.crop)
    header = b'IHDR' + struct.pack('>2I', side, side) + png[24:29]
    claim = png[:12] + header + struct.pack('>I', zlib.crc32(header)) + png[33:]
    with pytest.raises(WordrefError, match='16 megapixels'):
        wire.decode(changed(SIGHTING, 'view', 'crop', to=in_base64(claim)), Sighting)


def test_many_large_crops_share_the_limit():
    view = View(np.zeros((500, 500, 3), np.uint8), np.ones((500, 500), bool))
    views = 1000 * [json.loads(wire.encode(view))]
    with pytest.raises(WordrefError, match='16 megapixels'):
        wire.decode(changed(Answered(), 'views', to=views), Answered)


def test_a_message_comes_back_as_it_was_sent():
    assert wire.decode(wire.encode(SCENE), Scene) == SCENE
    view = wire.decode(wire.encode(SIGHTING), Sighting).view
    assert np.array_equal(view.crop, SIGHTING.view.crop)
    assert np.array_equal(view.mask, SIGHTING.view.mask)


def test_a_newer_version_is_refused_but_a_new_field_is_not():
    assert wire.decode('{"version": 1, "stamp": 2, "smell": "mint"}', Scene) == Scene(2)
    with pytest.raises(WordrefError, match='too new'):
        wire.decode('{"version": 2, "stamp": 2}', Scene)


@given(st.sampled_from(['crop', 'mask']), JSON)
def test_anything_but_a_picture_is_refused(field, value):
    with pytest.raises(WordrefError):
        wire.decode(changed(SIGHTING, 'view', field, to=value), Sighting)


def test_a_mask_that_does_not_fit_its_crop_is_refused():
    with pytest.raises(WordrefError, match='same size'):
        wire.decode(changed(SIGHTING, 'view', 'mask', to=in_base64(to_png(VIEW.mask.T))), Sighting)
