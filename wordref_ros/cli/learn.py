"""`wordref learn`: add the lessons of tables and bags to a memory."""

import argparse
import sys
from pathlib import Path

from wordref_ros.cli.options import add_bag_options, add_robot_options, open_robot, reading_of
from wordref_ros.cli.output import add_json_option, print_json


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument(
        'sources', nargs='+', type=Path, metavar='SOURCE', help='lesson tables or bags'
    )
    add_robot_options(parser)
    add_bag_options(parser)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    """Add every lesson, or none."""
    from wordref_ros.robot import check_source

    reading = reading_of(arguments)
    if not arguments.memory.exists():
        for source in arguments.sources:
            check_source(source.expanduser(), reading)
    with open_robot(arguments, read_only=False) as robot:
        imported = robot.learn(*arguments.sources, reading=reading)
        words = robot.words()
    for reason in imported.skipped:
        print(f'skipped {reason}', file=sys.stderr)
    if arguments.json:
        print_json({'lessons': imported.lessons, 'skipped': imported.skipped, 'words': len(words)})
    else:
        print(
            f'{imported.lessons} lessons added to {arguments.memory}; it knows {len(words)} words'
        )
