from dataclasses import replace

import numpy as np
import pytest

from support.views import RED, WHITE, drawn, view_of
from wordref_ros.errors import WordrefError
from wordref_ros.messages.scene import View
from wordref_ros.vision.orientation.upright import Upright
from wordref_ros.vision.segmentation import Segmentation
from wordref_ros.vision.views import LONGEST_SIDE, cut_view, cut_views, square_crop, with_soft_edge


def test_a_view_is_a_copy_of_the_bounding_box():
    frame, segmentation = drawn('bar')
    box, view = cut_view(frame, segmentation, 1, Upright())
    frame.colour[:] = 0
    assert box == (40, 85, 121, 31)
    assert view.mask.shape == (31, 121)
    assert view.mask.all()
    assert (view.crop == RED).all()
    assert view.metres_per_pixel is None


def test_every_object_is_cut_in_the_order_of_its_label():
    frame, segmentation = drawn('bar')
    segmentation.labels[5:15, 20:50] = 2
    boxes = [box for box, _ in cut_views(frame, segmentation, Upright())]
    assert boxes == [(40, 85, 121, 31), (20, 5, 30, 10)]
    assert cut_views(frame, Segmentation(0 * segmentation.labels), Upright()) == []


def test_a_label_that_is_not_there_is_refused():
    with pytest.raises(WordrefError, match='label 2'):
        cut_view(*drawn(), 2, Upright())


def test_a_large_crop_is_shrunk_and_keeps_its_size_in_metres():
    view = view_of('bar', scale=5, depth=1.0)
    assert view.crop.shape[:2] == view.mask.shape == (56, LONGEST_SIDE)
    assert LONGEST_SIDE * view.metres_per_pixel == pytest.approx(601 / 500)


def test_a_thin_wire_survives_shrinking():
    frame, _ = drawn(scale=5)
    _, view = cut_view(frame, Segmentation(np.eye(1000, dtype=np.int32)), 1, Upright())
    assert view.mask.diagonal().all()


def test_holes_in_depth_do_not_change_the_scale():
    frame, segmentation = drawn(depth=0.5)
    frame.depth[:140] = 0
    assert cut_view(frame, segmentation, 1, Upright())[1].metres_per_pixel == pytest.approx(0.001)
    frame.depth[:] = 0
    assert cut_view(frame, segmentation, 1, Upright())[1].metres_per_pixel is None


def test_the_background_leaves_out_shadows_the_hand_and_other_objects():
    frame, segmentation = drawn('bar')
    hand = np.zeros((200, 200), bool)
    hand[:60] = True
    segmentation.labels[140:] = 2
    frame.colour[:60], frame.colour[140:], frame.colour[116:124] = (220, 170, 140), (0, 0, 200), 90
    _, view = cut_view(frame, replace(segmentation, hand=hand), 1, Upright())
    assert view.background == WHITE


def test_the_background_is_the_known_surface_however_far():
    frame, segmentation = drawn(scale=0.1)
    surface = np.zeros((200, 200), bool)
    surface[:10] = True
    frame.colour[surface] = (10, 90, 30)
    _, view = cut_view(frame, replace(segmentation, surface=surface), 1, Upright())
    assert view.background == (10, 90, 30)


def test_an_object_that_fills_the_picture_has_no_background():
    frame, _ = drawn()
    whole = Segmentation(np.ones((200, 200), np.int32))
    assert cut_view(frame, whole, 1, Upright())[1].background is None


@pytest.mark.parametrize('quarters', range(4))
def test_a_square_crop_turns_anticlockwise(quarters):
    crop = np.random.default_rng(0).integers(256, size=(32, 32, 3), dtype=np.uint8)
    view = View(crop, np.ones((32, 32), bool), angle=90 * quarters)
    assert np.array_equal(square_crop(view, 32), np.rot90(crop, quarters))
    assert np.array_equal(square_crop(view, 32, 0), crop)


def test_a_square_crop_shows_the_object_alone_within_its_margin():
    picture = square_crop(view_of('bar', turn=30, table=(0, 255, 0)), 100, -30, fill=0, margin=0.1)
    rows, columns = np.nonzero(picture[..., 0] > 100)
    extent = [columns.min(), columns.max(), rows.min(), rows.max()]
    assert extent == pytest.approx([10, 89, 40, 59], abs=1)
    assert picture[..., 1].max() < 60


def test_fine_stripes_are_averaged_when_a_crop_shrinks():
    stripes = np.zeros((224, 224, 3), np.uint8)
    stripes[::2] = 200
    picture = square_crop(View(stripes, np.ones((224, 224), bool)), 30)
    assert abs(picture[1:-1, 1:-1] - 100.0).max() < 20


@pytest.mark.parametrize('table', [(255, 255, 255), (0, 0, 0), (30, 60, 200)])
def test_a_half_covered_pixel_looks_the_same_from_any_table(table):
    crop, mask = np.full((9, 9, 3), table, np.uint8), np.zeros((9, 9), bool)
    crop[:, :4], mask[:, :4] = RED, True
    crop[:, 4] = np.mean([RED, table], axis=0)
    soft = with_soft_edge(View(crop, mask, background=table))
    assert soft.mask[5].tolist() == 6 * [True] + 5 * [False]
    expected = [(255, 255, 255), RED, np.mean([RED, (255, 255, 255)], axis=0)]
    assert np.allclose(soft.crop[5, [0, 4, 5]], expected, atol=2)
