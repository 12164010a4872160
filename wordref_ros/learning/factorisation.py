"""Non-negative matrix factorisation under the Kullback-Leibler divergence (equation 1.27).

Samples are rows, so that V (samples, features) is close to H (samples, k) @ W (k, features).
Nothing here knows what the features mean. A V that is mostly zeros has a path of its own, which
makes the same updates and visits only the other entries.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from wordref_ros.jit import kernel
from wordref_ros.learning.histograms import Matrix

if TYPE_CHECKING:
    from scipy.sparse import spmatrix

# Factors never fall below this: at zero they could not recover, and products of two smaller
# numbers would be denormal, which is many times slower.
_FLOOR = np.float32(1e-15)
_CHECK_EVERY = 10  # updates; the divergence costs about as much as an update
_LANES = 32  # the compiled loops take this many numbers at once, and any remainder one by one
_DENSE = 0.3  # the share of entries above which it is quicker to multiply whole matrices


def factorise(
    V: Matrix,
    H: Matrix,
    W: Matrix,
    updates: int,
    *,
    tolerance: float = 0.0,
    blocks: Sequence[slice] = (),
    observed: Matrix | None = None,
    prior: Matrix | None = None,
) -> tuple[Matrix, Matrix]:
    """Improve H and W by multiplicative updates, and give the new pair.

    Args:
        V: The samples.
        H: The coefficients to start from.
        W: The dictionary to start from. Its zeros stay zero, unless they fill a column.
        updates: The most updates to make.
        tolerance: Stop once an update changes the divergence by less than this.
        blocks: Columns of W that are scaled to sum to 1 in each row after each update (2.3.2).
        observed: Like V: 1 where it was measured and 0 where it is missing. None for all 1.
        prior: Like W: what samples outside V gave to each entry. It needs `blocks`.
    """
    floor = _FLOOR * ((W > 0) | ~W.any(axis=0))
    H, W = np.maximum(H, _FLOOR), np.maximum(W, floor)
    work = np.empty_like(V)
    previous = np.inf
    for update in range(1, updates + 1):
        _update_coefficients(V, H, W, _totals(W, observed), work)
        W *= H.T @ _ratio(V, H, W, work)
        usage = H.sum(axis=0)[:, None] if observed is None else H.T @ observed + _FLOOR
        if prior is not None:
            W += prior
            usage = usage + prior.sum(axis=1, keepdims=True) / len(blocks)
        W /= usage
        for block in blocks:
            W[:, block] /= W[:, block].sum(axis=1, keepdims=True) + _FLOOR
        np.maximum(W, floor, out=W)
        if tolerance and update % _CHECK_EVERY == 0:
            error = float(divergences(V, H, W, observed).sum())
            if abs(previous - error) < tolerance * _CHECK_EVERY:
                break
            previous = error
    return H, W


def encode(
    V: Matrix, W: Matrix, updates: int, observed: Matrix | None = None, H: Matrix | None = None
) -> Matrix:
    """Find the coefficients of samples in a fixed dictionary (equation 4.2), from H or from 1."""
    H = np.ones((len(V), len(W)), np.float32) if H is None else np.maximum(H, _FLOOR)
    W = np.maximum(W, _FLOOR)
    totals, work = _totals(W, observed), np.empty_like(V)
    for _ in range(updates):
        _update_coefficients(V, H, W, totals, work)
    return H


def factorise_sparse(V: 'spmatrix', H: Matrix, W: Matrix, updates: int) -> tuple[Matrix, Matrix]:
    """Do as `factorise` with no options, from a positive W."""
    if V.nnz > _DENSE * V.shape[0] * V.shape[1]:
        return factorise(V.toarray(), H, W, updates)
    return _update_sparse(V, H, W, updates, learn=True)


def encode_sparse(V: 'spmatrix', W: Matrix, updates: int) -> Matrix:
    """Do as `encode` with no options."""
    if V.nnz > _DENSE * V.shape[0] * V.shape[1]:
        return encode(V.toarray(), W, updates)
    return _update_sparse(V, np.ones((V.shape[0], len(W)), np.float32), W, updates, learn=False)[0]


def divergences(V: Matrix, H: Matrix, W: Matrix, observed: Matrix | None = None) -> Matrix:
    """Give the generalised divergence of each sample from its reconstruction (equation 1.24)."""
    offset = np.float32(1e-8)  # the thesis's, which keeps an unexplained feature's cost finite
    rebuilt = H @ W
    terms = V * np.log((V + offset) / (rebuilt + offset)) - V + rebuilt
    if observed is not None:
        terms *= observed
    errors: Matrix = np.maximum(terms.sum(axis=1), 0)
    return errors


def gini(rows: Matrix) -> Matrix:
    """Give the sparsity of each row, from 0 for even to 1 for a single entry (equation 3.4)."""
    size = rows.shape[1]
    if size == 1:
        return np.ones(len(rows), np.float32)
    ordered = np.sort(rows, axis=1).astype(np.float64) + _FLOOR
    weighted = ordered @ np.arange(size, 0, -1) / ordered.sum(axis=1)
    indices: Matrix = ((size + 1 - 2 * weighted) / (size - 1)).astype(np.float32)
    return indices


def _ratio(V: Matrix, H: Matrix, W: Matrix, work: Matrix) -> Matrix:
    np.matmul(H, W, out=work)
    return np.divide(V, work, out=work)


def _totals(W: Matrix, observed: Matrix | None) -> Matrix:
    totals: Matrix = W.sum(axis=1) if observed is None else observed @ W.T + _FLOOR
    return totals


def _update_coefficients(V: Matrix, H: Matrix, W: Matrix, totals: Matrix, work: Matrix) -> None:
    H *= _ratio(V, H, W, work) @ W.T
    H /= totals
    np.maximum(H, _FLOOR, out=H)


def _update_sparse(
    V: 'spmatrix', H: Matrix, W: Matrix, updates: int, *, learn: bool
) -> tuple[Matrix, Matrix]:
    columns, k = V.tocsc(), len(W)
    used = np.flatnonzero(np.diff(columns.indptr))
    starts = np.append(columns.indptr[used], columns.nnz).astype(np.uint32)
    rows, values = columns.indices.astype(np.uint32), columns.data.astype(np.float32)
    floor = _padded(np.full((1, k), _FLOOR))[0]
    totals = _padded(W.sum(axis=1)[None])[0]
    H, atoms = _padded(H), _padded(W.T[used])
    gains = np.zeros_like(H)
    _sweep(starts, rows, values, H, atoms, gains, floor[:0], floor)
    for _ in range(updates):
        H *= gains
        H /= np.maximum(totals, _FLOOR)
        np.maximum(H, floor, out=H)
        scales: Matrix = np.reciprocal(np.maximum(H.sum(axis=0), _FLOOR)) if learn else floor[:0]
        gains[:] = 0
        new_totals = _sweep(starts, rows, values, H, atoms, gains, scales, floor)
        totals = new_totals if learn else totals
    if learn:
        W = np.full((W.shape[1], k), _FLOOR).T
        W[:, used] = atoms[:, :k].T
    return H[:, :k], W


def _padded(factor: Matrix) -> Matrix:
    """Floor (rows, k), and add components that are zero and stay so."""
    rows, k = factor.shape
    padded = np.zeros((rows, k + -k % _LANES), np.float32)
    np.maximum(factor, _FLOOR, out=padded[:, :k])
    return padded


@kernel
def _sweep(
    starts: NDArray[np.uint32],
    rows: NDArray[np.uint32],
    values: Matrix,
    H: Matrix,
    atoms: Matrix,
    gains: Matrix,
    scales: Matrix,
    floor: Matrix,
) -> Matrix:
    """Update each column of W, unless `scales` is empty, then add up the gains of H under it.

    One pass does both, so that W, which `atoms` holds transposed, goes through the cache once.
    It gives the sum of each row of the updated W.
    """
    k = H.shape[1]
    gain, totals = np.zeros(k, np.float32), np.zeros(k, np.float32)
    for column in range(len(atoms)):
        first, last = starts[column], starts[column + 1]
        if len(scales):
            for entry in range(first, last):
                row, rebuilt = rows[entry], np.float32(0)
                for c in range(k):
                    rebuilt += H[row, c] * atoms[column, c]
                ratio = values[entry] / rebuilt
                for c in range(k):
                    gain[c] += ratio * H[row, c]
            for c in range(k):
                atom = max(atoms[column, c] * gain[c] * scales[c], floor[c])
                atoms[column, c], gain[c] = atom, 0
                totals[c] += atom
        for entry in range(first, last):
            row, rebuilt = rows[entry], np.float32(0)
            for c in range(k):
                rebuilt += H[row, c] * atoms[column, c]
            ratio = values[entry] / rebuilt
            for c in range(k):
                gains[row, c] += ratio * atoms[column, c]
    return totals
