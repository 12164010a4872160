"""`wordref say`: type one sentence to a running robot."""

import argparse

from wordref_ros.cli.output import add_json_option, print_json, stdout_on_stderr
from wordref_ros.errors import WordrefError
from wordref_ros.messages.talk import printable
from wordref_ros.ros.environment import require_ros


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument('text', nargs='+', metavar='TEXT', help='what the tutor says')
    parser.add_argument(
        '--timeout', type=float, default=30, metavar='S', help='seconds to wait for the reply (30)'
    )
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    """Print the robot's reply."""
    text = printable(' '.join(arguments.text)).strip()
    if not text:
        raise WordrefError('there is nothing to say: the sentence is empty')
    require_ros()
    from wordref_ros.ros.client import say

    with stdout_on_stderr():
        reply = say(text, arguments.timeout)
    if arguments.json:
        print_json({'text': text, 'reply': reply.text, 'lesson': reply.lesson})
    else:
        print(printable(reply.text))
