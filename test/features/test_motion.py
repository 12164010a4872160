import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from support.gestures import clips, joints
from wordref_ros.features.motion import MotionCodebook, angles
from wordref_ros.recording.pairs import UTD_MHAD, skeletons


@pytest.fixture(scope='module')
def squats():
    return [skeletons(clip) for clip in clips('skeleton-utd-mhad', 'squat')]


def test_the_default_joints_are_those_of_the_data():
    assert list(UTD_MHAD) == joints('skeleton-utd-mhad')


@given(st.tuples(*[st.floats(-3, 3)] * 3), st.sampled_from([1, 1000]))
def test_angles_ignore_the_camera_and_the_unit(squats, turn, scale):
    moved = (squats[0] @ Rotation.from_rotvec(turn).as_matrix() + turn) * scale
    np.testing.assert_allclose(angles(moved.astype(np.float32)), angles(squats[0]), atol=2e-3)


def test_a_squat_bends_both_knees(squats):
    knees = np.degrees(angles(squats[0])[:, [8, 17]])
    assert (knees[0] < 30).all()
    assert (knees.max(axis=0) > 60).all()


def test_each_of_18_angles_has_a_histogram_of_15_shares(squats):
    codebook = MotionCodebook.fit(squats, np.random.default_rng(0))
    shares = codebook.histograms([squats[0], squats[1][:1]]).toarray().reshape(2, 18, 15)
    np.testing.assert_allclose(shares.sum(axis=2), 1, rtol=1e-5)
