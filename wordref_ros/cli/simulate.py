"""`wordref simulate`: write a simulated data set of the thesis's as lesson tables."""

import argparse
from pathlib import Path

from wordref_ros.cli.output import add_json_option, print_json
from wordref_ros.language import LANGUAGES
from wordref_ros.simulation.datasets import DATA_SETS, simulate
from wordref_ros.simulation.tables import write_tables


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument('name', metavar='SET', help=', '.join(DATA_SETS))
    parser.add_argument('folder', type=Path, metavar='DIR', help='a new or empty folder')
    parser.add_argument('--language', choices=LANGUAGES, default=LANGUAGES[0])
    parser.add_argument('--seed', type=int, default=0, help='another draw of the same set')
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    """Print the tables' paths."""
    data_set = simulate(arguments.name, abs(arguments.seed), arguments.language)
    tables = [str(path) for path in write_tables(data_set, arguments.folder)]
    if arguments.json:
        print_json(tables)
    else:
        print(*tables, sep='\n')
