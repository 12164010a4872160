import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from wordref_ros.curiosity.head import Head
from wordref_ros.curiosity.neck import Joint, NeckSetup

SEAT = (0.0, -0.9, 0.8)


def pose(pan, tilt):
    """A head's rotation, worked out apart from the code under test: left and up are positive."""
    return Rotation.from_euler('ZY', [pan, -tilt])


def seen(target, setup, pan, tilt):
    """Where the camera sees a point of the torso's frame."""
    mount = pose(pan, tilt) if setup.camera_on == 'head' else Rotation.identity()
    offset = mount.inv().apply(target) - setup.camera_position
    forward, left, up = pose(0, math.radians(setup.camera_tilt)).inv().apply(offset)
    return (-left, -up, forward)


@pytest.mark.parametrize('camera_on', ['torso', 'head'])
@pytest.mark.parametrize('has_joint_states', [False, True])
@given(st.floats(-50, 50), st.floats(-17, 0), st.floats(0.5, 2))
def test_a_neck_ends_facing_a_reachable_target(camera_on, has_joint_states, pan, tilt, distance):
    setup = NeckSetup(camera_on=camera_on, eyes=(0.1, 0.03, 0.12))
    target = pose(*np.radians([pan, tilt])).apply(np.add(setup.eyes, (distance, 0, 0)))
    head, angles, goal, speed = Head(setup, SEAT), np.zeros(2), np.zeros(2), np.zeros(2)
    for now in np.arange(0, 5, 0.1):
        if has_joint_states:
            head.feel({'head_j1': angles[0], 'head_j0': angles[1], 'elbow': 1.0}, now)
        head.take_frame(now, now)
        if move := head.turn_to(head.locate(seen(target, setup, *angles), now), now):
            goal = np.array([move.positions['head_j1'], move.positions['head_j0']])
            speed = abs(goal - angles) / move.duration
            assert (np.degrees(speed) <= (75.01, 20.01)).all()
        angles += np.clip(goal - angles, -0.1 * speed, 0.1 * speed)
    assert np.degrees(angles) == pytest.approx([pan, tilt], abs=1.5)


@given(st.tuples(*[st.floats(-5, 5)] * 3))
def test_no_target_takes_a_joint_past_its_limits(point):
    setup = NeckSetup(tilt=Joint('nod', (-5, 30), 20, reversed=True))
    head = Head(setup, SEAT)
    positions = head.turn_to(head.locate(point, 0), 0).positions
    assert -56.001 <= math.degrees(positions['head_j1']) <= 56.001
    assert -5.001 <= math.degrees(positions['nod']) <= 30.001


def test_a_reversed_joint_looks_down_with_a_positive_angle():
    head = Head(NeckSetup(tilt=Joint('nod', (-5, 30), 20, reversed=True)), SEAT)
    assert head.turn_to(head.locate((0, 0, 1), 0), 0).positions['nod'] == math.radians(30)


def test_the_tutor_is_where_last_seen_and_then_back_in_the_seat():
    head = Head(NeckSetup(), SEAT)
    head.see_tutor((0.5, -0.5, 1.0), 0)
    assert head.in_camera(head.locate(None, 1), 1) == pytest.approx((0.5, -0.5, 1.0))
    assert head.in_camera(head.locate(None, 60), 60) == pytest.approx(SEAT)
