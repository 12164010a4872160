import contextlib
import itertools
import struct
from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from rosbags.highlevel import AnyReader
from sensor_msgs.msg import CameraInfo, RegionOfInterest

from support.data import data_set
from support.images import camera_info, compressed, image
from wordref_ros.errors import WordrefError
from wordref_ros.messages.camera import Camera
from wordref_ros.messages.images import decode_camera, decode_colour, decode_depth, decode_stamp

RGB = np.random.default_rng(0).integers(0, 256, (6, 8, 3), np.uint8)
BGR = RGB[..., ::-1]
ALPHA = np.full((6, 8, 1), 9, np.uint8)
MILLIMETRES = np.array([[0, 1, 258], [700, 10_000, 65_535]], np.uint16)
METRES = MILLIMETRES / 1000


def spot(bag):
    with AnyReader([data_set('rosbags') / 'ros1-spot' / f'{bag}.bag']) as reader:
        return {c.topic: reader.deserialize(data, c.msgtype) for c, _, data in reader.messages()}


def rvl(values, description='16UC1; compressedDepth rvl', quantisation=(0, 0)):
    """Encode depth as Wilson's paper describes."""
    numbers, previous = [], 0
    runs = [list(run) for _, run in itertools.groupby(values.ravel().tolist(), bool)]
    runs = [[]] * bool(runs[0][0]) + runs
    for zeros, readings in itertools.zip_longest(runs[::2], runs[1::2], fillvalue=[]):
        numbers += [len(zeros), len(readings)]
        for reading in readings:
            change, previous = reading - previous, reading
            numbers.append(2 * change if change >= 0 else -2 * change - 1)
    nibbles = ''
    for number in numbers:
        octal = [int(digit) for digit in reversed(f'{number:o}')]
        nibbles += ''.join(f'{digit + 8:x}' for digit in octal[:-1]) + str(octal[-1])
    words = [int(nibbles[i : i + 8].ljust(8, '0'), 16) for i in range(0, len(nibbles), 8)]
    data = struct.pack(f'<i2f2I{len(words)}I', 0, *quantisation, *values.shape[::-1], *words)
    return SimpleNamespace(format=description, data=data)


@pytest.mark.parametrize('padding', [0, 1, 8])
@pytest.mark.parametrize(
    ('encoding', 'pixels', 'expected'),
    [
        ('rgb8', RGB, RGB),
        ('bgr8', BGR, RGB),
        ('rgba8', np.dstack([RGB, ALPHA]), RGB),
        ('bgra8', np.dstack([BGR, ALPHA]), RGB),
        ('mono8', RGB[..., 0], RGB[..., [0, 0, 0]]),
    ],
)
def test_colour_comes_out_as_rgb_whatever_the_order_and_padding(
    encoding, pixels, expected, padding
):
    picture = decode_colour(image(pixels, encoding, padding=padding))
    np.testing.assert_array_equal(picture, expected)
    assert picture.flags.c_contiguous


@pytest.mark.parametrize(
    ('encoding', 'order'),
    [('uyvy', 'uyvY'), ('yuv422', 'uyvY'), ('yuyv', 'yuYv'), ('yuv422_yuy2', 'yuYv')],
)
def test_both_yuv_orders_follow_bt601(encoding, order):
    red = {'y': 81, 'Y': 145, 'u': 90, 'v': 240}
    pixels = np.array([red[letter] for letter in order], np.uint8).reshape(1, 2, 2)
    picture = decode_colour(image(pixels, encoding, padding=3))
    np.testing.assert_allclose(picture[0], [(255, 0, 0), (255, 74, 74)], atol=2)


@pytest.mark.parametrize('pattern', ['rggb', 'bggr', 'gbrg', 'grbg'])
def test_bayer_patterns_keep_red_and_blue_apart(pattern):
    tile = np.array([{'r': 200, 'g': 100, 'b': 20}[c] for c in pattern], np.uint8).reshape(2, 2)
    picture = decode_colour(image(np.tile(tile, (3, 3)), f'bayer_{pattern}8'))
    assert picture[2, 2].tolist() == [200, 100, 20]


@pytest.mark.parametrize('padding', [0, 3])
@pytest.mark.parametrize('big_endian', [False, True])
@pytest.mark.parametrize('encoding', ['16UC1', 'mono16', '32FC1'])
def test_depth_comes_out_in_metres_in_either_byte_order(encoding, big_endian, padding):
    values = np.float32(METRES) if encoding == '32FC1' else MILLIMETRES
    depth = decode_depth(image(values, encoding, padding=padding, big_endian=big_endian))
    np.testing.assert_allclose(depth, METRES, rtol=1e-6)
    assert depth.dtype == np.float32


def test_unusable_float_depths_become_zero():
    values = np.float32([[np.nan, np.inf, -np.inf, -1, 0.5]])
    assert decode_depth(image(values, '32FC1')).tolist() == [[0, 0, 0, 0, 0.5]]


@pytest.mark.parametrize(
    ('description', 'suffix', 'pixels'),
    [
        ('rgb8; png compressed bgr8', '.png', BGR),
        ('bgra8; png compressed bgr8', '.png', np.dstack([BGR, ALPHA])),
        ('png', '.png', BGR),
        ('rgb8; png compressed rgb8', '.png', RGB),
        ('rgb8; tiff compressed ', '.tiff', RGB),
    ],
)
def test_compressed_colour_keeps_its_channels(description, suffix, pixels):
    np.testing.assert_array_equal(decode_colour(compressed(pixels, description, suffix)), RGB)


@pytest.mark.parametrize('description', ['16UC1; compressedDepth', '16UC1; compressedDepth png'])
def test_compressed_depth_starts_after_its_header(description):
    message = compressed(MILLIMETRES, description, prefix=b'\xff' * 12)
    np.testing.assert_allclose(decode_depth(message), METRES, rtol=1e-6)


def test_compressed_float_depth_is_inverse_and_quantised():
    a = 100 * 101
    b = 1 - a / 10
    metres = np.array([[0.4, 0.8, 3]])
    values = np.uint16([[0, *(a / metres[0] + b)]])
    for message in (
        compressed(values, '32FC1; compressedDepth png', prefix=struct.pack('<i2f', 0, a, b)),
        rvl(values, '32FC1; compressedDepth rvl', (a, b)),
    ):
        np.testing.assert_allclose(decode_depth(message), [[0, 0.4, 0.8, 3]], atol=0.001)


@given(arrays(np.uint16, array_shapes(min_dims=2, max_dims=2, max_side=20)))
def test_rvl_is_lossless(values):
    np.testing.assert_allclose(decode_depth(rvl(values)), values / 1000, rtol=1e-6)


def test_a_real_robots_compressed_images_match_its_raw_ones():
    raw, packed = spot('raw'), spot('compressed') | spot('compressedDepth')
    assert len(packed) == 5
    for topic, message in packed.items():
        original = raw[topic.rpartition('/')[0]]
        assert decode_stamp(message) == decode_stamp(original) > 1.6e9
        if 'depth' in topic:
            np.testing.assert_array_equal(decode_depth(message), decode_depth(original))
            assert 0.3 < decode_depth(message).max() < 20
        else:
            picture = decode_colour(message).astype(int)
            assert np.abs(picture - decode_colour(original)).mean() < 6  # JPEG's own loss
            opencv = cv2.imdecode(message.data, cv2.IMREAD_COLOR)[..., ::-1]
            assert np.abs(picture - opencv).mean() < 0.1


@pytest.mark.parametrize(
    'message',
    [
        image(RGB[..., 0], 'mono8'),
        image(RGB[..., 0], '8UC1'),
        compressed(RGB[..., 0], '16UC1; jpeg compressed mono8', '.jpg'),
    ],
)
def test_eight_bit_depth_is_refused_with_the_remedy(message):
    with pytest.raises(WordrefError, match='/compressedDepth'):
        decode_depth(message)


@pytest.mark.parametrize(
    'message',
    [
        image(MILLIMETRES, '16UC1'),
        compressed(MILLIMETRES, '16UC1; png compressed '),
        rvl(MILLIMETRES),
    ],
)
def test_depth_is_refused_as_colour(message):
    with pytest.raises(WordrefError, match='16UC1'):
        decode_colour(message)


@pytest.mark.parametrize('step', [0, 8, 23, 25])
def test_a_step_that_does_not_fit_the_data_is_refused(step):
    message = image(RGB, 'rgb8')
    message.step = step
    with pytest.raises(WordrefError, match='step'):
        decode_colour(message)


def test_a_small_message_cannot_claim_a_huge_image():
    large = compressed(np.zeros((4001, 4000), np.uint8), 'mono8; png compressed ')
    with pytest.raises(WordrefError, match='16 megapixels'):
        decode_colour(large)
    data = struct.pack('<i2f3I', 0, 0, 0, 60_000, 60_000, 0)
    with pytest.raises(WordrefError, match='16 megapixels'):
        decode_depth(SimpleNamespace(format='16UC1; compressedDepth rvl', data=data))


def decodes_or_is_refused(message):
    with contextlib.suppress(WordrefError):
        picture = decode_colour(message)
        assert (picture.dtype, picture.shape[2]) == (np.uint8, 3)
    with contextlib.suppress(WordrefError):
        depth = decode_depth(message)
        assert (depth.dtype, depth.ndim) == (np.float32, 2)
        assert np.isfinite(depth).all()
        assert depth.min() >= 0


@settings(max_examples=300)
@given(
    encoding=st.sampled_from(['rgb8', 'bgra8', 'yuyv', 'bayer_rggb8', '16UC1', '32FC1', '', 'é']),
    width=st.integers(0, 4) | st.just(2**32 - 1),
    height=st.integers(0, 4),
    step=st.integers(0, 17),
    excess=st.sampled_from([0, 0, 0, -1, 1]),
    is_bigendian=st.booleans(),
    content=st.binary(min_size=70, max_size=70),
)
def test_a_bad_image_only_ever_raises_our_error(excess, content, **fields):
    data = content[: max(0, fields['height'] * fields['step'] + excess)]
    decodes_or_is_refused(SimpleNamespace(data=data, **fields))


@pytest.mark.filterwarnings('ignore::UserWarning:PIL')
@settings(max_examples=400)
@given(
    message=st.sampled_from(
        [
            compressed(BGR, 'jpeg', '.jpg'),
            compressed(BGR, 'png'),
            compressed(BGR, 'bgr8; tiff compressed ', '.tiff'),
            compressed(MILLIMETRES, '32FC1; compressedDepth png', prefix=bytes(12)),
            rvl(MILLIMETRES),
            rvl(MILLIMETRES, '32FC1; compressedDepth rvl', (1, 1)),
        ]
    ),
    damage=st.lists(st.tuples(st.integers(0, 700), st.integers(0, 255)), max_size=4),
    length=st.none() | st.integers(0, 200),
)
def test_damaged_compressed_data_only_ever_raises_our_error(message, damage, length):
    data = bytearray(message.data)
    for place, value in damage:
        data[place % len(data)] = value
    decodes_or_is_refused(SimpleNamespace(format=message.format, data=bytes(data[:length])))


def test_camera_info_gives_the_intrinsics_of_the_region_published():
    camera = Camera(640, 480, 570.0, 571.0, 314.5, 235.5)
    info = camera_info(camera)
    assert decode_camera(info) == camera
    assert decode_camera(SimpleNamespace(K=info.k, roi=info.roi, width=640, height=480)) == camera
    info.roi = RegionOfInterest(x_offset=100, y_offset=40, width=320, height=240)
    assert decode_camera(info) == Camera(320, 240, 570.0, 571.0, 214.5, 195.5)


def test_an_uncalibrated_camera_has_no_intrinsics():
    assert decode_camera(CameraInfo(width=640, height=480)) is None


@pytest.mark.parametrize(
    'fault',
    [
        {'fx': -1},
        {'fy': 0},
        {'cx': np.nan},
        {'width': 0},
        {'fx': 1, 'fy': 1},
        {'fx': 1e9},
        {'cy': 1e9},
    ],
)
def test_a_senseless_calibration_is_refused(fault):
    with pytest.raises(WordrefError, match='calibrate'):
        decode_camera(camera_info(replace(Camera.typical(640, 480), **fault)))


SIZES = st.sampled_from([0, 1, 320, 480, 640, 2**32 - 1])


@settings(max_examples=200)
@given(
    k=st.lists(st.floats() | st.just(300.0) | st.just(300.0), min_size=9, max_size=9),
    size=st.tuples(SIZES, SIZES),
    region=st.tuples(SIZES, SIZES, SIZES, SIZES),
)
def test_any_camera_info_gives_a_usable_lens_or_our_error(k, size, region):
    roi = dict(zip(('x_offset', 'y_offset', 'width', 'height'), region, strict=True))
    info = SimpleNamespace(k=k, width=size[0], height=size[1], roi=SimpleNamespace(**roi))
    with contextlib.suppress(WordrefError):
        if camera := decode_camera(info):
            assert np.isfinite(camera.resized(640, 480).point(0, 0, 1.0)).all()


def test_a_region_outside_the_picture_is_refused():
    info = camera_info(Camera.typical(640, 480))
    info.roi = RegionOfInterest(x_offset=400, width=320, height=240)
    with pytest.raises(WordrefError, match='region of interest'):
        decode_camera(info)


def test_an_endless_strip_is_refused():
    with pytest.raises(WordrefError, match='16000 pixels a side'):
        decode_colour(image(np.zeros((16_001, 1), np.uint8), 'mono8'))


def test_a_distance_that_no_sensor_reads_is_no_reading():
    floats = np.array([[np.finfo(np.float32).max, 2]], np.float32)
    assert decode_depth(image(floats, '32FC1')).tolist() == [[0, 2]]
    signed = compressed(np.array([[-500, 2000]], np.int32), 'tiff', '.tiff')
    assert decode_depth(signed)[0] == pytest.approx([0, 2])
