import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordref_ros.errors import WordrefError
from wordref_ros.messages.camera import Camera, Frame
from wordref_ros.vision.segmentation import SEGMENTERS

CAMERA = Camera.typical(320, 240)


def test_brightness_keeps_large_bright_groups_and_calls_the_rest_of_the_border_a_hand():
    picture = np.full((240, 320, 3), 30, np.uint8)
    picture[50:90, 50:90] = 0, 0, 200  # dark to the eye, but HSV's value is the largest channel
    picture[150:152, 150:152] = 255
    picture[180:, 250:280] = 220, 170, 140
    found = SEGMENTERS.build('brightness').segment(Frame(picture, None, CAMERA))
    assert np.array_equal(found.labels, picture[..., 2] == 200)
    assert np.array_equal(found.hand, picture[..., 0] == 220)
    strict = SEGMENTERS.build('brightness', {'threshold': '210'})
    assert not strict.segment(Frame(picture, None, CAMERA)).labels.any()


@pytest.mark.parametrize('angle', [0, 20, 45, 70])
def test_depth_band_keeps_the_near_squares_whole(angle):
    depth = np.full((240, 320), 1.5, np.float32)
    square = np.zeros(depth.shape, np.uint8)
    cv2.fillConvexPoly(square, cv2.boxPoints(((80, 80), (60, 66), angle)).astype(np.int32), 1)
    depth[square > 0] = 0.6
    depth[75:85, 75:85] = 0  # a black spot
    depth[160:190, 40:140] = 0.62  # near, but not square
    depth[60:120, 200:260] = 0.8  # square, but past the band
    depth[5, 5] = 0.3  # a stray reading
    frame = Frame(np.zeros((240, 320, 3), np.uint8), depth, CAMERA)
    labels = SEGMENTERS.build('depth_band').segment(frame).labels
    assert labels.max() == 1
    assert labels[75:85, 75:85].all()
    assert square[labels > 0].mean() > 0.99
    assert 0.85 < labels.sum() / square.sum() < 0.97


def test_depth_band_needs_depth():
    with pytest.raises(WordrefError, match='needs depth'):
        SEGMENTERS.build('depth_band').segment(Frame(np.zeros((240, 320, 3), 'u1'), None, CAMERA))


@pytest.mark.parametrize(
    ('choice', 'settings'),
    [
        ('auto', {'workspace': [[0, 0, 1], [1, 1, 0.5]]}),
        ('auto', {'workspace': [[0, 0], [1, 1]]}),
        ('auto', {'seed': -1}),
        ('brightness', {'threshold': 300}),
        ('brightness', {'min_area': 'nan'}),
        ('depth_band', {'band': -0.1}),
        ('depth_band', {'trim': 1}),
    ],
)
def test_senseless_settings_are_refused(choice, settings):
    with pytest.raises(WordrefError, match=next(iter(settings))):
        SEGMENTERS.build(choice, settings)


@st.composite
def frames(draw, ranged):
    """Patches of any colour and depth, readings that are no numbers included, at any size."""
    width, height = (draw(st.sampled_from([1, 2, 7, 61, 200, 333])) for _ in range(2))
    random = np.random.default_rng(draw(st.integers(0, 999)))
    picture = np.full((height, width, 3), random.integers(256, size=3), np.uint8)
    depth = np.ones((height, width), np.float32)
    for _ in range(draw(st.integers(0, 12))):
        top, left = random.integers(height), random.integers(width)
        patch = np.s_[top : top + random.integers(1, 60), left : left + random.integers(1, 60)]
        picture[patch] = random.integers(256, size=3)
        depth[patch] = random.choice([0, np.nan, np.inf, -1, 0.1, 0.8, 0.9, 0.95, 0.99, 1.5, 1e9])
    if draw(st.booleans()):
        depth += random.normal(0, 0.02, depth.shape).astype(np.float32)
        picture ^= random.integers(draw(st.sampled_from([4, 256])), size=picture.shape, dtype='u1')
    return Frame(picture, depth if ranged else None, Camera.typical(width, height))


@pytest.mark.filterwarnings('error::RuntimeWarning')
@pytest.mark.parametrize(
    ('choice', 'ranged'),
    [('auto', True), ('auto', False), ('brightness', False), ('depth_band', True)],
)
@given(data=st.data(), live=st.booleans())
def test_any_frame_gives_a_segmentation_that_keeps_the_contract(choice, ranged, data, live):
    frame = data.draw(frames(ranged))
    before = frame.colour.copy()
    found = SEGMENTERS.build(choice, {'live': live}).segment(frame)
    assert (found.labels.shape, found.labels.dtype) == (frame.colour.shape[:2], np.int32)
    assert set(np.unique(found.labels)) | {0} == set(range(found.labels.max() + 1))
    for mask in (found.hand, found.surface):
        assert mask is None or (mask.dtype == bool and not found.labels[mask].any())
    assert found.hand is None or found.hand.any()
    assert np.array_equal(frame.colour, before)
