"""The robot's learner with no words: it pairs the sound of each sentence with what is in view."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import uniform_filter1d
from scipy.sparse import csr_matrix

from wordref_ros.features.cepstra import HOP, WINDOW, cepstra
from wordref_ros.learning.histograms import Layout, Matrix, with_room
from wordref_ros.learning.multimodal.canonical import CanonicalSpace, relevance, unit
from wordref_ros.learning.multimodal.ear import Ear, Speech
from wordref_ros.learning.multimodal.matcher import Seed
from wordref_ros.learning.protocol import Percept
from wordref_ros.messages.arrays import Sound

_ALIKE = 0.05  # a squared Hellinger distance, from 0 to 1, within which two views are of one thing
_QUIET = 0.25  # of the way from a sentence's weakest frame to its loudest
_CANDIDATES = 5  # lessons searched for a name
_SYLLABLE = 15  # frames
_MARGIN = 4  # frames kept on each side of a name, whose edges say little


@dataclass(frozen=True)
class Stretch:
    """Part of a lesson's sound: the lesson's place among those learnt, and two sample numbers."""

    lesson: int
    start: int
    end: int


@dataclass(frozen=True)
class _Fitted:
    ear: Ear
    sounds: csr_matrix
    weights: Matrix  # of each column of a sight
    space: CanonicalSpace


class AcousticLearner:
    """Taking a lesson is quick; the first question after it fits all the lessons afresh.

    Args:
        seed: Of the codebooks.
    """

    def __init__(self, *, seed: Seed = 0) -> None:
        self._seed = seed
        self._speech: list[Speech] = []
        self._offsets: list[int] = []  # the frames of silence cut from the start of each
        self._layout = Layout()
        self._rows = np.zeros((0, 0), np.float32)  # the sights, then room for more
        self._fitted: _Fitted | None = None

    def learn(self, objects: Sequence[Percept], sound: Sound) -> None:
        """Take one sentence, and the objects that it was about."""
        layout = self._layout.including(objects)
        sight = layout.rows(objects).mean(axis=0)
        speech, offset = _trimmed(sound)
        if layout is not self._layout:
            self._rows = layout.widen(self._rows, self._layout)
        self._rows = with_room(self._rows, len(self._speech) + 1)
        self._rows[len(self._speech)] = sight
        self._speech.append(speech)
        self._offsets.append(offset)
        self._layout, self._fitted = layout, None

    def find(self, sound: Sound, objects: Sequence[Percept]) -> list[float]:
        """Score from 0 to 1 how well each object fits what was said."""
        if len(self._speech) < 2 or not objects:
            return [0.0] * len(objects)
        fitted = self._fit()
        heard = fitted.ear.histograms([_trimmed(sound)[0]])
        fits = fitted.space.similarities('sound', heard, 'sight', self._histograms(objects))
        return list(map(float, fits[0].clip(0, 1)))

    def name(self, thing: Percept) -> Stretch | None:
        """Find the speech that best names an object; None if it is like nothing taught."""
        if not self._speech or self._is_strange(thing):
            return None
        fitted = self._fit()
        cosines = fitted.space.pairs @ fitted.space.place('sight', self._histograms([thing]))[0]
        about = cosines.clip(0, 1) ** 2
        best = np.argsort(-about, kind='stable')[:_CANDIDATES]
        if (about > about.max() / 2).sum() < 2:  # one sentence cannot tell its name from the rest
            return self._stretch(int(best[0]), 0, len(self._speech[best[0]].cepstra))
        found = [self._keyword(int(at), about) for at in best if about[at] > about.max() / 2]
        return max(found, key=lambda scored: scored[0])[1]

    def interest(self, thing: Percept) -> float:
        """Give 1 for a new object, and less the more often its like has been taught."""
        if not self._speech:
            return 1.0
        return 1 / (1 + float(np.exp(-self._distances(thing) / _ALIKE).sum()))

    @property
    def _sights(self) -> Matrix:
        return self._rows[: len(self._speech)]

    def _fit(self) -> _Fitted:
        if self._fitted is None:
            random = np.random.default_rng(self._seed)
            ear = Ear.fit(self._speech, random)
            sounds = ear.histograms(self._speech)
            channels = [csr_matrix(self._sights[:, span]) for span in self._layout.spans.values()]
            # A tutor who names only shapes should not have a new colour taken for a new thing.
            weights = np.repeat(relevance(sounds, channels), [one.shape[1] for one in channels])
            examples = {'sound': sounds, 'sight': csr_matrix(self._sights * weights)}
            self._fitted = _Fitted(ear, sounds, weights, CanonicalSpace.fit(examples, random))
        return self._fitted

    def _histograms(self, objects: Sequence[Percept]) -> csr_matrix:
        return csr_matrix(self._layout.rows(objects) * self._fit().weights)

    def _distances(self, thing: Percept) -> Matrix:
        seen = unit(np.sqrt(self._layout.rows([thing])))[0]
        distances: Matrix = 1 - unit(np.sqrt(self._sights)) @ seen
        return distances

    def _is_strange(self, thing: Percept) -> bool:
        """Tell whether it is further from every object taught than those are from each other."""
        centre = unit(np.sqrt(self._sights)).mean(axis=0)
        return bool(self._distances(thing).min() > max(1 - float(centre @ centre), _ALIKE))

    def _keyword(self, lesson: int, about: Matrix) -> tuple[float, Stretch]:
        """Find the run of a lesson's frames that other lessons about the object most share."""
        fitted = self._fit()
        weights = np.stack([about, 1 - about])
        weights[:, lesson] = 0
        inside, outside = weights @ fitted.sounds
        usual = (inside + outside + 1) / (inside + outside + 1).sum()
        # The evidence of each event: its rate beside the object, drawn towards its usual rate.
        evidence = np.log((inside / max(inside.sum(), 1) + usual) / (2 * usual))
        [plain] = fitted.ear.standardised([self._speech[lesson]])
        frames, events = fitted.ear.hac.events(plain)
        totals = np.bincount(frames, evidence[events], len(plain))
        scores = totals / np.maximum(np.bincount(frames, minlength=len(plain)), 1)
        smooth = uniform_filter1d(scores, _SYLLABLE)
        # The run with the greatest sum, once a third of the peak is taken from every frame.
        sums = np.concatenate([[0], np.cumsum(smooth - smooth.max() / 3)])
        end = int((sums - np.minimum.accumulate(sums)).argmax())
        if not end:
            return 0.0, self._stretch(lesson, 0, len(plain))
        start = int(sums[:end].argmin())
        return float(scores[start:end].sum()), self._stretch(lesson, start, end)

    def _stretch(self, lesson: int, start: int, end: int) -> Stretch:
        offset = self._offsets[lesson]
        first, last = max(offset + start - _MARGIN, 0), offset + end + _MARGIN
        return Stretch(lesson, first * HOP, last * HOP + WINDOW)


def _trimmed(sound: Sound) -> tuple[Speech, int]:
    """Describe a sentence without the quiet round it; also give the frames cut from its start."""
    frames = cepstra(sound)
    level = frames[:, 0] - frames[:, 0].min()
    loud = np.flatnonzero(level >= _QUIET * level.max())
    start = max(int(loud[0]) - _MARGIN, 0)
    return Speech(frames[start : loud[-1] + 1 + _MARGIN]), start
