"""Camera messages as arrays, with `cv_bridge`'s results and no ROS.

A message is anything with the fields of a `sensor_msgs` `Image`, `CompressedImage` or `CameraInfo`,
so live ones (rclpy) and recorded ones (rosbags) take the same path.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from wordref_ros.errors import WordrefError
from wordref_ros.messages.arrays import Depth, Picture
from wordref_ros.messages.camera import Camera
from wordref_ros.messages.compressed import decompress_colour, decompress_depth
from wordref_ros.messages.pictures import check_size

# The channels of each encoding, and the conversion to RGB.
_COLOUR_ENCODINGS: dict[str, tuple[int, int | None]] = {
    'rgb8': (3, None),
    'bgr8': (3, cv2.COLOR_BGR2RGB),
    'rgba8': (4, cv2.COLOR_RGBA2RGB),
    'bgra8': (4, cv2.COLOR_BGRA2RGB),
    'mono8': (1, cv2.COLOR_GRAY2RGB),
    'uyvy': (2, cv2.COLOR_YUV2RGB_UYVY),
    'yuv422': (2, cv2.COLOR_YUV2RGB_UYVY),
    'yuyv': (2, cv2.COLOR_YUV2RGB_YUY2),
    'yuv422_yuy2': (2, cv2.COLOR_YUV2RGB_YUY2),
    # ROS names a Bayer pattern from the first pixel, and OpenCV from the second row's second.
    'bayer_rggb8': (1, cv2.COLOR_BayerBG2RGB),
    'bayer_bggr8': (1, cv2.COLOR_BayerRG2RGB),
    'bayer_gbrg8': (1, cv2.COLOR_BayerGR2RGB),
    'bayer_grbg8': (1, cv2.COLOR_BayerGB2RGB),
}
_DEPTH_ENCODINGS = {'16UC1': 'u2', 'mono16': 'u2', '32FC1': 'f4'}
_FARTHEST = 1000  # metres; some drivers write the largest float where they see nothing
_FOCAL_LENGTHS = (0.1, 50)  # in widths of the sensor: fields of view from 157 degrees to 1


def decode_colour(message: Any) -> Picture:
    """Give an image's pixels as RGB. An `rgb8` picture shares the message's memory."""
    if hasattr(message, 'format'):
        return decompress_colour(message.format, _bytes_of(message))
    if message.encoding not in _COLOUR_ENCODINGS:
        raise WordrefError(
            f'{message.encoding!r} is not a colour encoding that can be read; '
            f'set the camera to one of {", ".join(_COLOUR_ENCODINGS)}'
        )
    channels, conversion = _COLOUR_ENCODINGS[message.encoding]
    pixels = np.ascontiguousarray(_view(message, 'u1', channels))
    if channels == 2 and message.width % 2:
        raise WordrefError(f'a YUV 4:2:2 image has an even width, not {message.width}')
    if conversion is None:
        return pixels
    return np.asarray(cv2.cvtColor(pixels, conversion), np.uint8)


def decode_depth(message: Any) -> Depth:
    """Give a depth image in metres. As in REP 118, integers are millimetres and floats metres."""
    if hasattr(message, 'format'):
        values = decompress_depth(message.format, _bytes_of(message))
    elif message.encoding in _DEPTH_ENCODINGS:
        values = _view(message, _DEPTH_ENCODINGS[message.encoding], 1)[..., 0]
    else:
        raise WordrefError(
            f'{message.encoding!r} holds no distances: depth is 16UC1 or 32FC1; '
            "use the driver's own depth topic or its /compressedDepth, not an 8-bit rendering"
        )
    metres = values.astype(np.float32)
    if values.dtype.kind != 'f':
        metres *= np.float32(0.001)
    if values.dtype.kind != 'u':
        metres[~((metres > 0) & (metres < _FARTHEST))] = 0
    return metres


def decode_camera(info: Any) -> Camera | None:
    """Give the intrinsics of the region that a camera publishes; None if it is uncalibrated."""
    matrix = info.k if hasattr(info, 'k') else info.K  # ROS 1 spells it with a capital
    fx, fy, cx, cy = (float(matrix[index]) for index in (0, 4, 2, 5))
    if fx == 0:
        return None
    roi = info.roi
    width, height = roi.width or info.width, roi.height or info.height
    shortest, longest = (info.width * share for share in _FOCAL_LENGTHS)
    is_lens = shortest < fx < longest and shortest < fy < longest
    if not (is_lens and abs(cx) < 2 * info.width and abs(cy) < 2 * info.height):
        raise WordrefError(
            f'the calibration makes no sense ({width}x{height}, focal lengths {fx:g} and {fy:g}, '
            f'centre {cx:g}, {cy:g}); calibrate the camera again'
        )
    if roi.x_offset + width > info.width or roi.y_offset + height > info.height:
        raise WordrefError(
            f'its region of interest, {width}x{height} at {roi.x_offset}, {roi.y_offset}, is not '
            f'within the {info.width}x{info.height} picture'
        )
    return Camera(width, height, fx, fy, cx - roi.x_offset, cy - roi.y_offset)


def decode_stamp(message: Any) -> float | None:
    """Give a message's time in seconds; None for zero, which means that nobody set it."""
    stamp = message.header.stamp
    return float(stamp.sec + stamp.nanosec * 1e-9) or None


def _bytes_of(message: Any) -> NDArray[np.uint8]:
    return np.frombuffer(message.data, np.uint8)


def _view(message: Any, item: str, channels: int) -> NDArray[Any]:
    """See an image's bytes as (height, width, channels), whatever their padding and order."""
    width, height, step = int(message.width), int(message.height), int(message.step)
    check_size(width, height)
    dtype = np.dtype(('>' if message.is_bigendian else '<') + item)
    pixel, data = channels * dtype.itemsize, _bytes_of(message)
    if step < width * pixel or len(data) != height * step:
        raise WordrefError(
            f'a {width}x{height} {message.encoding} image cannot have {len(data)} bytes in rows of '
            f'{step}; its publisher sets `step` or `data` wrongly'
        )
    return np.ndarray((height, width, channels), dtype, data, strides=(step, pixel, dtype.itemsize))
