"""Objects shown until Img2T reaches 90% on simulated S-OBJ-C, from pictures and full sentences.

It also draws docs/images/learning-curves.png. Given other descriptors, as in
`python -m benchmarks.accuracy.learning_curves hog lab`, it runs only `aligned` and draws nothing.
"""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import ClassVar

import numpy as np
from matplotlib.figure import Figure
from threadpoolctl import threadpool_limits

from benchmarks import ROOT
from wordref_ros import hub
from wordref_ros.evaluation.curves import Curve
from wordref_ros.evaluation.material import Material, prepare
from wordref_ros.evaluation.runner import Setup, run
from wordref_ros.evaluation.simulated import SimulatedSource
from wordref_ros.features import COLOURS, SHAPES
from wordref_ros.features.senses import Senses
from wordref_ros.learning.cooccurrence import CooccurrenceLearner
from wordref_ros.learning.protocol import Percept
from wordref_ros.messages.words import Guess
from wordref_ros.recording.examples import Reader
from wordref_ros.simulation.datasets import simulate
from wordref_ros.simulation.speaker import Speaker

SEEDS = range(20)  # settings were chosen on seeds from 1000
DRAWS = 4  # of the objects and pictures; each seed has its own order and mishearings
MISHEARD = 0.3
FIGURE = ROOT / 'docs' / 'images' / 'learning-curves.png'
DESCRIPTORS = sys.argv[1:]


class Limit(CooccurrenceLearner):
    """No learner can do better: it is told the truth, and knows each word once it has heard it."""

    truths: ClassVar[dict[bytes, dict[str, str]]] = {}

    def describe(self, thing: Percept) -> list[Guess]:
        """Give the true words that have been heard, and a wrong guess for the others."""
        truth = self.truths[thing['shape'].tobytes()].items()
        return [Guess(w, c, 1) if w in self._heard else Guess(f'{c}?', c, 0) for w, c in truth]


@dataclass(frozen=True)
class Entrant:
    """A learner with its curiosity, and the most objects that it is shown."""

    learner: str
    curiosity: str = 'none'
    limit: int = 117


ENTRANTS = {
    'limit': Entrant(f'{__name__}:Limit'),
    'aligned': Entrant('aligned', limit=60),
    'aligned + gain': Entrant('aligned', 'gain', limit=36),
    'nmf': Entrant('nmf'),
    'lda': Entrant('lda'),
    'cooccurrence': Entrant('cooccurrence'),
}


@cache
def pictures(draw: int) -> Material:
    """Take one draw through the robot's own vision and language code."""
    data = simulate('S-OBJ-C', draw)
    train, test = SimulatedSource('train', data.train), SimulatedSource('test', data.test)
    shape, colour = DESCRIPTORS or (SHAPES.default, COLOURS.default)
    senses = Senses(shape, colour, cache=hub.cache_folder())
    material = prepare(train, test, Reader('fr', {}), senses).material
    for item in material.test:
        truth = {word: material.channels[word] for word in item.truth}
        Limit.truths[item.objects[0]['shape'].tobytes()] = truth
    return material


def misheard(material: Material, seed: int) -> Material:
    """Lose both keywords of some sentences, as the thesis's recogniser did (3.1)."""
    speaker, items = Speaker(seed=seed), list(material.train)
    for at in np.random.default_rng(seed).permutation(len(items))[: round(MISHEARD * len(items))]:
        item = items[at]
        words = speaker.mishear(' '.join(item.wording.words), item.truth).split()
        items[at] = replace(item, wording=replace(item.wording, words=tuple(words)))
    return replace(material, train=tuple(items))


def curve(entrant: Entrant, at_once: int, *, noisy: bool) -> Curve:
    """Run every seed. The thesis's learners are slow, and are scored after every third object."""
    is_thesis = entrant.learner in ('nmf', 'lda')
    setup = Setup(
        entrant.learner,
        entrant.curiosity,
        at_once=at_once,
        limit=entrant.limit,
        every=1 if entrant.learner == 'aligned' or entrant is ENTRANTS['limit'] else 3 // at_once,
        measures=('img2t', 'dared', 'strongest') if is_thesis else ('img2t', 'dared'),
    )
    materials = [pictures(seed % DRAWS) for seed in SEEDS]
    if noisy:
        materials = [misheard(material, seed) for seed, material in enumerate(materials)]
    return Curve(setup, [run(material, setup, seed) for seed, material in enumerate(materials)])


def draw(curves: Mapping[str, Curve]) -> None:
    """Draw each median, in the band between its quartiles."""
    figure = Figure((7.2, 3.9), dpi=150, layout='constrained')
    axes = figure.subplots()
    lines = [
        ('aligned + gain', 'img2t', 'aligned, choosing its objects (gain)', '#009e73', '-'),
        ('aligned', 'img2t', 'aligned', '#0072b2', '-'),
        ('limit', 'img2t', 'limit: each word known once heard', '#333333', ':'),
        ('nmf', 'strongest', 'nmf, answering as in the thesis', '#d55e00', '-'),
        ('lda', 'strongest', 'lda, answering as in the thesis', '#cc79a7', '-'),
        ('nmf', 'img2t', "nmf, answering with wordref's grounding", '#d55e00', '--'),
        ('lda', 'img2t', "lda, answering with wordref's grounding", '#cc79a7', '--'),
    ]
    for name, measure, label, colour, style in lines:
        taught, (low, median, high) = curves[name].taught, 100 * curves[name].quartiles(measure)
        axes.plot(taught, median, style, color=colour, label=label)
        if style == '-':
            axes.fill_between(taught, low, high, color=colour, alpha=0.14, linewidth=0)
    axes.axhline(90, color='#aab2bd', linewidth=0.8, zorder=0)
    axes.set(xlim=(0, ENTRANTS['aligned'].limit), ylim=(0, 102), yticks=[0, 25, 50, 75, 90, 100])
    axes.set(
        xlabel='objects shown, each with one sentence', ylabel='new views described (Img2T, %)'
    )
    axes.set_title(f'Simulated S-OBJ-C: median and quartiles of {len(SEEDS)} seeds', loc='left')
    axes.spines[['top', 'right']].set_visible(False)
    axes.legend(loc='lower right', frameon=False)
    FIGURE.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(FIGURE)


def report(title: str, names: Sequence[str], at_once: int, *, noisy: bool = False) -> None:
    """Print one scenario's rows, and draw the plainest."""
    curves = {}
    for name in names:
        curves[name] = result = curve(ENTRANTS[name], at_once, noisy=noisy)
        counts = [
            f'{result.needed(measure):g}' if measure in result.setup.measures else ''
            for measure in ('img2t', 'dared', 'strongest')
        ]
        cells = ''.join(f'{count.replace("inf", "never"):>11}' for count in counts)
        print(f'{title:<22}{name:<16}{cells}{result.final("img2t"):>8.2f}', flush=True)
    if (at_once, noisy, DESCRIPTORS) == (1, False, []):
        draw(curves)


def main() -> None:
    """Print the median, over seeds, of the objects shown when each score first reached 90%."""
    names = [name for name in ENTRANTS if not DESCRIPTORS or name.startswith(('aligned', 'limit'))]
    passive = [name for name in names if ENTRANTS[name].curiosity == 'none']
    print(f'{"":<38}{"best word":>11}{"dared":>11}{"strongest":>11}{"at end":>8}')
    report('1 at a time', names, 1)
    report('2 at a time', passive, 2)
    report('3 at a time', names, 3)
    report(f'1, {MISHEARD:.0%} misheard', passive, 1, noisy=True)


if __name__ == '__main__':
    with threadpool_limits(1):
        main()
