"""Many runs: on every core or on a Dask cluster, with the same results, and able to resume."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass

import joblib
import numpy as np
from joblib.externals.loky import get_reusable_executor
from threadpoolctl import threadpool_limits

from wordref_ros.errors import WordrefError
from wordref_ros.evaluation import fingerprints
from wordref_ros.evaluation.curves import Curve
from wordref_ros.evaluation.journal import Journal
from wordref_ros.evaluation.material import Material
from wordref_ros.evaluation.runner import Run, Setup, run
from wordref_ros.hub import cache_folder
from wordref_ros.parts import Settings
from wordref_ros.progress import progress

_CONNECTING = 10  # seconds
_WAITING_FOR_A_WORKER = 60


@dataclass(frozen=True)
class Experiment:
    """A setup, to be run on some material in so many seeded orders."""

    material: Material
    setup: Setup
    repeats: int


@dataclass(frozen=True)
class _Job:
    key: str
    material: Material
    setup: Setup
    seed: int


_Results = Generator[tuple[str, Run], None, None]


@contextmanager
def conduct(
    experiments: Sequence[Experiment],
    seed: int = 0,
    *,
    workers: int | None = None,
    cluster: str | None = None,
) -> Iterator[list[Curve]]:
    """Give each experiment's curve, and keep the runs until the block has ended well.

    So after an interruption, or a report that could not be written, no run is made again.

    Args:
        experiments: The nth run of each has the same seed, so that they can be compared in pairs.
        seed: From which those seeds come.
        workers: How many processes to use; one for each core by default.
        cluster: The address of a Dask scheduler, to use in their place.
    """
    if workers is not None and workers < 1:
        raise WordrefError(f'workers must be at least 1, not {workers}')
    journal = Journal(cache_folder() / 'runs')
    plans = _plan(experiments, seed)
    jobs = {job.key: job for plan in plans for job in plan}
    done = {key: kept for key in jobs if (kept := journal.read(key))}
    waiting = [job for key, job in jobs.items() if key not in done]
    with closing(_on_cluster(waiting, cluster) if cluster else _here(waiting, workers)) as results:
        for _ in progress(waiting, 'runs'):
            key, result = next(results)
            journal.write(key, result)
            done[key] = result
        next(results, None)  # lets the workers wind up in good order
    yield [
        Curve(experiment.setup, [done[job.key] for job in plan])
        for experiment, plan in zip(experiments, plans, strict=True)
    ]
    journal.discard(jobs)


def seed_of(settings: Settings) -> int:
    """Read the `seed` setting."""
    seed = str(settings.get('seed', 0))
    if not seed.isdecimal():
        raise WordrefError(f'seed must be a whole number from 0, not {seed}')
    return int(seed)


def _plan(experiments: Sequence[Experiment], seed: int) -> list[list[_Job]]:
    """List each experiment's jobs, under keys that change with its data, settings or code."""
    materials = {id(experiment.material): experiment.material for experiment in experiments}
    digests = {key: fingerprints.of_material(material) for key, material in materials.items()}
    parts = (part for experiment in experiments for part in experiment.setup.parts)
    code, plans = fingerprints.of_code({family.load(choice) for family, choice in parts}), []
    for experiment in experiments:
        material, setup = experiment.material, experiment.setup
        key = joblib.hash((code, digests[id(material)], setup), hash_name='sha1')
        seeds = np.random.default_rng(seed).integers(2**31, size=experiment.repeats).tolist()
        plans.append([_Job(f'{key}-{each}', material, setup, each) for each in seeds])
    return plans


def _work(key: str, material: Material, setup: Setup, seed: int) -> tuple[str, Run]:
    # A sum that is shared between threads rounds differently with their number.
    with threadpool_limits(1):
        return key, run(material, setup, seed)


def _here(jobs: Sequence[_Job], workers: int | None) -> _Results:
    # Another process cannot import a class from the user's script or notebook.
    is_local = any(choice.startswith('__main__:') for j in jobs for _, choice in j.setup.parts)
    count = 1 if is_local else max(1, min(workers or joblib.cpu_count(), len(jobs)))
    parallel = joblib.Parallel(
        count, return_as='generator_unordered', batch_size=1, max_nbytes=None
    )
    try:
        yield from parallel(joblib.delayed(_work)(j.key, j.material, j.setup, j.seed) for j in jobs)
    finally:
        if count > 1:  # workers that were kept would go on running the code that they had loaded
            get_reusable_executor(reuse=True).shutdown(kill_workers=True)


def _on_cluster(jobs: Sequence[_Job], address: str) -> _Results:
    try:
        from distributed import Client, as_completed
    except ImportError as error:
        raise WordrefError("a cluster needs Dask: pip install 'dask[distributed]'") from error
    try:
        client = Client(address, timeout=_CONNECTING, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WordrefError(f'cannot reach a Dask scheduler at {address}: {error}') from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_WAITING_FOR_A_WORKER)
            digests = set(client.run(fingerprints.of_package).values())
        except (TimeoutError, ImportError) as error:
            raise WordrefError(f'the cluster at {address} cannot run wordref: {error}') from error
        if digests != {fingerprints.of_package()}:
            raise WordrefError(f'the workers at {address} have another version of wordref')
        materials = {id(job.material): job.material for job in jobs}
        sent = {key: client.scatter(material, hash=False) for key, material in materials.items()}
        futures = [
            client.submit(_work, job.key, sent[id(job.material)], job.setup, job.seed, pure=False)
            for job in jobs
        ]
        for future in as_completed(futures, loop=client.loop):
            yield future.result()
