"""Real photographs and real talk to children, by the path that users call."""

import csv

import pytest

from support.data import data_set
from wordref_ros import Robot

PHRASES = {
    'apple': 'une pomme',
    'car': 'une voiture',
    'cup': 'une tasse',
    'cow': 'un bovin',
    'pear': 'une poire',
}


def write(path, header, rows):
    with path.open('w', newline='', encoding='utf-8') as file:
        csv.writer(file).writerows([header, *rows])
    return path


def side_views(noun):
    """The image and mask of each view from the side of a noun's first object."""
    folder = data_set('objects-eth80')
    with (folder / 'index.csv').open(newline='') as file:
        rows = [row for row in csv.DictReader(file) if row['noun'] == noun]
    return [
        (folder / row['image'], folder / row['mask'])
        for row in rows
        if row['instance'] == rows[0]['instance'] and int(row['view'].split('-')[0]) > 60
    ]


@pytest.mark.parametrize(('opening', 'times'), [('', 1), ('voici ', 2)])
def test_a_handful_of_objects_are_named_and_never_by_the_article(tmp_path, opening, times):
    lessons = [
        (opening + phrase, *view)
        for noun, phrase in PHRASES.items()
        for view in side_views(noun)[:times]
    ]
    questions = [side_views(noun)[2] for noun in PHRASES]
    with Robot() as robot:
        robot.learn(write(tmp_path / 'lessons.csv', ['text', 'image', 'mask'], lessons))
        described = robot.describe(write(tmp_path / 'test.csv', ['image', 'mask'], questions))
    said = [[(g.word, g.channel) for g in each.objects[0].words] for each in described]
    assert said == [[(phrase.split()[1], 'shape')] for phrase in PHRASES.values()]


def test_mothers_talk_yields_the_names_of_toys(tmp_path):
    with (data_set('xsl-fernald') / 'utterances.csv').open(newline='') as file:
        rows = [(row['words'], row['objects']) for row in csv.DictReader(file)][:600]
    with Robot(language='en') as robot:
        robot.learn(write(tmp_path / 'talk.csv', ['text', 'objects'], rows))
        lexicon = {form: word.referent for word in robot.words() for form in word.forms}
    assert {'ball': 'ball', 'car': 'car', 'truck': 'truck'}.items() <= lexicon.items()
    assert not lexicon.keys() & {'the', 'a', 'you', 'look', 'it', 'that', 'is'}
    assert len(lexicon) < 40
