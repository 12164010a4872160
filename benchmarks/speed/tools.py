"""The commands that need no memory, each timed whole, on a small input and on a large one."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import soundfile

from benchmarks.harness.clocks import seconds, wordref
from benchmarks.harness.needs import data_set
from benchmarks.harness.report import duration, print_table
from benchmarks.harness.section import Run, perform
from benchmarks.harness.toys import TEN_VGAS, sentences, toys, write_frame
from support.gestures import pair_table
from wordref_ros import evaluate as evaluate_in_python
from wordref_ros.messages.arrays import SAMPLE_RATE
from wordref_ros.simulation.renderer import VGA, Renderer


def time_commands(title: str, cases: Mapping[str, Sequence[object]], *, warm: bool = True) -> None:
    """Print the cost of each command. The first runs twice, since a first run may compile."""
    if warm:
        wordref(*next(iter(cases.values())))
    rows = [(case, *wordref(*words).cells) for case, words in cases.items()]
    print_table(title, ('input', 'waited', 'CPU', 'peak MB'), rows)


def segment(run: Run) -> None:
    """Find four toys, with depth and without."""
    things, cases = toys(4, run.random()), {}
    for camera in (VGA, TEN_VGAS):
        size, renderer = f'{camera.width}x{camera.height}', Renderer(camera=camera, seed=run.seed)
        image, depth, lens = write_frame(renderer.render(things)[0], run.scratch / size)
        cases[f'{size} with depth'] = ['segment', image, '--depth', depth, '--camera', lens]
        cases[size] = ['segment', image]
    time_commands('`wordref segment`', cases)


def transcribe(run: Run) -> None:
    """Write down one sentence, and a recording of many."""
    clips, cases = sentences(run.size(10, 2), run.random()), {}
    for count in (1, len(clips)):
        sound = np.concatenate([np.pad(clip, (0, SAMPLE_RATE)) for clip in clips[:count]])
        soundfile.write(file := run.scratch / f'{count}.wav', sound, SAMPLE_RATE)
        title = f'{count} of them, in {len(sound) / SAMPLE_RATE:.0f} s'
        cases[title] = ['transcribe', file, '--language', 'en']
    time_commands("`wordref transcribe`, on sentences in eSpeak's voice", cases)


def evaluate(run: Run) -> None:
    """Write a data set, and draw learning curves on it."""
    folder, most = run.scratch / 'set', run.size(117, 10)
    simulate = ['simulate', 'S-OBJ-C', folder, '--seed', run.seed]
    time_commands('`wordref simulate`', {'S-OBJ-C, 153 pictures': simulate}, warm=False)
    train, test = folder / 'train.csv', folder / 'test.csv'
    # The default descriptor's vectors are cached, which would flatter every run but the first.
    command = ['evaluate', train, '--test', test, '--shape', 'hog', '--limit', most]
    one, orders = ['--learner', 'aligned', '--repeats', 1], run.size(3, 1)
    cases = {
        '`aligned`, 1 order': [*command, *one],
        f'4 learners, {orders} orders, a report': [
            *(*command, '--repeats', orders, '--report', run.scratch / 'report')
        ],
    }
    time_commands(f'`wordref evaluate --shape hog`, on {most} lessons of it', cases, warm=False)
    options = {'shape': 'hog', 'limit': most, 'learner': 'aligned', 'repeats': 1}
    wait = seconds(partial(evaluate_in_python, train, test=test, **options))
    print(f'\nThe first of those takes {duration(wait)} from Python.')


def match(run: Run) -> None:
    """Pair real spoken digits with real gestures."""
    data_set('speech-digits')
    index = (data_set('skeleton-utd-mhad') / 'index.csv').read_text().splitlines()[1:]
    actions = run.random().permutation(sorted({row.split(',')[2] for row in index})).tolist()
    cases: dict[str, list[object]] = {}
    model = run.scratch / 'model.npz'
    for kinds, takes in ((3, 5), run.size((10, 15), (4, 5))):
        train, test = (
            pair_table(run.scratch / f'{side}{kinds}.csv', numbers, actions=actions[:kinds])
            for side, numbers in (('train', range(takes)), ('test', range(takes, takes + 2)))
        )
        cases[f'learn {kinds * takes} pairs, score {2 * kinds}'] = ['match', train, '--test', test]
    cases[f'learn {kinds * takes} pairs, save'] = ['match', train, '--save', model]
    cases[f'load, score {2 * kinds}'] = ['match', '--model', model, '--test', test]
    time_commands('`wordref match`', cases)


if __name__ == '__main__':
    perform(segment, transcribe, evaluate, match)
