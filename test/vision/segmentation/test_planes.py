from dataclasses import replace

import numpy as np
import pytest

from support.blocks import BLUE, FLOOR, GREEN, TABLE, Block, assert_found, cube, shoot
from support.data import data_set
from wordref_ros.recording.frames import read_frame
from wordref_ros.simulation.world import Viewpoint
from wordref_ros.vision.segmentation.auto import Auto

ABOVE = Viewpoint((0, -0.6, 0.6), tilt=45)
STOOL = replace(TABLE, size=(0.4, 0.3, 0.03))
BAG = cube(0.6, 0.8, GREEN, 0.25, z=-0.75)


def assert_plane(found, viewpoint, z=0.0):
    assert np.dot(found.plane.normal, viewpoint.axes[:, 2]) > 0.999
    assert found.plane.offset == pytest.approx(viewpoint.position[2] - z, abs=0.005)


def test_a_small_table_wins_over_a_large_floor_on_every_seed():
    frame, truth = shoot([cube(0, 0)], (FLOOR, STOOL), ABOVE)
    for seed in range(10):
        found = Auto(seed=seed).segment(frame)
        assert_plane(found, ABOVE)
        assert_found(found, truth)


def test_the_floor_serves_when_things_stand_on_it():
    low = Viewpoint((0, -0.6, -0.15), tilt=45)
    frame, truth = shoot([cube(0, 0, side=0.2, z=-0.75), cube(0.3, 0, BLUE, z=-0.75)], [FLOOR], low)
    found = Auto().segment(frame)
    assert_plane(found, low, -0.75)
    assert_found(found, truth)


def test_an_empty_table_wins_over_a_wall():
    level = Viewpoint.facing_table(20, 0.9)
    wall = Block((0, 0.4, -0.8), (4, 0.1, 2.5), (220, 220, 215))
    found = Auto().segment(shoot([], (TABLE, wall), level)[0])
    assert_plane(found, level)
    assert not found.labels.any()


def test_the_lid_of_a_large_box_is_not_the_table():
    frame, truth = shoot([Block((0, 0, 0), (0.3, 0.25, 0.1), BLUE), cube(0, 0, z=0.1)])
    assert_found(Auto().segment(frame), truth)


def test_an_emptied_table_is_kept_though_a_bag_lies_on_the_floor():
    segmenter = Auto()
    segmenter.segment(shoot([cube(0, 0)], (FLOOR, STOOL, BAG), ABOVE)[0])
    emptied, _ = shoot([], (FLOOR, STOOL, BAG), ABOVE)
    for _ in range(35):
        found = segmenter.segment(emptied)
        assert_plane(found, ABOVE)
        assert not found.labels.any()


def test_the_table_is_followed_as_the_head_turns():
    segmenter = Auto()
    for tilt, pan in [(45, 0), (45.5, 1), (47, 3), (55, -15), (35, 15)]:
        viewpoint = replace(ABOVE, tilt=tilt, pan=pan)
        frame, truth = shoot([cube(0, 0), cube(0.1, 0.1, BLUE)], viewpoint=viewpoint)
        found = segmenter.segment(frame)
        assert_plane(found, viewpoint)
        assert_found(found, truth)


def test_a_table_that_comes_into_view_replaces_the_floor():
    segmenter = Auto()
    assert_plane(segmenter.segment(shoot([BAG], [FLOOR], ABOVE)[0]), ABOVE, -0.75)
    frame, truth = shoot([cube(0, 0)], (FLOOR, STOOL, BAG), ABOVE)
    found = [segmenter.segment(frame) for _ in range(15)][-1]
    assert_plane(found, ABOVE)
    assert_found(found, truth)


def test_a_blank_frame_has_no_table_and_does_not_lose_it():
    segmenter = Auto()
    frame, truth = shoot([cube(0, 0)])
    segmenter.segment(frame)
    blank = segmenter.segment(replace(frame, depth=np.zeros_like(frame.depth)))
    assert blank.plane is None
    assert_found(segmenter.segment(frame), truth)


@pytest.mark.parametrize(
    'names',
    [('rgbd-realsense/000002', 'rgbd-realsense/000006'), ('rgbd-ycbv/000001', 'rgbd-ycbv/000003')],
)
def test_a_cut_to_another_scene_forgets_the_table(names):
    files = 'color.png', 'depth.png', 'camera.json'
    before, after = (read_frame(*(data_set(name) / file for file in files)) for name in names)
    segmenter = Auto()
    segmenter.segment(before)
    afresh = Auto().segment(after).plane.offset
    assert segmenter.segment(after).plane.offset == pytest.approx(afresh, abs=0.01)
