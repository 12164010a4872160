"""The whole robot, with its defaults, taught aloud in English through a PulseAudio null sink.

The table and the pointing hand are simulated, and the tutor has Piper's voices. It measures the
quiz, and the wait from the end of a sentence to the first sound of the reply.
"""

import statistics
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.harness.needs import sound_server
from benchmarks.harness.stage import Table, Voice, private_graph
from wordref_ros.simulation.curriculum import Curriculum

OPENERS = ('This is a', 'Here is a', 'Look at the', "That's a", 'I have a')
QUESTION = 'What is this?'


def spoken_session(table: Table, voice: Voice) -> float:
    """Teach 4 shapes and 4 colours, with one slip that is corrected, and give the quiz's Img2T."""
    curriculum = Curriculum(lessons=24, shapes=('ring', 'cup', 'book', 'car'))
    lessons, quiz = curriculum.plan(np.random.default_rng(0))
    openers = cycle(OPENERS)
    for number, things in enumerate(lessons):
        for place, thing in enumerate(table.lay(things)):
            table.point(thing)
            if (number, place) == (3, 0):
                voice.say(f'This is a {thing.colour} {things[1].shape}.')
                voice.say(f'No, it is a {thing.colour} {thing.shape}.')
            else:
                voice.say(f'{next(openers)} {thing.colour} {thing.shape}.')
    scores = []
    for things in quiz:
        for thing in table.lay(things):
            table.point(thing)
            said = set(voice.say(QUESTION).split(',')[0].split()) - {'I', 'would', 'say'}
            truth = {thing.shape, thing.colour}
            scores.append(len(said & truth) / len(said | truth))
    return statistics.mean(scores)


def main() -> None:
    """Print the figures."""
    with (
        TemporaryDirectory() as folder,
        sound_server() as room,
        private_graph(Path(folder)) as graph,
    ):
        table, voice = Table(graph, seed=0), Voice(graph, room)
        choices = 'language:=en', 'memory:=temporary', 'curiosity:=none', 'console:=none'
        graph.wordref('teach', *choices, environment={'ROS_HOME': folder})
        graph.until_listening()
        img2t = spoken_session(table, voice)
    wait = statistics.median(voice.waits)
    print(f'quiz Img2T, spoken session (simulated)      {img2t:.2f}')
    print(f'end of speech to first sound, median of {len(voice.waits)}  {wait:.2f} s')


if __name__ == '__main__':
    main()
