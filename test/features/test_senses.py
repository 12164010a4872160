import importlib
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from support.views import overlap, view_of
from wordref_ros.errors import WordrefError
from wordref_ros.features.cache import VectorCache
from wordref_ros.features.senses import Senses

OWN = """
import numpy as np

class Own:
    costly = True
    calls = 0

    def __init__(self, gain: float = 1.0):
        self.gain = gain

    def describe(self, view):
        Own.calls += 1
        return {}
"""


@pytest.fixture
def own(tmp_path, monkeypatch):
    """Write a user's descriptor, `own:Own`, that returns an expression."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, 'dont_write_bytecode', True)

    def write(expression='[self.gain * view.mask.sum(), view.angle]'):
        (tmp_path / 'own.py').write_text(OWN.format(expression))
        sys.modules.pop('own', None)
        importlib.invalidate_caches()
        return importlib.import_module('own').Own

    yield write
    sys.modules.pop('own', None)


def test_the_channels_follow_from_the_thing():
    senses = Senses('hog')
    assert list(senses.perceive(view_of(depth=1))) == ['shape', 'colour', 'size']
    assert list(senses.perceive(view_of())) == ['shape', 'colour']
    assert list(senses.perceive('ball')) == ['symbol']
    assert set(senses.signatures) == {'shape', 'colour', 'size', 'symbol'}


def test_a_known_channel_is_not_computed(own):
    descriptor, given = own(), np.ones(2, np.float32)
    assert Senses('own:Own').perceive(view_of(), {'shape': given})['shape'] is given
    assert descriptor.calls == 0


def test_only_adaptive_channels_follow_the_history_until_it_is_forgotten():
    senses, day, dusk = Senses('hog'), view_of(depth=1), view_of(depth=1, light=(0.8, 0.7, 0.6))
    senses.perceive(day)
    before = senses.perceive(dusk)
    senses.remember(None)
    senses.remember(day.background)
    after = senses.perceive(dusk)
    assert {name for name in after if (before[name] != after[name]).any()} == senses.adaptive
    assert overlap(after['colour'], senses.perceive(day)['colour']) > 0.99
    senses.forget()
    assert np.array_equal(senses.perceive(dusk)['colour'], before['colour'])


def test_a_signature_follows_the_choice_the_settings_and_a_users_code(own):
    def signature(shape, **settings):
        return Senses(shape, settings=settings).signatures['shape']

    own()
    first = signature('own:Own')
    assert first == signature('own:Own', gain='1', seed=3) != signature('own:Own', gain=2)
    assert len({first, signature('hog'), signature('embedding')}) == 3
    assert signature('embedding') != signature('embedding', quantised='false')
    own('[1, 2, 3]')
    assert signature('own:Own') != first


@pytest.mark.parametrize(
    ('expression', 'cause'),
    [
        ('"round"', 'gave a str, not numbers'),
        ('{"area": 1}', 'gave a dict, not numbers'),
        ('np.ones((2, 3))', r'shape \(2, 3\), not a vector'),
        ('4.0', r'shape \(\), not a vector'),
        ('[]', r'shape \(0,\), not a vector'),
        ('[1, np.nan]', 'NaN or infinity'),
        ('np.ones(Own.calls)', 'gave 1 numbers, then 2'),
    ],
)
def test_a_users_faulty_descriptor_is_named_with_its_fault(own, expression, cause):
    own(expression)
    senses = Senses('hog', 'own:Own')
    with pytest.raises(WordrefError, match=f"the colour descriptor 'own:Own' .*{cause}"):
        list(map(senses.perceive, [view_of(), view_of()]))


def test_an_empty_mask_is_refused():
    view = view_of()
    with pytest.raises(WordrefError, match='mask is empty'):
        Senses('hog').perceive(replace(view, mask=np.zeros_like(view.mask)))


def test_a_costly_vector_is_computed_once_for_each_view_and_setting(own, tmp_path):
    descriptor, view = own(), view_of()

    def shape(view, **settings):
        return Senses('own:Own', 'lab', settings, tmp_path / 'cache').perceive(view)['shape']

    assert np.array_equal(shape(view), shape(view_of()))
    assert descriptor.calls == 1
    shape(view, gain=2)
    for change in ({'angle': 1.0}, {'mask': ~view.mask}, {'crop': view.crop // 2}):
        shape(replace(view, **change))
    assert descriptor.calls == 5


def test_the_cache_keeps_its_newest_vectors_under_many_writers(tmp_path):
    cache, view = VectorCache(tmp_path, capacity=5), view_of()

    def vector(number):
        return cache.vector(str(number), view, lambda _: np.full(3, number, np.float32))[0]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(vector, 2 * list(range(12)))) == 2 * list(range(12))
    vector(99)
    assert cache.vector('99', view, lambda _: None)[0] == 99
    with closing(sqlite3.connect(tmp_path / 'vectors.db')) as connection:
        assert connection.execute('SELECT count(*) FROM vectors').fetchone() == (5,)


@pytest.mark.parametrize('spoilt', ['cache', 'cache/vectors.db'])
def test_a_cache_that_cannot_be_used_changes_no_answer(own, tmp_path, spoilt):
    own('[1, 2]')
    (tmp_path / spoilt).parent.mkdir(exist_ok=True)
    (tmp_path / spoilt).write_text('neither a folder nor a database')
    senses = Senses('own:Own', cache=tmp_path / 'cache')
    assert senses.perceive(view_of())['shape'].tolist() == [1, 2]


def test_a_snapshot_stands_for_every_background_remembered():
    taught, restarted = Senses('hog'), Senses('hog')
    restarted.restore(taught.snapshot())
    for background in [(200.0, 200.0, 200.0), (190.0, 192.0, 188.0), (20.0, 90.0, 20.0)]:
        taught.remember(background)
    dim = replace(view_of(), background=(150.0, 150.0, 150.0))
    unlit = restarted.perceive(dim)['colour']
    restarted.restore(taught.snapshot())
    assert restarted.snapshot().tolist() == [[200, 200, 200, 2], [20, 90, 20, 1]]
    assert np.array_equal(restarted.perceive(dim)['colour'], taught.perceive(dim)['colour'])
    assert not np.array_equal(restarted.perceive(dim)['colour'], unlit)
