import json
import signal

import cv2
import pytest
from diagnostic_msgs.msg import DiagnosticStatus

from support.drill import kill, shared_memory_in_use, stop
from wordref_ros.messages.camera import Camera
from wordref_ros.ros import topics
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.world import Thing, Viewpoint


def film(path):
    """Write half a second of a red and a blue toy, at twice VGA's size."""
    viewpoint, camera = Viewpoint.facing_table(90), Camera.typical(1280, 960)
    renderer = Renderer(table='white', viewpoint=viewpoint, camera=camera, depth=False)
    frame, _ = renderer.render([Thing('cup', 'red', x=-0.15), Thing('lego', 'blue', x=0.15)])
    partial = path.with_name('partial.avi')
    video = cv2.VideoWriter(str(partial), cv2.VideoWriter_fourcc(*'MJPG'), 10, (1280, 960))
    for _ in range(5):
        video.write(cv2.cvtColor(frame.colour, cv2.COLOR_RGB2BGR))
    video.release()
    partial.replace(path)


def setup_file(folder, device, suffix=''):
    camera = {'device': str(device), 'colour': f'/image{suffix}', 'depth': None, 'info': None}
    (folder / 'robot.yaml').write_text(json.dumps({'camera': {'source': 'webcam', **camera}}))
    return folder / 'robot.yaml'


def until_reported(graph, words):
    graph.until(lambda: 'webcam' in graph.health and words in graph.health['webcam'].message, words)
    return graph.health['webcam']


@pytest.mark.parametrize('suffix', ['', '/compressed'])
def test_a_video_file_plays_over_and_over_to_the_vision_node(graph, tmp_path, suffix):
    film(tmp_path / 'table.avi')
    setup = setup_file(tmp_path, tmp_path / 'table.avi', suffix)
    graph.start('webcam', setup=setup)
    graph.start('vision', setup=setup)
    scenes, sightings = graph.record(topics.SCENE), graph.record(topics.SIGHTING)
    graph.until(lambda: len(scenes) > 12 and len(sightings) >= 2, 'two loops and two toys')
    views = {sighting.track: sighting.view for sighting in sightings}
    tracks = sorted(scenes[-1].tracks, key=lambda track: track.box)
    strongest = [views[t.id].crop[views[t.id].mask].mean(axis=0).argmax() for t in tracks]
    assert strongest == [0, 2]
    assert 320 < tracks[1].box[0] < 640


def test_frames_come_back_after_the_node_is_killed(graph, tmp_path):
    film(tmp_path / 'table.avi')
    setup = setup_file(tmp_path, tmp_path / 'table.avi')
    parts = ('shape:=hog', 'hearing:=none', 'voice:=none', 'console:=none')
    robot, scenes = graph.wordref('teach', f'setup:={setup}', *parts), graph.record(topics.SCENE)
    graph.until(lambda: scenes and len(scenes[-1].tracks) == 2, 'two toys')
    files = shared_memory_in_use(robot)
    kill(graph, robot, 'webcam')
    killed = graph.now()
    graph.until(lambda: scenes[-1].stamp > killed and len(scenes[-1].tracks) == 2, 'a new frame')
    assert not stop(graph, robot, files)


def test_a_missing_device_is_named_and_tried_again(graph, tmp_path):
    device = tmp_path / 'later.avi'
    node = graph.start('webcam', setup=setup_file(tmp_path, device))
    assert until_reported(graph, f'no webcam at device {device}').level == DiagnosticStatus.ERROR
    device.write_text('not a video')
    until_reported(graph, 'cannot be read as a video')
    film(device)
    assert until_reported(graph, 'reading').level == DiagnosticStatus.OK
    node.send_signal(signal.SIGINT)
    assert node.wait(30) == 0
    assert 'Traceback' not in node.log.read_text()


def test_a_missing_webcam_is_explained_once_without_opencvs_noise(graph, tmp_path):
    node = graph.start('webcam', setup=setup_file(tmp_path, 63))
    until_reported(graph, 'no webcam at device 63: plug one in')
    assert len(node.log.read_text().splitlines()) == 1
