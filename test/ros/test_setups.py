from contextlib import closing
from dataclasses import asdict, replace

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.damage import mutations, read_each
from wordref_ros.errors import WordrefError
from wordref_ros.ros.arguments import resolve
from wordref_ros.ros.setups import CONFIG, SETUPS, Setup
from wordref_ros.ros.table import plan
from wordref_ros.tutoring.memory import Memory


@pytest.fixture
def setup_of(tmp_path):
    def setup_of(text, **arguments):
        (tmp_path / 'robot.yaml').write_bytes(text.encode())
        return resolve({'setup': str(tmp_path / 'robot.yaml'), **arguments})

    return setup_of


def test_the_default_setup_is_the_mekas(ros_home):
    assert resolve({}) == Setup()
    assert Setup().memory == str(ros_home / 'wordref' / 'memory.db')


@pytest.mark.parametrize('name', SETUPS)
def test_every_setup_starts_the_core_nodes(name, tmp_path):
    processes = {process.name: process for process in plan({'setup': name}, tmp_path)}
    assert {'vision', 'learner', 'curiosity'} <= set(processes)
    is_local = 'ROS_AUTOMATIC_DISCOVERY_RANGE' in processes['learner'].environment
    assert is_local == (name in ('sim', 'webcam'))


def test_a_section_given_in_part_keeps_its_other_defaults(setup_of):
    assert setup_of('neck: {pan: {speed: 30}}').neck.pan == replace(Setup().neck.pan, speed=30)
    assert resolve({'memory': 'none'}).memory == 'temporary'


def test_a_video_is_found_beside_its_setup_file(setup_of, tmp_path):
    assert setup_of('camera: {device: film.avi}').camera.device == str(tmp_path / 'film.avi')
    assert setup_of('camera: {device: /dev/video2}').camera.device == '/dev/video2'


def test_only_the_thesis_setup_goes_online():
    setups = {name: resolve({'setup': name}) for name in SETUPS}
    online = [name for name, s in setups.items() if s.hearing == 'google' or s.voice == 'gtts']
    assert online == ['chen2017']


def test_arguments_win_over_the_file_which_wins_over_the_defaults(setup_of, tmp_path):
    text = '\ufefflanguage: en\r\nlearner: lda\r\nmemory: kept.db\r\nset: {seed: 1, pause: 2}\r\n'
    setup = setup_of(text, learner='nmf', console='9000', set='seed=3')
    assert (setup.language, setup.learner, setup.shape) == ('en', 'nmf', Setup().shape)
    assert (setup.console, setup.set) == (9000, {'seed': '3', 'pause': 2})
    assert setup.memory == str(tmp_path / 'kept.db')


@pytest.mark.parametrize(
    ('text', 'cause'),
    [
        ('lerner: nmf', "unknown key 'lerner'; did you mean 'learner'"),
        ('learner: nfm', "unknown learner 'nfm'; did you mean 'nmf'"),
        ('camera: {color: /x}', "did you mean 'colour'"),
        ('camera: {reliability: relaible}', "did you mean 'reliable'"),
        ('camera: {colour: my camera}', 'not a topic name'),
        ('neck: {topic: my head}', 'not a topic name'),
        ('camera: {tolerance: soon}', 'camera.tolerance'),
        ('neck: {pan: {name: a, limits: [5, -5], speed: 1}}', 'lowest angle'),
        ('learner: nmf\nlearner: lda', 'learner.* twice'),
        ('camera:\n\tcolour: /x', 'line 2'),
        ('- learner', 'key: value'),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(setup_of, text, cause):
    with pytest.raises(WordrefError, match=rf'robot\.yaml: .*{cause}'):
        setup_of(text)


@pytest.mark.parametrize(
    ('argument', 'cause'),
    [
        ('setup:=smi', "did you mean 'sim'"),
        ('color:=hue', "did you mean 'colour'"),
        ('learner=nmf', 'name:=value'),
        ('console:=70000', 'port'),
        ('set:=sead=1', "did you mean 'seed'"),
    ],
)
def test_a_faulty_argument_stops_the_robot_from_starting(wordref, argument, cause):
    assert cause in wordref('teach', argument).refusal


MEKA = (CONFIG / 'meka_xtion.yaml').read_text()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(st.integers(0, len(MEKA)), st.integers(0, 8), st.text(':-[]{}#&*!\n 0a.', max_size=5))
def test_a_damaged_file_is_read_or_refused(setup_of, place, lost, damage):
    try:
        setup = setup_of(MEKA[:place] + damage + MEKA[place + lost :])
    except WordrefError:
        return
    assert setup.neck.pan.speed > 0


def keys_of(values, path=()):
    for key, value in values.items():
        yield (*path, key)
        if isinstance(value, dict):
            yield from keys_of(value, (*path, key))


@pytest.mark.parametrize('path', [*keys_of(asdict(Setup()))], ids='.'.join)
def test_a_doubled_letter_in_any_key_is_named_with_the_right_one(setup_of, path):
    *sections, key = path
    values = {key[0] + key: 1}
    for section in reversed(sections):
        values = {section: values}
    with pytest.raises(WordrefError, match=f"{key[0] + key}'; did you mean '{key}'"):
        setup_of(yaml.safe_dump(values))


def test_a_file_damaged_anywhere_is_read_or_refused_in_a_line(tmp_path):
    tokens = (b'.nan', b'-1', b'[]', b'{}', b'null', b'1e999', b'!!python/name:os.system ')
    damaged = mutations(MEKA.encode(), tokens=tokens)
    assert read_each(tmp_path / 'robot.yaml', damaged, lambda file: resolve({'setup': str(file)}))


@pytest.mark.parametrize('cause', ['being written by another', 'not a wordref memory'])
def test_a_memory_that_cannot_be_taught_is_refused_before_any_node_starts(tmp_path, cause):
    path = tmp_path / 'memory.db'
    with closing(Memory(path, write=True)):
        if cause.startswith('not'):
            path.write_text('my thesis')
        with pytest.raises(WordrefError, match=cause):
            plan({'memory': str(path)}, tmp_path)
