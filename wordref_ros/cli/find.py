"""`wordref find`: the objects that a phrase names, best first."""

import argparse
from dataclasses import replace

from wordref_ros.cli.options import add_robot_options, add_source_arguments, open_robot, source_of
from wordref_ros.cli.output import add_json_option, print_json, print_table


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument('text', metavar='TEXT', help='a phrase, such as "tasse rouge"')
    add_source_arguments(parser)
    parser.add_argument('--all', action='store_true', help='also rank the objects that do not fit')
    add_robot_options(parser)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    """Print each object's picture, box and score."""
    with open_robot(arguments, read_only=True) as robot:
        found = robot.find(arguments.text, source_of(arguments), everything=arguments.all)
    if arguments.depth or arguments.camera:
        found = [replace(entry, image=arguments.source) for entry in found]
    if arguments.json:
        print_json(found)
    else:
        print_table(('image', 'box', 'score'), [(f.image, f.box or '', f.score) for f in found])
