"""The options that several commands share."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from wordref_ros.features import COLOURS, SHAPES
from wordref_ros.language import LANGUAGES
from wordref_ros.learning import LEARNERS
from wordref_ros.parts import parse_settings
from wordref_ros.recording.bags import TOPICS, Reading
from wordref_ros.tutoring import default_memory

if TYPE_CHECKING:
    from wordref_ros.robot import Robot, Source


def add_memory_option(parser: argparse.ArgumentParser) -> None:
    """Offer `--memory`."""
    parser.add_argument(
        '--memory',
        type=lambda name: Path(name).expanduser(),
        default=default_memory(),
        metavar='FILE',
        help="the memory (the live robot's: wordref/memory.db under $ROS_HOME)",
    )


def add_settings_option(parser: argparse.ArgumentParser) -> None:
    """Offer `--set`."""
    parser.add_argument(
        '--set', action='append', default=[], metavar='KEY=VALUE', help='a parameter of a part'
    )


def add_robot_options(parser: argparse.ArgumentParser) -> None:
    """Offer a memory, and the parts through which it is read."""
    add_memory_option(parser)
    for family in (LEARNERS, SHAPES, COLOURS):
        parser.add_argument(
            f'--{family.role}',
            metavar='NAME',
            help=f'{", ".join(family.choices)} or module:Class '
            f'(as the memory was last taught, else {family.default})',
        )
    parser.add_argument(
        '--language',
        choices=LANGUAGES,
        help=f"(that of the memory's last lesson, else {LANGUAGES[0]})",
    )
    add_settings_option(parser)


def open_robot(arguments: argparse.Namespace, *, read_only: bool) -> 'Robot':
    """Open the memory as `add_robot_options` were given."""
    from wordref_ros.robot import Robot

    return Robot(
        arguments.memory,
        learner=arguments.learner,
        shape=arguments.shape,
        colour=arguments.colour,
        language=arguments.language,
        settings=parse_settings(arguments.set),
        read_only=read_only,
    )


def add_bag_options(parser: argparse.ArgumentParser) -> None:
    """Offer the ways to read a bag."""
    group = parser.add_argument_group('bags; to name a topic is also to resegment')
    group.add_argument(
        '--resegment',
        action='store_true',
        help='work the lessons out again from the camera, even if the bag holds them',
    )
    add_topic_options(group)


def add_topic_options(parser: argparse._ActionsContainer) -> None:
    """Offer to choose among a bag's topics."""
    for role, summary in TOPICS.items():
        parser.add_argument(f'--{role.replace("_", "-")}', metavar='TOPIC', help=summary)


def reading_of(arguments: argparse.Namespace) -> Reading:
    """Give what `add_bag_options` were given."""
    return Reading(arguments.resegment, **{role: getattr(arguments, role) for role in TOPICS})


def add_source_arguments(parser: argparse.ArgumentParser) -> None:
    """Take a picture, with its depth if it has any, or a table."""
    parser.add_argument('source', metavar='SOURCE', help='a picture, or a lesson table (.csv)')
    parser.add_argument('--depth', type=Path, metavar='PNG', help="the picture's 16-bit depth")
    parser.add_argument('--camera', type=Path, metavar='JSON', help="the camera's intrinsics")


def source_of(arguments: argparse.Namespace) -> 'Source':
    """Give what `add_source_arguments` were given."""
    from wordref_ros.recording.frames import read_frame

    if arguments.depth or arguments.camera:
        return read_frame(Path(arguments.source), arguments.depth, arguments.camera)
    return str(arguments.source)
