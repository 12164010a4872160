import json

import numpy as np
import pytest
from PIL import Image

from wordref_ros.errors import WordrefError
from wordref_ros.recording.frames import read_frame, read_labels, read_picture

CAMERA = {'width': 8, 'height': 6, 'fx': 10, 'fy': 10, 'cx': 3.5, 'cy': 2.5, 'depth_scale_m': 1e-4}


@pytest.fixture
def files(tmp_path):
    Image.new('RGB', (8, 6), 'red').save(tmp_path / 'colour.png')
    Image.fromarray(np.full((3, 4), 7000, np.uint16)).save(tmp_path / 'depth.png')
    (tmp_path / 'camera.json').write_text(json.dumps(CAMERA), 'utf-8-sig')
    return [tmp_path / name for name in ('colour.png', 'depth.png', 'camera.json')]


def test_depth_is_in_metres_at_the_pictures_size(files):
    frame = read_frame(*files)
    assert frame.depth.shape == (6, 8)
    assert frame.depth == pytest.approx(0.7)
    assert (frame.camera.fx, frame.camera.cx) == (10, 3.5)


@pytest.mark.parametrize(
    ('which', 'spoil', 'cause'),
    [
        (0, lambda path: path.write_bytes(path.read_bytes()[:45]), 'cannot be decoded'),
        (0, lambda path: path.unlink(), 'No such file'),
        (0, lambda path: Image.new('I;16', (8, 6)).save(path), 'not a picture'),
        (0, lambda path: Image.new('1', (9000, 8000)).save(path), 'past the limit'),
        (1, lambda path: Image.new('L', (8, 6)).save(path), '16-bit'),
        (1, lambda path: Image.new('I;16', (8, 8)).save(path), 'not registered'),
        (2, lambda path: path.write_text(path.read_text().replace('_m', '')), 'depth_scale_m'),
        (2, lambda path: path.write_text(path.read_text().replace('sca', 'sac')), "mean 'depth_s"),
        (2, lambda path: path.write_text(path.read_text().replace('dth', 'dht')), "mean 'width'"),
        (2, lambda path: path.write_text('{"width": 8}'), 'missing required field'),
        (2, lambda path: path.write_text(json.dumps(CAMERA | {'fx': 0})), 'fx'),
    ],
)
def test_a_bad_file_is_named_with_its_fault(files, which, spoil, cause):
    spoil(files[which])
    with pytest.raises(WordrefError, match=f'{files[which].name}: .*{cause}'):
        read_frame(*files)


def test_a_phones_photograph_is_turned_upright_and_transparency_is_white(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new('RGB', (8, 6)).save(tmp_path / 'phone.jpg', exif=exif)
    assert read_picture(tmp_path / 'phone.jpg').shape == (8, 6, 3)
    Image.new('RGBA', (8, 6), (0, 0, 0, 0)).save(tmp_path / 'cutout.png')
    assert (read_picture(tmp_path / 'cutout.png') == 255).all()


@pytest.mark.parametrize('mode', ['L', 'P', 'RGB', 'RGBA'])
def test_a_mask_in_any_mode_gives_labels_from_one(files, tmp_path, mode):
    values = np.zeros((6, 8), np.uint8)
    values[:2], values[4:] = 100, 255
    Image.fromarray(values).convert(mode).save(tmp_path / 'mask.png')
    assert np.array_equal(read_labels(tmp_path / 'mask.png', read_frame(files[0])), values // 100)
