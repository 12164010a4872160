"""The learning experiments of chapters 4 and 5."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from wordref_ros.evaluation.experiments import Experiment
from wordref_ros.evaluation.material import Material
from wordref_ros.evaluation.runner import NO_CURIOSITY, Setup
from wordref_ros.learning.codebook import Codebook

LEARNERS = ('nmf', 'lda')
SPEECH = ('KW', 'FS')
OBJECTS = {'S': 1, 'D': 2, 'T': 3}
STRATEGIES = ('mres', 'cbe', 'random')
CLUSTERINGS = ('k-means', 'incremental')
CUBES = ('D-T1', 'D-T3')
TASKS = {'Img2T': 'strongest', 'T2img': 't2img'}
"""The thesis's two tasks, and the measure that follows its text for each."""

_KNOWN_CLUSTERS = {'shape': 20, 'colour': 6}  # of S-OBJ-D (4.8.1)

# The thesis tunes these for each scenario. So did we, on other draws of the sets than those scored.
_FILTERS = {  # tf_share, eta_low, eta_high
    'S': (0.6, 0.2, 0.85),
    'D': (0.6, 0.1, 1),
    'T': (1, 0.1, 0.85),
    'reused': (0.6, 0.1, 1),
    'B': (0.6, 0.3, 0.9),
    **dict.fromkeys(CUBES, (1, 0.1, 1)),
}
_CONFIDENT_BELOW = {  # CBE's threshold, set to exploit about as seldom as in table 5.5
    ('nmf', 'KW'): {'S': 0.038, 'D': 0.2, 'T': 0.5},
    ('nmf', 'FS'): {'S': 0.06, 'D': 0.22, 'T': 0.5},
    ('lda', 'KW'): {'S': 3.2, 'D': 3.3, 'T': 3.5},
    ('lda', 'FS'): {'S': 3.8, 'D': 3.9, 'T': 4.2},
}


@dataclass(frozen=True)
class Case:
    """One curve of the thesis.

    Attributes:
        learner: `nmf` or `lda`.
        speech: `KW` or `FS`.
        objects: `S`, `D` or `T`.
        curiosity: With a strategy, even `random`, samples can be chosen again (4.7).
        data: The set, less its `S-OBJ-`.
        clustering: `incremental` or `k-means`.
        without: What is taken away: `filter` (4.5.2), `slack` (5.4) or `repeats` (5.5.2).
    """

    learner: str
    speech: str
    objects: str = 'S'
    curiosity: str = NO_CURIOSITY
    data: str = 'C'
    clustering: str = 'incremental'
    without: str = ''

    @property
    def inhibited(self) -> 'Case':
        """The same with no feature repeated inside a lesson, which one object never does."""
        return self if self.objects == 'S' else replace(self, without='repeats')


def cases(**choices: str | Iterable[str]) -> list[Case]:
    """Give every combination of some fields' values; both learners and speeches by default."""
    values = {'learner': LEARNERS, 'speech': SPEECH, **choices}
    lists = [[value] if isinstance(value, str) else list(value) for value in values.values()]
    return [Case(**dict(zip(values, chosen, strict=True))) for chosen in product(*lists)]


MISHEARD = Case('nmf', 'FS', data='B')
UNFILTERED = Case('nmf', 'FS', without='filter')
SLACKLESS = Case('nmf', 'KW', curiosity='mres', without='slack')

CASES = tuple(
    dict.fromkeys(
        [
            # The longest first, so that no core is left alone with one at the end.
            *cases(data=CUBES[::-1], clustering=CLUSTERINGS),
            *cases(
                learner='lda', speech='FS', objects=OBJECTS, data='D-T3', clustering=CLUSTERINGS
            ),
            *cases(objects=OBJECTS, curiosity=(*STRATEGIES, NO_CURIOSITY)),
            *(c.inhibited for c in cases(learner='lda', objects=OBJECTS, curiosity=STRATEGIES)),
            MISHEARD,
            UNFILTERED,
            SLACKLESS,
        ]
    )
)


@dataclass(frozen=True)
class Scale:
    """How much is run.

    Attributes:
        repeats: Seeded orders of each case; those on the cubes, which are slow, get half.
        incremental: Update the learners after each lesson, where the thesis retrains them.
        limit: The most samples taught.
    """

    repeats: int
    incremental: bool
    limit: int = 300

    def repeats_of(self, case: Case) -> int:
        """Count a case's orders."""
        return max(2, self.repeats // 2) if case.data in CUBES else self.repeats


FULL = Scale(30, incremental=False)
QUICK = Scale(6, incremental=True)


def experiments(materials: Mapping[str, Material], scale: Scale) -> list[Experiment]:
    """Set up each of `CASES`, with its set quantised beforehand (4.2)."""
    codebooks = {
        (data, clustering): Codebook.fit(
            [item.objects[0] for item in materials[data].train],
            clusters=_KNOWN_CLUSTERS if clustering == 'k-means' else None,
        )
        for data, clustering in {(case.data, case.clustering) for case in CASES}
    }
    return [
        Experiment(
            materials[case.data],
            _setup(case, scale, codebooks[case.data, case.clustering]),
            scale.repeats_of(case),
        )
        for case in CASES
    ]


def _setup(case: Case, scale: Scale, codebook: Codebook) -> Setup:
    is_passive = case.curiosity == NO_CURIOSITY
    measures = (*TASKS.values(), 'error') if is_passive else tuple(TASKS.values())
    return Setup(
        case.learner,
        case.curiosity,
        {'incremental': scale.incremental, **_settings(case)},
        at_once=OBJECTS[case.objects],
        keywords=case.speech == 'KW',
        limit=scale.limit,
        questions=100,
        measures=('filtered', 'dictionary') if case == MISHEARD else measures,
        reuse=not is_passive,
        codebook=codebook,
        repeats=case.without != 'repeats',
        cover=(case.learner, case.speech) == ('nmf', 'FS') and not is_passive,
    )


def _settings(case: Case) -> dict[str, Any]:
    on_toys = case.objects if case.curiosity == NO_CURIOSITY else 'reused'
    scenario = on_toys if case.data == 'C' else case.data
    return {
        **dict(zip(('tf_share', 'eta_low', 'eta_high'), _FILTERS[scenario], strict=True)),
        'word_filter': case.speech == 'FS' and case.without != 'filter',
        'threshold': _CONFIDENT_BELOW[case.learner, case.speech][case.objects],
        'slack': case.without != 'slack',
    }
