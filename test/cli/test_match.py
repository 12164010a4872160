import json
import shutil

import numpy as np
import pytest
import soundfile

from support.gestures import digit_file, joints, pair_table

# Scores of 1 hide a change in the model, so tests that compare two runs also ask for similarities.
ASKED = ('--test', 'test.csv', '--motion', 'squat13.npy', '--among', 'test.csv', '--json')


@pytest.fixture(scope='module')
def tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp('pairs')
    pair_table(folder / 'train.csv', range(10))
    pair_table(folder / 'test.csv', range(12, 16))
    return folder


@pytest.fixture(autouse=True)
def here(tables, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(tables, tmp_path / 'pairs'))
    return tmp_path / 'pairs'


def rewrite(path, change):
    path.write_text('\n'.join(map(change, path.read_text().splitlines())))


@pytest.mark.parametrize(('readout', 'least'), [('canonical', 0.9), ('paper', 0.5)])
def test_a_saved_model_scores_as_it_did_when_trained(wordref, readout, least):
    trained = wordref('match', 'train.csv', '--readout', readout, '--save', 'model', *ASKED).json
    loaded = wordref('match', '--model', 'model', *ASKED).json
    assert loaded['best_audio'] == trained['best_audio']
    for way in ('sound_to_motion', 'motion_to_sound'):
        assert loaded[way] == trained[way] > least
    assert (trained['chance'], trained['also_in_training']) == (0.25, 0)
    assert all(array.dtype.kind in 'fiu' for array in np.load('model').values())


def test_it_names_the_gesture_of_a_recording_and_the_reverse(wordref):
    asked = ('--audio', digit_file(1, 30), '--motion', 'squat13.npy')
    result = wordref('match', 'train.csv', *asked, '--json').json
    assert result['best_motion'][0]['motion'].startswith('clap')
    assert '/0_jackson' in result['best_audio'][0]['audio']
    assert 'similarity' in wordref('match', 'train.csv', *asked).out


def test_the_truth_of_the_training_table_is_never_used(wordref, here):
    command = ('match', 'train.csv', *ASKED)
    before = wordref(*command).json
    rewrite(here / 'train.csv', lambda line: line.rpartition(',')[0])
    assert wordref(*command).json == before


def test_with_no_truth_only_a_rows_own_gesture_is_right(wordref, here):
    rewrite(here / 'test.csv', lambda line: line.rpartition(',')[0])
    assert wordref('match', 'train.csv', '--test', 'test.csv', '--json').json['classes'] == 16


def test_recordings_on_both_sides_are_counted(wordref):
    outcome = wordref('match', 'test.csv', '--test', 'test.csv', '--json')
    assert outcome.json['also_in_training'] == 32
    assert 'were trained on' in outcome.err


def test_another_skeleton_with_lost_frames_gives_the_same_scores(wordref, here):
    command = ('match', 'train.csv', *ASKED)
    before = wordref(*command).json
    names = [''.join(name.title().split('_')[::-1]) for name in joints('skeleton-utd-mhad')]
    (here / 'joints.json').write_text(json.dumps(names[:1:-1]))
    for path in here.glob('*.npy'):
        clip = np.load(path)[:, :1:-1]
        np.save(path, np.concatenate([clip[:1] * 0, clip, clip[:1] * np.nan]))
    assert '--joints' in wordref(*command).refusal
    assert wordref(*command, '--joints', 'joints.json').json == before


@pytest.mark.parametrize(
    ('clip', 'cause'),
    [
        (np.zeros((5, 60)), 'its shape is (5, 60)'),
        (np.zeros((5, 20, 3)), 'no frame'),
        (np.zeros((0, 20, 3)), 'no frame'),
        (np.full((5, 20, 3), 'a'), 'not real numbers'),
        (np.array([{}]), 'not a .npy file'),
    ],
)
def test_a_bad_gesture_is_named_with_its_row(wordref, clip, cause):
    np.save('squat1.npy', clip)
    refusal = wordref('match', 'train.csv', '--test', 'test.csv').refusal
    assert 'row 3' in refusal
    assert cause in refusal


@pytest.mark.parametrize(
    ('words', 'cause'),
    [
        ('train.csv', 'nothing to do'),
        ('--test test.csv', 'either'),
        ('train.csv --save test.csv', 'is not a model'),
        ('train.csv --save nowhere/model', 'no folder'),
        ('--model squat1.npy --test test.csv', 'not a model'),
        ('--model train.csv --test test.csv', 'not a model'),
        ('--model model --motion squat1.npy', '--among'),
        ('train.csv --save model --readout papr', "did you mean 'paper'"),
        ('train.csv --save model --readout paper --set k=0', 'k=0'),
        ('train.csv --save model --set k=5', "unknown setting 'k'"),
        ('train.csv --save model --joints train.csv', 'not a JSON list'),
        ('train.csv --audio silence.wav', 'silent'),
    ],
)
def test_bad_arguments_are_refused(wordref, words, cause):
    soundfile.write('silence.wav', np.zeros(8000), 8000)
    assert cause in wordref('match', *words.split()).refusal
