"""`wordref segment`: find the objects in a picture."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.ndimage import find_objects

from wordref_ros.cli.options import add_settings_option
from wordref_ros.cli.output import add_json_option, print_json, print_table
from wordref_ros.errors import WordrefError
from wordref_ros.files import writing
from wordref_ros.messages.arrays import Depth, Labels
from wordref_ros.parts import check_settings, parse_settings
from wordref_ros.recording.frames import read_frame
from wordref_ros.vision.segmentation import SEGMENTERS

_NEAREST, _FARTHEST = 0.05, 20  # metres, past the range of any depth camera


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument('image', type=Path, metavar='IMAGE', help='a picture')
    parser.add_argument('--depth', type=Path, metavar='PNG', help='its registered 16-bit depth')
    parser.add_argument('--camera', type=Path, metavar='JSON', help='the intrinsics, with --depth')
    parser.add_argument(
        '--labels',
        type=Path,
        metavar='OUT.png',
        help='write a label image: 0 for the background, 1 and up for objects',
    )
    parser.add_argument(
        '--segmenter',
        default=SEGMENTERS.default,
        metavar='NAME',
        help=f'{", ".join(SEGMENTERS.choices)} or module:Class ({SEGMENTERS.default})',
    )
    add_settings_option(parser)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    """List each object's box and area, and write the label image if asked."""
    settings = parse_settings(arguments.set)
    check_settings(settings, [(SEGMENTERS, arguments.segmenter)])
    inputs = arguments.image, arguments.depth, arguments.camera
    frame = read_frame(*inputs)
    if frame.depth is not None:
        _check_depth(arguments.depth, frame.depth)
    if arguments.labels:
        _check_output(arguments.labels, [path for path in inputs if path])
    found = SEGMENTERS.build(arguments.segmenter, settings).segment(frame)
    labels = found.labels
    if arguments.labels:
        kind = np.uint8 if labels.max() < 256 else np.uint16
        with writing(arguments.labels):
            Image.fromarray(labels.astype(kind)).save(arguments.labels)
    objects = list(_measure(labels))
    if arguments.json:
        print_json([{'label': label, 'box': box, 'pixels': area} for label, *box, area in objects])
        return
    if objects:
        print_table(['label', 'left', 'top', 'width', 'height', 'pixels'], objects)
    else:
        print('no objects')
    if found.hand is not None:
        print(f'{np.count_nonzero(found.hand)} pixels are taken for a hand, and left out')


def _check_depth(path: Path, depth: Depth) -> None:
    """Refuse depth in which nothing could be found, lest it pass for an empty table."""
    readings = depth[depth > 0]
    if not readings.size:
        raise WordrefError(f'{path}: every depth is 0; leave out --depth to use colour alone')
    if not _NEAREST < (typical := np.median(readings)) < _FARTHEST:
        raise WordrefError(
            f"{path}: the median depth is {typical:.3g} m; check the camera file's depth_scale_m"
        )


def _check_output(output: Path, inputs: list[Path]) -> None:
    if output.exists() and any(map(output.samefile, inputs)):
        raise WordrefError(f'{output}: this is one of the inputs; give --labels another name')
    if output.suffix.lower() != '.png':
        raise WordrefError(f'{output}: labels are written as PNG, so the name must end in .png')


def _measure(labels: Labels) -> Iterator[tuple[int, ...]]:
    """Give each object's label, left, top, width, height and area."""
    for label, window in enumerate(find_objects(labels), start=1):
        if window:
            inside = labels[window] == label
            yield label, window[1].start, window[0].start, *inside.shape[::-1], int(inside.sum())
