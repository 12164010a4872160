"""`wordref play`: replay a bag through the live nodes."""

import argparse
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from threading import Event, Thread

from wordref_ros.cli.options import add_topic_options
from wordref_ros.cli.teach import start_robot
from wordref_ros.errors import WordrefError
from wordref_ros.recording.bags import TOPICS
from wordref_ros.ros.arguments import ARGUMENTS, parse_arguments, resolve
from wordref_ros.ros.environment import require_ros
from wordref_ros.ros.setups import Setup
from wordref_ros.ros.table import replay_arguments

_LOOK_ROUND = 2.0  # seconds; the player itself refuses a robot that is discovered later


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument('bag', metavar='BAG', help=ARGUMENTS['bag'].help)
    parser.add_argument(
        'arguments', nargs='*', metavar='NAME:=VALUE', help='the arguments of wordref teach'
    )
    parser.add_argument('--rate', help=ARGUMENTS['rate'].help)
    parser.add_argument(
        '--publish-only',
        action='store_true',
        help="start no nodes, and teach the robot that is running, on the setup's camera topics; "
        'this is the default if that robot has use_sim_time:=true',
    )
    add_topic_options(parser)


def run(arguments: argparse.Namespace) -> int:
    """Start a robot and play to it, or play to the one that is waiting for a clock."""
    given = parse_arguments(arguments.arguments)
    given |= {name: value for name in ('bag', 'rate', *TOPICS) if (value := vars(arguments)[name])}
    given = replay_arguments(given)
    require_ros()
    return 0 if _play_to_running_robot(given, arguments.publish_only) else start_robot(given)


def _play_to_running_robot(given: dict[str, str], is_wanted: bool) -> bool:
    from wordref_ros.recording.bags.recorded import RecordedSession
    from wordref_ros.ros import topics
    from wordref_ros.ros.client import client
    from wordref_ros.ros.player import CLOCK, Player

    with client(sends_images=True) as port:

        def learner_hears(topic: str) -> bool:
            return 'learner' in port.listeners(topic)

        if not is_wanted:
            if not port.wait(lambda: learner_hears(topics.UTTERANCE.name), _LOOK_ROUND):
                return False
            if not port.wait(lambda: learner_hears(CLOCK), _LOOK_ROUND):
                raise WordrefError(
                    'a live robot is running in this ROS domain: set another ROS_DOMAIN_ID, '
                    'or give --publish-only to add these lessons to its memory'
                )
            if others := given.keys() - {'bag', 'rate', 'setup', 'language', 'set', *TOPICS}:
                raise WordrefError(f'a robot is running already, so {min(others)}:= comes too late')
        setup = _towards_running_robot(given)
        player = Player(port, setup)
        done = Event()
        spinner = Thread(target=port.wait, args=(done.is_set, float('inf')))
        spinner.start()
        try:
            with closing(RecordedSession(Path(setup.bag), setup.reading)) as session:
                player.play(session)
        finally:
            done.set()
            spinner.join()
    return True


def _towards_running_robot(given: dict[str, str]) -> Setup:
    """Aim the replay at the topics of the setup's own camera."""
    setup = resolve(given)
    camera = resolve({name: given[name] for name in given.keys() & {'setup'}}).camera
    if '/compressed' in f'{camera.colour}{camera.depth}' or (
        camera.depth and not setup.camera.depth
    ):
        raise WordrefError(
            'the setup wants compressed images, or depth that the bag lacks; name the running '
            "robot's setup, or stop it and let wordref play start the nodes"
        )
    return replace(setup, camera=camera)
