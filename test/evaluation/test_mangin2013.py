from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import savemat

from support.data import data_set
from support.gestures import digit_file
from wordref_ros.errors import WordrefError
from wordref_ros.evaluation.mangin2013 import data
from wordref_ros.evaluation.mangin2013.data import CONDITIONS, GESTURES, Corpus
from wordref_ros.evaluation.mangin2013.experiments import PRINTED
from wordref_ros.evaluation.mangin2013.scores import information, matching


@pytest.fixture(scope='module')
def downloads(tmp_path_factory):
    """A little of both sets, in the forms in which they are published."""
    folder = tmp_path_factory.mktemp('downloads')
    for digit, take, speaker in product(range(10), range(4), ('jackson', 'nicolas')):
        source = digit_file(digit, take, speaker)
        (folder / source.name).symlink_to(source)
    for subject in (1, 3):
        clips = np.load(data_set('skeleton-utd-mhad') / f'subject0{subject}.npz')
        for action, trial in product(GESTURES, range(1, 5)):
            clip = clips[f'a{action:02}_t{trial}'].transpose(1, 2, 0)
            savemat(folder / f'a{action}_s{subject}_t{trial}_skeleton.mat', {'d_skel': clip})
    return folder


@given(st.integers(0, 1000))
def test_the_score_is_the_mean_over_every_draw_of_references(seed):
    classes = np.array(list('abcabcaa'))
    fits = np.random.default_rng(seed).random((8, 8))
    draws = map(np.array, product(*(np.flatnonzero(classes == name) for name in 'abc')))
    wins = [classes[draw[fits[:, draw].argmax(axis=1)]] == classes for draw in draws]
    assert matching(fits, classes, classes) == pytest.approx(np.mean(wins))


def test_a_model_that_cannot_choose_scores_nothing():
    assert matching(np.ones((2, 2)), ['a', 'b'], ['a', 'b']) == 0


def test_information_runs_from_nothing_to_the_entropy_of_the_class():
    assert information(np.array([0, 0, 5, 5]), [False, False, True, True]) == pytest.approx(1)
    assert information(np.array([0, 5, 0, 5]), [False, False, True, True]) == pytest.approx(0)


@pytest.mark.parametrize('condition', CONDITIONS)
def test_no_recording_is_on_both_sides(downloads, monkeypatch, condition):
    monkeypatch.setattr(data, 'cepstra', np.ndarray.tobytes)  # to find takes inside sentences
    corpus = Corpus.read(downloads)
    train, test = corpus.split(condition, 1, np.random.default_rng(0))
    assert not {id(clip) for clip in train.gestures} & {id(clip) for clip in test.gestures}
    sounds = [b''.join(one.cepstra for one in side.speech) for side in (train, test)]
    heard = [{take for take in corpus.takes if take.sound.tobytes() in side} for side in sounds]
    assert all(heard)
    assert not heard[0] & heard[1]
    shares_speaker = test.speech[0].speaker in {one.speaker for one in train.speech}
    assert shares_speaker == (condition != 'unseen')


@pytest.mark.parametrize('condition', CONDITIONS)
def test_a_missing_digit_is_refused_since_fewer_classes_are_easier(downloads, condition):
    whole = Corpus.read(downloads)
    corpus = Corpus([take for take in whole.takes if take.digit != 9], whole.trials)
    with pytest.raises(WordrefError, match='too incomplete'):
        corpus.split(condition, 0, np.random.default_rng(0))


def test_the_report_has_every_figure_of_the_paper(wordref, downloads, tmp_path):
    options = ('--data', downloads, '--folds', 2, '--report', tmp_path / 'report', '--json')
    result = wordref('reproduce', 'mangin2013', *options).json
    one = {
        (e['table'], e['row'], e['column']): e['score']
        for e in result['tables']
        if e['condition'] == 'one'
    }
    assert set(PRINTED) <= set(one)
    assert one['matching', 'canonical', 'sound to motion'] > 0.7
    assert one['shuffled', 'canonical', 'sound to motion'] < 0.3
    assert one['III', 'S+M+L', 'S+M'] > 0.7
    assert np.shape(result['information']) == (10, 15)
    page = (tmp_path / 'report' / 'index.html').read_text()
    assert all(text in page for text in ('0.646', 'Figure 4', 'Isolated words are easier'))


def test_missing_data_is_refused_with_where_to_get_it(wordref, tmp_path):
    command = ('reproduce', 'mangin2013', '--data', tmp_path)
    assert 'free-spoken-digit-dataset' in wordref(*command).refusal
    (tmp_path / '0_jackson_0.wav').symlink_to(digit_file(0, 0))
    assert 'UTD-MHAD.html' in wordref(*command).refusal
    (tmp_path / 'a1_s1_t1_skeleton.mat').write_text('no')
    assert 'a1_s1_t1_skeleton.mat' in wordref(*command).refusal
