"""Simulated goings-on at a table, played to a watcher."""

from dataclasses import replace

import numpy as np

from wordref_ros.simulation.renderer import Renderer
from wordref_ros.vision.orientation import ORIENTATIONS
from wordref_ros.vision.segmentation import Segmentation
from wordref_ros.vision.watcher import Watcher


class Film:
    """Keeps all that a watcher reports. With no segmenter given, it plays a perfect one."""

    def __init__(self, rate=10, segmenter=None, **rendering):
        self.renderer = Renderer(**rendering)
        self.rate = rate
        self.time = 100.0
        self.scenes, self.sightings = [], []
        self.spoil = lambda segmentation: segmentation
        self._watcher = Watcher(segmenter or self, ORIENTATIONS.build(ORIENTATIONS.default))

    def segment(self, frame):
        truth = self._truth
        labels = truth.labels
        hand = truth.hand if truth.hand.any() else None
        plane = None if frame.depth is None else truth.plane
        return self.spoil(Segmentation(labels, hand, truth.surface, plane))

    def play(self, seconds, script):
        """Film `script(progress) -> (things, hand)`, as progress goes up to 1; give the scenes."""
        count = max(1, round(seconds * self.rate))
        for index in range(1, count + 1):
            self.time += 1 / self.rate
            frame, self._truth = self.renderer.render(*script(index / count), self.time)
            scene, sightings = self._watcher.watch(frame)
            self.scenes.append(scene)
            self.sightings += sightings
        return self.scenes[-count:]

    def hold(self, things, hand=None, seconds=0.4):
        """Film a still life for some time, and for two frames at least."""
        return self.play(max(seconds, 2 / self.rate), lambda _: (things, hand))

    def track(self, thing):
        """The track of the last scene that is where a thing is."""
        camera, viewpoint = self.renderer.camera, self.renderer.viewpoint
        column, row = camera.pixel(viewpoint.point(thing.centre))
        [track] = [
            track
            for track in self.scenes[-1].tracks
            if 0 <= column - track.box[0] < track.box[2] and 0 <= row - track.box[1] < track.box[3]
        ]
        return track

    def ids(self, things):
        return [self.track(thing).id for thing in things]


def gestures(scenes):
    """Every (track id, gesture) in some scenes."""
    return {(t.id, t.gesture) for scene in scenes for t in scene.tracks if t.gesture}


def between(start, end, progress):
    """A thing on its way from one place to another."""
    a, b = (np.array([thing.x, thing.y, thing.lift]) for thing in (start, end))
    x, y, lift = (a + progress * (b - a)).tolist()
    return replace(start, x=x, y=y, lift=lift)
