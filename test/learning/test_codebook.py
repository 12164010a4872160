import numpy as np
import pytest

from support.toy_percepts import TAUGHT, Toys
from wordref_ros.errors import WordrefError
from wordref_ros.learning.codebook import ABSENT, Codebook


def assert_clusters_are_the_kinds(codebook, things, kinds):
    for symbols, names in zip(codebook.symbols(things).T, zip(*kinds, strict=True), strict=True):
        assert len(set(zip(symbols, names, strict=True))) == len(set(symbols)) == len(set(names))


@pytest.mark.parametrize('embedded', [False, True])
@pytest.mark.parametrize('clusters', [None, {'shape': 4, 'colour': 4}])
def test_each_shape_and_colour_gets_one_cluster(embedded, clusters):
    toys = Toys(embedded=embedded)
    codebook = Codebook.fit(toys.things(3 * TAUGHT), clusters=clusters)
    assert_clusters_are_the_kinds(codebook, toys.things(TAUGHT), TAUGHT)


def test_the_threshold_follows_the_contrast_of_the_descriptor():
    things = Toys().things(3 * TAUGHT)
    faint = [{channel: vector + 30 for channel, vector in thing.items()} for thing in things]
    assert_clusters_are_the_kinds(Codebook.fit(faint), faint, 3 * TAUGHT)


def test_views_of_one_object_stay_together():
    codebook = Codebook.fit(Toys().things([('lego', 'bleu')] * 6))
    assert [clusters.sizes.tolist() for clusters in codebook.channels.values()] == [[6], [6]]


def test_each_channel_may_have_its_own_radius():
    codebook = Codebook.fit(Toys().things(TAUGHT), radius={'shape': 1e-4})
    assert [len(clusters.sizes) for clusters in codebook.channels.values()] == [12, 4]


def test_a_missing_channel_has_no_symbol():
    things = Toys().things(TAUGHT)
    assert Codebook.fit(things).symbols([{'colour': things[0]['colour']}]).tolist() == [[ABSENT, 0]]


def test_the_number_of_clusters_is_bounded():
    things = [{'symbol': row} for row in np.eye(300, dtype=np.float32)]
    assert len(Codebook.fit(things).channels['symbol'].sizes) == 256


def test_more_clusters_than_objects_are_refused():
    with pytest.raises(WordrefError, match='cannot make 20 clusters of 12 objects'):
        Codebook.fit(Toys().things(TAUGHT), clusters={'shape': 20})
