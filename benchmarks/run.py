"""Times each feature of wordref through each way that users reach it. This is `make bench`.

It prints Markdown. A missed target is marked and counted; only an error makes the command fail.
"""

import argparse
import os
import platform
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path[0] = str(ROOT)  # as if run by `python -m`

from benchmarks.harness.report import MISSED, duration, print_table  # noqa: E402

SECTIONS = {
    'start': 'how soon the commands and the robot are ready',
    'live': 'the running robot, by topics, `wordref say`, the console and speech',
    'nodes': 'the vision and recorder nodes, each alone',
    'recovery': 'how soon the teaching goes on after a node is killed',
    'offline': 'a memory, by commands and from Python',
    'tools': 'segment, transcribe, simulate, evaluate and match',
    'bags': 'learning from bags, and playing them',
    'growth': 'time and memory at ten times the size',
    'senses': 'seeing and hearing, beside their peers',
    'kernels': "the thesis's learning kernels, beside their peers",
}


def parse() -> argparse.Namespace:
    """Read the command line."""
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog='sections:\n' + '\n'.join(f'  {name:9}{text}' for name, text in SECTIONS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        'sections', nargs='*', metavar='SECTION[.PART]', help='all by default; a part is a function'
    )
    parser.add_argument(
        '--seed',
        type=int,
        default=int(time.strftime('%Y%m%d')),
        help="of the simulated inputs (today's date, so that nothing was tuned on them)",
    )
    parser.add_argument('--tiny', action='store_true', help='only try the benchmarks themselves')
    arguments = parser.parse_args()
    for choice in arguments.sections:
        if choice.partition('.')[0] not in SECTIONS:
            parser.error(f'there is no section {choice!r}; choose from {", ".join(SECTIONS)}')
    return arguments


def run(choice: str, options: list[str]) -> tuple[str, str, int, int, str]:
    """Run a section in a process of its own, and give its row of the summary."""
    section, _, part = choice.partition('.')
    print(f'\n## {choice}: {SECTIONS[section]}', flush=True)
    command = [sys.executable, '-m', f'benchmarks.speed.{section}', *options]
    command += ['--part', part] if part else []
    start, missed, skipped = time.monotonic(), 0, 0
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout or ():
            print(line, end='', flush=True)
            missed += line.count(MISSED)
            skipped += line.startswith('Skipped')
    outcome = 'failed' if process.returncode else 'ran'
    return choice, outcome, missed, skipped, duration(time.monotonic() - start)


def main() -> int:
    """Run the sections, and give the exit status."""
    arguments = parse()
    options = ['--seed', str(arguments.seed), *['--tiny'] * arguments.tiny]
    print(
        f'# Speed\n\nPython {platform.python_version()} on {len(os.sched_getaffinity(0))} cores, '
        f'whose load is {os.getloadavg()[0]:.1f} beforehand; `{" ".join(options)}`. '
        'Toys, tables, tutors and bags are simulated.'
    )
    rows = [run(choice, options) for choice in arguments.sections or SECTIONS]
    print_table('## Summary', ('section', 'outcome', 'targets missed', 'skipped', 'took'), rows)
    return any('failed' in row for row in rows)


if __name__ == '__main__':
    sys.exit(main())
