import socket
import sys
from dataclasses import replace

import msgspec
import pytest

from support.experiments import COUNTING, material, own_cache  # noqa: F401
from wordref_ros.errors import WordrefError
from wordref_ros.evaluation import experiments, fingerprints
from wordref_ros.evaluation.experiments import Experiment
from wordref_ros.evaluation.runner import Setup, run

OWN_LEARNER = """
from support.experiments import Counting

class Mine(Counting):
    pass
"""
MATERIAL = material()
SMALL = Experiment(MATERIAL, Setup(COUNTING, limit=6), 4)


def conduct(*arguments, **options):
    with experiments.conduct(*arguments, **options) as curves:
        return curves


def numbers(curves):
    return msgspec.json.encode([curve.runs for curve in curves])


@pytest.fixture
def own_learner(tmp_path, monkeypatch):
    (tmp_path / 'my_learner.py').write_text(OWN_LEARNER)
    monkeypatch.syspath_prepend(tmp_path)
    yield 'my_learner:Mine'
    sys.modules.pop('my_learner')


@pytest.fixture
def runs_made(monkeypatch, tmp_path):
    """Interrupt an experiment in its third run, and then list the runs that are made."""
    (tmp_path / 'package' / 'learning').mkdir(parents=True)
    monkeypatch.setattr(fingerprints, '_PACKAGE', tmp_path / 'package')
    made = []

    def counted(*arguments):
        made.append(arguments)
        if len(made) == 3 and not interrupted:
            raise KeyboardInterrupt
        return run(*arguments)

    def interrupt(experiment):
        nonlocal interrupted
        with pytest.raises(KeyboardInterrupt):
            conduct([experiment], workers=1)
        interrupted = True
        made.clear()
        return made

    interrupted = False
    monkeypatch.setattr(experiments, 'run', counted)
    return interrupt


def mixed(learner):
    setups = [Setup(learner, 'mres', limit=8), Setup('lda', 'cbe', at_once=2, limit=8)]
    return [Experiment(MATERIAL, setup, 2) for setup in setups]


def test_orders_differ_and_the_seed_chooses_them():
    (curve,) = conduct([SMALL], workers=1)
    assert len({tuple(each.scores['t2img']) for each in curve.runs}) > 1
    assert numbers([curve]) == numbers(conduct([SMALL], workers=1))
    assert numbers([curve]) != numbers(conduct([SMALL], seed=1, workers=1))


def test_worker_processes_give_the_same_numbers_with_a_users_learner(own_learner):
    alone = conduct(mixed(own_learner), workers=1)
    assert numbers(conduct(mixed(own_learner), workers=2)) == numbers(alone)


def test_a_learner_from_the_users_script_runs_here(monkeypatch):
    monkeypatch.setattr(
        sys.modules['__main__'], 'Mine', SMALL.setup.parts[0][0].load(COUNTING), False
    )
    mine = replace(SMALL, setup=replace(SMALL.setup, learner='__main__:Mine'))
    assert numbers(conduct([mine], workers=2)) == numbers(conduct([SMALL], workers=1))


def test_a_cluster_gives_the_same_numbers(own_learner, monkeypatch, tmp_path):
    distributed = pytest.importorskip('distributed')
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        host='127.0.0.1',
        dashboard_address=None,
        scheduler_kwargs={'dashboard_address': '127.0.0.1:0'},
        local_directory=tmp_path,
    ) as cluster:
        remote = conduct(mixed(own_learner), cluster=cluster.scheduler_address)
        assert cluster.scheduler.n_tasks >= 4
    assert numbers(remote) == numbers(conduct(mixed(own_learner), workers=1))


def test_a_cluster_that_does_not_answer_is_named(monkeypatch):
    pytest.importorskip('distributed')
    monkeypatch.setattr(experiments, '_CONNECTING', 0.2)
    with socket.socket() as silent:
        silent.bind(('127.0.0.1', 0))
        address = f'tcp://127.0.0.1:{silent.getsockname()[1]}'
        with pytest.raises(WordrefError, match=f'cannot reach a Dask scheduler at {address}'):
            conduct([SMALL], cluster=address)


def test_an_interrupted_experiment_resumes_and_then_leaves_nothing(
    runs_made, own_learner, tmp_path
):
    mine = replace(SMALL, setup=replace(SMALL.setup, learner=own_learner))
    made = runs_made(mine)
    resumed = conduct([replace(mine, material=material())], workers=1)
    assert len(made) == 2
    assert not list((tmp_path / 'runs').iterdir())
    assert numbers(resumed) == numbers(conduct([SMALL], workers=1))


def test_a_report_that_cannot_be_written_costs_no_run(runs_made):
    made = runs_made(SMALL)
    with pytest.raises(WordrefError, match='full'), experiments.conduct([SMALL], workers=1):
        raise WordrefError('the disk is full')
    made.clear()
    assert len(conduct([SMALL], workers=1)[0].runs) == 4
    assert made == []


@pytest.mark.parametrize('change', ['data', 'setting', 'learner', 'helper', 'package', 'damage'])
def test_a_stale_or_damaged_run_is_made_again(
    change, runs_made, own_learner, tmp_path, monkeypatch
):
    experiment = Experiment(material(), replace(SMALL.setup, learner=own_learner), 4)
    made = runs_made(experiment)
    if change == 'data':
        experiment.material.train[5].objects[0]['colour'][0] += 0.01
    elif change == 'setting':
        experiment = replace(experiment, setup=replace(experiment.setup, settings={'caution': 2}))
    elif change == 'package':
        (tmp_path / 'package' / 'learning' / 'nmf.py').write_text('edited')
    elif change == 'damage':
        for path in (tmp_path / 'runs').iterdir():
            path.write_bytes(path.read_bytes()[:-9])
    else:
        (tmp_path / f'my_{change}.py').write_text(f'{OWN_LEARNER}# edited')
    conduct([experiment], workers=1)
    assert len(made) == 4


def test_a_cache_that_cannot_be_written_only_costs_the_resuming(tmp_path):
    (tmp_path / 'runs').write_text('in the way')
    assert len(conduct([SMALL], workers=1)[0].runs) == 4
