"""`wordref lessons`: list, remove or export the lessons of a memory."""

import argparse
import shlex
import sys
from contextlib import closing, suppress
from datetime import datetime, timezone
from pathlib import Path

from wordref_ros.cli.options import add_memory_option
from wordref_ros.cli.output import add_json_option, print_json, print_table
from wordref_ros.errors import WordrefError
from wordref_ros.recording.export import check_folder, export
from wordref_ros.tutoring.memory import Memory, Outline


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    add_memory_option(parser)
    parser.add_argument(
        '--remove', nargs='+', type=int, default=[], metavar='ID', help='erase these lessons first'
    )
    parser.add_argument(
        '--export',
        type=lambda name: Path(name).expanduser(),
        metavar='DIR',
        help='write a lesson table with its pictures, whose truth column is yours to fill in',
    )
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    """Print the lessons, oldest first."""
    if arguments.export:
        check_folder(arguments.export)  # before anything is erased
    with closing(Memory(arguments.memory)) as memory:  # which refuses a memory that is not there
        if arguments.remove:
            _remove(arguments.memory, arguments.remove)
        lessons = memory.outlines()
        if arguments.export:
            _export(memory, lessons, arguments.export)
    if arguments.json:
        print_json([_entry(lesson) for lesson in lessons])
        return
    print_table(
        ('id', 'time', 'kind', 'objects', 'text'),
        [
            (lesson.id, _local_time(lesson.time), lesson.kind, _objects(lesson), lesson.text)
            for lesson in lessons
        ],
    )


def _remove(path: Path, lessons: list[int]) -> None:
    """Erase lessons, then learn from the rest, which every reader would otherwise have to do."""
    from wordref_ros.robot import Robot

    with closing(Memory(path, write=True)) as memory:
        memory.remove(lessons)
    with suppress(WordrefError):  # as when the learner is the user's own, and must be named
        Robot(path).close()


def _export(memory: Memory, lessons: list[Outline], folder: Path) -> None:
    if not lessons:
        raise WordrefError('the memory has no lesson to export')
    table = export((memory.lesson(lesson.id) for lesson in lessons), folder)
    command = shlex.join(['wordref', 'evaluate', str(table), '--language', lessons[-1].language])
    print(f'Fill in the truth column, then run: {command}', file=sys.stderr)


def _entry(lesson: Outline) -> dict[str, object]:
    fields = ('id', 'text', 'kind', 'language', 'time', 'answered', 'symbols')
    return {name: getattr(lesson, name) for name in fields} | {'objects': _objects(lesson)}


def _objects(lesson: Outline) -> int:
    return len(lesson.backgrounds) + len(lesson.symbols)


def _local_time(seconds: float) -> str:
    return f'{datetime.fromtimestamp(seconds, timezone.utc).astimezone():%Y-%m-%d %H:%M:%S}'
