"""One run: a new learner is taught in a seeded order, and scored as it goes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from statistics import fmean
from typing import Any

import numpy as np

from wordref_ros.curiosity import STRATEGIES
from wordref_ros.curiosity.trial import pick
from wordref_ros.errors import WordrefError
from wordref_ros.evaluation.exam import EXAM_MEASURES, Exam, fits
from wordref_ros.evaluation.material import Item, Material
from wordref_ros.evaluation.measures import repeated_next, repeated_within
from wordref_ros.evaluation.prediction import Forecast
from wordref_ros.evaluation.splits import split
from wordref_ros.learning import LEARNERS
from wordref_ros.learning.codebook import Codebook
from wordref_ros.learning.protocol import Learner, Percept
from wordref_ros.learning.topic_model import TopicModel
from wordref_ros.parts import Family, Settings
from wordref_ros.tutoring.wording import Wording, teach

NO_CURIOSITY = 'none'
"""In place of a strategy: the lessons come in a shuffled order."""

_IN_VIEW = 120  # rows that a strategy chooses among; bounds the time that a choice takes
_EXAMPLES = 6  # objects that stand for a word's meaning
_MEANINGS = 60


@dataclass(frozen=True)
class Setup:
    """Who learns, how it is taught, and how it is scored.

    Attributes:
        learner: A name, or `module:Class`.
        curiosity: Likewise, or `none`.
        settings: Their parameters. Each run adds its own `seed`.
        at_once: How many rows are joined into one lesson (2.1.4).
        keywords: The tutor says only those words of each sentence that are true.
        limit: The most rows to teach.
        every: Score after every so many lessons; with None, less often as they add up.
        questions: The most rows to ask about.
        measures: Names in `EXAM_MEASURES`.
        reuse: A row may be chosen again (4.7).
        codebook: Clusters made beforehand, for the thesis's learners (4.2) and the next two.
        repeats: The objects of one lesson may share a feature (5.5.2).
        cover: Objects of a kind never taught go first (5.3).
    """

    learner: str = LEARNERS.default
    curiosity: str = NO_CURIOSITY
    settings: Settings = field(default_factory=dict)
    at_once: int = 1
    keywords: bool = False
    limit: int = 200
    every: int | None = None
    questions: int = 60
    measures: tuple[str, ...] = ('t2img', 'img2t', 'dared', 'strongest', 'lexicon', 'error')
    reuse: bool = False
    codebook: Codebook | None = None
    repeats: bool = True
    cover: bool = False

    @property
    def parts(self) -> list[tuple[Family[Any], str]]:
        """Each family, with the choice made in it."""
        strategy = [] if self.curiosity == NO_CURIOSITY else [(STRATEGIES, self.curiosity)]
        return [(LEARNERS, self.learner), *strategy]


@dataclass(frozen=True)
class Meaning:
    """A word of the final lexicon, and the taught objects that it fits best: (row, object)."""

    word: str
    channel: str
    confidence: float
    examples: list[tuple[int, int]]


@dataclass(frozen=True)
class Run:
    """What one run measured.

    Attributes:
        taught: How many rows had been taught at each scoring.
        scores: Each measure at each scoring.
        habits: `r_nxt` and `r_wht` given a truth, and `exploration` if the strategy tells.
        confusions: At the end: a true word, the word given for it, and how often.
        meanings: At the end, the surest first.
    """

    taught: list[int]
    scores: dict[str, list[float]]
    habits: dict[str, float]
    confusions: list[tuple[str, str, int]]
    meanings: list[Meaning]


def run(material: Material, setup: Setup, seed: int) -> Run:
    """Teach and score. One seed gives every setup the same questions and the same first lesson."""
    splitting, choosing, showing, rivalry = (np.random.default_rng([seed, k]) for k in range(4))
    places, questions = split(material, setup.questions, splitting)
    # Copies, so that a learner that writes to its vectors cannot spoil another run.
    pool = [_own(material.train[place]) for place in places]
    questions = [_own(item) for item in questions]
    learner = _new_learner(setup, seed)
    tutor, forecast = _Tutor(pool, setup, seed, choosing), Forecast(pool, rivalry)
    keywords = frozenset(word for item in pool for word in item.truth)
    scorings = _scorings(setup, len(pool))
    scores = defaultdict(list)
    for number in range(1, scorings[-1] + 1):
        rows = [pool[place] for place in tutor.choose(learner)]
        for row in () if questions else rows:
            forecast.predict(learner, row)
        teach(learner, *_join(rows, showing, keywords=setup.keywords))
        if number in scorings:
            exam = Exam(learner, questions, material.channels, keywords)
            marks = _marks(exam, setup.measures) if questions else forecast.scores()
            for name, mark in marks.items():
                scores[name].append(mark)
    taught = {places[place]: pool[place] for place in sorted(chain(*tutor.lessons))}
    return Run(
        [number * setup.at_once for number in scorings],
        dict(scores),
        tutor.habits(),
        [(*pair, n) for pair, n in exam.confusions().items()] if 'img2t' in setup.measures else [],
        _meanings(learner, taught) if 'lexicon' in setup.measures else [],
    )


class _Tutor:
    """Lets the strategy choose each lesson's rows. It is shown their objects and nothing else."""

    def __init__(
        self, pool: Sequence[Item], setup: Setup, seed: int, random: np.random.Generator
    ) -> None:
        self._pool, self._setup, self._random = pool, setup, random
        self._waiting = random.permutation(len(pool))
        self._strategy = None
        if setup.curiosity != NO_CURIOSITY:
            self._strategy = STRATEGIES.build(setup.curiosity, {**setup.settings, 'seed': seed})
        self._symbols = None
        if setup.codebook and (setup.cover or not setup.repeats):
            self._symbols = setup.codebook.symbols([item.objects[0] for item in pool])
        self._explored: list[bool] = []
        self.lessons: list[list[int]] = []

    def choose(self, learner: Learner) -> list[int]:
        setup, symbols = self._setup, self._symbols
        in_view = self._waiting[:_IN_VIEW].tolist()
        chosen = pick(
            self._ratings(learner, in_view),
            setup.at_once,
            self._random,
            None if symbols is None else symbols[in_view],
            repeats=setup.repeats,
            covered=symbols[self._taught()] if symbols is not None and setup.cover else None,
        )
        self.lessons.append([in_view[place] for place in chosen])
        if not setup.reuse:
            self._waiting = np.delete(self._waiting, chosen)
        if setup.reuse or len(self._waiting) > _IN_VIEW:
            self._random.shuffle(self._waiting)
        return self.lessons[-1]

    def habits(self) -> dict[str, float]:
        truths = [[w for place in rows for w in self._pool[place].truth] for rows in self.lessons]
        habits = {'exploration': fmean(self._explored)} if self._explored else {}
        if any(truths):
            habits |= {'r_nxt': repeated_next(truths), 'r_wht': repeated_within(truths)}
        return habits

    def _taught(self) -> list[int]:
        return list(chain(*self.lessons))

    def _ratings(self, learner: Learner, in_view: Sequence[int]) -> list[float]:
        """Rate each row by the best rated of its objects."""
        if self._strategy is None or not self.lessons:
            return [-float(rank) for rank in range(len(in_view))]
        rows = [self._pool[place].objects for place in in_view]
        taught = [thing for place in self._taught() for thing in self._pool[place].objects]
        objects = list(chain(*rows))
        ratings = list(self._strategy.rate(learner, objects, taught, self._setup.at_once))
        if len(ratings) != len(objects):
            raise WordrefError(
                f'the curiosity {self._setup.curiosity!r} gave {len(ratings)} ratings '
                f'for {len(objects)} objects'
            )
        if hasattr(self._strategy, 'explored'):
            self._explored.append(bool(self._strategy.explored))
        each = iter(ratings)
        return [max([next(each) for _ in row]) for row in rows]


def _own(item: Item) -> Item:
    objects = ({name: vector.copy() for name, vector in thing.items()} for thing in item.objects)
    return replace(item, objects=tuple(objects))


def _new_learner(setup: Setup, seed: int) -> Learner:
    learner = LEARNERS.build(setup.learner, {**setup.settings, 'seed': seed})
    if setup.codebook and isinstance(learner, TopicModel):
        learner.use_codebook(setup.codebook)
    return learner


def _scorings(setup: Setup, available: int) -> list[int]:
    """List the lessons after which the learner is scored."""
    last = min(setup.limit, available) // setup.at_once
    if not last:
        raise WordrefError(
            f'a lesson of {setup.at_once} rows cannot be made of {min(setup.limit, available)}'
        )
    numbers = [1]
    while numbers[-1] < last:
        step = setup.every - numbers[-1] % setup.every if setup.every else numbers[-1] // 10
        numbers.append(min(numbers[-1] + max(step, 1), last))
    return numbers


def _join(
    rows: Sequence[Item], random: np.random.Generator, *, keywords: bool
) -> tuple[list[Percept], Wording]:
    """Make one lesson of rows. The order of its objects does not tell which sentence is whose."""
    objects = [thing for row in rows for thing in row.objects]
    words = [w for row in rows for w in row.wording.words if not keywords or w in row.truth]
    denied = [word for row in rows for word in row.wording.denied if word not in words]
    shuffled = [objects[place] for place in random.permutation(len(objects))]
    return shuffled, Wording(tuple(words), () if keywords else tuple(denied))


def _marks(exam: Exam, measures: Sequence[str]) -> dict[str, float]:
    return {name: EXAM_MEASURES[name](exam) for name in measures}


def _bytes(thing: Percept) -> bytes:
    return b''.join(vector.tobytes() for vector in thing.values())


def _meanings(learner: Learner, taught: dict[int, Item]) -> list[Meaning]:
    entries = sorted(learner.lexicon(), key=lambda entry: (-entry.confidence, entry.word))
    # One view of each physical object or picture, and each symbol once.
    distinct = {
        (item.identities[0], position) if item.identities else _bytes(thing): (
            (place, position),
            thing,
        )
        for place, item in taught.items()
        for position, thing in enumerate(item.objects)
    }
    where, objects = zip(*distinct.values(), strict=True)
    scores = fits(learner, [[entry.word] for entry in entries[:_MEANINGS]], objects)
    meanings = []
    for entry, fit in zip(entries, scores, strict=False):
        best = np.argsort(-fit, kind='stable')[:_EXAMPLES]
        # A word with few objects is not padded with those that it hardly fits.
        examples = [where[place] for place in best if fit[place] > 0.7 * fit.max()]
        meanings.append(Meaning(entry.word, entry.channel, float(entry.confidence), examples))
    return meanings
