"""A camera driver that shows one frame over and over, on the Xtion's topics."""

from sensor_msgs.msg import CameraInfo, Image

from support.images import camera_info, image, millimetres
from wordref_ros.ros import topics
from wordref_ros.ros.setups import CameraSetup


class Xtion:
    def __init__(self, graph, frame):
        self._graph, self._frame = graph, frame
        names = CameraSetup()
        self._colour = graph.ros.create_publisher(Image, names.colour, 5)
        self._depth = graph.ros.create_publisher(Image, names.depth, 5)
        self._info = graph.ros.create_publisher(CameraInfo, names.info, 5)
        self.scenes = graph.record(topics.SCENE)
        graph.ros.create_timer(0.2, self._send)

    def _send(self):
        now = self._graph.now()
        self._info.publish(camera_info(self._frame.camera))
        self._colour.publish(image(self._frame.colour, 'rgb8', now))
        self._depth.publish(image(millimetres(self._frame.depth), '16UC1', now))
