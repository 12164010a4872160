"""`wordref demo`: the real nodes, taught by a simulated tutor at a simulated table."""

import argparse
import os
import socket
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from wordref_ros.cli.options import add_settings_option
from wordref_ros.cli.output import add_json_option, print_json, print_table, stdout_on_stderr
from wordref_ros.messages.talk import Quiz
from wordref_ros.ros.arguments import ARGUMENTS
from wordref_ros.ros.domains import private_domain
from wordref_ros.ros.environment import local_environment, require_ros
from wordref_ros.ros.setups import NONE, Setup
from wordref_ros.ros.supervisor import Supervisor
from wordref_ros.ros.table import plan

_CHOICES = ('language', 'learner', 'curiosity', 'shape', 'colour')


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument(
        '--headless', action='store_true', help='be brisk and silent, and end after the quiz'
    )
    for name in _CHOICES:
        parser.add_argument(f'--{name}', metavar='NAME', help=ARGUMENTS[name].help)
    parser.add_argument(
        '--console', metavar='PORT', help=f"the page's port (8710, or else a free one), or {NONE}"
    )
    parser.add_argument(
        '--record', metavar='DIR', help='record the session as a bag in this folder'
    )
    add_settings_option(parser)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> int:
    """Teach 4 shapes and 4 colours, then ask about combinations that were never shown."""
    require_ros()
    from wordref_ros.ros import topics
    from wordref_ros.ros.client import client

    quizzes: list[Quiz] = []
    addresses: list[str] = []

    def invite(address: str) -> None:
        if not addresses:  # a console that is restarted announces itself again
            addresses.append(address)
            _print_banner(f'Watch, then take over, at  {address}')
            if not arguments.headless:
                open_browser(address)

    def conclude(quiz: Quiz) -> None:
        quizzes.append(quiz)
        if not arguments.json:
            _print_quiz(quiz)
        if not arguments.headless:
            command = f'ROS_DOMAIN_ID={os.environ["ROS_DOMAIN_ID"]} {sys.argv[0]} say "..."'
            _print_banner(f'Your turn:  {addresses[0] if addresses else command}')

    with TemporaryDirectory(prefix='wordref-') as scratch, private_domain() as domain:
        os.environ.update(local_environment(), ROS_DOMAIN_ID=str(domain), ROS_LOG_DIR=scratch)
        processes = plan(_launch_arguments(arguments), Path(scratch))
        print('Starting the robot; the first time, this compiles for a moment.', file=sys.stderr)
        quiet = stdout_on_stderr() if arguments.json else nullcontext()
        with quiet, Supervisor(processes) as nodes, client() as watcher:
            watcher.subscribe(topics.QUIZ, conclude)
            watcher.subscribe(topics.CONSOLE, invite)
            status = nodes.watch(lambda: watcher.wait(lambda: arguments.headless and quizzes, 0.1))
    if arguments.json and quizzes:
        print_json(quizzes[-1])
    is_cut_short = not quizzes and (arguments.headless or arguments.json)
    return status or (130 if is_cut_short else 0)


def free_port(preferred: int) -> int:
    """Give this port if it is free on loopback, and else any that is."""
    try:
        listener = socket.create_server(('127.0.0.1', preferred))
    except OSError:
        listener = socket.create_server(('127.0.0.1', 0))
    with listener:
        return int(listener.getsockname()[1])


def open_browser(address: str) -> None:
    """Show the page, where there is a screen to show it on."""
    if os.environ.get('DISPLAY') or os.environ.get('WAYLAND_DISPLAY'):
        # The browser gets neither ROS's libraries nor our Ctrl-C.
        environment = {key: value for key, value in os.environ.items() if key != 'LD_LIBRARY_PATH'}
        subprocess.Popen(
            [sys.executable, '-S', '-m', 'webbrowser', '-t', address],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )


def _launch_arguments(arguments: argparse.Namespace) -> dict[str, str]:
    given = {name: value for name in (*_CHOICES, 'record') if (value := getattr(arguments, name))}
    settings = arguments.set
    if arguments.headless:
        given |= {'voice': NONE, 'console': NONE}
        settings = ['pace=brisk', *settings]
    if arguments.console:
        given['console'] = arguments.console
    elif not arguments.headless:
        given['console'] = str(free_port(int(Setup().console)))
    return {'setup': 'sim', **given, **({'set': ','.join(settings)} if settings else {})}


def _print_banner(text: str) -> None:
    line = f'  {text}   (Ctrl-C ends)  '
    print('', '=' * len(line), line, '=' * len(line), '', sep='\n', file=sys.stderr)


def _print_quiz(quiz: Quiz) -> None:
    print(f'\nAfter {quiz.lessons} lessons, on simulated objects that it was never shown:')
    print_table(('object', 'reply'), quiz.answers)
    print(f'Img2T {quiz.img2t:.2f}', flush=True)
