"""`wordref teach`: start the same nodes as the launch file, with the same arguments."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from wordref_ros.cli.output import print_json
from wordref_ros.ros.arguments import ARGUMENTS, parse_arguments
from wordref_ros.ros.environment import require_ros
from wordref_ros.ros.supervisor import Supervisor
from wordref_ros.ros.table import plan


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = 'arguments, each with its default first:\n' + '\n'.join(
        f'  {name:14} {argument.help}' for name, argument in ARGUMENTS.items()
    )
    parser.add_argument('arguments', nargs='*', metavar='NAME:=VALUE')
    parser.add_argument(
        '--plan',
        type=Path,
        metavar='SCRATCH',
        help='for the launch file: prepare as usual, then print as JSON what it should start, '
        'with temporary files in this folder',
    )


def run(arguments: argparse.Namespace) -> int:
    """Run the robot until Ctrl-C."""
    given = parse_arguments(arguments.arguments)
    if arguments.plan:
        descriptions = {name: argument.help for name, argument in ARGUMENTS.items()}
        print_json({'arguments': descriptions, 'processes': plan(given, arguments.plan)})
        return 0
    return start_robot(given)


def start_robot(given: dict[str, str]) -> int:
    """Run the nodes that these launch arguments call for, and give the exit status."""
    with TemporaryDirectory(prefix='wordref-') as scratch:
        processes = plan(given, Path(scratch))
        require_ros()
        with Supervisor(processes) as nodes:
            return nodes.watch()
