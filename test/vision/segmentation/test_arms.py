from dataclasses import replace

import numpy as np
import pytest

from support.blocks import assert_found, overlap
from wordref_ros.simulation.palette import SKINS
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.world import Hand, Thing, Viewpoint
from wordref_ros.vision.segmentation.auto import Auto

TOYS = [Thing('lego', 'green', 0, -0.08, 20), Thing('cup', 'yellow', 0.22, -0.05)]

with_and_without_depth = pytest.mark.parametrize('depth', [True, False], ids=['depth', 'webcam'])


def render(things, hand, depth):
    viewpoint = Viewpoint.facing_table(55 if depth else 85)
    return Renderer(table='grey', viewpoint=viewpoint, depth=depth).render(things, hand)


def check(frame, truth, live=True):
    found = Auto(live=live).segment(frame)
    assert_found(found, truth.labels)
    assert overlap(found.hand, truth.hand) > 0.85
    assert not found.labels[found.hand].any()
    return found


def dye(frame, mask, colour):
    """Repaint some pixels, keeping their shading."""
    light = frame.colour[mask].sum(axis=1, keepdims=True)
    frame.colour[mask] = (light / light.max() * colour).astype(np.uint8)


def rows_of(mask, start, end):
    """The part of a mask between two shares of the way down it."""
    rows = np.indices(mask.shape)[0] / np.flatnonzero(mask.any(axis=1)).max()
    return mask & (rows >= start) & (rows <= end)


@with_and_without_depth
@pytest.mark.parametrize('skin', SKINS)
@pytest.mark.parametrize('sleeve', [None, 'blue', 'brown'])
def test_a_finger_that_touches_an_object_stays_apart_from_it(depth, skin, sleeve):
    hand = Hand.pointing_at(TOYS[0], gap=-0.01, skin=skin, sleeve=sleeve, bearing=15)
    frame, truth = render(TOYS, hand, depth)
    found = check(frame, truth)
    column, row = frame.camera.pixel(truth.fingertip)
    assert np.hypot(*(np.argwhere(found.hand) - (row, column)).T).min() < 6


@with_and_without_depth
@pytest.mark.parametrize('lift', [0, 0.12])
@pytest.mark.parametrize('sleeve', [None, 'red'])
def test_a_held_object_is_an_object(depth, lift, sleeve):
    held = replace(TOYS[0], lift=lift)
    check(*render([held, TOYS[1]], Hand.holding(held, skin='brown', sleeve=sleeve), depth))


@with_and_without_depth
@pytest.mark.parametrize('posture', ['point', 'open', 'grip'])
@pytest.mark.parametrize('sleeve', [None, 'black'])
def test_a_glove_is_not_a_held_object(depth, posture, sleeve):
    frame, truth = render(TOYS, Hand((-0.15, -0.1, 0.06), posture, sleeve=sleeve, slope=10), depth)
    dye(frame, rows_of(truth.hand, 0.58, 1), (70, 120, 240))
    check(frame, truth)


@with_and_without_depth
@pytest.mark.parametrize('stripe', [0.02, 0.1])
def test_a_striped_sleeve_is_all_arm(depth, stripe):
    frame, truth = render(TOYS, Hand((-0.15, -0.1, 0.06), sleeve='red', slope=10), depth)
    for start in np.arange(0, 0.45, 2 * stripe):
        dye(frame, rows_of(truth.hand, start, start + stripe), (60, 220, 220))
    check(frame, truth)


@with_and_without_depth
def test_a_watch_is_part_of_the_arm(depth):
    frame, truth = render(TOYS, Hand((-0.15, -0.1, 0.06), slope=10), depth)
    dye(frame, rows_of(truth.hand, 0.42, 0.5), (20, 20, 30))
    check(frame, truth)


@pytest.mark.parametrize('sleeve', [None, 'blue'])
@pytest.mark.parametrize('bearing', [0, -80])
def test_an_arm_that_rests_on_the_table_is_not_an_object(sleeve, bearing):
    hand = Hand((0.05, 0.08, 0.012), 'open', sleeve=sleeve, bearing=bearing, slope=2)
    check(*render([replace(TOYS[0], x=-0.2)], hand, depth=True))


def test_an_object_that_an_arm_passes_over_stays_whole():
    book = Thing('book', 'blue', 0, 0.05, scale=2.2)
    check(*render([book], Hand((0, -0.2, 0.1), slope=5), depth=True))


def test_an_arm_in_a_photograph_of_several_things_is_not_one_of_them():
    check(*render(TOYS, Hand.pointing_at(TOYS[0]), depth=False), live=False)


def test_a_finger_just_coming_into_view_is_a_hand():
    frame, truth = render(TOYS, Hand((0, 0.16, 0.25)), depth=True)
    assert 0 < truth.hand.sum() < 1500
    assert overlap(Auto(live=True).segment(frame).hand, truth.hand) > 0.7


@pytest.mark.parametrize(
    'hand',
    [
        Hand((-0.26, 0.05, 0.012), 'open', bearing=-90, slope=4),
        Hand((0.1, 0.14, 0.012), 'grip', slope=40),
    ],
    ids=['flat', 'steep'],
)
def test_a_hand_laid_on_the_table_with_little_of_its_arm_in_view_is_a_hand(hand):
    check(*Renderer(table='grey', viewpoint=Viewpoint.facing_table(75)).render(TOYS, hand))
