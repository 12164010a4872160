"""Pictures and frames as a camera's driver would publish them."""

import array
from typing import Any

import numpy as np
import rclpy.node
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from wordref_ros.messages.camera import Camera, Frame
from wordref_ros.ros.setups import CameraSetup
from wordref_ros.ros.topics import stamp_of

_FRAME_ID = 'camera_rgb_optical_frame'


class CameraOutput:
    """Raw colour, depth in millimetres and intrinsics, on whichever topics a setup names.

    Attributes:
        colour: The publisher of the pictures.
    """

    def __init__(self, ros: rclpy.node.Node, camera: CameraSetup) -> None:
        self.colour = ros.create_publisher(Image, camera.colour, 5)
        self._depth = camera.depth and ros.create_publisher(Image, camera.depth, 5)
        self._info = camera.info and ros.create_publisher(CameraInfo, camera.info, 5)

    def publish(self, frame: Frame) -> None:
        """Send one frame."""
        messages = [(self.colour, image_message(frame.colour, 'rgb8'))]
        if self._depth and frame.depth is not None:
            millimetres = np.rint(frame.depth * 1000).clip(max=65535).astype('<u2')
            messages.append((self._depth, image_message(millimetres, '16UC1')))
        if self._info:
            messages.insert(0, (self._info, camera_info(frame.camera)))
        for publisher, message in messages:
            message.header.frame_id, message.header.stamp = _FRAME_ID, stamp_of(frame.stamp)
            publisher.publish(message)


def image_message(pixels: Any, encoding: str) -> Image:
    """Wrap an array of rows."""
    height, width = pixels.shape[:2]
    step, data = pixels.nbytes // height, _field(pixels.tobytes())
    return Image(height=height, width=width, encoding=encoding, step=step, data=data)


def jpeg_message(jpeg: bytes) -> CompressedImage:
    """Wrap a JPEG file."""
    return CompressedImage(format='bgr8; jpeg compressed bgr8', data=_field(jpeg))


def _field(data: bytes) -> 'array.array[int]':
    return array.array('B', data)  # rclpy checks any other type byte by byte


def camera_info(camera: Camera) -> CameraInfo:
    """Describe an undistorted camera."""
    fx, fy, cx, cy = map(float, (camera.fx, camera.fy, camera.cx, camera.cy))
    return CameraInfo(
        width=camera.width,
        height=camera.height,
        distortion_model='plumb_bob',
        d=[0.0] * 5,
        k=[fx, 0.0, cx, 0.0, fy, cy, 0.0, 0.0, 1.0],
        r=np.eye(3).ravel().tolist(),
        p=[fx, 0.0, cx, 0.0, 0.0, fy, cy, 0.0, 0.0, 0.0, 1.0, 0.0],
    )
