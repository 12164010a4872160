"""Small sessions, written as bags by `rosbags` the way that other people's software would."""

from contextlib import closing
from functools import cache

import numpy as np
from rosbags import rosbag1, rosbag2
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

from support.images import millimetres
from wordref_ros.messages import wire
from wordref_ros.messages.camera import Camera
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.world import Thing
from wordref_ros.tutoring.memory import Memory

START = 1_700_000_000.0
COLOUR, DEPTH, INFO = '/head/rgb/image_raw', '/head/depth/image_raw', '/head/rgb/camera_info'
RED, BLUE = 0, 1


@cache
def table():
    """A frame of a red ring and a blue brick, and where they are."""
    things = [Thing('ring', 'red', x=-0.1), Thing('lego', 'blue', x=0.1)]
    frame, truth = Renderer(table='white', camera=Camera.typical(320, 240)).render(things)
    return frame, truth.centres


def toys(lesson):
    """Which of those two each of a lesson's views shows."""
    means = [view.crop[view.mask].mean(axis=0) for view in lesson.views]
    return sorted(RED if red > blue else BLUE for red, _, blue in means)


def stored(path):
    with closing(Memory(path)) as memory:
        return [memory.lesson(outline.id) for outline in memory.outlines()]


@cache
def _standard(ros1):
    return get_typestore(Stores.ROS1_NOETIC if ros1 else Stores.ROS2_JAZZY).fielddefs


class Tape:
    """Messages to be written. Times are seconds from `START`."""

    def __init__(self, *, ros1=False):
        self._ros1, self.entries = ros1, []
        self.types = get_typestore(Stores.EMPTY)
        self.types.register(_standard(ros1))

    def define(self, kind, text):
        self.types.register(get_types_from_msg(text, kind))

    def new(self, kind, **fields):
        return self.types.types[kind](**fields)

    def add(self, topic, time, kind, **fields):
        self.entries.append((time, topic, kind, self.new(kind, **fields)))
        return self

    def header(self, time, frame_id='optical'):
        sec, nanosec = divmod(round((START + time) * 1e9), 10**9)
        stamp = self.new('builtin_interfaces/msg/Time', sec=sec, nanosec=nanosec)
        sequence = {'seq': 0} if self._ros1 else {}
        return self.new('std_msgs/msg/Header', stamp=stamp, frame_id=frame_id, **sequence)

    def image(self, topic, time, pixels, encoding):
        height, width = pixels.shape[:2]
        size = {'height': height, 'width': width, 'step': pixels.nbytes // height}
        data = np.frombuffer(pixels.tobytes(), np.uint8)
        fields = {'header': self.header(time), 'encoding': encoding, 'is_bigendian': 0}
        return self.add(topic, time, 'sensor_msgs/msg/Image', data=data, **size, **fields)

    def film(self, seconds=3, *, colour=COLOUR, depth=DEPTH, start=0):
        frame, _ = table()
        for time in np.arange(start, start + seconds, 0.25):
            self.image(colour, time, frame.colour, 'rgb8')
            if depth:
                self.image(depth, time + 0.01, millimetres(frame.depth), '16UC1')
        return self

    def say(self, time, text, topic='/speech'):
        return self.add(topic, time, 'std_msgs/msg/String', data=text)

    def tell(self, time, topic, value):
        return self.say(time, wire.encode(value), topic)

    def point(self, time, toy):
        x, y, z = map(float, table()[1][toy])
        point = self.new('geometry_msgs/msg/Point', x=x, y=y, z=z)
        kind = 'geometry_msgs/msg/PointStamped'
        return self.add('/wordref/point', time, kind, header=self.header(time), point=point)

    def teach(self, topic='/speech'):
        self.point(1.0, RED).say(1.1, 'un anneau rouge', topic)
        return self.point(2.0, BLUE).say(2.1, 'un lego bleu', topic)

    def write(self, path, storage='MCAP', compression='NONE'):
        if self._ros1:
            writer, serialise = rosbag1.Writer(path), self.types.serialize_ros1
        else:
            writer = rosbag2.Writer(path, version=8, storage_plugin=rosbag2.StoragePlugin[storage])
            mode = rosbag2.CompressionMode[compression]
            writer.set_compression(mode, rosbag2.CompressionFormat.ZSTD)
            serialise = self.types.serialize_cdr
        connections = {}
        with writer:
            for time, topic, kind, message in sorted(self.entries, key=lambda entry: entry[0]):
                if topic not in connections:
                    connections[topic] = writer.add_connection(topic, kind, typestore=self.types)
                nanoseconds = round((START + time) * 1e9)
                writer.write(connections[topic], nanoseconds, serialise(message, kind))
        return path
