import os
import signal
import sys
from contextlib import nullcontext

import numpy as np
import pytest
from filelock import FileLock

from support.processes import children, is_running
from support.room import room
from support.sounds import duration, silence, small_whisper, spoken
from wordref_ros.messages.words import Word
from wordref_ros.ros import topics
from wordref_ros.speech.whisper_store import converted_folder

__all__ = ['room']


def wait_for(graph, node, *texts):
    graph.until(
        lambda: node in graph.health and any(text in graph.health[node].message for text in texts),
        f'{node} to report {texts}',
    )


def ends_quietly(process, number):
    process.send_signal(number)
    return process.wait(30) == 0 and 'Traceback' not in process.log.read_text()


def test_the_robot_hears_the_tutor_but_not_itself_nor_while_muted(graph, room):
    utterances, talking = graph.record(topics.UTTERANCE), graph.record(topics.TALKING)
    speaking = graph.record(topics.SPEAKING)
    say, mute = graph.publisher(topics.SAY), graph.publisher(topics.MUTE)
    lexicon = [Word('banana', (), 'shape', 0.6, 3), Word('yellow', (), 'colour', 0.9, 3)]
    graph.publisher(topics.LEXICON)(lexicon)
    hearing = graph.start(
        'hearing',
        {'PYTHONPATH': os.pathsep.join(sys.path)},
        hearing='support.sounds:Telltale',
        language='en',
        set=f'model={small_whisper()}',
    )
    voice = graph.start('voice', language='en')
    wait_for(graph, 'voice', 'ready')
    graph.until_listening()
    graph.until_heard_by('voice', topics.SAY)
    graph.until_heard_by('hearing', topics.MUTE)

    with room.recording() as tape:
        say('I would say that it is a red apple')
        graph.until(lambda: False in speaking)
        graph.until(lambda: tape.audible_seconds > 1)
    assert speaking.count(True) > 2

    mute(True)
    wait_for(graph, 'hearing', 'muted')
    room.play(np.concatenate([spoken('this is a secret'), silence(0.5)]))
    mute(False)
    graph.until_listening()

    before = graph.now()
    room.play(spoken())
    after = graph.now()
    graph.until(lambda: utterances and False in talking)
    (utterance,) = utterances
    assert 'yellow banana' in utterance.text.lower()
    assert utterance.text.endswith("['yellow', 'banana']")
    assert before < utterance.start < after
    assert utterance.end - utterance.start == pytest.approx(duration(spoken()), abs=0.6)
    assert talking == [True, False]
    assert utterance.audio is None  # nobody asked for a recording

    speaking.clear()
    say('This sentence goes on. ' * 100)
    graph.until(lambda: len(speaking) > 2)
    voice.kill()
    room.play(np.concatenate([silence(4), spoken()]))
    graph.until(lambda: len(utterances) == 2, 'hearing to get over the death of the voice')
    assert ends_quietly(hearing, signal.SIGINT)


@pytest.mark.parametrize('is_stalled', [False, True])
def test_a_signal_in_the_middle_of_a_sentence_ends_it_and_says_so(graph, room, is_stalled):
    speaking, say = graph.record(topics.SPEAKING), graph.publisher(topics.SAY)
    voice = graph.start('voice')
    graph.until_heard_by('voice', topics.SAY)
    wait_for(graph, 'voice', 'ready')
    say('Cette phrase ne finit pas. ' * 100)
    graph.until(lambda: speaking)
    with room.stalled() if is_stalled else nullcontext():
        assert ends_quietly(voice, signal.SIGTERM)
    graph.until(lambda: speaking[-1] is False)


def test_a_signal_while_the_model_is_made_ready_leaves_no_process(
    graph, room, tmp_path, monkeypatch
):
    monkeypatch.setenv('XDG_CACHE_HOME', str(tmp_path / 'cache'))
    folder = converted_folder(str(tmp_path))
    folder.parent.mkdir(parents=True)
    with FileLock(f'{folder}.lock'):  # the conversion cannot finish
        hearing = graph.start('hearing', set=f'model={tmp_path}')
        wait_for(graph, 'hearing', 'loading')
        (conversion,) = graph.until(lambda: children(hearing.pid))
        assert ends_quietly(hearing, signal.SIGINT)
        graph.until(lambda: not is_running(conversion), 'the conversion to end')


@pytest.mark.parametrize(('node', 'device'), [('hearing', 'microphone'), ('voice', 'loudspeaker')])
def test_a_missing_device_is_named_once_and_used_when_it_comes(graph, room, node, device):
    room.unplug()
    process = graph.start(node, set=f'model={small_whisper()}' if node == 'hearing' else 'seed=0')
    wait_for(graph, node, f'no {device} was found')
    first = graph.health[node]
    graph.until(lambda: graph.health[node] is not first, 'a second report')
    room.plug_in()
    wait_for(graph, node, 'ready', 'listening', 'no signal')
    assert ends_quietly(process, signal.SIGTERM)
    log = process.log.read_text()
    assert log.count(f'no {device} was found') == 1
    assert 'ALSA' not in log
    assert 'jack' not in log.lower()
