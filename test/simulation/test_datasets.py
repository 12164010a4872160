import csv
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from wordref_ros.errors import WordrefError
from wordref_ros.recording.frames import read_frame
from wordref_ros.simulation.datasets import simulate
from wordref_ros.simulation.tables import write_tables
from wordref_ros.vision.segmentation import SEGMENTERS


def words(samples):
    return {word for sample in samples for word in sample.truth}


def instances(samples):
    return Counter(sample.instance for sample in samples)


@pytest.mark.parametrize(
    ('name', 'train', 'test', 'objects', 'keywords'),
    [
        ('S-OBJ-A', 50, 0, 16, 8),
        ('S-OBJ-B', 77, 0, 24, 11),
        ('S-OBJ-C', 117, 36, 39, 15),
        ('S-OBJ-D', 840, 0, 120, 26),
        ('S-OBJ-D-T1', 100, 20, 100, 26),
        ('S-OBJ-D-T3', 300, 20, 100, 26),
    ],
)
def test_the_counts_are_the_thesiss(name, train, test, objects, keywords):
    data = simulate(name)
    assert (len(data.train), len(data.test)) == (train, test)
    assert (len(instances(data.train)), len(words(data.train))) == (objects, keywords)


@pytest.mark.parametrize('language', ['fr', 'en'])
def test_b_has_the_thesiss_shares_of_misheard_sentences(language):
    samples = simulate('S-OBJ-B', language=language).train
    assert Counter(len(sample.keywords) for sample in samples) == {2: 54, 1: 9, 0: 14}
    for sample in samples:
        assert words(samples) & set(sample.text.split()) == set(sample.keywords)


def test_c_has_three_takes_of_each_object_and_four_words_a_sentence():
    draws = [simulate('S-OBJ-C', seed) for seed in range(8)]
    for data in draws:
        assert set(instances(data.train).values()) == {3}
        assert words(data.test) == words(data.train)
    lengths = [len(sample.text.split()) for data in draws for sample in data.train]
    assert np.mean(lengths) == pytest.approx(4.026, abs=0.15)


def test_d_tests_on_faces_never_taught():
    one, three = simulate('S-OBJ-D-T1'), simulate('S-OBJ-D-T3')
    assert one.test == three.test
    assert set(one.train) < set(three.train)
    assert not set(instances(three.test)) & set(instances(three.train))


def test_a_seed_fixes_a_draw():
    first, again, other = (simulate('S-OBJ-C', seed) for seed in (1, 1, 2))
    assert first == again
    assert np.array_equal(first.train[0].frame().colour, again.train[0].frame().colour)
    assert set(instances(first.train)) != set(instances(other.train))


@pytest.mark.parametrize(
    ('name', 'segmenter'),
    [
        ('S-OBJ-A', 'brightness'),
        ('S-OBJ-A', 'auto'),
        ('S-OBJ-C', 'brightness'),
        ('S-OBJ-C', 'auto'),
        ('S-OBJ-D-T1', 'depth_band'),
        ('S-OBJ-D-T1', 'auto'),
    ],
)
def test_the_real_segmenters_find_one_object_in_a_sample(name, segmenter):
    samples = {sample.truth: sample for sample in simulate(name).train[:40]}.values()
    for sample in samples:
        labels = SEGMENTERS.build(segmenter).segment(sample.frame()).labels
        assert labels.max() == 1, sample.instance


@pytest.mark.parametrize('name', ['S-OBJ-C', 'S-OBJ-D-T1'])
def test_tables_give_back_the_samples(name, tmp_path):
    data = simulate(name)
    data = replace(data, train=data.train[:3], test=data.test[:2])
    tables = write_tables(data, tmp_path / 'set')
    for table, samples in zip(tables, (data.train, data.test), strict=True):
        rows = csv.DictReader(table.read_text('utf-8').splitlines())
        for row, sample in zip(rows, samples, strict=True):
            assert (row['text'], row['instance']) == (sample.text, sample.instance)
            assert tuple(row['truth'].split()) == sample.truth
            files = (table.parent / row[key] for key in ('image', 'depth', 'camera') if key in row)
            read, drawn = read_frame(*files), sample.frame()
            assert np.array_equal(read.colour, drawn.colour)
            if drawn.depth is not None:
                assert np.allclose(read.depth, drawn.depth)
                assert read.camera == drawn.camera


def test_tables_never_overwrite(tmp_path):
    (tmp_path / 'train.csv').write_text('mine')
    with pytest.raises(WordrefError, match='not empty'):
        write_tables(simulate('S-OBJ-A'), tmp_path)
    with pytest.raises(WordrefError, match=r'train\.csv'):
        write_tables(simulate('S-OBJ-A'), tmp_path / 'train.csv')
    assert (tmp_path / 'train.csv').read_text() == 'mine'


def test_an_unknown_set_is_refused():
    with pytest.raises(WordrefError, match='unknown data set'):
        simulate('S-OBJ-E')
