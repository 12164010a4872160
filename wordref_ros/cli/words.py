"""`wordref words`: the words that a memory has learnt."""

import argparse
from contextlib import closing

import msgspec

from wordref_ros.cli.options import add_robot_options, open_robot
from wordref_ros.cli.output import add_json_option, print_json, print_table
from wordref_ros.learning import ACOUSTIC, LEARNERS
from wordref_ros.messages.words import Word, encode_lexicon
from wordref_ros.tutoring.memory import Memory
from wordref_ros.tutoring.recipe import code_digest


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    add_robot_options(parser)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    """Print the lexicon, the surest words first."""
    words = _cached(arguments)
    if words is None:
        with open_robot(arguments, read_only=True) as robot:
            words = robot.words()
    if arguments.json:
        print_json(msgspec.Raw(encode_lexicon(words)))
        return
    print_table(
        ('word', 'names', 'confidence', 'lessons', 'forms'),
        [
            (w.word, w.referent or w.channel, w.confidence, w.lessons, ' '.join(w.forms))
            for w in words
        ],
    )


def _cached(arguments: argparse.Namespace) -> list[Word] | None:
    """Give the lexicon that the last writer left, where that is the one asked for."""
    if arguments.learner or arguments.shape or arguments.colour or arguments.set:
        return None
    with closing(Memory(arguments.memory)) as memory:
        summary, recipe = memory.derived.summary(), memory.derived.recipe()
    if recipe and recipe.learner == ACOUSTIC:
        LEARNERS.check(ACOUSTIC)  # which says that it has no words
    return summary.words if summary and summary.code == code_digest() else None
