import csv

import cv2
import numpy as np
import pytest

from support.blocks import assert_found, overlap
from support.data import data_set
from wordref_ros.messages.camera import Camera, Frame
from wordref_ros.recording.frames import read_frame, read_labels
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.world import Thing, Viewpoint
from wordref_ros.vision.segmentation.auto import Auto

RED, WHITE = (200, 40, 40), (255, 255, 255)


def photograph(labels, colours, ground, vignette=0.0, shadow=0.0):
    """Paint labels on a ground, with blur and noise."""
    height, width = labels.shape
    y, x = np.meshgrid(np.linspace(-1, 1, height), np.linspace(-1, 1, width), indexing='ij')
    cast = np.roll(labels > 0, (height // 30, width // 30), (0, 1)).astype(np.float32)
    shade = 1 - shadow * cv2.GaussianBlur(cast, (0, 0), width / 80) * (labels == 0)
    light = shade * (1 - vignette * (x * x + y * y) / 2)
    picture = cv2.GaussianBlur(np.array([ground, *colours])[labels] * light[..., None], (3, 3), 0.6)
    picture += np.random.default_rng(0).normal(0, 1.5, picture.shape)
    return Frame(picture.clip(0, 255).astype(np.uint8), None, Camera.typical(width, height))


def three_things():
    labels = np.zeros((480, 640), np.int32)
    cv2.circle(labels, (150, 150), 50, 1, 24)
    cv2.rectangle(labels, (300, 200), (420, 280), 2, -1)
    cv2.circle(labels, (520, 380), 14, 3, -1)
    return labels


@pytest.mark.parametrize('ground', [(8, 8, 10), (245, 245, 242), (60, 80, 180), (190, 160, 120)])
@pytest.mark.parametrize(('vignette', 'shadow'), [(0, 0), (0.5, 0), (0.3, 0.4)])
def test_things_are_found_on_any_plain_ground(ground, vignette, shadow):
    truth = three_things()
    frame = photograph(truth, [RED, (120, 120, 120), (40, 170, 60)], ground, vignette, shadow)
    found = Auto().segment(frame)
    assert_found(found, truth, 0.9)
    assert not found.surface[truth > 0].any()
    assert found.surface.mean() > 0.7
    assert found.plane is None


def test_a_bare_ground_has_no_objects():
    frame = photograph(np.zeros((240, 320), np.int32), [], (200, 200, 190), vignette=0.4)
    assert not Auto().segment(frame).labels.any()


def test_a_white_thing_is_found_on_white():
    truth = (three_things() == 2).astype(np.int32)
    assert_found(Auto().segment(photograph(truth, [(240, 240, 240)], WHITE)), truth, 0.9)


def test_a_large_photograph_keeps_fine_outlines():
    small = photograph(three_things(), [RED] * 3, (230, 230, 225), 0.3)
    frame = Frame(cv2.resize(small.colour, (4032, 3024)), None, Camera.typical(4032, 3024))
    labels = Auto().segment(frame).labels
    assert labels.shape == (3024, 4032)
    truth = cv2.resize(three_things().astype(np.uint8), (4032, 3024), interpolation=6)
    assert labels.max() == 3
    assert overlap(labels > 0, truth > 0) > 0.97


@pytest.mark.parametrize('box', [(40, 0, 200, 320), (0, 100, 240, 320), (0, 60, 240, 260)])
def test_a_tight_photograph_is_one_object_though_it_touches_the_border(box):
    truth = cv2.rectangle(np.zeros((320, 240), np.int32), box[:2], box[2:], 1, -1)
    if box[1] == 100:
        truth = cv2.ellipse(truth * 0, (120, 200), (125, 130), 0, 0, 360, 1, -1)
    found = Auto().segment(photograph(truth, [(170, 110, 80)], WHITE))
    assert_found(found, truth, 0.95)
    assert found.hand is None


def test_on_a_live_camera_what_comes_in_from_the_border_is_the_hand():
    truth = three_things()
    arm = cv2.line(np.zeros_like(truth), (100, 479), (200, 330), 4, 50)
    found = Auto(live=True).segment(photograph(truth + arm, [RED] * 3 + [(30, 30, 90)], WHITE))
    assert_found(found, truth)
    assert overlap(found.hand, arm > 0) > 0.95


@pytest.mark.parametrize(('second', 'count'), [(RED, 1), ((40, 60, 200), 2)])
def test_a_pair_that_fills_its_photograph_is_one_product(second, count):
    pair = np.zeros((320, 240), np.int32)
    cv2.ellipse(pair, (65, 160), (45, 140), 0, 0, 360, 1, -1)
    cv2.ellipse(pair, (175, 160), (45, 140), 0, 0, 360, 2, -1)
    assert Auto().segment(photograph(pair, [RED, second], WHITE)).labels.max() == count
    far_off = np.pad(pair, 150)
    assert Auto().segment(photograph(far_off, [RED, second], WHITE)).labels.max() == 2


def test_like_things_in_a_row_across_the_picture_stay_apart():
    truth = np.zeros((480, 640), np.int32)
    for label in (1, 2, 3):
        cv2.circle(truth, (200 * label - 80, 240), 75, label, -1)
    assert_found(Auto().segment(photograph(truth, [RED] * 3, WHITE)), truth)


def test_a_small_thing_beside_a_large_one_is_not_dust():
    truth = cv2.circle(np.zeros((480, 640), np.int32), (200, 240), 150, 1, -1)
    cv2.circle(truth, (520, 240), 18, 2, -1)
    assert_found(Auto().segment(photograph(truth, [RED, (40, 60, 200)], WHITE)), truth)


@pytest.mark.parametrize('live', [True, False])
def test_the_room_past_the_table_is_not_an_object(live):
    renderer = Renderer(viewpoint=Viewpoint.facing_table(55), depth=False)
    frame, truth = renderer.render([Thing('cup', 'red', -0.1), Thing('car', 'blue', 0.1)])
    found = Auto(live=live).segment(frame)
    assert_found(found, truth.labels)
    assert found.hand is None


def rows(name, every):
    with (data_set(name) / 'index.csv').open() as index:
        return list(csv.DictReader(index))[::every]


def test_real_photographs_agree_with_their_true_masks():
    folder, overlaps = data_set('objects-eth80'), []
    for row in rows('objects-eth80', 13):
        frame = read_frame(folder / row['image'])
        truth = read_labels(folder / row['mask'], frame)
        overlaps.append(overlap(Auto().segment(frame).labels > 0, truth > 0))
    assert np.mean(overlaps) > 0.93


def test_each_catalogue_picture_is_one_object():
    folder = data_set('objects-fashion')
    frames = [read_frame(folder / row['image']) for row in rows('objects-fashion', 11)]
    assert {Auto().segment(frame).labels.max() for frame in frames} == {1}


def test_a_hundred_small_things_are_all_found():
    truth = np.zeros((480, 640), np.int32)
    for number in range(100):
        cv2.circle(truth, (50 + 60 * (number % 10), 40 + 44 * (number // 10)), 12, number + 1, -1)
    assert Auto(live=True).segment(photograph(truth, [RED] * 100, WHITE)).labels.max() == 100


def test_a_dull_corner_of_the_room_is_not_an_arm():
    labels = three_things()
    cv2.fillConvexPoly(labels, np.array([[480, 0], [639, 0], [639, 110]], np.int32), 4)
    found = Auto(live=True).segment(photograph(labels, [RED, RED, RED, (70, 72, 78)], WHITE))
    assert (found.labels.max(), found.hand) == (3, None)
