"""`wordref reproduce`: run a paper's experiments."""

import argparse
from dataclasses import replace
from pathlib import Path

from wordref_ros.cli.evaluate import add_run_options
from wordref_ros.cli.output import add_json_option, print_json, print_table


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare each paper's arguments."""
    papers = parser.add_subparsers(required=True, metavar='PAPER')
    summary = "chapters 3 to 5 of Chen's thesis, on simulated copies of its data"
    thesis = papers.add_parser('chen2017', help=summary, description=summary)
    thesis.set_defaults(reproduce=_chen2017)
    add_run_options(thesis)
    thesis.add_argument(
        '--quick', action='store_true', help='few orders, and learners that are not retrained'
    )
    thesis.add_argument(
        '--repeats', type=int, metavar='N', help='seeded orders (30, or 6; the thesis has 50)'
    )
    thesis.add_argument('--seed', default='0', metavar='N', help='other objects and orders (0)')
    summary = "Mangin and Oudeyer's words from sound and gestures, on two public data sets"
    paper = papers.add_parser('mangin2013', help=summary, description=summary)
    paper.set_defaults(reproduce=_mangin2013)
    paper.add_argument(
        '--data',
        type=Path,
        required=True,
        metavar='DIR',
        help="a folder that holds the Free Spoken Digit Dataset and UTD-MHAD's skeletons",
    )
    paper.add_argument('--report', type=Path, metavar='DIR', help='write a page and CSV files')
    paper.add_argument('--folds', type=int, default=4, metavar='N', help='of each condition (4)')
    paper.add_argument('--seed', default='0', metavar='N', help='other pairs and starts (0)')
    add_json_option(paper)


def run(arguments: argparse.Namespace) -> None:
    """Reproduce the chosen paper."""
    arguments.reproduce(arguments)


def _chen2017(arguments: argparse.Namespace) -> None:
    from wordref_ros.evaluation.chen2017.plan import FULL, QUICK
    from wordref_ros.evaluation.chen2017.reproduction import reproduce
    from wordref_ros.evaluation.experiments import seed_of
    from wordref_ros.evaluation.report.folder import PAGE
    from wordref_ros.evaluation.verdicts import tally

    scale = QUICK if arguments.quick else FULL
    if arguments.repeats is not None:
        scale = replace(scale, repeats=arguments.repeats)
    seed = seed_of({'seed': arguments.seed})
    result = reproduce(scale, arguments.report, seed, arguments.workers, arguments.cluster)
    if arguments.json:
        print_json(result)
        return
    for verdict in result.verdicts:
        print(f'{verdict.outcome:9}{verdict.section:7}{verdict.claim}\n{"":16}{verdict.evidence}')
    print(f'\n{tally(result.verdicts)}')
    if arguments.report:
        print(f'The report is {arguments.report / PAGE}')


def _mangin2013(arguments: argparse.Namespace) -> None:
    from wordref_ros.evaluation.experiments import seed_of
    from wordref_ros.evaluation.mangin2013 import report
    from wordref_ros.evaluation.mangin2013.reproduction import reproduce
    from wordref_ros.evaluation.report.folder import ReportFolder

    folder = ReportFolder(arguments.report, report.FILES) if arguments.report else None
    if folder:
        folder.check()
    result = reproduce(arguments.data, arguments.folds, seed_of({'seed': arguments.seed}))
    page = folder.write(report.files(result)) if folder else None
    if arguments.json:
        print_json(result)
        return
    table = report.headline(result)
    print_table(table.header, [[getattr(cell, 'text', cell) for cell in row] for row in table.rows])
    print(f'\n{table.note} {report.CAVEAT}')
    if page:
        print(f'The report is {page}')
