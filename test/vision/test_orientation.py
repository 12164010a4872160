import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from support.views import view_of
from wordref_ros.errors import WordrefError
from wordref_ros.messages.scene import View
from wordref_ros.vision.orientation import ORIENTATIONS

TURNS = range(7, 360, 31)


def spread(angles, period=360):
    """The furthest that any angle is from the first, round a circle of this period."""
    return abs((np.subtract(angles, angles[0]) + period / 2) % period - period / 2).max()


def poses(name, shape):
    """Where an object ends up from each turn, in degrees from the way that it is drawn."""
    orientation = ORIENTATIONS.build(name)
    return [turn + view_of(shape, turn=turn, orientation=orientation).angle for turn in TURNS]


@pytest.mark.parametrize(
    ('name', 'shape', 'period'),
    [
        ('moments', 'boot', 360),
        ('moments', 'wedge', 360),
        ('moments', 'bar', 180),
        ('moments', 'square', 90),
        ('box', 'bar', 90),
        ('gradient', 'boot', 360),
        ('classifier', 'boot', 360),
        ('classifier', 'bar', 180),
    ],
)
def test_an_object_ends_up_the_same_way_however_it_was_put_down(name, shape, period):
    assert spread(poses(name, shape), period) < 4


def test_moments_point_the_thin_end_up():
    assert view_of('wedge').angle == pytest.approx(90, abs=4)


def test_moments_turn_a_cube_by_its_print():
    face = np.full((80, 80, 3), 240, np.uint8)
    face[15:65, 25:35] = face[55:65, 25:60] = (30, 30, 200)
    moments, mask = ORIENTATIONS.build('moments'), np.ones((80, 80), bool)
    angles = [90 * k + moments.angle(View(np.rot90(face, k).copy(), mask)) for k in range(4)]
    assert spread(angles) < 1


def test_the_box_takes_the_least_turn():
    box = ORIENTATIONS.build('box')
    assert box.angle(view_of('bar', turn=20)) == pytest.approx(-20, abs=1)
    assert box.angle(view_of('bar', turn=70)) == pytest.approx(20, abs=1)


def test_the_classifier_keeps_each_object_as_it_first_saw_it():
    classifier = ORIENTATIONS.build('classifier')
    first = {'boot': 90, 'bar': 0, 'square': 0}
    for shape, turn in first.items():
        assert spread([0, classifier.angle(view_of(shape, turn=turn))]) < 1
    for turn in TURNS:
        assert spread([90, turn + classifier.angle(view_of('boot', turn=turn))]) < 4
        assert spread([0, turn + classifier.angle(view_of('bar', turn=turn))], 180) < 4


@pytest.mark.parametrize('settings', [{'sure': 1}, {'familiar': 0}, {'familiar': 0.99}])
def test_senseless_confidences_are_refused(settings):
    with pytest.raises(WordrefError, match='familiar <= sure'):
        ORIENTATIONS.build('classifier', settings)


@pytest.mark.filterwarnings('error::RuntimeWarning')
@pytest.mark.parametrize('name', ORIENTATIONS.choices)
@given(
    mask=arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=9)).filter(np.any),
    level=st.sampled_from([0, 90, 255]),
)
def test_any_speck_gets_an_angle(name, mask, level):
    view = View(np.full((*mask.shape, 3), level, np.uint8), mask)
    assert np.isfinite(ORIENTATIONS.build(name).angle(view))
