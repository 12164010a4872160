import json

import pytest

from support.room import room
from support.xtion import Xtion
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.world import Thing

__all__ = ['room']


def examine(graph, *arguments, environment=None):
    doctor = graph.wordref('doctor', '--json', *arguments, environment=environment)
    graph.until(lambda: doctor.poll() is not None, 'the doctor to end', patience=600)
    output = doctor.log.read_text()
    findings = json.loads(output[output.index('[\n') :])
    return doctor.returncode, {finding.pop('part'): finding for finding in findings}


@pytest.fixture
def no_models(tmp_path):
    return {'HF_HOME': str(tmp_path / 'hub'), 'XDG_CACHE_HOME': str(tmp_path / 'cache')}


def test_each_missing_part_is_named_with_its_remedy(graph, tmp_path, no_sound, no_models):
    bare = no_sound | no_models
    status, findings = examine(graph, f'memory:={tmp_path}/asound.conf', environment=bare)
    assert status == 1
    for part in ('camera', 'microphone', 'loudspeaker', 'memory'):
        assert findings[part]['level'] == 'error'
    assert '/camera/rgb/image_raw' in findings['camera']['message']
    for part in ('hearing whisper', 'shape embedding'):
        assert 'doctor --download' in findings[part]['message']


def test_a_whole_robot_passes(graph, room):
    Xtion(graph, Renderer().render([Thing('ring', 'red')])[0])
    status, findings = examine(graph, '--download')
    assert status == 0, findings
    for part in ('hearing whisper', 'shape embedding', 'loudspeaker', 'memory'):
        assert findings[part]['level'] == 'ok'


def test_a_download_needs_no_device(graph, no_sound):
    status, findings = examine(graph, '--download', environment=no_sound)
    assert status == 0, findings
    for part in ('camera', 'microphone', 'loudspeaker'):
        assert findings[part]['level'] == 'warn'
    for part in ('hearing whisper', 'shape embedding'):
        assert findings[part]['level'] == 'ok'


def test_a_download_fails_if_a_model_cannot_be_had(graph, no_models):
    offline = no_models | {'HF_HUB_OFFLINE': '1'}
    arguments = ('setup:=sim', 'voice:=none', 'shape:=embedding')
    status, findings = examine(graph, '--download', *arguments, environment=offline)
    assert (status, findings['shape embedding']['level']) == (1, 'error')


def test_a_memory_that_cannot_be_made_is_not_promised(wordref, tmp_path):
    (tmp_path / 'notes').touch()
    outcome = wordref('doctor', 'setup:=sim', 'voice:=none', f'memory:={tmp_path}/notes/memory.db')
    assert outcome.status == 1
    assert 'notes is not a folder' in outcome.out
