"""The entry point: finds the subcommand, runs it and reports its errors."""

import argparse
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from typing import Any, NoReturn

from wordref_ros.errors import WordrefError

COMMANDS = {
    'demo': 'watch the robot being taught by a simulated tutor',
    'teach': 'start the robot, as the launch file does',
    'play': 'replay a bag through the live nodes',
    'say': 'type one sentence to a running robot',
    'learn': 'add the lessons of tables or bags to a memory',
    'describe': 'name the objects in a picture, or in each row of a table',
    'find': 'list the objects that a phrase names, best first',
    'words': 'list the words that a memory has learnt',
    'lessons': "list, remove or export a memory's lessons",
    'segment': 'find the objects in a picture',
    'transcribe': 'show what the robot would hear in recordings',
    'evaluate': 'draw learning curves for learners and strategies',
    'simulate': 'write a simulated data set as lesson tables',
    'match': 'learn which gesture goes with which speech, with no transcript',
    'reproduce': "run a paper's experiments",
    'doctor': 'check the camera, microphone, loudspeaker and models',
}


class _Parser(argparse.ArgumentParser):
    _has_subcommands = False

    def add_subparsers(self, **options: Any) -> Any:
        self._has_subcommands = True
        return super().add_subparsers(**options)

    def parse(self, words: list[str]) -> argparse.Namespace:
        """Let options come between positional arguments, wherever argparse can allow that."""
        is_strict = self._has_subcommands or '--' in words
        return self.parse_args(words) if is_strict else self.parse_intermixed_args(words)

    def error(self, message: str) -> NoReturn:
        raise WordrefError(f'{message} (see {self.prog} --help)')


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command."""
    warnings.filterwarnings('ignore', module='PIL')  # we refuse a bad picture in our own words
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding='utf-8', errors='backslashreplace')
    try:
        arguments = _parse(list(sys.argv[1:] if argv is None else argv))
        return arguments.run(arguments) or 0
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (WordrefError, OSError) as error:
        print(f'wordref: {" ".join(str(error).splitlines())}', file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _parse(words: list[str]) -> argparse.Namespace:
    """Import only the command that is named. Its module has `configure(parser)` and `run`."""
    parser = _Parser(prog='wordref', description='A robot learns words from a tutor.')
    choices = parser.add_subparsers(required=True, metavar='COMMAND')
    commands: dict[str, _Parser] = {
        name: choices.add_parser(name, help=summary, description=summary)
        for name, summary in COMMANDS.items()
    }
    if not words or words[0] not in commands:
        return parser.parse_args(words)  # which gives help, or refuses
    name, *rest = words
    module, command = import_module(f'wordref_ros.cli.{name}'), commands[name]
    module.configure(command)
    command.set_defaults(run=module.run)
    return command.parse(rest)
