"""What docs/evaluating.md tells a researcher to type."""

import shlex
from pathlib import Path

import pytest

from support.experiments import own_cache  # noqa: F401
from support.guide import blocks, own_parts  # noqa: F401
from wordref_ros.learning import LEARNERS
from wordref_ros.simulation.datasets import simulate
from wordref_ros.simulation.tables import write_tables

pytestmark = pytest.mark.usefixtures('own_parts')


@pytest.fixture(scope='module')
def pictures(tmp_path_factory):
    return write_tables(simulate('S-OBJ-A'), tmp_path_factory.mktemp('toys'))[0].parent


@pytest.fixture(autouse=True)
def toys(pictures, tmp_path):
    (tmp_path / 'toys').symlink_to(pictures)


def test_a_users_parts_are_evaluated_from_the_current_folder(wordref):
    command = blocks('Your own learner', 'sh')[0].replace('\\\n', '').splitlines()[0]
    options = ('--repeats', 2, '--workers', 2, '--every', 10, '--json')
    mine, _ = wordref(*shlex.split(command)[1:], *options).json['results']
    assert (mine['learner'], mine['curiosity']) == ('mine:Prototypes', 'mine:NewColours')
    for measure in ('t2img', 'img2t'):
        assert mine['scores'][measure]['median'][0] < 0.3 < 0.5 < mine['scores'][measure]['final']


def test_the_python_example_prints_what_it_says(capsys, monkeypatch):
    monkeypatch.setenv('LOKY_MAX_CPU_COUNT', '1')
    exec(blocks('From Python', 'python')[0], {})
    words, image, *finals = capsys.readouterr().out.splitlines()
    assert words == "['tasse', 'vert']"
    assert f'{image},lego jaune,' in Path('toys/train.csv').read_text('utf-8')
    assert [line.split()[0] for line in finals if float(line.split()[1]) > 0.9] == ['nmf', 'lda']


def test_the_current_folder_hides_no_installed_module():
    Path('sched.py').write_text('raise SystemExit')
    assert LEARNERS.load('mine:Prototypes').__module__ == 'mine'
    assert __import__('sched').scheduler


@pytest.mark.parametrize(
    ('learner', 'cause'),
    [
        ('yours:Prototypes', 'is it in the current folder, or on PYTHONPATH?'),
        ('mine.py:Prototypes', 'write it as module:Class, with no folder and no .py'),
        ('./mine:Prototypes', 'write it as module:Class, with no folder and no .py'),
        ('mine:Prototype', "no attribute 'Prototype'"),
        ('mine:NewColours', 'lacks learn, describe'),
    ],
)
def test_a_part_that_cannot_be_loaded_gets_one_line(wordref, learner, cause):
    assert cause in wordref('evaluate', 'toys/train.csv', '--learner', learner).refusal
