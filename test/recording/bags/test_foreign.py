"""Bags that hold no lessons, in every container."""

import io
import sqlite3
from contextlib import closing

import numpy as np
import pytest
import soundfile
from PIL import Image

from support.bags import BLUE, COLOUR, DEPTH, RED, START, Tape, table, toys
from support.data import data_set
from support.sounds import Stopwatch, duration, silence, small_whisper, spoken
from wordref_ros.messages.images import decode_colour, decode_depth
from wordref_ros.recording.bags import Reading
from wordref_ros.recording.bags.footage import Footage
from wordref_ros.recording.bags.layout import find_camera
from wordref_ros.recording.bags.microphone import spoken_sentences
from wordref_ros.recording.bags.reader import Bag
from wordref_ros.recording.bags.recorded import RecordedSession
from wordref_ros.speech.listening import Listening
from wordref_ros.speech.samples import resample, to_pcm

TAUGHT = [('un anneau rouge', [RED]), ('un lego bleu', [BLUE])]
AUDIO = 'audio_common_msgs/msg/'


def taught(outcome):
    assert outcome.status == 0, outcome.err
    return [(lesson.text, toys(lesson)) for lesson in outcome.lessons]


def strip_definitions(folder):
    """Make a bag as Humble writes them."""
    with closing(sqlite3.connect(next(folder.glob('*.db3')))) as database, database:
        database.execute('DELETE FROM message_definitions')
    return folder


@pytest.mark.parametrize(
    ('storage', 'compression', 'lone'),
    [
        ('MCAP', 'STORAGE', False),
        ('MCAP', 'FILE', False),
        ('MCAP', 'NONE', True),
        ('SQLITE3', 'MESSAGE', True),
        ('SQLITE3', 'FILE', False),
    ],
)
def test_every_kind_of_rosbag2_is_learnt_from(learn, tmp_path, storage, compression, lone):
    bag = Tape().film().teach().write(tmp_path / 'bag', storage, compression)
    outcome = learn(next(bag.glob('bag*')) if lone else bag)
    assert (taught(outcome), outcome.err) == (TAUGHT, '')
    assert outcome.lessons[0].time == pytest.approx(START + 1.1, abs=0.01)
    assert outcome.lessons[0].views[0].metres_per_pixel


def test_a_ros_1_bag_with_colour_alone_and_unknown_types_is_learnt_from(learn, tmp_path):
    tape = Tape(ros1=True).film(depth=None).say(1.5, 'un anneau et un lego')
    tape.define('m3ctrl_msgs/msg/M3JointCmd', 'int32 chain')
    tape.add('/humanoid_command', 1, 'm3ctrl_msgs/msg/M3JointCmd', chain=3)
    outcome = learn(tape.write(tmp_path / 'meka.bag'))
    assert taught(outcome) == [('un anneau et un lego', [RED, BLUE])]
    assert outcome.lessons[0].views[0].metres_per_pixel is None


def test_a_split_bag_is_one_session_and_a_missing_part_is_named(learn, tmp_path):
    bag = Tape().film(1).write(tmp_path / 'bag', 'SQLITE3')
    second = Tape().film(2, start=1).teach().write(tmp_path / 'bag_10', 'SQLITE3')
    strip_definitions(second)
    (second / 'bag_10.db3').rename(bag / 'bag_10.db3')
    assert taught(learn(bag)) == TAUGHT
    (bag / 'bag.db3').unlink()
    assert 'bag.db3 is missing' in learn(bag).err


def test_an_unpacked_copy_beside_a_compressed_file_is_not_learnt_twice(learn, tmp_path):
    tape = Tape().film().teach()
    bag = tape.write(tmp_path / 'bag', 'SQLITE3', 'FILE')
    (tape.write(tmp_path / 'plain', 'SQLITE3') / 'plain.db3').rename(bag / 'bag.db3')
    assert taught(learn(bag)) == TAUGHT


def test_a_bad_first_image_hides_neither_the_camera_nor_its_depth(tmp_path):
    tape, junk = Tape().film(1, start=1), np.zeros((4, 4), np.uint8)
    tape.image(COLOUR, 0, junk, 'rgb8').image(DEPTH, 0, junk, '16UC1')
    with closing(Bag(tape.write(tmp_path / 'bag'))) as bag:
        camera = find_camera(bag, Reading())
    assert (camera.colour, camera.depth) == (COLOUR, DEPTH)


def test_ambiguous_topics_are_listed_with_the_option_that_chooses(learn, tmp_path):
    tape = Tape().film().film(colour='/wrist/image', depth=None).teach().say(1, 'ok', '/status')
    bag = tape.say(0, '<robot/>', '/robot_description').write(tmp_path / 'bag')
    assert f'{COLOUR}, /wrist/image; choose one with --colour-topic' in learn(bag).refusal
    chosen = bag, '--colour-topic', COLOUR
    assert '/speech, /status; choose one with --sentence-topic' in learn(*chosen).refusal
    assert (
        f'/nope is not one of its depth topics: {DEPTH}'
        in learn(*chosen, '--depth-topic', '/nope').refusal
    )
    assert not (tmp_path / 'memory.db').exists()
    assert taught(learn(*chosen, '--sentence-topic', '/speech')) == TAUGHT


def test_a_whole_driver_recorded_with_record_all_needs_no_choice(tmp_path):
    registered, grey = '/head/depth_registered/image_raw', np.zeros((6, 8), np.uint8)
    tape = Tape().film(1).film(1, colour='/wordref/overlay', depth=registered)
    tape.image('/head/ir/image', 0, grey, 'mono8')
    file = io.BytesIO()
    from_camera = {'header': tape.header(0), 'format': 'rgb8; png compressed bgr8'}
    Image.fromarray(table()[0].colour).save(file, 'PNG')
    data = np.frombuffer(file.getvalue(), np.uint8)
    tape.add(f'{COLOUR}/compressed', 0, 'sensor_msgs/msg/CompressedImage', data=data, **from_camera)
    with closing(Bag(tape.write(tmp_path / 'bag'))) as bag:
        camera = find_camera(bag, Reading())
    assert (camera.colour, camera.depth) == (COLOUR, registered)


def test_depth_that_fits_no_picture_is_refused_with_a_way_round(learn, tmp_path):
    tape = Tape().film(depth=None).say(2, 'des jouets')
    for time in np.arange(0, 3, 0.25):
        tape.image(DEPTH, time, np.ones((24, 42), np.uint16), '16UC1')
    bag = tape.write(tmp_path / 'bag')
    assert all(words in learn(bag).refusal for words in ('not registered', '--depth-topic none'))
    assert len(learn(bag, '--depth-topic', 'none').lessons) == 1


def test_only_frames_near_a_sentence_are_decoded_and_few_still_ones_watched(tmp_path):
    path = Tape().film(2).film(4, start=100).say(102, 'des jouets').write(tmp_path / 'bag')
    with closing(RecordedSession(path, Reading())) as session:
        footage = Footage(session.bag, session.camera)
        times = [time - START for time, _ in footage.telling_frames(session.cues('fr', {}))]
        assert len(list(footage.every_frame())) == 24
    assert 100 <= min(times) <= max(times) <= 103.5
    assert 5 < len(times) < 12


@pytest.mark.parametrize(
    ('name', 'cause'),
    [
        ('ros2-talker-mcap', 'no camera'),
        ('ros2-talker-sqlite3', 'no camera'),
        ('ros2-images-sqlite3', 'no sentences'),
        ('ros1-spot/raw.bag', 'no sentences'),
        ('ros1-spot/compressed.bag', 'no sentences'),
        ('ros1-spot/compressedDepth.bag', 'is depth, not colour'),
    ],
)
def test_other_peoples_bags_are_refused_with_the_true_cause(learn, name, cause):
    assert cause in learn(data_set('rosbags') / name).refusal


def test_other_peoples_bags_are_decoded():
    def contents(name):
        with closing(Bag(data_set('rosbags') / name)) as bag:
            camera = None if 'Depth' in name or 'talker' in name else find_camera(bag, Reading())
            topics = [camera.colour, camera.depth] if camera else [max(bag.types)]
            messages = [[entry.message for entry in bag.read([topic])] for topic in topics]
            assert bag.damage() == []
            return messages

    for name in ('ros2-talker-mcap', 'ros2-talker-sqlite3'):
        assert [m.data for m in contents(name)[0]] == [f'Hello, world! {n}' for n in range(10)]
    assert [decode_colour(m).shape for m in contents('ros2-images-sqlite3')[0]] == [(2, 2, 3)] * 3
    ([colour], [depth]), ([jpeg], [png]) = map(
        contents, ('ros1-spot/raw.bag', 'ros1-spot/compressed.bag')
    )
    [[packed]] = contents('ros1-spot/compressedDepth.bag')
    error = decode_colour(colour).astype(int) - decode_colour(jpeg)
    assert (
        np.abs(error.reshape(30, 16, 40, 16, 3).mean(axis=(1, 3))).mean() < 1
    )  # past JPEG's grain
    assert np.array_equal(decode_depth(depth), decode_depth(png))
    assert np.array_equal(decode_depth(depth), decode_depth(packed))


def talk():
    return np.concatenate([silence(1.5), spoken(), silence(1.5)])


def stream(tape, data, seconds, message):
    for part, end in zip(np.array_split(data, 40), np.linspace(0, seconds, 41)[1:], strict=True):
        message(end, part)
    return tape


def ros_drivers(coding):
    tape, sound = Tape(), talk()
    tape.define(f'{AUDIO}AudioData', 'uint8[] data')
    data = to_pcm(sound)
    if coding == 'mp3':
        file = io.BytesIO()
        options = {'bitrate_mode': 'CONSTANT', 'compression_level': 0.5}
        soundfile.write(file, sound, 16000, format='MP3', **options)
        data = file.getvalue()
    elif coding == 'wave':
        data = np.repeat(resample(sound, 16000, 44100), 2).astype('<f4').tobytes()
        fields = 'uint8 channels\nuint32 sample_rate\nstring sample_format\nuint32 bitrate\n'
        tape.define(f'{AUDIO}AudioInfo', f'{fields}string coding_format')
        info = {'channels': 2, 'sample_rate': 44100, 'sample_format': 'F32LE', 'bitrate': 0}
        tape.add('/audio_info', 0, f'{AUDIO}AudioInfo', coding_format='wave', **info)

    def message(time, part):
        tape.add('/audio', time, f'{AUDIO}AudioData', data=part)

    return stream(tape, np.frombuffer(data, np.uint8), duration(sound), message)


def mgonzs13():
    tape, sound = Tape(), talk()
    kinds = ('float32', 'int32', 'int16', 'int8', 'uint8')
    tape.define(f'{AUDIO}AudioData', '\n'.join(f'{kind}[] {kind}_data' for kind in kinds))
    tape.define(f'{AUDIO}AudioInfo', 'uint8 format\nint32 channels\nint32 rate\nint32 chunk')
    tape.define(f'{AUDIO}Audio', 'AudioData audio_data\nAudioInfo info')
    tape.define(f'{AUDIO}AudioStamped', 'std_msgs/Header header\nAudio audio')

    def message(time, part):
        arrays = {f'{kind}_data': np.zeros(0, kind) for kind in kinds} | {'int16_data': part}
        info = tape.new(f'{AUDIO}AudioInfo', format=8, channels=1, rate=22050, chunk=len(part))
        data = tape.new(f'{AUDIO}AudioData', **arrays)
        audio = tape.new(f'{AUDIO}Audio', audio_data=data, info=info)
        tape.add('/audio', time, f'{AUDIO}AudioStamped', header=tape.header(time), audio=audio)

    samples = np.frombuffer(to_pcm(resample(sound, 16000, 22050)), np.int16)
    return stream(tape, samples, duration(sound), message)


@pytest.mark.parametrize('defined', [True, False])
@pytest.mark.parametrize('layout', ['mp3', 'wave', 'undescribed', 'mgonzs13'])
def test_speech_is_found_on_time_in_either_layout_of_audio(tmp_path, layout, defined):
    tape = mgonzs13() if layout == 'mgonzs13' else ros_drivers(layout)
    path = tape.write(tmp_path / 'bag', 'SQLITE3')
    with closing(Bag(path if defined else strip_definitions(path))) as bag:
        (cue,) = spoken_sentences(bag, '/audio', Stopwatch(), Listening())
    assert cue.content.start - START == pytest.approx(1.5, abs=0.25)
    assert cue.content.end - START == pytest.approx(1.5 + duration(spoken()), abs=0.3)


def test_sound_that_is_damaged_gives_what_came_before_and_says_so(tmp_path):
    tape, file = Tape(), io.BytesIO()
    soundfile.write(file, np.concatenate([talk(), talk(), talk()]), 16000, format='FLAC')
    tape.define(f'{AUDIO}AudioData', 'uint8[] data')
    half = np.frombuffer(file.getvalue(), np.uint8)[: len(file.getvalue()) // 2]
    tape.add('/audio', 20, f'{AUDIO}AudioData', data=half)
    with closing(Bag(tape.write(tmp_path / 'bag'))) as bag:
        assert spoken_sentences(bag, '/audio', Stopwatch(), Listening())
        [note] = bag.damage()
    assert note.startswith('/audio is damaged, and its first')


def test_a_bag_with_only_a_microphone_is_transcribed(learn, tmp_path):
    bag = ros_drivers('mp3').film(5).point(1.4, BLUE).write(tmp_path / 'bag')
    [(text, shown)] = taught(learn(bag, '--language', 'en', '--set', f'model={small_whisper()}'))
    assert 'yellow' in text.lower()
    assert shown == [BLUE]
