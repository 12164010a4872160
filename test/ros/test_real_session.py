"""The whole robot, with its defaults, on real frames and a real voice."""

import math

import numpy as np
from PIL import Image

from support.data import data_set
from support.graph import FIRST_RUN
from support.room import room
from support.xtion import Xtion
from wordref_ros.recording.frames import read_frame
from wordref_ros.recording.sounds import read_sound
from wordref_ros.ros import topics

__all__ = ['room']

NAMES = {'car': 'voiture', 'shoe': 'chaussure', 'phone': 'téléphone'}
LET_THE_ECHO_DIE = np.zeros(12_000, np.float32)


def true_centres(folder, frame):
    labels = np.array(Image.open(folder / 'labels.png'))
    for label in np.unique(labels[labels > 1]):
        rows, columns = np.nonzero(labels == label)
        yield frame.camera.point(columns.mean(), rows.mean(), np.median(frame.depth[rows, columns]))


def test_real_objects_are_taught_by_voice_and_named_aloud(graph, room):
    folder, words = data_set('rgbd-osd') / 'learn14', data_set('speech-words') / 'wav'
    frame = read_frame(folder / 'color.png', folder / 'depth.png', folder / 'camera.json')
    objects = dict(zip(NAMES, true_centres(folder, frame), strict=True))
    Xtion(graph, frame)
    point, type_in = graph.publisher(topics.POINT), graph.publisher(topics.HEARD)
    beliefs, replies = graph.record(topics.BELIEFS), graph.record(topics.REPLY)
    gaze, speaking = graph.record(topics.LOOK_AT), graph.record(topics.SPEAKING)
    said = graph.record(topics.SAY)

    graph.wordref('teach', 'console:=none', 'curiosity:=none')
    graph.until(lambda: beliefs and len(beliefs[-1].objects) == 3, 'three objects', FIRST_RUN)
    graph.until_listening()

    def exchange(place, speak):
        """Point, speak, and give the reply once the robot has finished saying it."""
        count, pointed = len(replies), graph.now()
        point(topics.Spot(place))
        graph.until(lambda: beliefs[-1].focus_time >= pointed, 'the point to be noticed')
        speaking.clear()
        speak()
        graph.until(lambda: len(replies) > count, 'a reply')
        graph.until(lambda: True in speaking and not speaking[-1], 'the reply to be spoken')
        return replies[-1].text

    for name, place in [*objects.items()] * 2:
        clip = np.concatenate([LET_THE_ECHO_DIE, read_sound(words / f'fr_words_{name}.wav')])
        reply = exchange(place, lambda clip=clip: graph.while_spinning(room.play, clip))
        assert reply.startswith("d'accord")
        assert NAMES[name] in reply.lower()

    for name, place in objects.items():
        asked = graph.now()
        with room.recording() as tape:
            reply = exchange(place, lambda: type_in("c'est quoi ça ?"))
        assert reply == said[-1] == f'je dirais {NAMES[name]}'
        assert tape.audible_seconds > 0.5
        assert any(math.dist(spot.point, place) < 0.05 for spot in gaze if spot.stamp > asked)
    assert len(replies) == 9  # it never answered its own voice
