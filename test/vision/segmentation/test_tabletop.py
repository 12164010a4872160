from dataclasses import replace

import numpy as np
import pytest

from support.blocks import BLUE, FLOOR, GREEN, RED, TABLE, Block, assert_found, cube, shoot
from wordref_ros.messages.camera import Camera
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.shapes import SHAPES
from wordref_ros.simulation.world import Thing, Viewpoint, scatter
from wordref_ros.vision.segmentation.auto import Auto


def check(things, least=0.8, **scene):
    frame, truth = shoot(things, **scene)
    found = Auto().segment(frame)
    assert_found(found, truth, least)
    assert found.hand is None
    return found


def cloth(paint):
    return FLOOR, replace(TABLE, colour=paint)


@pytest.mark.parametrize(
    ('table', 'tilt'), [('wood', 55), ('black', 90), ('white', 40), ('red', 70), ('grey', 55)]
)
def test_every_simulated_toy_is_one_object(table, tilt):
    renderer = Renderer(table=table, viewpoint=Viewpoint.facing_table(tilt))
    colours = ['red', 'white', 'blue', 'black', 'yellow', 'brown']
    for shapes in (list(SHAPES)[:6], list(SHAPES)[-6:]):
        toys = [Thing(*toy) for toy in zip(shapes, colours, strict=True)]
        frame, truth = renderer.render(scatter(toys, np.random.default_rng(tilt)))
        found = Auto().segment(frame)
        assert_found(found, truth.labels)
        assert truth.surface[found.surface].mean() > 0.99
        assert found.surface[truth.surface].mean() > 0.8


def test_a_ring_keeps_its_hole():
    frame, truth = Renderer(viewpoint=Viewpoint.facing_table(90)).render([Thing('ring', 'blue')])
    found = Auto().segment(frame)
    assert_found(found, truth.labels, 0.93)
    assert found.labels[240, 320] == 0


def test_touching_objects_are_parted():
    check([cube(0, 0, RED, 0.09), cube(0.07, -0.01, BLUE, 0.05), cube(0, -0.065, GREEN, 0.04)])


def test_stacked_objects_are_parted():
    check([Block((0, 0, 0), (0.2, 0.15, 0.04), BLUE), cube(0, 0, RED, z=0.04)])


def test_an_object_seen_to_both_sides_of_another_is_one():
    check([Block((0, 0.1, 0), (0.24, 0.05, 0.06), BLUE), Block((0, 0, 0), (0.05, 0.04, 0.25), RED)])


def test_a_crowd_that_hides_the_far_part_of_the_table_is_all_found():
    rows = [
        Block((0, 0.12 * row - 0.1, 0), (0.3, 0.04, 0.1 + 0.04 * row), colour)
        for row, colour in enumerate([RED, GREEN, BLUE, RED])
    ]
    frame, truth = shoot(rows, viewpoint=Viewpoint.facing_table(40, 0.9))
    beside = truth == 0
    beside[np.nonzero(truth)[0].max() - 20 :] = False
    frame.depth[beside] = 0
    assert_found(Auto().segment(frame), truth)


@pytest.mark.parametrize('colour', [RED, TABLE.colour])
def test_an_object_3_cm_wide_and_1_cm_high_is_found(colour):
    check([Block((0.1, 0.05, 0), (0.03, 0.03, 0.01), colour), cube(-0.1, 0)], least=0.7)


def test_an_object_cut_by_the_border_is_still_an_object():
    check([cube(0.42, -0.05, side=0.09), cube(0, 0.1, BLUE)])


def test_a_heap_that_runs_out_of_the_picture_is_all_found():
    lower = Block((0.2, -0.24, 0), (0.3, 0.24, 0.03), BLUE)
    upper = Block((0.17, -0.16, 0.03), (0.2, 0.16, 0.04), (40, 90, 170))
    check([lower, upper, cube(-0.1, 0.1)], viewpoint=Viewpoint.facing_table(55, 0.6))


def test_a_flat_box_of_the_colour_of_skin_at_the_border_is_not_a_hand():
    carton = Block((0, -0.3, 0), (0.18, 0.2, 0.08), (200, 150, 115))
    check([carton, cube(0, 0.1, BLUE)], room=cloth((150, 150, 150)))


def test_a_lid_that_barely_shows_at_the_border_is_not_a_hand():
    assert Auto().segment(shoot([cube(0, -0.33, side=0.09)])[0]).hand is None


@pytest.mark.parametrize('colour', [RED, (250, 250, 250), (20, 20, 20)])
def test_a_card_is_found_by_its_colour(colour):
    check([Block((0.1, 0, 0), (0.08, 0.05, 0.0005), colour), cube(-0.1, 0, BLUE)], least=0.9)


def checks(x, y):
    return np.where(((x // 0.05 + y // 0.05) % 2)[:, None], RED, (240, 240, 240))


def dots(x, y):
    inside = np.hypot(x % 0.12 - 0.06, y % 0.12 - 0.06) < 0.016
    return np.where(inside[:, None], GREEN, (230, 230, 210))


def shadow(x, y):
    return np.where((np.hypot(x - 0.15, y) < 0.07)[:, None], 0.55, 1) * TABLE.colour


def glare(x, y):
    return 110 * np.exp(-((x - 0.15) ** 2 + y**2) / 0.004)[:, None] + TABLE.colour


@pytest.mark.parametrize('paint', [checks, dots, shadow, glare])
def test_patterns_and_light_on_the_table_are_not_objects(paint):
    check([cube(-0.1, 0, BLUE)], room=cloth(paint))


def test_walls_chairs_and_what_lies_on_the_floor_are_not_objects():
    wall = Block((-0.55, 0, -0.8), (0.1, 4, 2.5), (220, 220, 215))
    chair = Block((0.2, 0.55, -0.75), (0.4, 0.05, 0.95), (30, 30, 30))
    bag = cube(0.9, 1.2, GREEN, 0.3, z=-0.75)
    room = FLOOR, TABLE, wall, chair, bag
    check([cube(0, 0), cube(0.2, 0.25, BLUE)], room=room, viewpoint=Viewpoint.facing_table(35, 1))


def test_an_object_against_the_wall_is_found():
    wall = Block((0, 0.4, -0.8), (4, 0.1, 2.5), (220, 220, 215))
    check([cube(0, 0.31, side=0.08)], room=(TABLE, wall), viewpoint=Viewpoint.facing_table(30))


@pytest.mark.parametrize('size', [(320, 240), (848, 480), (1280, 720), (641, 479)])
def test_any_resolution_serves(size):
    check([cube(0, 0), cube(0.15, 0.1, BLUE)], camera=Camera.typical(*size))


def test_only_what_is_in_the_workspace_counts():
    frame, truth = shoot([cube(-0.15, 0), cube(0.15, 0, BLUE)])
    found = Auto(workspace=((-0.4, -0.3, 0.4), (0, 0.3, 1.2))).segment(frame)
    assert_found(found, truth * (truth == 1))


def test_a_part_without_depth_is_completed_by_colour():
    frame, truth = shoot([cube(0, 0, BLUE, 0.1)])
    rows, columns = np.nonzero(truth)
    frame.depth[:, columns.max() - 8 : columns.max() + 4] = 0
    frame.depth[rows.min() + 20 : rows.min() + 40, 305:325] = 0
    assert_found(Auto().segment(frame), truth, 0.95)


@pytest.mark.parametrize('seed', [9, 38])
def test_a_mug_seen_from_above_keeps_its_bottom(seed):
    renderer = Renderer(viewpoint=Viewpoint.facing_table(77), seed=seed)
    mugs = [Thing('cup', colour) for colour in ('red', 'green', 'blue', 'yellow')]
    mugs = scatter(mugs, np.random.default_rng(seed), gap=0.06)
    for _ in range(3):  # each frame has its own noise
        frame, truth = renderer.render(mugs)
        assert_found(Auto().segment(frame), truth.labels, 0.85)
