import shutil
from contextlib import closing
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from mcap.reader import make_reader
from rosbags.highlevel import AnyReader

from support.bags import Tape
from support.damage import full_disk
from support.images import image
from support.waiting import until
from wordref_ros.messages.health import Level
from wordref_ros.messages.images import decode_depth
from wordref_ros.recording.bags import format as fmt
from wordref_ros.recording.bags import recorder as module
from wordref_ros.recording.bags.definitions import standard_types
from wordref_ros.recording.bags.packing import pack, pack_depth
from wordref_ros.recording.bags.reader import Bag
from wordref_ros.recording.bags.recorder import Recorder


def start(folder):
    recorder = Recorder(fmt.Conditions('fr'))
    recorder.use(folder)
    return recorder


def say(recorder, now, text):
    recorder.add(fmt.HEARD, fmt.STRING, now, partial(pack, fmt.STRING, data=text))


def heard(folder):
    with closing(Bag(folder)) as bag:
        return [entry.message.data for entry in bag.read([fmt.HEARD])]


@given(
    arrays(np.uint16, (3, 4))
    | arrays(np.float32, (3, 4), elements=st.floats(width=32))
    | arrays(np.uint16, (3, 4)).map(lambda millimetres: millimetres * np.float32(0.001))
)
def test_depth_loses_nothing(pixels):
    raw = image(pixels, '16UC1' if pixels.dtype == np.uint16 else '32FC1', stamp=12.5)
    packed = standard_types().deserialize_cdr(pack_depth(raw), fmt.COMPRESSED_IMAGE)
    np.testing.assert_allclose(decode_depth(packed), decode_depth(raw), rtol=5e-7, atol=0)
    assert packed.header.stamp.sec == 12


def test_a_restart_adds_a_file_and_other_readers_open_the_whole(tmp_path):
    for now, text in ((10, 'un'), (20, 'deux')):
        with closing(start(tmp_path / 'bag')) as recorder:
            say(recorder, now, text)
    with AnyReader([tmp_path / 'bag']) as reader:
        assert reader.topics[fmt.HEARD].msgcount == 2
        assert reader.duration == pytest.approx(10e9)
        messages = reader.messages(reader.topics[fmt.HEARD].connections)
        assert [reader.deserialize(raw, fmt.STRING).data for *_, raw in messages] == ['un', 'deux']
    with (tmp_path / 'bag' / 'bag_1.mcap').open('rb') as file:
        messages = make_reader(file, validate_crcs=True).iter_messages(fmt.HEARD)
        assert [(schema.name, m.log_time) for schema, _, m in messages] == [(fmt.STRING, 20e9)]


def test_a_restart_finds_a_free_name_though_a_file_was_removed(tmp_path):
    for now in (10, 20, 30):
        with closing(start(tmp_path / 'bag')) as recorder:
            say(recorder, now, str(now))
        if now == 20:
            (tmp_path / 'bag' / 'bag_0.mcap').unlink()
    assert heard(tmp_path / 'bag') == ['20', '30']


def test_another_recorders_bag_is_left_as_it_is(tmp_path):
    bag = Tape().say(1, 'un').write(tmp_path / 'bag', 'SQLITE3')
    before = {path: path.read_bytes() for path in bag.iterdir()}
    with closing(start(bag)) as recorder:
        say(recorder, 10, 'deux')
    assert 'wordref did not record' in recorder.health().message
    assert {path: path.read_bytes() for path in bag.iterdir()} == before


def test_the_order_survives_a_clock_that_starts_late_and_jumps_back(tmp_path):
    with closing(start(tmp_path / 'bag')) as recorder:
        for now, text in ((0, 'no time yet'), (50, 'a'), (51, 'b'), (10, 'c'), (12, 'd')):
            say(recorder, now, text)
    assert heard(tmp_path / 'bag') == ['a', 'b', 'c', 'd']


def test_what_was_said_reaches_the_disk_without_the_bag_being_closed(tmp_path):
    with closing(start(tmp_path / 'bag')) as recorder:
        say(recorder, 10, 'un'), say(recorder, 11, 'deux')
        metadata = tmp_path / 'bag' / 'metadata.yaml'
        until(lambda: metadata.exists() and 'message_count: 3' in metadata.read_text())
        crashed = shutil.copy(tmp_path / 'bag' / 'bag_0.mcap', tmp_path)
    assert heard(tmp_path / crashed) == ['un', 'deux']


def test_a_bag_is_private_even_in_a_folder_that_is_not(tmp_path):
    tmp_path.chmod(0o755)
    with closing(start(tmp_path)) as recorder:
        say(recorder, 10, 'un')
    assert [file.stat().st_mode & 0o077 for file in tmp_path.glob('*.mcap')] == [0]


def test_an_unforeseen_failure_is_reported_too(tmp_path):
    with closing(start(tmp_path / 'bag')) as recorder:
        say(recorder, 10, 'un')
        recorder.add(fmt.HEARD, fmt.STRING, 11, partial(pack, fmt.STRING, no_such_field=1))
    assert recorder.health().level == Level.ERROR
    assert heard(tmp_path / 'bag') == ['un']


def test_the_last_room_on_a_disk_is_left_for_the_lessons(tmp_path, monkeypatch):
    monkeypatch.setattr(module, 'RESERVE', 2 * shutil.disk_usage(tmp_path).total)
    with closing(start(tmp_path / 'bag')) as recorder:
        say(recorder, 10, 'un')
        until(lambda: recorder.health().level == Level.ERROR)
        recorder.use(tmp_path / 'bag'), say(recorder, 11, 'deux')
    assert 'the disk is full' in recorder.health().message
    assert heard(tmp_path / 'bag') == ['un']


def test_a_write_that_fails_stops_the_recording_and_keeps_what_came_before(tmp_path):
    with closing(start(tmp_path / 'bag')) as recorder, full_disk(10_000_000):
        for now in range(1, 20):
            say(recorder, now, 'x' * 2**20)
        until(lambda: recorder.health().level == Level.ERROR)
    assert 'has stopped: File too large' in recorder.health().message
    assert len(heard(tmp_path / 'bag')) == 9
