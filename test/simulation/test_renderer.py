from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordref_ros.errors import WordrefError
from wordref_ros.messages.camera import Camera
from wordref_ros.simulation.palette import SKINS
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.shapes import SHAPES
from wordref_ros.simulation.world import Decal, Hand, Light, Thing, Viewpoint, scatter

CUP = Thing('cup', 'red', x=-0.12, y=0.03, angle=30)
CAR = Thing('car', 'blue', x=0.15, y=-0.05)
ABOVE = Viewpoint.facing_table(tilt=90)


def heights(frame, truth):
    rows, columns = np.indices(frame.depth.shape)
    points = np.stack(frame.camera.point(columns, rows, frame.depth), axis=-1)
    return points @ truth.plane.normal + truth.plane.offset


def pixel(frame, point):
    column, row = frame.camera.pixel(point)
    return round(row), round(column)


@pytest.mark.parametrize(('tilt', 'pan'), [(40, 0), (55, 20), (90, 0)])
def test_depth_agrees_with_the_true_plane_and_heights(tilt, pan):
    viewpoint = replace(Viewpoint.facing_table(tilt), pan=pan)
    block = Thing('triangle', 'green')
    frame, truth = Renderer(viewpoint=viewpoint).render([block])
    height, read = heights(frame, truth), frame.depth > 0
    assert abs(np.median(height[truth.surface & read])) < 0.001
    top = np.percentile(height[(truth.labels == 1) & read], 75)
    assert top == pytest.approx(block.height, abs=0.002)


def test_the_floor_shows_beyond_the_table():
    frame, truth = Renderer().render()
    assert np.median(heights(frame, truth)[:40]) == pytest.approx(-0.74, abs=0.01)


def test_depth_steps_grow_with_the_square_of_distance():
    frame, _ = Renderer().render()
    levels = np.unique(frame.depth)
    for distance in (1.0, 2.5):
        near = levels[abs(levels / distance - 1) < 0.04]
        assert np.diff(near).mean() == pytest.approx(0.0029 * distance**2, rel=0.1)


def test_a_raised_thing_hides_the_table_beside_it_from_the_projector():
    frame, truth = Renderer(viewpoint=ABOVE).render([Thing('book', lift=0.2)])
    columns = np.flatnonzero(truth.labels[240])
    assert not frame.depth[240, columns[0] - 12 : columns[0]].any()
    assert frame.depth[240, columns[-1] + 3 : columns[-1] + 15].all()


def test_a_seed_fixes_the_noise_and_each_frame_has_its_own():
    renderer = Renderer(seed=3)
    (first, _), (second, _) = renderer.render([CUP]), renderer.render([CUP])
    again, _ = Renderer(seed=3).render([CUP])
    assert np.array_equal(first.colour, again.colour)
    assert np.array_equal(first.depth, again.depth)
    assert 1 < (first.colour.astype(int) - second.colour).std() < 5
    assert not np.array_equal(first.depth, second.depth)


def test_a_passing_hand_leaves_no_trace():
    before, _ = Renderer().render([CUP])
    Renderer().render([CUP], Hand.pointing_at(CUP))
    after, truth = Renderer().render([CUP])
    assert np.array_equal(before.colour, after.colour)
    assert not truth.hand.any()


@pytest.mark.parametrize('shape', SHAPES)
def test_each_shape_is_one_piece_in_its_colour(shape):
    frame, truth = Renderer().render([Thing(shape, 'blue', angle=70)])
    mask = truth.labels == 1
    assert cv2.connectedComponents(mask.astype(np.uint8))[0] == 2
    red, green, blue = np.median(frame.colour[mask], axis=0)
    assert blue > 1.5 * green > 1.5 * red


def test_scale_and_instance_change_the_outline():
    def area(**changes):
        return Renderer().render([replace(CAR, **changes)])[1].labels.sum()

    assert area(scale=1.5) / area() == pytest.approx(2.25, rel=0.1)
    assert 0 < abs(area(instance=1) / area() - 1) < 0.15


def test_light_scales_each_channel():
    plain, truth = Renderer(table=(200, 180, 160)).render()
    warm, _ = Renderer(table=(200, 180, 160), light=Light(0.5, (1.1, 1, 0.8))).render()
    ratio = warm.colour[truth.surface].mean(axis=0) / plain.colour[truth.surface].mean(axis=0)
    assert ratio == pytest.approx([0.55, 0.5, 0.4], abs=0.01)


def test_things_cast_shadows_on_the_table():
    frame, truth = Renderer(table='white').render([CUP])
    table = frame.colour[truth.surface].mean(axis=1)
    assert (table < 0.85 * np.median(table)).sum() > 200


@pytest.mark.parametrize('skin', SKINS)
def test_a_pointing_hand_comes_from_the_far_edge_and_stops_short(skin):
    frame, truth = Renderer().render([CUP, CAR], Hand.pointing_at(CAR, skin=skin))
    row, column = pixel(frame, truth.fingertip)
    assert truth.hand[0].any()
    assert truth.hand[row - 2 : row + 3, column - 2 : column + 3].any()
    to_cup, to_car = np.linalg.norm(np.subtract(truth.centres, truth.fingertip), axis=1)
    assert CAR.radius < to_car < 0.1 < to_cup


def test_a_withdrawn_hand_is_out_of_the_picture():
    assert not Renderer().render([CAR], Hand.pointing_at(CAR).withdrawn(0.6))[1].hand.any()


def test_an_open_hand_hides_what_it_passes_over():
    bare = Renderer(viewpoint=ABOVE).render([Thing('ring')])[1]
    covered = Renderer(viewpoint=ABOVE).render([Thing('ring')], Hand((0, -0.11, 0.1), 'open'))[1]
    assert covered.labels.sum() < 0.3 * bare.labels.sum()


def test_a_held_thing_touches_the_hand_and_mostly_shows():
    held = replace(CUP, lift=0.12)
    alone, (_, truth) = Renderer().render([held])[1], Renderer().render([held], Hand.holding(held))
    assert 0.5 < truth.labels.sum() / alone.labels.sum() < 1


def test_a_card_shows_its_picture_the_right_way_round():
    picture = np.zeros((40, 60, 3), np.uint8)
    picture[:20, :30] = (255, 0, 0)
    frame, _ = Renderer(viewpoint=ABOVE).render([Thing('card', decal=Decal(picture))])
    reds = frame.colour[[225, 225, 255, 255], [300, 340, 300, 340], 0]
    assert (reds > 128).tolist() == [True, False, False, False]


def test_a_webcam_has_no_depth_and_any_size():
    frame, truth = Renderer(camera=Camera.typical(322, 181), depth=False).render([CUP], stamp=4.5)
    assert (frame.depth, frame.colour.shape, frame.stamp) == (None, (181, 322, 3), 4.5)
    assert truth.labels[pixel(frame, truth.centres[0])] == 1


@given(tilt=st.floats(-30, 120), pan=st.floats(-180, 180), height=st.floats(0.01, 2))
def test_any_viewpoint_gives_readings_in_the_sensors_range(tilt, pan, height):
    viewpoint = Viewpoint((0, -0.1, height), tilt, pan)
    renderer = Renderer(viewpoint=viewpoint, camera=Camera.typical(80, 60))
    depth = renderer.render([CUP], Hand.pointing_at(CUP))[0].depth
    assert ((depth == 0) | ((depth >= 0.35) & (depth <= 5.01))).all()


@given(seed=st.integers(0, 1000), count=st.integers(1, 6))
def test_scattered_things_keep_their_distance(seed, count):
    things = [Thing(shape) for shape in list(SHAPES)[:count]]
    placed = [CAR, *scatter(things, np.random.default_rng(seed), among=[CAR], gap=0.02)]
    for index, a in enumerate(placed):
        for b in placed[:index]:
            assert np.hypot(a.x - b.x, a.y - b.y) >= a.radius + b.radius + 0.02


@pytest.mark.parametrize(
    ('build', 'message'),
    [
        (lambda: Thing('cupp'), "did you mean 'cup'"),
        (lambda: Thing('cube'), 'unknown shape'),
        (lambda: Thing('cup', 'mauve'), 'unknown colour'),
        (lambda: Thing('cup', scale=0), 'scale'),
        (lambda: Thing('cup', scale=float('nan')), 'scale'),
        (lambda: Hand((0, 0, 0), skin='green'), 'unknown skin'),
        (lambda: Renderer(table='marble').render(), 'unknown table'),
        (lambda: scatter([CAR] * 40, np.random.default_rng(0)), 'no room for 40'),
    ],
)
def test_nonsense_is_refused(build, message):
    with pytest.raises(WordrefError, match=message):
        build()
