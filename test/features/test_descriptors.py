from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from support.views import overlap, view_of
from wordref_ros.features.hog import Hog
from wordref_ros.features.hue import Hue
from wordref_ros.features.lab import Lab
from wordref_ros.features.pixels import Pixels
from wordref_ros.features.size import SIZES, Size, metres
from wordref_ros.features.symbol import symbol_code
from wordref_ros.messages.scene import View
from wordref_ros.simulation.palette import COLOURS
from wordref_ros.vision.gradients import cell_histograms


@st.composite
def views(draw):
    mask = draw(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=12)).filter(np.any))
    crop = draw(arrays(np.uint8, (*mask.shape, 3)))
    return View(crop, mask, draw(st.floats(-720, 720)), draw(st.floats(1e-6, 10)))


@pytest.mark.filterwarnings('error::RuntimeWarning')
@pytest.mark.parametrize(
    ('descriptor', 'length'), [(Pixels, 900), (Hog, 900), (Hue, 80), (Lab, 77), (Size, 33)]
)
@given(view=views())
def test_any_view_gives_a_histogram_of_constant_length(descriptor, length, view):
    vector = descriptor().describe(view)
    assert (vector.shape, vector.dtype) == ((length,), np.float32)
    assert vector.min() >= 0
    assert vector.sum() == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize('descriptor', [Pixels, Hog, Hue, Lab])
def test_the_table_is_no_part_of_a_description(descriptor):
    on_white, on_green = view_of(turn=20), view_of(turn=20, table=(0, 120, 0))
    assert np.array_equal(descriptor().describe(on_white), descriptor().describe(on_green))


@pytest.mark.parametrize('descriptor', [Pixels, Hog])
def test_a_shape_is_known_at_another_angle_size_and_colour(descriptor):
    describe = descriptor().describe
    taught = {shape: describe(view_of(shape)) for shape in ('boot', 'wedge', 'square', 'bar')}
    for shape in taught:
        asked = describe(view_of(shape, COLOURS['blue'], turn=130, scale=0.6))
        assert max(taught, key=lambda name: overlap(taught[name], asked)) == shape


def test_gradients_are_counted_by_cell_and_unsigned_direction():
    picture = np.zeros((16, 16, 3), np.uint8)
    picture[:, 3:5] = 80
    expected = np.zeros((2, 2, 9))
    expected[:, 0, 0] = 4 * 80 / 8  # four columns of the cell's eight see an edge
    assert np.allclose(cell_histograms(picture, 8, 9), expected)
    assert np.allclose(cell_histograms(picture.swapaxes(0, 1).copy(), 8, 9)[0, :, 4], 40)


def test_hue_is_blurred_round_the_circle():
    red = Hue().describe(view_of(colour=(255, 0, 0)))
    assert red.argmax() == 0
    assert red[-1] == pytest.approx(red[1])
    assert red[1] > 0.1
    assert Hue().describe(view_of(colour=(0, 255, 255))).argmax() == 40


def test_hue_leaves_out_white_and_black():
    view = view_of('square', (0, 0, 255))
    plain = Hue().describe(view)
    view.crop[:30], view.crop[50:] = 255, 0
    assert np.allclose(Hue().describe(view), plain)


def test_lab_tells_twelve_colours_apart_and_bears_a_shade():
    vectors = {name: Lab().describe(view_of(colour=rgb)) for name, rgb in COLOURS.items()}
    assert max(overlap(*pair) for pair in combinations(vectors.values(), 2)) < 0.7
    for name, rgb in COLOURS.items():
        assert overlap(vectors[name], Lab().describe(view_of(colour=rgb, light=0.95))) > 0.9


def test_lab_names_a_white_cube_by_its_print():
    view = view_of('square', COLOURS['white'])
    view.crop[20:60, 20:60] = COLOURS['green']
    green, white = (Lab().describe(view_of(colour=COLOURS[name])) for name in ('green', 'white'))
    assert overlap(Lab().describe(view), green) > overlap(Lab().describe(view), white)


@pytest.mark.parametrize(('scale', 'depth', 'turn'), [(1, 0.5, 0), (0.5, 1, 30), (4, 0.125, 75)])
def test_size_is_in_metres_at_any_distance_and_angle(scale, depth, turn):
    view = view_of('square', scale=scale, depth=depth, turn=turn)
    assert metres(view) == pytest.approx(0.08, rel=0.05)
    assert SIZES[Size().describe(view).argmax()] == pytest.approx(0.08)


def test_near_sizes_overlap_and_far_ones_do_not():
    small, similar, large = (Size().describe(view_of(depth=depth)) for depth in (0.5, 0.55, 1.2))
    assert overlap(small, similar) > 0.9
    assert overlap(small, large) < 0.1


def test_there_is_no_size_without_depth():
    assert Size().describe(view_of()) is None


def test_a_symbol_has_the_same_code_on_every_machine():
    # SHA-256 of "abc" starts ba 78 16 bf 8f 01 cf ea (FIPS 180-2).
    bins = np.flatnonzero(symbol_code('abc')) % 128
    assert bins.tolist() == [0x3A, 0x78, 0x16, 0x3F, 0x0F, 0x01, 0x4F, 0x6A]


def test_a_thousand_symbols_are_nearly_orthogonal():
    codes = np.sqrt([symbol_code(f'objet-{number}é') for number in range(1000)])
    cosines = (codes @ codes.T)[np.triu_indices(1000, 1)]
    assert cosines.mean() < 0.01
    assert cosines.max() < 0.51
