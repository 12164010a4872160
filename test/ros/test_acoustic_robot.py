"""The whole robot with no recogniser, on real frames and a real voice."""

import math

import numpy as np

from support.data import data_set
from support.gestures import digit_file
from support.room import room
from support.sounds import silence
from support.xtion import Xtion
from wordref_ros.messages.talk import SOUND
from wordref_ros.recording.frames import read_frame
from wordref_ros.recording.sounds import read_sound
from wordref_ros.ros import topics
from wordref_ros.speech.samples import from_flac

__all__ = ['room']


def test_objects_are_taught_found_and_named_by_sound_alone(graph, room):
    folder = data_set('rgbd-osd') / 'learn14'
    Xtion(graph, read_frame(folder / 'color.png', folder / 'depth.png', folder / 'camera.json'))
    point, cue = graph.publisher(topics.POINT), graph.publisher(topics.HEARD)
    beliefs, replies = graph.record(topics.BELIEFS), graph.record(topics.REPLY)
    scenes, gaze = graph.record(topics.SCENE), graph.record(topics.LOOK_AT)
    speaking, lessons = graph.record(topics.SPEAKING), graph.record(topics.LESSON)
    arguments = 'learner:=acoustic language:=en shape:=hog console:=none curiosity:=none'
    # Any recogniser that it tried to load would stop the hearing node.
    graph.wordref('teach', 'hearing:=no.such:Recogniser', *arguments.split())
    graph.until(lambda: beliefs and len(beliefs[-1].objects) == 3, 'three objects')
    graph.until_listening()
    places = dict(zip((0, 7), (track.position for track in scenes[-1].tracks), strict=False))

    def exchange(said, place=None):
        """Give the reply to a cue, or to a take of a digit, once the robot has fallen silent."""
        count, pointed = len(replies), graph.now()
        if place:
            point(topics.Spot(place))
            graph.until(lambda: beliefs[-1].focus_time >= pointed, 'the point to be noticed')
        speaking.clear()
        if isinstance(said, str):
            cue(said)
        else:
            clip = np.concatenate([silence(0.75), read_sound(digit_file(*said))])
            graph.while_spinning(room.play, clip)
        graph.until(lambda: len(replies) > count, 'a reply')
        graph.until(lambda: True in speaking and not speaking[-1], 'the reply to be spoken')
        return replies[-1]

    for take in range(2):
        for digit, place in places.items():
            assert exchange((digit, take), place).heard == SOUND

    exchange('find what I say')
    asked = graph.now()
    assert math.dist(exchange((0, 9)).shown, places[0]) < 0.05
    graph.until(lambda: any(math.dist(s.point, places[0]) < 0.05 for s in gaze if s.stamp > asked))

    with room.recording() as tape:
        name = from_flac(exchange('what is this?', places[7]).audio)
        graph.until(lambda: tape.audible_seconds > 0.1, 'the name to be played')
    kept = [from_flac(change.lesson.audio).tobytes() for change in lessons]
    assert len(kept) == 4  # it never learnt from its own voice
    assert any(name.tobytes() in sound for sound in kept[1::2])
