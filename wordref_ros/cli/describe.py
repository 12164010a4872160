"""`wordref describe`: name the objects in a picture, or in each row of a table."""

import argparse
from dataclasses import replace

from wordref_ros.cli.options import add_robot_options, add_source_arguments, open_robot, source_of
from wordref_ros.cli.output import add_json_option, print_json, print_table


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    add_source_arguments(parser)
    add_robot_options(parser)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    """Print the words that the robot would say."""
    with open_robot(arguments, read_only=True) as robot:
        descriptions = robot.describe(source_of(arguments))
    if arguments.depth or arguments.camera:
        descriptions = [replace(descriptions[0], image=arguments.source)]
    if arguments.json:
        print_json(descriptions)
        return
    rows = []
    for description in descriptions:
        for named in description.objects:
            words = ', '.join(f'{name.word} ({name.confidence:.2f})' for name in named.words)
            rows.append((description.image, named.box or '', words or '(unknown)'))
        if not description.objects:
            rows.append((description.image, '', '(no object)'))
    print_table(('image', 'box', 'words'), rows)
