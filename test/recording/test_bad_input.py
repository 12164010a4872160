"""Every reader of users' files, on seeded damage: a sound result, or one line."""

import json
from io import BytesIO

import numpy as np
import pytest
import soundfile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from support.damage import mutations, read_each
from wordref_ros.errors import WordrefError
from wordref_ros.recording import pairs
from wordref_ros.recording.examples import read_lesson_table
from wordref_ros.recording.frames import read_frame, read_labels, read_picture
from wordref_ros.recording.sounds import read_sound

pytestmark = pytest.mark.filterwarnings('ignore:::PIL')

PIXELS = np.random.default_rng(0).integers(0, 256, (6, 8, 3), np.uint8)
CAMERA = {'width': 8, 'height': 6, 'fx': 10, 'fy': 10, 'cx': 3.5, 'cy': 2.5, 'depth_scale_m': 1e-4}
TEXT = (b'"', b',', b';', b'\n', b'\0', b'\xff', b'~', b'/' + b'a' * 300, b'[' * 5000)


def encoded(pixels, kind):
    exif = Image.Exif()
    exif[0x0112] = 3
    Image.fromarray(pixels).save(file := BytesIO(), kind, exif=exif)
    return file.getvalue()


@pytest.fixture
def scene(tmp_path):
    (tmp_path / 'colour.png').write_bytes(encoded(PIXELS, 'PNG'))
    (tmp_path / 'depth.png').write_bytes(encoded(np.full((6, 8), 700, np.uint16), 'PNG'))
    (tmp_path / 'camera.json').write_text(json.dumps(CAMERA))
    return [tmp_path / name for name in ('colour.png', 'depth.png', 'camera.json')]


def is_sound(frame):
    camera = frame.camera
    numbers = [camera.fx, camera.fy, camera.cx, camera.cy, *frame.depth.flat]
    return frame.depth.shape == (6, 8) and np.isfinite(numbers).all() and frame.depth.min() >= 0


@pytest.mark.parametrize('kind', ['PNG', 'JPEG', 'WEBP', 'TIFF', 'BMP', 'PPM'])
def test_pictures(tmp_path, kind):
    def read(path):
        picture = read_picture(path)
        return picture.dtype, picture.shape[2:]

    results = read_each(tmp_path / 'picture', mutations(encoded(PIXELS, kind)), read)
    assert set(results) == {(np.dtype(np.uint8), (3,))}


@pytest.mark.parametrize(('kind', 'values'), [('PNG', np.uint16), ('TIFF', np.int32)])
def test_depth(scene, kind, values):
    contents = mutations(encoded(PIXELS[..., 0].astype(values), kind))
    assert all(map(is_sound, read_each(scene[1], contents, lambda _: read_frame(*scene))))


@pytest.mark.parametrize(('kind', 'values'), [('PNG', np.uint8), ('TIFF', np.float32)])
def test_masks(scene, kind, values):
    frame, contents = read_frame(*scene), mutations(encoded(PIXELS[..., 0].astype(values), kind))
    for labels in read_each(scene[1], contents, lambda path: read_labels(path, frame)):
        assert labels.shape == (6, 8)
        assert set(labels.flat) | {0} == set(range(labels.max() + 1))


def test_camera_files(scene):
    contents = mutations(scene[2].read_bytes(), tokens=(*TEXT, b'e400', b'9' * 400, b'-'))
    assert all(map(is_sound, read_each(scene[2], contents, lambda _: read_frame(*scene))))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(list(CAMERA)),
    st.floats(allow_nan=False, allow_infinity=False)
    | st.sampled_from(['nan', 'inf', '', None, True, [], 10**400]),
)
def test_camera_values(scene, key, value):
    scene[2].write_text(json.dumps(CAMERA | {key: value}))
    try:
        frame = read_frame(*scene)
    except WordrefError:
        return
    assert is_sound(frame)


@pytest.mark.parametrize('kind', ['WAV', 'FLAC', 'OGG', 'MP3'])
def test_sounds(tmp_path, kind):
    soundfile.write(file := BytesIO(), np.sin(np.arange(4000)) / 2, 8000, format=kind)
    for sound in read_each(tmp_path / 'sound', mutations(file.getvalue()), read_sound):
        assert (sound.ndim, sound.dtype) == (1, np.float32)
        assert (np.abs(sound) <= 1).all()


def test_gestures(tmp_path):
    np.save(file := BytesIO(), np.random.default_rng(0).random((3, 20, 3), np.float32))
    contents = mutations(file.getvalue(), tokens=(b'9' * 12, b'-', b'(', b"'", b'O', b'{'))
    clips = read_each(tmp_path / 'clip.npy', contents, pairs.read_gesture)
    assert all(len(clip) and np.isfinite(clip).all() for clip in clips)


def test_lists_of_joints(tmp_path):
    contents = mutations(json.dumps(pairs.UTD_MHAD).encode(), tokens=TEXT)
    for joints in read_each(tmp_path / 'joints.json', contents, pairs.read_joints):
        assert all(isinstance(joint, str) for joint in joints)


@pytest.mark.parametrize(
    ('read', 'header'),
    [(read_lesson_table, 'audio,image,truth'), (pairs.read_pair_table, 'audio,motion,speaker')],
)
def test_tables(scene, read, header):
    clean = f'{header}\n' + 'colour.png,"depth.png",dé\n' * 3
    contents = mutations(clean.encode(), 240, TEXT)
    for rows in read_each(scene[0].with_name('table.csv'), contents, read):
        assert all(row.file('audio').is_file() for row in rows)
