"""`evaluate`: learning curves of any learners and strategies, on a user's own lessons."""

import os
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path
from typing import TypeVar

from wordref_ros.errors import WordrefError, unknown
from wordref_ros.evaluation.experiments import Experiment, conduct, seed_of
from wordref_ros.evaluation.material import Material, TooFewLessonsError, prepare
from wordref_ros.evaluation.prediction import WINDOW
from wordref_ros.evaluation.results import Evaluation, Result, Scoring
from wordref_ros.evaluation.runner import NO_CURIOSITY, Setup
from wordref_ros.evaluation.sources import open_source
from wordref_ros.features import COLOURS, SHAPES
from wordref_ros.features.senses import Senses
from wordref_ros.hub import cache_folder
from wordref_ros.language import LANGUAGES
from wordref_ros.language.rules import rules
from wordref_ros.learning import LEARNERS
from wordref_ros.parts import Settings, check_settings
from wordref_ros.recording.bags import Reading
from wordref_ros.recording.examples import Reader

File = str | os.PathLike[str]
Choice = TypeVar('Choice', str, int)

_SPEECH = ('sentences', 'keywords')
_MOST_OBJECTS = 4
_LISTED = 5  # words in a warning


def evaluate(
    source: File,
    *,
    test: File | None = None,
    report: File | None = None,
    learner: str | Iterable[str] | None = None,
    curiosity: str | Iterable[str] = 'random',
    speech: str | Iterable[str] = 'sentences',
    objects: int | Iterable[int] = 1,
    shape: str = SHAPES.default,
    colour: str = COLOURS.default,
    language: str | None = None,
    reading: Reading | None = None,
    settings: Settings | None = None,
    repeats: int = 10,
    limit: int = Setup.limit,
    questions: int = Setup.questions,
    every: int | None = None,
    workers: int | None = None,
    cluster: str | None = None,
) -> Evaluation:
    """Teach each combination of the choices in seeded orders, and score it as it learns.

    Args:
        source: A lesson table, bag or memory. With no `truth`, each lesson is predicted instead.
        test: A table of objects to ask about; with None, whole objects of `source` are held out.
        report: A folder for a page and CSV files.
        learner: One or more names, or `module:Class`; every learner by default.
        curiosity: Likewise, the strategies that choose the lessons.
        speech: `sentences`, or `keywords` for only the true words of each, or both.
        objects: How many rows, from 1 to 4, are joined into a lesson; or several such numbers.
        shape: The descriptor of shape.
        colour: The descriptor of colour.
        language: `fr` or `en`; by default that of a bag or memory, or else `fr`.
        reading: How to read a bag.
        settings: The parts' parameters, as for `--set`. `seed` gives other orders.
        repeats: How many orders.
        limit: The most rows taught in one order.
        questions: The most rows asked about in one order.
        every: Score after every so many lessons; by default, less often as they add up.
        workers: How many processes to use; one for each core by default.
        cluster: The address of a Dask scheduler, to use in their place.
    """
    counts = {'repeats': repeats, 'limit': limit, 'questions': questions, 'every': every}
    for name, count in counts.items():
        if count is not None and count < 1:
            raise WordrefError(f'{name} must be at least 1, not {count}')
    lessons = open_source(Path(source), reading=reading)
    language = language or lessons.language or LANGUAGES[0]
    rules(language)  # which refuses an unknown one
    reader = Reader(language, settings := dict(settings or {}))
    setups = [
        Setup(name, strategy, settings, count, is_keywords, limit, every, questions)
        for is_keywords, count, name, strategy in _combinations(learner, curiosity, speech, objects)
    ]
    seed = seed_of(settings)
    _check_parts(setups, reader, shape, colour)
    asked = None if test is None else open_source(Path(test), taught=False)
    if report is not None:
        from wordref_ros.evaluation import comparison_report

        comparison_report.folder(Path(report)).check()

    prepared = prepare(lessons, asked, reader, Senses(shape, colour, settings, cache_folder()))
    material = prepared.material
    _check_material(material, setups, lessons.name)
    experiments = [Experiment(material, setup, repeats) for setup in setups]
    warnings = [f'skipped {why}' for why in prepared.skipped]
    warnings += [*_leaks(material), *_unheard(material)]
    with conduct(experiments, seed, workers=workers, cluster=cluster) as curves:
        results = [Result.of(curve) for curve in curves]
        evaluation = Evaluation(
            *_method(material, questions), len(material.train), repeats, results, warnings
        )
        if report is not None:
            facts = {'Shape': shape, 'Colour': colour, 'Language': language}
            facts |= {'Settings': ' '.join(f'{key}={value}' for key, value in settings.items())}
            comparison_report.write(
                Path(report), Path(source).name, facts, evaluation, curves, prepared
            )
    return evaluation


def _combinations(
    learner: str | Iterable[str] | None,
    curiosity: str | Iterable[str],
    speech: str | Iterable[str],
    objects: int | Iterable[int],
) -> Iterable[tuple[bool, int, str, str]]:
    ways, counts = _listed('speech', speech), _listed('objects', objects)
    for way in ways:
        if way not in _SPEECH:
            raise unknown('speech', way, _SPEECH)
    for count in counts:
        if not 1 <= count <= _MOST_OBJECTS:
            raise WordrefError(f'a lesson holds 1 to {_MOST_OBJECTS} objects, not {count}')
    return product(
        [way == 'keywords' for way in ways],
        counts,
        _listed('learner', LEARNERS.choices if learner is None else learner),
        _listed('curiosity', curiosity),
    )


def _listed(name: str, choices: Choice | Iterable[Choice]) -> list[Choice]:
    listed = [choices] if isinstance(choices, str | int) else list(dict.fromkeys(choices))
    if not listed:
        raise WordrefError(f'no {name} was chosen')
    return listed


def _check_parts(setups: Sequence[Setup], reader: Reader, shape: str, colour: str) -> None:
    """Refuse a wrong name or setting before the slow work."""
    chosen = [part for setup in setups for part in setup.parts]
    check_settings(reader.settings, [*chosen, (SHAPES, shape), (COLOURS, colour), *reader.parts()])
    for family, choice in chosen:
        family.build(choice, reader.settings)


def _check_material(material: Material, setups: Sequence[Setup], name: str) -> None:
    for setup in setups:
        if setup.keywords and not any(item.truth for item in material.train):
            raise WordrefError(f"{name}: only a 'truth' column can say which words are keywords")
        if not material.has_truth and setup.curiosity not in (NO_CURIOSITY, 'random'):
            raise WordrefError(
                f"{name}: comparing strategies needs a 'truth' column or --test, "
                'as a strategy would otherwise choose the lessons that it is scored on'
            )
    if not material.has_truth and len({item.wording for item in material.train}) < 2:
        raise TooFewLessonsError(f"{name}: with no 'truth' column, it needs lessons that differ")


def _method(material: Material, questions: int) -> tuple[Scoring, str]:
    if material.test:
        drawn = f'{questions} drawn from the' if questions < len(material.test) else 'the'
        count = _also_taught(material, 'instance')
        taught = f'; {count} show an object that is also taught' if count else ''
        return 'test', f'Scored on {drawn} {len(material.test)} rows of the test table{taught}.'
    if not material.has_truth:
        return 'prediction', (
            "With no 'truth' column, each lesson is predicted just before it is learnt; "
            f'a score is the mean of the last {WINDOW}.'
        )
    kinds = _kinds(material)
    held = 'objects' if 'instance' in kinds else 'pictures' if kinds else 'rows'
    return 'held out', (
        f'Each order holds out about a quarter of the {held}, '
        f'and is scored on up to {questions} of those rows.'
    )


def _also_taught(material: Material, kind: str) -> int:
    """Count the test's rows whose `picture`, or `instance`, is in a lesson."""
    taught = {name for item in material.train for name in item.identities if name.startswith(kind)}
    return sum(not taught.isdisjoint(item.identities) for item in material.test)


def _kinds(material: Material) -> set[str]:
    """Say what tells the lessons' objects apart: `instance`, `picture`, both or neither."""
    return {identity.split()[0] for item in material.train for identity in item.identities}


def _leaks(material: Material) -> list[str]:
    if count := _also_taught(material, 'picture'):
        return [f'{count} rows of the test table show a picture that is also taught']
    if _kinds(material) == {'picture'} and material.has_truth and not material.test:
        return ["with no 'instance' column, other views of a tested object may have been taught"]
    return []


def _unheard(material: Material) -> list[str]:
    """Point out true words that no learner could know, such as misspelt ones."""
    heard = {word for item in material.train for word in item.wording.words}
    words = sorted(
        {word for item in material.test or material.train for word in item.truth} - heard
    )
    listed = ', '.join(words[:_LISTED]) + (', ...' if words[_LISTED:] else '')
    return [f'no lesson says these true words, so none can be learnt: {listed}'] if words else []
