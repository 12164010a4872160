"""The webcam node: publishes what a webcam sees, or plays a video file over and over."""

import threading
import time
from pathlib import Path
from typing import Any

import cv2
import rclpy.node
from sensor_msgs.msg import CompressedImage

from wordref_ros.messages.health import Health, Level
from wordref_ros.ros import topics
from wordref_ros.ros.camera import image_type
from wordref_ros.ros.film import image_message, jpeg_message
from wordref_ros.ros.node import Node
from wordref_ros.ros.setups import Setup

_FRAME_ID = 'webcam_optical_frame'
_RETRY = 1.0  # seconds
_WIDEST = 640  # pixels; more would cost transport and time, and show nothing new
_USUAL_RATE = 30.0


class WebcamNode(Node):
    """Reads the setup's device on a thread, and keeps trying while there is none."""

    def __init__(self, ros: rclpy.node.Node, setup: Setup) -> None:
        super().__init__(ros, setup)
        self._device = _device(setup.camera.device)
        self._kind = image_type(setup.camera.colour)
        self._publisher = ros.create_publisher(self._kind, setup.camera.colour, 5)
        self._health = Health(Level.OK, 'starting')
        self._closing = threading.Event()
        self._reader = threading.Thread(target=self._run, daemon=True)
        self._reader.start()

    def health(self) -> Health:
        """Say whether pictures are coming."""
        return self._health

    def close(self) -> None:
        """Release the device."""
        self._closing.set()
        self._reader.join(0.5)

    def _run(self) -> None:
        while not self._closing.is_set():
            if not self._play():
                self._health = Health(Level.ERROR, _advice(self._device))
                self._closing.wait(_RETRY)

    def _play(self) -> bool:
        """Publish until the pictures end, and tell whether there were any."""
        device = self._device
        capture = _open(device)
        rate = capture.get(cv2.CAP_PROP_FPS)
        # A camera keeps its own time; a file would be read as fast as it decodes.
        is_file = isinstance(device, Path) and device.is_file()
        period = 1 / (rate if 1 <= rate <= 120 else _USUAL_RATE) if is_file else 0
        played, due = False, time.monotonic()
        while not self._closing.wait(max(0, due - time.monotonic())):
            found, picture = capture.read()
            if not found:
                break
            self._publisher.publish(self._message(picture))
            self._health = Health(Level.OK, f'reading {device if is_file else "the webcam"}')
            played, due = True, max(due + period, time.monotonic())
        capture.release()
        return played

    def _message(self, bgr: Any) -> Any:
        if (scale := _WIDEST / max(bgr.shape)) < 1:
            bgr = cv2.resize(bgr, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        if self._kind is CompressedImage:
            message = jpeg_message(cv2.imencode('.jpg', bgr)[1].tobytes())
        else:
            message = image_message(bgr, 'bgr8')
        message.header.frame_id, message.header.stamp = _FRAME_ID, topics.stamp_of(self.now())
        return message


def check_webcam(name: int | str) -> Health:
    """Try to take one picture."""
    device = _device(name)
    capture = _open(device)
    found, picture = capture.read()
    capture.release()
    if not found:
        return Health(Level.ERROR, _advice(device))
    return Health(Level.OK, f'device {device} gives {picture.shape[1]}x{picture.shape[0]}')


def _device(name: int | str) -> int | Path:
    return int(name) if str(name).isdecimal() else Path(str(name)).expanduser()


def _open(device: int | Path) -> cv2.VideoCapture:
    """Open a camera or a file. A path that is not there could be taken for a network address."""
    # OpenCV would print at each failure. Older versions have this function at the top level.
    getattr(cv2.utils, 'logging', cv2).setLogLevel(0)
    if isinstance(device, int):
        return cv2.VideoCapture(device)
    return cv2.VideoCapture(str(device)) if device.exists() else cv2.VideoCapture()


def _advice(device: int | Path) -> str:
    if isinstance(device, Path) and device.is_file():
        return f'{device} cannot be read as a video; name another as camera.device in the setup'
    return (
        f'no webcam at device {device}: plug one in, close any program that uses it, and check '
        'that you are in the video group; or name another, or a video file, as camera.device in '
        'the setup; or try setup:=sim'
    )
