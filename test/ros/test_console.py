"""The console, the overlay and the markers, through the real nodes."""

import os
import sys
from io import BytesIO

import numpy as np
import yaml
from PIL import Image
from sensor_msgs.msg import CompressedImage
from visualization_msgs.msg import Marker, MarkerArray

from support.browser import browser
from support.room import room
from support.toys import photograph
from support.xtion import Xtion
from wordref_ros.cli.demo import free_port
from wordref_ros.console.overlay import MEANT
from wordref_ros.messages.beliefs import Belief, Beliefs
from wordref_ros.messages.words import Guess
from wordref_ros.ros import topics
from wordref_ros.ros.onlookers import MARKERS, OVERLAY
from wordref_ros.ros.setups import CONFIG
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.world import Thing

__all__ = ['browser', 'room']


def test_a_visitor_takes_over_teaches_a_photograph_and_corrects_it(browser, graph, tmp_path):
    addresses, changes = graph.record(topics.CONSOLE), graph.record(topics.LESSON)
    quizzes = graph.record(topics.QUIZ)
    quiet = ('voice:=none', 'curiosity:=none', 'language:=en')
    robot = graph.wordref('teach', 'setup:=sim', f'console:={free_port(0)}', *quiet)
    graph.until(lambda: addresses, 'the console')
    assert graph.ros.count_subscribers(topics.PREVIEW.name) == 0
    browser.open(addresses[0])
    browser.until_text('#verdict', 'All is well')
    browser.click('#turn')
    browser.until_text('#tutor-title', 'Your turn')
    if browser.find('#clear').is_enabled():
        browser.click('#clear')
    browser.until_text('#subject', 'Nothing is in view')

    file = photograph(tmp_path / 'toy.png', 'lego', 'blue')
    browser.driver.find_element('id', 'file').send_keys(str(file))
    browser.find('#subject.meant')
    browser.find('#sentence').send_keys('this is a blanket\n')
    graph.until(lambda: changes and 'blanket' in changes[-1].lesson.text, 'the lesson')
    (view,) = changes[-1].lesson.views
    red, _, blue = np.median(view.crop[view.mask], axis=0)
    assert blue > 2 * red

    browser.driver.refresh()
    browser.until_text('.bubble.tutor', 'this is a blanket')
    browser.click('li:last-child .correct')
    browser.press('\b' * len('anket'), 'icket\n')
    browser.until_text('.bubble.tutor', 'this is a blicket')
    browser.click('li:last-child .correct')
    browser.click('.editor .danger')
    graph.until(lambda: changes[-1].action == 'removed', 'the removal')
    browser.until(lambda: 'blicket' not in browser.texts('#transcript')[0])

    assert browser.errors() == []
    browser.driver.get('about:blank')
    graph.until(lambda: not graph.ros.count_subscribers(topics.PREVIEW.name), 'pictures to stop')
    assert not quizzes  # an interrupted tutor gives no score
    assert 'Traceback' not in robot.log.read_text()


def test_muting_from_the_page_outlasts_a_restart_of_hearing(browser, graph, room):
    def start_hearing(**arguments):
        path = {'PYTHONPATH': os.pathsep.join(sys.path)}
        return graph.start('hearing', path, hearing='support.sounds:Stopwatch', **arguments)

    addresses, latched = graph.record(topics.CONSOLE), graph.record(topics.MUTED)
    graph.start('learner', shape='hog')
    graph.start('console', console=free_port(0))
    hearing = start_hearing()
    graph.until(lambda: addresses and {'learner', 'hearing'} <= set(graph.health), 'the nodes')
    browser.open(addresses[0])
    browser.click('#mute')
    browser.find('#microphone.muted')
    graph.until(lambda: latched == [True], 'the learner to keep the muting')

    browser.driver.get('about:blank')

    hearing.kill()
    start_hearing(set='speech_threshold=0.75')  # by which its reports are told from the last one's
    graph.until(
        lambda: (
            {('speech_threshold', '0.75'), ('muted', 'true')}
            <= {(pair.key, pair.value) for pair in graph.health['hearing'].values}
        ),
        'the new node to be muted',
    )


def test_the_overlay_and_markers_need_no_console(graph):
    Xtion(graph, Renderer().render([Thing('lego', 'blue')])[0])
    scenes = graph.record(topics.SCENE)
    overlays, arrays = [], []
    graph.ros.create_subscription(CompressedImage, OVERLAY, overlays.append, 1)
    graph.ros.create_subscription(MarkerArray, MARKERS, arrays.append, 1)
    graph.start('vision', console='none')
    (track,) = graph.until(lambda: scenes and scenes[-1].tracks, 'the toy')
    names = (Guess('légo', 'shape', 1), Guess('bleu', 'colour', 1))
    graph.publisher(topics.BELIEFS)(Beliefs((Belief(track.id, names, 0, 0),), (track.id,)))
    look = graph.publisher(topics.LOOK_AT)
    graph.until(
        lambda: look(topics.Spot(track.position)) or (arrays and len(arrays[-1].markers) == 4)
    )
    wipe, outline, name, gaze = arrays[-1].markers
    assert (wipe.action, outline.id, name.text) == (Marker.DELETEALL, track.id, 'lego\nbleu')
    assert gaze.points[1].z == track.position[2]

    def is_labelled():
        picture = np.asarray(Image.open(BytesIO(overlays[-1].data)), int)
        above = picture[track.box[1] - 26 : track.box[1] - 6]
        return (np.abs(above - MEANT).sum(axis=2) < 40).sum() > 300

    graph.until(lambda: overlays and is_labelled(), 'the name on the overlay')


def test_the_rviz_file_names_our_topics():
    manager = yaml.safe_load((CONFIG / 'wordref.rviz').read_text())['Visualization Manager']
    assert [display['Topic']['Value'] for display in manager['Displays']] == [OVERLAY, MARKERS]
    assert manager['Tools'][-1]['Topic']['Value'] == topics.POINT.name


def test_a_study_is_run_from_the_page(browser, graph):
    addresses, phases = graph.record(topics.CONSOLE), graph.record(topics.PHASE)
    study = {'study': 'chen2017_study', 'participant': '1', 'console': free_port(0)}
    graph.start('study', **study)
    graph.start('console', **study)
    graph.until(lambda: addresses, 'the console')
    browser.open(addresses[0])
    browser.until_text('#phase', 'Phase 1 sur 5')
    browser.click('#run')
    graph.until(lambda: phases and phases[-1].state == 'running', 'the phase to start')
    browser.until_text('#run', 'Pause')
    browser.click('#run')
    browser.until_text('#run', 'Reprendre')
    (left,) = browser.texts('#countdown')
    browser.open(f'{addresses[0]}/study')
    browser.until(lambda: browser.find('body').text == f'{left}\nEn pause')
    browser.driver.get('about:blank')
