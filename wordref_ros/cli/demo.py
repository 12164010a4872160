"""`wordref demo`: the real nodes, taught by a simulated tutor at a simulated table."""

import argparse
import os
import sys
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from wordref_ros.cli.options import add_settings_option
from wordref_ros.cli.output import add_json_option, print_json, print_table, stdout_on_stderr
from wordref_ros.messages.talk import Quiz
from wordref_ros.ros.domains import private_domain
from wordref_ros.ros.setups import ARGUMENTS, NONE
from wordref_ros.ros.supervisor import Supervisor
from wordref_ros.ros.table import local_environment, plan, require_ros

_CHOICES = ('language', 'learner', 'curiosity', 'shape', 'colour')


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument(
        '--headless', action='store_true', help='be brisk and silent, and end after the quiz'
    )
    for name in _CHOICES:
        parser.add_argument(f'--{name}', metavar='NAME', help=ARGUMENTS[name].help)
    add_settings_option(parser)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> int:
    """Teach 4 shapes and 4 colours, then ask about combinations that were never shown."""
    require_ros()
    from wordref_ros.ros import topics
    from wordref_ros.ros.client import client

    quizzes: list[Quiz] = []
    with TemporaryDirectory(prefix='wordref-') as scratch, private_domain() as domain:
        os.environ.update(local_environment(), ROS_DOMAIN_ID=str(domain), ROS_LOG_DIR=scratch)
        processes = plan(_launch_arguments(arguments), Path(scratch))
        print('Starting the robot; the first time, this compiles for a moment.', file=sys.stderr)
        quiet = stdout_on_stderr() if arguments.json else nullcontext()
        with quiet, Supervisor(processes) as nodes, client() as watcher:
            watcher.subscribe(topics.QUIZ, quizzes.append)
            status = nodes.watch(lambda: watcher.wait(lambda: quizzes, 0.1))
            if quizzes and not arguments.json:
                _print_quiz(quizzes[0])
            if quizzes and not arguments.headless:
                print(
                    f'\nYour turn:  ROS_DOMAIN_ID={domain} {sys.argv[0]} say "..."   (Ctrl-C ends)',
                    file=sys.stderr,
                )
                status = nodes.watch()
    if not quizzes:
        return status or 130
    if arguments.json:
        print_json(quizzes[0])
    return status


def _launch_arguments(arguments: argparse.Namespace) -> dict[str, str]:
    given = {name: value for name in _CHOICES if (value := getattr(arguments, name))}
    settings = arguments.set
    if arguments.headless:
        given |= {'voice': NONE, 'console': NONE}
        settings = ['pace=brisk', *settings]
    return {'setup': 'sim', **given, **({'set': ','.join(settings)} if settings else {})}


def _print_quiz(quiz: Quiz) -> None:
    print(f'\nAfter {quiz.lessons} lessons, on simulated objects that it was never shown:')
    print_table(('object', 'reply'), quiz.answers)
    print(f'Img2T {quiz.img2t:.2f}', flush=True)
