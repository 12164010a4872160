"""`wordref evaluate`: learning curves for learners and strategies."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordref_ros.cli.options import add_bag_options, add_settings_option, reading_of
from wordref_ros.cli.output import add_json_option, print_json, print_table
from wordref_ros.curiosity import STRATEGIES
from wordref_ros.features import COLOURS, SHAPES
from wordref_ros.language import LANGUAGES
from wordref_ros.learning import LEARNERS
from wordref_ros.parts import parse_settings
from wordref_ros.recording.bags import TOPICS

if TYPE_CHECKING:
    from wordref_ros.evaluation.results import Evaluation

_LISTS = {
    'learner': f'{", ".join(LEARNERS.choices)} or module:Class (all of those)',
    'curiosity': f'{", ".join(STRATEGIES.choices)} or module:Class (random)',
    'speech': "sentences, or keywords for only each sentence's true words (sentences)",
}
_COUNTS = {
    'repeats': 'seeded orders of the lessons (10)',
    'limit': 'the most rows taught in one order (200)',
    'questions': 'the most rows asked about in one order (60)',
    'every': 'score after every N lessons (every one at first, then less often)',
}


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument(
        'source',
        type=Path,
        metavar='SOURCE',
        help="a lesson table, a bag, a memory, or a study's folder",
    )
    parser.add_argument(
        '--test', type=Path, metavar='SOURCE', help='objects to ask about (some are held out)'
    )
    add_run_options(parser)
    compared = parser.add_argument_group('what to compare; repeat an option, or use commas')
    for name, summary in _LISTS.items():
        compared.add_argument(
            f'--{name}', action='extend', type=names, metavar='NAME', help=summary
        )
    compared.add_argument(
        '--objects', action='extend', type=numbers, metavar='N', help='1 to 4 rows a lesson (1)'
    )
    for family in (SHAPES, COLOURS):
        summary = f'{", ".join(family.choices)} or module:Class ({family.default})'
        parser.add_argument(f'--{family.role}', metavar='NAME', help=summary)
    parser.add_argument('--language', choices=LANGUAGES, help=f"(a bag's own, else {LANGUAGES[0]})")
    add_settings_option(parser)
    add_bag_options(parser)
    for name, summary in _COUNTS.items():
        parser.add_argument(f'--{name}', type=int, metavar='N', help=summary)


def add_run_options(parser: argparse.ArgumentParser) -> None:
    """Offer where experiments run, and where their results go."""
    parser.add_argument('--report', type=Path, metavar='DIR', help='write a page and CSV files')
    add_json_option(parser)
    where = parser.add_mutually_exclusive_group()
    where.add_argument('--workers', type=int, metavar='N', help='processes (one for each core)')
    where.add_argument('--cluster', metavar='ADDRESS', help='a Dask scheduler to run on')


def names(text: str) -> list[str]:
    """Read a list of names."""
    return text.replace(',', ' ').split()


def numbers(text: str) -> list[int]:
    """Read a list of whole numbers."""
    return [int(number) for number in names(text)]


def run(arguments: argparse.Namespace) -> None:
    """Evaluate, and print a summary."""
    from wordref_ros.evaluation.comparison import evaluate
    from wordref_ros.studies.participant import recorded_phases

    given = {
        name: value
        for name, value in vars(arguments).items()
        if value is not None and name not in ('run', 'json', 'set', 'resegment', *TOPICS)
    }
    given |= {'settings': parse_settings(arguments.set), 'reading': reading_of(arguments)}
    if recorded_phases(arguments.source.expanduser()):
        _run_study(given, as_json=arguments.json)
        return
    evaluation = evaluate(**given)
    for warning in evaluation.warnings:
        print(warning, file=sys.stderr)
    if arguments.json:
        print_json(evaluation)
        return
    _print_summary(evaluation)
    if arguments.report:
        print(f'The report is {arguments.report / "index.html"}')


def _run_study(given: dict[str, Any], *, as_json: bool) -> None:
    from wordref_ros.evaluation.study import evaluate_study, tabulate

    phases = evaluate_study(**given)
    for warning in (warning for phase in phases for warning in phase.warnings):
        print(warning, file=sys.stderr)
    if as_json:
        print_json(phases)
        return
    header, rows = tabulate(phases)
    print_table(header, [['–' if cell is None else cell for cell in row] for row in rows])
    print('\nEach measure: its final score, and the area under its curve.')
    print(*dict.fromkeys(phase.evaluation.method for phase in phases if phase.evaluation), sep='\n')


def _print_summary(evaluation: 'Evaluation') -> None:
    from wordref_ros.evaluation.results import HEADER

    header = [column for measure in evaluation.headline for column in (measure, 'area', 'to 0.9')]
    rows = [
        [*result.labels, *(text for name in evaluation.headline for text in result.figures(name))]
        for result in evaluation.results
    ]
    print_table([*HEADER, *header], rows)
    print(
        '\nEach measure: its final score, the area under its curve, the rows needed to reach 0.9.'
        f'\nOrders: {evaluation.repeats}, each of up to {evaluation.most_taught} of the '
        f'{evaluation.lessons} rows (see --repeats and --limit).\n{evaluation.method}'
    )
