import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from support.data import data_set
from support.images import camera_info, image, millimetres
from wordref_ros.errors import WordrefError
from wordref_ros.messages.camera import Camera
from wordref_ros.messages.health import Level
from wordref_ros.recording.frames import read_frame
from wordref_ros.vision.intake import Intake
from wordref_ros.vision.registration import edge_agreement

CAMERA = Camera(8, 6, 7.0, 7.0, 3.0, 2.0)


def colour(number, stamp):
    return image(np.full((6, 8, 3), number, np.uint8), 'rgb8', stamp)


def depth(number, stamp, size=(6, 8)):
    return image(np.full(size, number, np.uint16), '16UC1', stamp)


def numbers(frame):
    return int(frame.colour[0, 0, 0]), round(float(frame.depth[0, 0]) * 1000)


@pytest.fixture
def intake():
    intake = Intake('/colour', '/depth', '/info')
    intake.add_info(camera_info(CAMERA))
    assert intake.health(0).level == Level.OK
    return intake


def stream(intake, stamps, *, count=60, rate=30, start=0, depth_delay=0.001):
    """Send numbered frames, stamped `stamps(time)`, and take after each message."""
    events = []
    for number in range(1, count + 1):
        time = start + number / rate
        colour_stamp, depth_stamp = stamps(time)
        events.append((time, intake.add_colour, colour(number, colour_stamp)))
        events.append((time + depth_delay, intake.add_depth, depth(number, depth_stamp)))
    frames = []
    for received, add, message in sorted(events, key=lambda event: event[0]):
        add(message, received)
        frames.append(intake.take())
    return [frame for frame in frames if frame]


@pytest.mark.parametrize('rate', [2, 30])
@pytest.mark.parametrize('skew', [0, 0.011, -0.011])
@pytest.mark.parametrize('depth_delay', [0.001, -0.001, 0.2, -0.2])
def test_stamps_need_not_be_equal_nor_messages_prompt(intake, rate, skew, depth_delay):
    frames = stream(intake, lambda t: (50 + t, 50 + t + skew), rate=rate, depth_delay=depth_delay)
    assert [numbers(frame) for frame in frames] == [(n, n) for n in range(1, 61)]
    assert frames[0].stamp == pytest.approx(50 + 1 / rate)
    assert (frames[0].camera, intake.frame_id) == (CAMERA, 'camera_optical')
    health = intake.health(60 / rate)
    assert health.level == Level.OK
    assert health.values['colour rate (Hz)'] == health.values['depth rate (Hz)'] == f'{rate}.0'


def test_a_lost_message_does_not_leave_depth_a_frame_behind(intake):
    stream(intake, lambda t: (50 + t, 50 + t), count=30)
    intake.add_depth(depth(99, 51 + 1 / 30), 1 + 1 / 30)
    frames = stream(intake, lambda t: (50 + t, 50 + t), count=5, start=1 + 1 / 30)
    assert [numbers(frame) for frame in frames] == [(n, n) for n in range(1, 6)]


@pytest.mark.parametrize(('tolerance', 'paired'), [(0.05, False), (0.1, True)])
def test_the_tolerance_is_configurable(tolerance, paired):
    intake = Intake('/colour', '/depth', tolerance=tolerance)
    assert bool(stream(intake, lambda t: (50 + t, 50.08 + t), count=1)) == paired


@pytest.mark.parametrize('tolerance', [-1, float('nan'), float('inf')])
def test_a_senseless_tolerance_is_refused(tolerance):
    with pytest.raises(WordrefError, match='tolerance'):
        Intake('/colour', tolerance=tolerance)


@pytest.mark.parametrize(('offset', 'words'), [(3.5, '3.50 s after'), (-20, '20.00 s before')])
def test_clocks_that_disagree_are_named_and_paired_by_arrival(intake, offset, words):
    frames = stream(intake, lambda t: (50 + t, 50 + t + offset))
    assert [numbers(frame) for frame in frames[-25:]] == [(n, n) for n in range(36, 61)]
    health = intake.health(2)
    assert health.level == Level.WARN
    assert words in health.message
    stream(intake, lambda t: (60 + t, 60 + t), start=2)
    assert intake.health(4).level == Level.OK


@pytest.mark.parametrize('stamps', [lambda t: (0, 0), lambda t: (50 + t, 0), lambda t: (7, 7)])
def test_zero_or_stuck_stamps_are_missing_and_time_still_passes(intake, stamps):
    frames = stream(intake, stamps)
    assert [numbers(frame) for frame in frames] == [(n, n) for n in range(1, 61)]
    np.testing.assert_allclose(np.diff([frame.stamp for frame in frames]), 1 / 30, atol=1e-6)
    assert intake.health(2).level == Level.OK


def test_pairing_goes_on_when_a_bag_loops(intake):
    stream(intake, lambda t: (50 + t, 50 + t))
    intake.add_depth(depth(99, 52.04), 2.01)
    frames = stream(intake, lambda t: (48 + t, 48 + t), start=2)
    assert [numbers(frame) for frame in frames] == [(n, n) for n in range(1, 61)]


def test_only_the_newest_pair_is_decoded(intake):
    for number in range(1, 101):
        message = colour(number, 50 + number / 30)
        message.step += number < 100
        intake.add_colour(message, number / 30)
        intake.add_depth(depth(number, 50 + number / 30), number / 30)
    assert numbers(intake.take()) == (100, 100)
    assert intake.take() is None
    values = intake.health(3.4).values
    assert (values['frames skipped'], values['bad frames dropped']) == ('99', '0')


def test_a_bad_frame_is_dropped_counted_and_named(intake):
    bad = colour(1, 50)
    bad.step = 5
    intake.add_colour(bad, 0)
    intake.add_depth(depth(1, 50), 0)
    assert intake.take() is None
    assert intake.health(0).level == Level.ERROR
    assert len(stream(intake, lambda t: (50 + t, 50 + t))) == 60
    health = intake.health(2)
    assert (health.level, health.values['bad frames dropped']) == (Level.WARN, '1')
    assert '/colour' in health.message
    assert 'step' in health.message
    stream(intake, lambda t: (50 + t, 50 + t), start=4)
    assert intake.health(6).level == Level.OK


def test_a_webcam_needs_neither_depth_nor_intrinsics():
    intake = Intake('/colour')
    intake.health(0)
    intake.add_colour(colour(1, 50), 9)
    frame = intake.take()
    assert (frame.depth, frame.camera) == (None, Camera.typical(8, 6))
    assert intake.take() is None
    assert intake.health(9).level == Level.OK


@pytest.mark.parametrize(
    ('camera', 'words'),
    [
        (None, 'nothing has arrived'),
        (replace(CAMERA, fx=0), 'not calibrated'),
        (replace(CAMERA, fy=-1), 'makes no sense'),
        (replace(CAMERA, width=16), '16x6'),
    ],
)
def test_a_typical_lens_stands_in_for_unusable_intrinsics(camera, words):
    intake = Intake('/colour', '/depth', '/info')
    intake.health(0)
    if camera:
        intake.add_info(camera_info(camera))
    assert stream(intake, lambda t: (t, t), start=5)[0].camera == Camera.typical(8, 6)
    health = intake.health(7)
    assert health.level == Level.WARN
    assert health.message.startswith('/info')
    assert words in health.message


def test_depth_and_intrinsics_are_brought_to_the_size_of_colour(intake):
    intake.add_info(camera_info(CAMERA.resized(16, 12)))
    small = np.arange(12, dtype=np.uint16).reshape(3, 4) * 100
    intake.add_colour(colour(1, 50), 0)
    intake.add_depth(image(small, '16UC1', 50), 0)
    frame = intake.take()
    np.testing.assert_array_equal(millimetres(frame.depth), small.repeat(2, 0).repeat(2, 1))
    assert frame.camera == CAMERA


def test_silence_is_named_with_its_topic_and_remedy(intake):
    assert intake.health(6).level == Level.ERROR
    assert 'no pictures on /colour; start' in intake.health(6).message
    intake.add_colour(colour(1, 50), 6)
    assert 'no depth on /depth; turn on' in intake.health(6).message
    stream(intake, lambda t: (50 + t, 50 + t), start=6)
    assert intake.health(8).level == Level.OK
    assert 'no pictures' in intake.health(14).message


def test_a_trickle_of_frames_is_put_down_to_lost_messages(intake):
    stream(intake, lambda t: (50 + t, 50 + t), count=6, rate=1)
    assert 'large messages' in intake.health(6).message


def test_streams_that_take_turns_to_arrive_are_not_called_healthy(intake):
    for number in range(1, 300):
        time = number / 30
        if number % 120 < 10:
            intake.add_depth(depth(1, 50 + time), time)
        elif 20 < number % 120 < 110:
            intake.add_colour(colour(1, 50 + time), time)
        assert intake.take() is None
    health = intake.health(10)
    assert health.level == Level.WARN
    assert health.message.startswith('too few whole frames')


def test_depth_of_other_proportions_is_unregistered(intake):
    intake.add_colour(colour(1, 50), 0)
    intake.add_depth(depth(1, 50, size=(6, 11)), 0)
    assert intake.take() is None
    assert '11x6 depth is not registered' in intake.health(0).message


def verdict(frame, shift=0, depth_frame='camera_optical'):
    intake = Intake('/colour', '/depth')
    moved = millimetres(np.roll(frame.depth, shift, axis=1))
    intake.add_colour(image(frame.colour, 'rgb8', 1), 0)
    intake.add_depth(image(moved, '16UC1', 1, frame_id=depth_frame), 0)
    assert intake.take()
    return intake.health(0).message


def real_frames(name):
    for folder in sorted(data_set(name).glob('*/camera.json')):
        yield read_frame(folder.with_name('color.png'), folder.with_name('depth.png'), folder)


@pytest.mark.parametrize('name', ['rgbd-osd', 'rgbd-pcl', 'rgbd-realsense', 'rgbd-ycbv'])
def test_real_depth_is_called_unregistered_only_when_shifted(name):
    verdicts = [(verdict(frame), verdict(frame, shift=24)) for frame in real_frames(name)]
    assert {registered for registered, _ in verdicts} == {'receiving frames'}
    missed = ['not registered' not in shifted for _, shifted in verdicts]
    assert sum(missed) <= (name == 'rgbd-ycbv')  # in its cluttered rooms, edges are everywhere


def test_another_frame_id_is_named_unless_the_edges_meet():
    frame = next(real_frames('rgbd-realsense'))
    assert verdict(frame, depth_frame='depth_optical') == 'receiving frames'
    assert "in the frame 'depth_optical'" in verdict(frame, 12, 'depth_optical')
    flat = replace(frame, depth=np.ones_like(frame.depth))
    assert "in the frame 'depth_optical'" in verdict(flat, depth_frame='depth_optical')
    assert verdict(flat, depth_frame='/camera_optical') == 'receiving frames'


def test_a_tall_strip_takes_little_memory_to_check():
    colour, depth = np.zeros((16_000, 1, 3), np.uint8), np.ones((16_000, 1), np.float32)
    tracemalloc.start()
    try:
        assert edge_agreement(colour, depth) is None
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()
