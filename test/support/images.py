"""Camera messages, built from arrays."""

import array

import cv2
import numpy as np
from builtin_interfaces.msg import Time
from sensor_msgs.msg import CameraInfo, CompressedImage, Image
from std_msgs.msg import Header


def header(stamp, frame_id='camera_optical'):
    sec, nanosec = divmod(round(stamp * 1e9), 10**9)
    return Header(stamp=Time(sec=sec, nanosec=nanosec), frame_id=frame_id)


def image(pixels, encoding, stamp=0, *, padding=0, big_endian=False, frame_id='camera_optical'):
    ordered = np.ascontiguousarray(pixels, pixels.dtype.newbyteorder('>' if big_endian else '<'))
    rows = ordered.reshape(len(pixels), -1).view(np.uint8)
    rows = np.pad(rows, [(0, 0), (0, padding)], constant_values=77) if padding else rows
    return Image(
        header=header(stamp, frame_id),
        height=pixels.shape[0],
        width=pixels.shape[1],
        encoding=encoding,
        is_bigendian=int(big_endian),
        step=rows.shape[1],
        data=array.array('B', rows.tobytes()),
    )


def compressed(pixels, description, suffix='.png', stamp=0, *, prefix=b''):
    """As image_transport makes them: OpenCV encodes the array just as it is given."""
    data = prefix + cv2.imencode(suffix, pixels)[1].tobytes()
    return CompressedImage(header=header(stamp), format=description, data=array.array('B', data))


def camera_info(camera):
    k = [camera.fx, 0, camera.cx, 0, camera.fy, camera.cy, 0, 0, 1]
    return CameraInfo(width=camera.width, height=camera.height, k=[float(value) for value in k])


def millimetres(depth):
    return np.rint(depth * 1000).astype(np.uint16)
