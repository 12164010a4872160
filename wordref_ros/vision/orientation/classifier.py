"""The thesis's third method (section 2.1.1.1): recognise the object, turn it as first seen."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from wordref_ros.errors import WordrefError
from wordref_ros.messages.scene import View
from wordref_ros.vision.gradients import cell_histograms
from wordref_ros.vision.orientation.box import Box
from wordref_ros.vision.views import square_crop

Floats = NDArray[np.float64]

_SIDE, _CELL, _BINS = 128, 32, 6
_LENGTH = 3 * 3 * 4 * _BINS  # blocks of 2 by 2 cells, one cell apart
_CAPACITY = 256  # objects; past it, the oldest is forgotten
_SYMMETRIC = 0.9  # the correlation from which a turned object counts as unchanged
_STEPS, _RATE = 60, 4.0
_BIAS = -6.0  # fixed, so that what resembles no known object is refused by every classifier


class Classifier:
    """One logistic classifier of HOG for each object met, trained online by SGD.

    Args:
        sure: The confidence from which an object is left as it is, once its box is squared up.
        familiar: The confidence below which, at every quarter turn, it is learnt as a new object.
        seed: For the order of training examples.
    """

    def __init__(self, *, sure: float = 0.95, familiar: float = 0.1, seed: int = 0) -> None:
        if not 0 < familiar <= sure < 1:
            raise WordrefError(f'need 0 < familiar <= sure < 1, not {familiar} and {sure}')
        self._sure, self._familiar = sure, familiar
        self._random = np.random.default_rng(seed)
        self._weights = np.zeros((0, _LENGTH))  # a row an object
        self._examples = np.zeros((0, _LENGTH))  # each object at its reference orientation

    def angle(self, view: View) -> float:
        """Give the degrees anticlockwise to the reference orientation, learning a new object."""
        squared = Box().angle(view)
        turns = np.array([_hog(view, squared + 90 * quarters) for quarters in range(4)])
        confidences = _logistic(turns @ self._weights.T).max(axis=1, initial=0)
        if confidences[0] >= self._sure:
            return squared
        if confidences.max() >= self._familiar:
            return squared + 90 * int(confidences.argmax())
        self._learn(turns)
        return squared

    def _learn(self, turns: Floats) -> None:
        new = turns[0]
        self._examples = np.vstack([self._examples, new])[-_CAPACITY:]
        self._weights = np.vstack([self._weights, np.zeros(_LENGTH)])[-_CAPACITY:]
        wrong_turns = turns[turns @ new < _SYMMETRIC]
        count = len(self._examples)
        for _ in range(_STEPS):
            for wrong in wrong_turns:
                self._weights[-1] -= _RATE * _logistic(self._weights[-1] @ wrong) * wrong
            for known in (self._random.integers(count), count - 1):
                example = self._examples[known]
                errors = (np.arange(count) == known) - _logistic(self._weights @ example)
                self._weights += _RATE * np.outer(errors, example)


def _logistic(scores: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh((scores + _BIAS) / 2)


def _hog(view: View, angle: float) -> Floats:
    """Give the thesis's HOG for this task, centred and of unit length."""
    cells = cell_histograms(square_crop(view, _SIDE, angle, margin=0.03), _CELL, _BINS)
    blocks = sliding_window_view(cells, (2, 2, _BINS)).reshape(-1, 4 * _BINS)
    features = np.sqrt(blocks / (blocks.sum(axis=1, keepdims=True) + 1e-9)).ravel()
    features -= features.mean()
    unit: Floats = features / (np.linalg.norm(features) + 1e-9)
    return unit
