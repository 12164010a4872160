"""`wordref doctor`: check what a setup needs, and say how to mend what is missing."""

import argparse
from contextlib import nullcontext

from wordref_ros.cli.output import add_json_option, print_json, stdout_on_stderr
from wordref_ros.messages.health import Level
from wordref_ros.ros.arguments import parse_arguments, resolve
from wordref_ros.ros.checkup import examine


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument(
        'arguments', nargs='*', metavar='NAME:=VALUE', help='the same as for wordref teach'
    )
    parser.add_argument(
        '--download',
        action='store_true',
        help='fetch the models for a robot that will be offline, and only warn of missing devices',
    )
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> int:
    """Print a line for each part. The status is 1 if any is an error."""
    setup = resolve(parse_arguments(arguments.arguments))
    findings = []
    with stdout_on_stderr() if arguments.json else nullcontext():
        for part, health in examine(setup, download=arguments.download):
            level = health.level.name.lower()
            findings.append({'part': part, 'level': level, 'message': health.message})
            if not arguments.json:
                print(f'{level:5}  {part:16}  {health.message}', flush=True)
    if arguments.json:
        print_json(findings)
    return int(any(finding['level'] == Level.ERROR.name.lower() for finding in findings))
