import csv

import numpy as np

from support.data import data_set
from support.experiments import CHANNELS, items, material, write_table
from wordref_ros.evaluation.channels import truth_channels
from wordref_ros.evaluation.material import prepare
from wordref_ros.evaluation.sources import open_source
from wordref_ros.features.senses import Senses
from wordref_ros.recording.examples import Reader

KINDS = {'noun': 'shape', 'colour': 'colour'}


def test_each_word_goes_to_the_channel_that_it_is_about():
    assert material().channels == CHANNELS


def test_the_words_of_a_truth_may_come_in_any_order():
    lessons = items()
    truths = [sorted(each.truth) for each in lessons]
    assert truth_channels([each.objects[0] for each in lessons], truths) == CHANNELS


def test_a_tutor_who_says_only_the_noun_or_only_the_colour_speaks_of_both():
    lessons = items(range(4))
    truths = [[each.truth[place // 12 % 2]] for place, each in enumerate(lessons)]
    assert truth_channels([each.objects[0] for each in lessons], truths) == CHANNELS


def test_a_noun_stays_a_shape_when_its_colour_gives_it_away_better():
    random, nouns = np.random.default_rng(0), ['tomato', 'cup', 'car', 'book']
    objects = [
        {
            'shape': np.eye(4)[noun] + (1.2 if noun == 0 else 0.3) * random.random(4),
            'colour': np.eye(3)[0 if noun == 0 else random.integers(1, 3)],
        }
        for noun in 20 * [0, 1, 2, 3]
    ]
    channels = truth_channels(objects, [[noun] for noun in 20 * nouns])
    assert channels == dict.fromkeys(nouns, 'shape')


def test_the_words_of_real_photographs_find_their_channels(tmp_path):
    folder = data_set('objects-eth80')
    with (folder / 'index.csv').open() as file:
        index = list(csv.DictReader(file))[::6]
    rows = [
        {
            'text': 'look',
            'image': folder / row['image'],
            'mask': folder / row['mask'],
            'truth': f'{row["colour"]} {row["noun"]}',
        }
        for row in index
    ]
    source = open_source(write_table(tmp_path / 'eth.csv', rows))
    channels = prepare(source, None, Reader('en', {}), Senses('hog')).material.channels
    assert channels == {row[k]: c for row in index for k, c in KINDS.items() if row[k]}
