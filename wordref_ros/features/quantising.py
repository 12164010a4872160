"""Vector quantisation, which turns a signal into events that can be counted."""

import warnings
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Points: TypeAlias = NDArray[np.float32]
"""(points, dimensions)."""

_POINTS_A_CODEWORD = 100  # more take longer to cluster, and hardly move the centres
_ROUNDS = 15


def codewords(points: Points, count: int, random: np.random.Generator) -> Points:
    """Find `count` centres by k-means. With too few points, some centres are the same."""
    from scipy.cluster.vq import kmeans2

    sample = points[random.permutation(len(points))[: count * _POINTS_A_CODEWORD]]
    with warnings.catch_warnings():
        warnings.filterwarnings('ignore', 'One of the clusters is empty')  # it keeps its centre
        start = np.resize(sample, (count, points.shape[1]))
        centres: Points = kmeans2(sample, start, _ROUNDS, minit='matrix')[0]
    return centres


def nearest(points: Points, centres: Points, count: int) -> NDArray[np.int32]:
    """Give the numbers of each point's `count` nearest centres: (points, count)."""
    distances = (centres**2).sum(axis=1) - 2 * points @ centres.T
    found = np.empty((len(points), count), np.int32)
    for rank in range(count):
        found[:, rank] = distances.argmin(axis=1)
        distances[np.arange(len(points)), found[:, rank]] = np.inf
    return found
