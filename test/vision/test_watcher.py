import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.data import data_set
from support.film import Film, between, gestures
from support.images import image, millimetres
from wordref_ros.messages import wire
from wordref_ros.messages.camera import Camera, Frame
from wordref_ros.messages.scene import Scene
from wordref_ros.recording.frames import read_frame
from wordref_ros.simulation.world import Hand, Light, Thing
from wordref_ros.vision.intake import Intake
from wordref_ros.vision.orientation import ORIENTATIONS
from wordref_ros.vision.segmentation import SEGMENTERS, Plane, Segmentation
from wordref_ros.vision.watcher import Watcher

CUP = Thing('cup', 'red', x=-0.18, y=0.08)
CAR = Thing('car', 'blue', x=0.02, y=0.1, angle=30)
LEGO = Thing('lego', 'yellow', x=0.2, y=-0.05)
APPLE = Thing('apple', 'green', x=-0.08, y=-0.1)
THINGS = [CUP, CAR, LEGO, APPLE]
OTHERS = [CUP, CAR, APPLE]

cameras = pytest.mark.parametrize(
    ('rate', 'depth'), [(2, True), (30, True), (2, False), (10, False)]
)


def settled(things=THINGS, **options):
    film = Film(**options)
    film.hold(things, seconds=0.7)
    return film


def live_segmenter():
    return SEGMENTERS.build(SEGMENTERS.default, {'live': True})


def turn(film, things, start, end, seconds, hand=None):
    def script(progress):
        pan = start + progress * (end - start)
        film.renderer.viewpoint = replace(film.renderer.viewpoint, pan=pan)
        return things, hand

    return film.play(seconds, script)


@cameras
def test_objects_there_from_the_start_get_one_view_each_and_no_gesture(rate, depth):
    film = settled(rate=rate, depth=depth)
    film.hold(THINGS, seconds=0.6)
    assert sorted(film.ids(THINGS)) == [1, 2, 3, 4]
    assert sorted((s.track, s.number) for s in film.sightings) == [(i, 1) for i in (1, 2, 3, 4)]
    assert not gestures(film.scenes)
    assert all(scene.movement is None and scene.fingertip is None for scene in film.scenes)


def test_a_track_gives_the_place_and_outline_of_its_object():
    film = settled()
    track = film.track(LEGO)
    assert math.dist(track.position, film.renderer.viewpoint.point(LEGO.centre)) < 0.03
    left, top, width, height = track.box
    assert 4 <= len(track.outline) <= 20
    assert all(0 <= x - left < width and 0 <= y - top < height for x, y in track.outline)


@cameras
def test_a_passing_hand_changes_nothing(rate, depth):
    film = settled(rate=rate, depth=depth)
    ids = film.ids(THINGS)
    scenes = film.play(1, lambda p: (THINGS, Hand((0.6 * p - 0.3, -0.12, 0.13))))
    scenes += film.hold(THINGS, seconds=0.6)
    assert all(sorted(track.id for track in scene.tracks) == sorted(ids) for scene in scenes)
    assert film.ids(THINGS) == ids
    assert len(film.sightings) == 4
    assert not gestures(scenes)
    assert not any(scene.hand_full for scene in scenes)


def test_an_object_under_a_resting_hand_keeps_its_id_and_place():
    small = replace(CAR, scale=0.5)
    film = settled([small, LEGO], rate=2)
    before = film.track(small)
    hand = Hand((small.x, small.y - 0.17, 0.05), 'open', slope=5)
    assert not (film.renderer.render([small], hand)[1].labels == 1).any()
    scenes = film.hold([small, LEGO], hand, seconds=5)
    assert film.track(small) == before
    assert not gestures(scenes + film.hold([small, LEGO]))
    assert (film.track(small).id, film.track(small).view) == (before.id, 1)


@cameras
def test_the_object_pointed_at_is_designated_until_the_hand_leaves(rate, depth):
    film = settled(rate=rate, depth=depth)
    hand = Hand.pointing_at(LEGO, bearing=-20)
    film.play(0.3, lambda p: (THINGS, hand.withdrawn(0.3 * (1 - p))))
    film.hold(THINGS, hand)
    assert gestures(film.scenes) == {(film.track(LEGO).id, 'pointed')}
    camera, tip = film.renderer.camera, film.renderer.viewpoint.point(hand.tip)
    assert math.dist(camera.pixel(film.scenes[-1].fingertip), camera.pixel(tip)) < 10
    assert not depth or math.dist(film.scenes[-1].fingertip, tip) < 0.02
    assert not gestures(film.hold(THINGS))


def test_a_finger_points_past_the_object_that_it_is_nearest_to():
    near, far = replace(CAR, x=0.07, y=0.07), replace(APPLE, x=0, y=-0.12)
    film = settled([near, far])
    scenes = film.hold([near, far], Hand.pointing_at(far, gap=0.17, slope=25))
    assert gestures(scenes) == {(film.track(far).id, 'pointed')}


def test_a_hand_left_lying_beside_an_object_stops_designating_it():
    film = settled([CUP], rate=2)
    scenes = film.hold([CUP], Hand.pointing_at(CUP), seconds=16.5)
    assert gestures(scenes[:4])
    assert not gestures(scenes[-1:])


def test_one_hand_may_point_while_the_other_rests_against_something():
    film = settled()
    other = film.renderer.render(THINGS, Hand((CUP.x - 0.03, CUP.y, 0.04), 'open', bearing=50))[
        1
    ].hand
    film.spoil = lambda s: replace(s, labels=s.labels * ~other, hand=s.hand | other)
    scenes = film.hold(THINGS, Hand.pointing_at(LEGO, gap=0.1, bearing=-40))
    assert gestures(scenes) == {(film.track(LEGO).id, 'pointed')}


def test_a_finger_that_points_at_bare_table_designates_nothing():
    film = settled([CUP])
    assert not gestures(film.hold([CUP], Hand((0.2, 0, 0.05))))


def test_the_default_segmenter_shows_the_watcher_a_pointing_hand():
    film = settled(segmenter=live_segmenter())
    ids = film.ids(THINGS)
    scenes = film.hold(THINGS, Hand.pointing_at(CAR, skin='brown', sleeve='white'))
    assert gestures(scenes) == {(ids[1], 'pointed')}


@cameras
def test_a_carried_object_keeps_its_id_and_is_held_then_moved(rate, depth):
    film = settled(rate=rate, depth=depth)
    ids = film.ids(THINGS)
    up, down = replace(LEGO, x=0.15, y=-0.1, lift=0.15), replace(LEGO, x=0.08, y=-0.12, angle=70)

    def carry(start, end):
        return lambda p: ([*OTHERS, thing := between(start, end, p)], Hand.holding(thing))

    film.play(0.4, carry(LEGO, up))
    shown = film.hold([*OTHERS, up], Hand.holding(up))
    assert gestures(shown[-1:]) == {(ids[2], 'held')}
    film.play(0.4, carry(up, down))
    assert gestures(film.hold([*OTHERS, down])[-1:]) == {(ids[2], 'moved')}
    assert film.ids([CUP, CAR, down, APPLE]) == ids
    assert film.track(down).view > 1
    assert not gestures(film.hold([*OTHERS, down], seconds=1.1)[-1:])
    assert {track for track, _ in gestures(film.scenes)} == {ids[2]}


@cameras
def test_an_object_brought_in_and_held_still_is_viewed(rate, depth):
    film = settled(OTHERS, rate=rate, depth=depth)
    away, up = replace(LEGO, y=0.25, lift=0.15), replace(LEGO, lift=0.15)
    film.play(1, lambda p: ([*OTHERS, thing := between(away, up, p)], Hand.holding(thing)))
    film.hold([*OTHERS, up], Hand.holding(up))
    track = film.track(up)
    assert (track.gesture, track.view) == ('held', 1)


def merged_with_the_hand(label):
    def spoil(segmentation):
        held = segmentation.labels == label
        return replace(
            segmentation, labels=segmentation.labels * ~held, hand=segmentation.hand | held
        )

    return spoil


@pytest.mark.parametrize('taken', [LEGO, replace(LEGO, shape='apple', colour='brown')])
def test_the_hand_is_full_when_what_it_took_cannot_be_told_from_it(taken):
    film = settled([*OTHERS, taken])
    known = film.track(taken).id
    film.spoil = merged_with_the_hand(4)
    up = replace(taken, x=0.12, y=0.1, lift=0.15)
    film.play(0.5, lambda p: ([*OTHERS, thing := between(taken, up, p)], Hand.holding(thing)))
    assert film.hold([*OTHERS, up], Hand.holding(up), seconds=0.8)[-1].hand_full
    film.spoil = lambda segmentation: segmentation
    last = film.hold([*OTHERS, replace(taken, x=0.1)])[-1]
    assert not last.hand_full
    assert gestures([last]) == {(known, 'moved')}


@pytest.mark.parametrize('depth', [True, False])
@pytest.mark.parametrize('skin', ['pale', 'dark'])
def test_the_hand_is_full_when_it_brings_in_what_cannot_be_told_from_it(skin, depth):
    film = settled([CUP], depth=depth)
    up = replace(CAR, y=-0.05, lift=0.12)
    hand = Hand.holding(up, skin=skin, sleeve='green')
    assert not any(scene.hand_full for scene in film.hold([CUP], hand))
    film.spoil = merged_with_the_hand(2)
    scenes = film.hold([CUP, up], hand)
    assert scenes[-1].hand_full
    assert not gestures(scenes)


@cameras
def test_one_object_that_appears_was_put_down(rate, depth):
    film = settled(OTHERS, rate=rate, depth=depth)
    assert gestures(film.hold(THINGS)) == {(film.track(LEGO).id, 'moved')}


@cameras
def test_several_objects_that_appear_with_no_hand_were_not_moved(rate, depth):
    film = settled([CUP, CAR], rate=rate, depth=depth)
    assert not gestures(film.hold(THINGS, seconds=0.7))
    assert len(film.sightings) == 4


def test_an_object_that_the_segmenter_finds_late_was_not_moved():
    film = Film()
    film.spoil = lambda s: replace(s, labels=np.where(s.labels == 4, 0, s.labels))
    film.hold(THINGS, seconds=1)
    film.spoil = lambda segmentation: segmentation
    assert not gestures(film.hold(THINGS))
    assert film.track(APPLE).view == 1


@pytest.mark.parametrize(('rate', 'depth'), [(2, True), (10, False)])
def test_identical_objects_keep_their_ids_while_the_camera_turns(rate, depth):
    twins = [replace(LEGO, x=x, y=y) for x, y in [(-0.2, 0.1), (-0.05, -0.1), (0.08, 0.08)]]
    film = settled(twins, rate=rate, depth=depth)
    ids = film.ids(twins)
    scenes = turn(film, twins, 0, 20, seconds=1) + film.hold(twins, seconds=0.6)
    assert film.ids(twins) == ids
    assert not gestures(scenes)
    assert all(scene.movement is None for scene in scenes)


def test_objects_are_known_again_when_the_camera_turns_back():
    film = settled(rate=4)
    ids = film.ids(THINGS)
    turn(film, THINGS, 0, 110, seconds=1)
    assert not film.hold(THINGS, seconds=1)[-1].tracks
    turn(film, THINGS, 110, 0, seconds=1)
    film.hold(THINGS, seconds=0.6)
    assert film.ids(THINGS) == ids
    assert not gestures(film.scenes)


@pytest.mark.parametrize(
    'other',
    [replace(APPLE, colour='purple'), replace(APPLE, shape='cup'), replace(APPLE, scale=1.3)],
)
@pytest.mark.parametrize('gap', [0, 0.2, 1])
def test_an_object_swapped_for_another_is_viewed_anew(other, gap):
    film = settled([CAR, APPLE])
    if gap:
        film.hold([CAR], seconds=gap)
    film.hold([CAR, other], seconds=0.8)
    track = film.track(other)
    assert [(s.track, s.number) for s in film.sightings[2:]] == [(track.id, track.view)]


@pytest.mark.parametrize('rate', [1, 10])
def test_one_object_swapped_on_the_spot_was_put_down_unless_another_came_too(rate):
    film = settled([CAR, APPLE], rate=rate)
    plum = replace(APPLE, colour='purple')
    assert gestures(film.hold([CAR, plum])) == {(film.track(plum).id, 'moved')}
    film.hold([CAR, plum], seconds=1.2)
    assert not gestures(film.hold([CAR, APPLE, LEGO]))


def test_a_lone_frame_with_a_hand_in_it_settles_nothing():
    film = settled(OTHERS, rate=1)
    [scene] = film.play(0, lambda _: (THINGS, Hand.pointing_at(CAR)))
    assert len(scene.tracks) == 3
    assert not gestures([scene])


def test_an_object_that_is_turned_gets_a_new_view_and_one_that_is_nudged_does_not():
    film = settled([CAR, LEGO])
    film.hold([replace(CAR, angle=100), replace(LEGO, x=LEGO.x - 0.01)])
    assert [(s.track, s.number) for s in film.sightings[2:]] == [(film.track(CAR).id, 2)]


def test_an_object_turned_on_the_spot_by_the_hand_was_moved():
    film = settled()
    turned = replace(CAR, angle=120)
    film.hold(THINGS, Hand.holding(CAR), seconds=0.2)
    film.hold([CUP, turned, LEGO, APPLE], Hand.holding(turned), seconds=0.2)
    last = film.hold([CUP, turned, LEGO, APPLE])[-1]
    assert gestures([last]) == {(film.track(turned).id, 'moved')}


def test_a_segmenter_that_wavers_costs_no_views():
    film = settled()
    for _ in range(3):
        film.spoil = lambda s: replace(s, labels=s.labels * (np.arange(640) % 40 < 30))
        film.hold(THINGS)
        film.spoil = lambda segmentation: segmentation
        film.hold(THINGS)
    assert len(film.sightings) == 4
    assert not gestures(film.scenes)


def test_a_change_of_light_keeps_identities():
    film = settled()
    ids = film.ids(THINGS)
    film.renderer.light = Light(0.5, (1.2, 1, 0.7))
    assert not gestures(film.hold(THINGS))
    assert film.ids(THINGS) == ids


@cameras
def test_flicker_makes_no_track_and_loses_none(rate, depth):
    film = settled(OTHERS, rate=rate, depth=depth)
    ids = film.ids(OTHERS)
    for _ in range(4):
        film.play(0, lambda _: ([CUP, CAR, LEGO], None))
        film.play(0, lambda _: (OTHERS, None))
    assert all(sorted(track.id for track in s.tracks) == sorted(ids) for s in film.scenes[-8:])
    assert len(film.sightings) == 3


def test_an_object_taken_away_leaves_the_scene():
    film = settled()
    assert len(film.hold(OTHERS, seconds=0.6)[-1].tracks) == 3


def test_tracks_are_cleared_when_time_jumps_back():
    film = settled()
    ids = film.ids(THINGS)
    film.time -= 30
    scenes = film.hold(THINGS)
    assert not scenes[0].tracks
    assert not set(film.ids(THINGS)) & set(ids)
    assert not gestures(scenes)


@pytest.mark.parametrize('depth', [True, False])
def test_movement_is_on_the_part_of_the_arm_nearest_the_robot(depth):
    film = settled(depth=depth)
    last = film.play(0.4, lambda p: (THINGS, Hand((0.2 * p, -0.1, 0.15), slope=10)))[-1]
    pixel = film.renderer.camera.pixel
    assert math.dist(pixel(last.movement), pixel(last.fingertip)) < 80
    assert film.hold(THINGS, Hand((0.2, -0.1, 0.15), slope=10))[-1].movement is None


def test_real_objects_are_viewed_once_despite_sensor_noise():
    folder = data_set('rgbd-osd') / 'learn14'
    frame = read_frame(folder / 'color.png', folder / 'depth.png', folder / 'camera.json')
    watcher = Watcher(live_segmenter(), ORIENTATIONS.build(ORIENTATIONS.default))
    random, scenes, sightings = np.random.default_rng(0), [], []
    for index in range(20):
        noise = random.standard_normal(frame.depth.shape, np.float32)
        colour = (frame.colour + 3 * noise[..., None]).clip(0, 255).astype(np.uint8)
        depth = frame.depth * (1 + 0.001 * noise)
        scene, new = watcher.watch(Frame(colour, depth, frame.camera, index / 10))
        scenes.append(scene)
        sightings += new
    assert len(sightings) == len(scenes[-1].tracks) >= 2
    assert not gestures(scenes)


@pytest.mark.parametrize('rate', [1, 4])
@pytest.mark.parametrize('clock', [lambda t: 0, lambda t: 7, lambda t: 1.8e9 + t])
def test_a_new_real_picture_each_second_gets_views_of_its_own(rate, clock):
    intake = Intake('/colour', '/depth')
    watcher = Watcher(live_segmenter(), ORIENTATIONS.build(ORIENTATIONS.default))
    slides = [('learn00', 2), ('learn00', 2), ('learn03', 2), ('test31', 3), ('learn00', 2)]
    for second, (name, count) in enumerate(slides):
        folder = data_set('rgbd-osd') / name
        frame = read_frame(folder / 'color.png', folder / 'depth.png', folder / 'camera.json')
        sightings = []
        for time in second + np.arange(rate) / rate:
            intake.add_colour(image(frame.colour, 'rgb8', clock(time)), time)
            intake.add_depth(image(millimetres(frame.depth), '16UC1', clock(time)), time)
            scene, new = watcher.watch(intake.take())
            sightings += new
        if second:
            assert [track.view > 0 for track in scene.tracks] == [True] * count
        if second > 1:
            assert {(s.track, s.number) for s in sightings} == {
                (t.id, t.view) for t in scene.tracks
            }


class Scribbler:
    """Draws boxes of labels and of hand anywhere, mostly where they were before."""

    def __init__(self, seed):
        self.random, self.layout = np.random.default_rng(seed), seed

    def segment(self, frame):
        self.layout += self.random.random() < 0.3
        random = np.random.default_rng(self.layout)
        owners = np.zeros(frame.colour.shape[:2], np.int32)
        for owner in (1, 2, 3, 9, 9):
            (top, left), (bottom, right) = np.sort(random.integers(0, owners.shape, (2, 2)), axis=0)
            owners[top : bottom + 1, left : right + 1] = owner
        plane = None if frame.depth is None else Plane((0, -0.6, -0.8), 0.7)
        return Segmentation(owners % 9, owners == 9, plane=plane)


@given(
    size=st.tuples(st.integers(1, 400), st.integers(1, 60)),
    holes=st.sampled_from([None, 0, 0.5, 1]),
    steps=st.lists(st.sampled_from([-5, 0, 0.03, 0.3, 0.3, 100]), min_size=3, max_size=10),
    seed=st.integers(0, 1000),
)
def test_any_segmentation_gives_a_scene_that_can_be_sent(size, holes, steps, seed):
    random = np.random.default_rng(seed)
    watcher = Watcher(Scribbler(seed), ORIENTATIONS.build(ORIENTATIONS.default))
    colour = random.integers(0, 256, (*size[::-1], 3), np.uint8)
    depth = None
    if holes is not None:
        depth = np.float32(
            random.uniform(0.3, 2, size[::-1]) * (random.random(size[::-1]) >= holes)
        )
    for stamp in np.cumsum(steps).tolist():
        scene, sightings = watcher.watch(Frame(colour, depth, Camera.typical(*size), stamp))
        assert wire.decode(wire.encode(scene), Scene) == scene
        views = {track.id: track.view for track in scene.tracks}
        assert len(views) == len(scene.tracks)
        assert all(views[sighting.track] == sighting.number for sighting in sightings)


def test_eighty_like_objects_keep_their_ids_while_one_is_taken_away():
    places = [(0.08 * column - 0.36, 0.06 * row - 0.2) for column in range(10) for row in range(8)]
    crowd = [Thing('lego', 'red', x=x, y=y, scale=0.3) for x, y in places]
    film = Film()
    film.hold(crowd)
    ids = film.ids(crowd)
    film.hold(crowd[1:], seconds=0.7)
    assert len(set(ids)) == len(film.sightings) == 80
    assert film.ids(crowd[1:]) == ids[1:]
    assert len(film.scenes[-1].tracks) == 79


def test_a_webcam_follows_a_finger_of_which_only_the_tip_is_over_the_table():
    film = Film(segmenter=SEGMENTERS.build('auto', {'live': True}), table='green', depth=False)
    film.hold(THINGS)
    hand = Hand.pointing_at(CAR, gap=0.08)
    assert gestures(film.hold(THINGS, hand, 0.6)) == {(film.track(CAR).id, 'pointed')}
