import json
from dataclasses import asdict

import numpy as np
import pytest
from PIL import Image

from support.data import data_set
from wordref_ros.messages.camera import Camera


@pytest.fixture
def picture(tmp_path):
    pixels = np.full((240, 320, 3), 20, np.uint8)
    pixels[40:80, 60:120] = 200, 40, 40
    pixels[150:200, 200:230] = 40, 40, 120
    Image.fromarray(pixels).save(tmp_path / 'things.png')
    return tmp_path / 'things.png'


def test_it_lists_boxes_and_writes_labels(wordref, picture, tmp_path):
    assert wordref('segment', picture, '--labels', tmp_path / 'out.png', '--json').json == [
        {'label': 1, 'box': [60, 40, 60, 40], 'pixels': 2400},
        {'label': 2, 'box': [200, 150, 30, 50], 'pixels': 1500},
    ]
    labels = np.asarray(Image.open(tmp_path / 'out.png'))
    assert (labels[0, 0], labels[50, 70], labels[160, 210]) == (0, 1, 2)


def test_a_segmenter_is_chosen_and_set(wordref, picture):
    words = 'segment', picture, '--segmenter', 'brightness', '--set'
    assert wordref(*words, 'threshold=150').out.split()[6:] == ['1', '60', '40', '60', '40', '2400']
    assert wordref(*words, 'threshold=250').out == 'no objects\n'


def test_a_real_frame_with_depth_gives_its_objects(wordref):
    folder = data_set('rgbd-osd') / 'learn33'
    depth = '--depth', folder / 'depth.png', '--camera', folder / 'camera.json'
    assert len(wordref('segment', folder / 'color.png', *depth, '--json').json) == 5


@pytest.mark.parametrize(
    ('units', 'scale', 'cause'),
    [(0, 0.001, 'every depth is 0'), (800, 1, 'depth_scale_m'), (1, 0.001, 'depth_scale_m')],
)
def test_useless_depth_does_not_pass_for_an_empty_table(wordref, picture, units, scale, cause):
    depth, camera = picture.with_name('depth.png'), picture.with_name('camera.json')
    Image.fromarray(np.full((240, 320), units, np.uint16)).save(depth)
    camera.write_text(json.dumps(asdict(Camera.typical(320, 240)) | {'depth_scale_m': scale}))
    assert cause in wordref('segment', picture, '--depth', depth, '--camera', camera).refusal


def test_it_says_when_something_is_left_out_as_a_hand(wordref, picture):
    pixels = np.array(Image.open(picture))
    pixels[140:, 100:130] = 210, 160, 130
    Image.fromarray(pixels).save(picture)
    assert 'taken for a hand' in wordref('segment', picture).out


def test_it_never_overwrites_an_input(wordref, picture, tmp_path):
    before = picture.read_bytes()
    (tmp_path / 'link.png').symlink_to(picture)
    for output in (picture, tmp_path / 'link.png'):
        assert 'one of the inputs' in wordref('segment', picture, '--labels', output).refusal
    assert picture.read_bytes() == before


@pytest.mark.parametrize(
    ('words', 'cause'),
    [
        (['--labels', 'out.jpg'], 'must end in .png'),
        (['--labels', 'nowhere/out.png'], 'No such file'),
        (['--segmenter', 'brightnes'], "did you mean 'brightness'"),
        (['--segmenter', 'depth_band'], 'needs depth'),
        (['--set', 'threshold=9'], 'unknown setting'),
        (['--depth', 'things.png'], 'intrinsics'),
    ],
)
def test_bad_input_is_refused(wordref, picture, monkeypatch, words, cause):
    monkeypatch.chdir(picture.parent)
    assert cause in wordref('segment', picture, *words).refusal
