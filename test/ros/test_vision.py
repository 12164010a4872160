import itertools
import json
import signal

import pytest
from diagnostic_msgs.msg import DiagnosticStatus
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from support.images import camera_info, compressed, image, millimetres
from wordref_ros.messages.camera import Camera
from wordref_ros.messages.scene import Scene, Sighting, Track, View
from wordref_ros.ros import topics
from wordref_ros.ros.setups import CameraSetup, Setup
from wordref_ros.ros.vision import VisionNode
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.world import Thing
from wordref_ros.vision.watcher import Watcher

TOPICS = CameraSetup()
RELIABLE = QoSProfile(depth=5)
BEST_EFFORT = QoSProfile(depth=5, reliability=ReliabilityPolicy.BEST_EFFORT)


class Driver:
    """Publishes a table with two toys, 10 times a second, through a lens that is not typical."""

    def __init__(self, graph, qos=RELIABLE, *, packed=False):
        camera = Camera(640, 480, 700.0, 700.0, 319.5, 239.5)
        things = [Thing('cup', 'red', x=-0.15), Thing('lego', 'blue', x=0.15)]
        self.frame, self.truth = Renderer(camera=camera).render(things)
        self.sent, self.spoil = 0, False
        self._packed = packed
        kind, suffix = (CompressedImage, '/compressed') if packed else (Image, '')
        self._colour = graph.ros.create_publisher(kind, TOPICS.colour + suffix, qos)
        self._depth = graph.ros.create_publisher(
            kind, TOPICS.depth + suffix + 'Depth' * packed, qos
        )
        once = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        graph.ros.create_publisher(CameraInfo, TOPICS.info, once).publish(camera_info(camera))
        self.timer = graph.ros.create_timer(0.1, self.send)

    def send(self):
        self.sent += 1
        picture, depth = self.frame.colour, millimetres(self.frame.depth)
        if self._packed:
            description = 'rgb8; jpeg compressed bgr8'
            colour = compressed(picture[..., ::-1], description, '.jpg', self.sent)
            depth = compressed(depth, '16UC1; compressedDepth', stamp=self.sent, prefix=bytes(12))
        else:
            colour, depth = (
                image(picture, 'rgb8', self.sent),
                image(depth, '16UC1', self.sent + 0.01),
            )
            colour.step += self.spoil
        self._colour.publish(colour)
        self._depth.publish(depth)


def start(graph, tmp_path, **camera):
    (tmp_path / 'robot.yaml').write_text(json.dumps({'camera': camera}))
    return graph.start('vision', setup=tmp_path / 'robot.yaml')


def until_both_are_seen(graph, driver):
    scenes = graph.record(topics.SCENE)

    def placed():
        tracks = scenes[-1].tracks if scenes else ()
        places = sorted(track.position[0] for track in tracks if track.view)
        return places == pytest.approx([centre[0] for centre in driver.truth.centres], abs=0.025)

    graph.until(placed, 'both toys, each in its place')
    return scenes


def until_reported(graph, words):
    graph.until(lambda: 'vision' in graph.health and words in graph.health['vision'].message, words)
    return graph.health['vision']


def test_a_late_subscriber_gets_the_views_and_bad_frames_are_survived(graph, tmp_path):
    node, driver = start(graph, tmp_path), Driver(graph)
    scenes = until_both_are_seen(graph, driver)
    assert scenes[-1].frame_id == 'camera_optical'
    sightings = graph.record(topics.SIGHTING)
    current = {(track.id, track.view) for track in scenes[-1].tracks}
    graph.until(lambda: current <= {(s.track, s.number) for s in sightings}, 'the current views')
    assert {s.view.crop[s.view.mask].mean(axis=0).argmax() for s in sightings} == {0, 2}

    driver.spoil = True
    values = {pair.key: pair.value for pair in until_reported(graph, '`step`').values}
    assert int(values['bad frames dropped']) > 0
    assert float(values['colour rate (Hz)']) > 0
    driver.spoil, spoilt = False, driver.sent
    graph.until(lambda: scenes[-1].stamp > spoilt, 'good frames again')

    node.send_signal(signal.SIGTERM)
    assert node.wait(30) == 0
    assert 'Traceback' not in node.log.read_text()


def test_a_node_that_falls_behind_skips_to_the_newest_frame(graph, tmp_path):
    node, driver = start(graph, tmp_path), Driver(graph)
    scenes = until_both_are_seen(graph, driver)
    driver.timer.cancel()
    node.send_signal(signal.SIGSTOP)
    first = driver.sent + 1
    for _ in range(20):
        driver.send()
    node.send_signal(signal.SIGCONT)
    graph.until(lambda: scenes[-1].stamp == driver.sent, 'the last frame')
    assert sum(scene.stamp >= first for scene in scenes) < 10


def test_a_best_effort_camera_is_heard(graph, tmp_path):
    start(graph, tmp_path)
    until_both_are_seen(graph, Driver(graph, BEST_EFFORT))
    [subscription] = graph.ros.get_subscriptions_info_by_topic(TOPICS.colour)
    assert subscription.qos_profile.reliability == ReliabilityPolicy.BEST_EFFORT


def test_compressed_topics_are_known_by_their_suffix(graph, tmp_path):
    colour, depth = f'{TOPICS.colour}/compressed', f'{TOPICS.depth}/compressedDepth'
    start(graph, tmp_path, colour=colour, depth=depth)
    until_both_are_seen(graph, Driver(graph, packed=True))


def test_each_cause_of_silence_is_named(graph, tmp_path):
    start(graph, tmp_path, reliability='reliable')
    status = until_reported(graph, f'no pictures on {TOPICS.colour}')
    assert status.level == DiagnosticStatus.ERROR
    publisher = graph.ros.create_publisher(Image, TOPICS.depth, BEST_EFFORT)
    until_reported(graph, f'{TOPICS.depth} is published best effort')
    graph.ros.destroy_publisher(publisher)
    graph.ros.create_publisher(CompressedImage, TOPICS.colour, RELIABLE)
    until_reported(graph, 'carries sensor_msgs/msg/CompressedImage, not Image')


def test_an_old_view_outlasts_any_number_of_newer_ones(graph, monkeypatch):
    frame, _ = Renderer().render()
    view = View(frame.colour[:4, :4], frame.depth[:4, :4] >= 0)
    numbers = itertools.count(1)

    def restless(_watcher, frame):
        number = next(numbers)
        tracks = (Track(1, (0, 0, 4, 4), (0, 0, 1), view=1), Track(2, (9, 9, 4, 4), (0, 0, 1)))
        new = [Sighting(1, 1, view)] * (number == 1) + [Sighting(2, number, view)] * 40
        return Scene(frame.stamp, tracks), new

    monkeypatch.setattr(Watcher, 'watch', restless)
    VisionNode(graph.ros, Setup())
    driver, scenes = Driver(graph), graph.record(topics.SCENE)
    graph.until(lambda: len(scenes) >= 10, 'more views than the topic keeps')
    driver.timer.cancel()
    sightings = graph.record(topics.SIGHTING)
    graph.until(lambda: any(sighting.track == 1 for sighting in sightings), 'the old view')
