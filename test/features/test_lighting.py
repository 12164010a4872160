import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.views import RED, WHITE, view_of
from wordref_ros.features.lighting import Lighting
from wordref_ros.messages.scene import View

WOOD, BLUE, BLACK = (196, 158, 112), (92, 122, 164), (24, 24, 26)
WARM, COOL, DIM = (1.1, 1, 0.85), (0.9, 1, 1.1), (0.7, 0.7, 0.7)


def taught_on(*tables):
    lighting = Lighting()
    for table in tables:
        lighting.remember(table)
    return lighting


def seen(lighting, colour, table, light=1):
    view = lighting.corrected(view_of('square', colour, table=table, light=light))
    return view.crop[40, 40].tolist()


@pytest.mark.parametrize('light', [WARM, COOL, DIM, np.multiply(WARM, DIM)])
@pytest.mark.parametrize('table', [WHITE, WOOD, BLUE])
@pytest.mark.parametrize('colour', [RED, (130, 130, 130)])
def test_a_change_of_light_is_undone(table, light, colour):
    assert seen(taught_on(table), colour, table, light) == pytest.approx(colour, abs=5)


@pytest.mark.parametrize('light', [WARM, DIM])
def test_a_black_table_undoes_most_of_a_change(light):
    grey = np.full(3, 130)
    left = abs(seen(taught_on(BLACK), grey, BLACK, light) - grey).max()
    assert left < abs(grey * light - grey).max() / 2


def test_a_cast_is_undone_where_the_white_background_clips():
    paper, grey = (255, 255, 255), (130, 130, 130)
    assert seen(taught_on(paper), grey, paper, WARM) == pytest.approx(grey, abs=4)


@pytest.mark.parametrize('first', [WHITE, WOOD, BLUE, BLACK, (0, 0, 0)])
@pytest.mark.parametrize('cloth', [(78, 128, 98), (156, 72, 68), (240, 170, 200), (70, 70, 70)])
def test_a_new_cloth_does_not_change_red(first, cloth):
    assert seen(taught_on(first), RED, cloth) == list(RED)
    assert seen(taught_on(first, cloth), RED, cloth) == list(RED)


def test_each_known_surface_is_its_own_reference():
    lighting = taught_on(WHITE, WOOD, BLUE)
    for table in (WHITE, WOOD, BLUE):
        assert seen(lighting, RED, table, WARM) == pytest.approx(RED, abs=5)


def test_lessons_in_a_slowly_fading_light_do_not_move_the_reference():
    lighting = taught_on(*(tuple(np.multiply(WOOD, left)) for left in np.linspace(1, 0.7, 30)))
    assert seen(lighting, RED, WOOD, DIM) == pytest.approx(RED, abs=5)


def test_a_white_thing_stays_white_on_a_cream_cloth():
    assert np.ptp(seen(taught_on(WHITE), (230, 230, 230), (232, 218, 190))) == 0


def test_a_bright_thing_is_not_burnt_out_on_a_greyer_cloth():
    assert seen(taught_on(WHITE), (250, 140, 30), (170, 170, 170)) == pytest.approx(
        (250, 140, 30), abs=6
    )


def test_a_view_is_left_alone_with_no_history_or_no_background():
    view = view_of(light=DIM)
    assert Lighting().corrected(view) is view
    floating = View(view.crop, view.mask)
    assert taught_on(WHITE).corrected(floating) is floating


levels = st.tuples(*3 * [st.floats(0, 255)])


@pytest.mark.filterwarnings('error::RuntimeWarning')
@given(history=st.lists(levels, max_size=5), background=levels)
def test_no_history_changes_a_colour_by_more_than_a_light_could(history, background):
    view = View(np.full((2, 2, 3), 100, np.uint8), np.ones((2, 2), bool), background=background)
    crop = taught_on(*history).corrected(view).crop
    assert crop.min() > 45
    assert crop.max() < 215


@given(background=levels)
def test_the_first_lesson_is_taken_as_it_is(background):
    view = View(np.full((2, 2, 3), 100, np.uint8), np.ones((2, 2), bool), background=background)
    assert np.array_equal(taught_on(background).corrected(view).crop, view.crop)
