"""A camera that shows one frame over and over, or those of a function, on the Xtion's topics."""

from sensor_msgs.msg import CameraInfo, Image

from support.images import camera_info, image, millimetres
from wordref_ros.ros.setups import CameraSetup


class Xtion:
    def __init__(self, graph, frame, rate=5):
        self._graph, self._frame = graph, frame if callable(frame) else lambda: frame
        self._rate = rate
        self.plug_in()

    def plug_in(self):
        ros, names = self._graph.ros, CameraSetup()
        self._colour = ros.create_publisher(Image, names.colour, 5)
        self._depth = ros.create_publisher(Image, names.depth, 5)
        self._info = ros.create_publisher(CameraInfo, names.info, 5)
        self._timer = ros.create_timer(1 / self._rate, self._send)

    def unplug(self):
        self._graph.ros.destroy_timer(self._timer)
        for publisher in (self._colour, self._depth, self._info):
            self._graph.ros.destroy_publisher(publisher)

    def _send(self):
        now, frame = self._graph.now(), self._frame()
        self._info.publish(camera_info(frame.camera))
        self._colour.publish(image(frame.colour, 'rgb8', now))
        self._depth.publish(image(millimetres(frame.depth), '16UC1', now))
