"""What it costs to publish pictures."""

import array

import numpy as np
import pytest
from sensor_msgs.msg import CompressedImage, Image

from wordref_ros.messages.scene import Scene
from wordref_ros.ros import onlookers, topics
from wordref_ros.ros.film import image_message, jpeg_message
from wordref_ros.simulation.renderer import Renderer


@pytest.mark.parametrize(
    ('kind', 'build'),
    [
        (Image, lambda: image_message(np.full((2, 2), 65, np.uint8), 'mono8')),
        (CompressedImage, lambda: jpeg_message(b'AAAA')),
    ],
)
def test_data_is_given_to_rclpy_as_the_one_type_that_it_does_not_walk(monkeypatch, kind, build):
    # The setter converts whatever it is given, so the finished message would show nothing.
    given = []
    monkeypatch.setattr(kind, 'data', kind.data.setter(lambda _, value: given.append(value)))
    build()
    assert given[-1] == array.array('B', b'AAAA')


@pytest.mark.parametrize('topic', [onlookers.OVERLAY, topics.PREVIEW.name])
def test_a_picture_is_drawn_only_while_it_has_a_subscriber(graph, monkeypatch, topic):
    drawn, shrink = [], onlookers.shrink
    monkeypatch.setattr(onlookers, 'shrink', lambda picture: drawn.append(1) or shrink(picture))
    monkeypatch.setattr(onlookers, '_PERIOD', 0)
    audience, (frame, _) = onlookers.Onlookers(graph), Renderer().render()

    def draws():
        drawn.clear()
        audience.show(frame, Scene(1.0))
        return len(drawn)

    assert draws() == 0
    kind = CompressedImage if topic == onlookers.OVERLAY else topics.PREVIEW.message_type
    received = []
    subscription = graph.ros.create_subscription(kind, topic, received.append, topics.NEWEST)
    graph.until(lambda: draws() == 1 and received, 'a picture')
    graph.ros.destroy_subscription(subscription)
    graph.until(lambda: draws() == 0, 'the drawing to stop')
