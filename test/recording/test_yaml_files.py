from dataclasses import dataclass
from typing import Literal

import pytest

from support.damage import mutations, read_each
from wordref_ros.errors import WordrefError
from wordref_ros.recording.yaml_files import fill, read_yaml
from wordref_ros.ros.setups import CONFIG
from wordref_ros.studies.protocol import read_protocol

TAGS = ('int', 'float', 'bool', 'timestamp', 'binary', 'set', 'omap', 'map', 'seq')
TOKENS = (
    *(f' !!{tag} '.encode() for tag in TAGS),
    *(b'? ', b': ', b'\n- ', b'\t', b'\0', b'\xff', b'&a ', b'*a', b'<<: ', b'[' * 400, b'.nan'),
    b'\nfolder: ~nobody-at-all/a\n',
)


@dataclass(frozen=True)
class Joint:
    name: str = 'pan'
    speed: float = 1.0
    side: Literal['left', 'right'] = 'left'
    free: bool = True


@dataclass(frozen=True)
class Arm:
    base: Joint = Joint('base', 5)
    tool: Joint | None = None
    joints: tuple[Joint, ...] = ()


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / 'arm.yaml').write_text(text)
        return fill(Arm, read_yaml(tmp_path / 'arm.yaml'))

    return read


def test_a_section_given_in_part_keeps_its_own_defaults(read):
    assert read('base: {free: no}').base == Joint('base', 5, free=False)


def test_a_name_that_looks_like_a_number_or_a_date_stays_as_typed(read):
    arm = read('joints: [{name: 1}, {name: 010}, {name: 2024-05-01}]')
    assert [joint.name for joint in arm.joints] == ['1', '010', '2024-05-01']


def test_a_section_may_be_merged_into_another(read):
    assert read('tool: &a {speed: 2}\njoints: [{<<: *a, name: b}]').joints == (Joint('b', 2),)


@pytest.mark.parametrize(
    ('text', 'cause'),
    [
        ('bsae: {}', "'bsae'; did you mean 'base'"),
        ('base: {sped: 2}', "did you mean 'speed'"),
        ('tool: {sped: 2}', "did you mean 'speed'"),
        ('joints: [{}, {fre: false}]', "did you mean 'free'"),
        ('joints: [{side: rigth}]', "did you mean 'right'"),
        ('joints: [{free: flase}]', "did you mean 'false'"),
        ('base: {speed: 1:30}', 'Expected `float`.*base.speed'),
        ('base: {}\nbase: {}', "line 2: 'base' is given twice"),
        ('? [a]\n: b', 'arm.yaml'),
        (
            'tool: [&0 [a], ' + ''.join(f'&{n + 1} [*{n}, *{n}], ' for n in range(60)) + ']',
            'past the limit of 30 aliases',
        ),
    ],
)
def test_a_fault_is_named_wherever_it_is(read, text, cause):
    with pytest.raises(WordrefError, match=cause):
        read(text)


def test_a_damaged_study_is_read_or_refused(tmp_path):
    lines = (CONFIG / 'chen2017_study.yaml').read_bytes().splitlines(keepends=True)
    clean = b''.join([line for line in lines if line.strip()[:1] not in b'#'][:3])
    for study in read_each(tmp_path / 'a.yaml', mutations(clean, tokens=TOKENS), read_protocol):
        assert all(0 < phase.minutes <= 1440 for order in study.orders() for phase in order)


@pytest.mark.parametrize('tag', TAGS)
def test_a_tag_on_the_wrong_value_is_refused(read, tag):
    for value in ('', 'x', '[x]', '{x: y}'):
        with pytest.raises(WordrefError):
            read(f'elbow: !!{tag} {value}')
