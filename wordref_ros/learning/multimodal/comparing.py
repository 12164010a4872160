"""The paper's read-out: three spaces to compare in, and three metrics (IV-A)."""

from collections.abc import Mapping
from typing import Literal

import msgspec
import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import xlogy

from wordref_ros.learning.histograms import Matrix
from wordref_ros.learning.multimodal.nmf import Modalities, MultimodalNmf

Metric = Literal['kl', 'euclidean', 'cosine']
METRICS: tuple[Metric, ...] = ('kl', 'euclidean', 'cosine')

_TINY = np.float32(1e-12)


class DictionarySpace(msgspec.Struct, frozen=True, tag='paper'):
    """A dictionary, and how examples are compared through it.

    Attributes:
        nmf: The dictionary.
        space: `internal` for the coefficients, or the modality of the tests or of the references.
        metric: What says that two things are close.
        updates: Of the coefficients of each example.
    """

    nmf: MultimodalNmf
    space: str = 'internal'
    metric: Metric = 'cosine'
    updates: int = 50

    def similarities(
        self, test: str, tests: csr_matrix, reference: str, references: csr_matrix
    ) -> Matrix:
        """Give a number for each test and reference, which is higher the closer they are."""
        given = {test: tests, reference: references}
        codes = {name: self.nmf.encode({name: rows}, self.updates) for name, rows in given.items()}
        return self.compared(test, reference, given, codes)

    def compared(
        self, test: str, reference: str, given: Modalities, codes: Mapping[str, Matrix]
    ) -> Matrix:
        """Do as `similarities`, for examples whose coefficients are known."""
        if self.space == reference:
            return self.compared(reference, test, given, codes).T
        if self.space == test:
            expected = self.nmf.expected(codes[reference], test)
            return closeness(self.nmf.observed(given[test], test), expected, self.metric)
        return closeness(csr_matrix(codes[test]), codes[reference], self.metric)


def closeness(observed: csr_matrix, expected: Matrix, metric: Metric) -> Matrix:
    """Give the cosine, or minus the squared distance or divergence: (observed, expected)."""
    result: Matrix
    if metric == 'kl':
        terms = observed.copy()
        terms.data = xlogy(terms.data, terms.data) - terms.data
        own = np.asarray(terms.sum(axis=1))
        result = observed @ np.log(expected + _TINY).T - own - expected.sum(axis=1)
    else:
        products = observed @ expected.T
        these, those = np.asarray(observed.power(2).sum(axis=1)), (expected**2).sum(axis=1)
        if metric == 'cosine':
            result = products / (np.sqrt(these * those) + _TINY)
        else:
            result = 2 * products - these - those
    return result
