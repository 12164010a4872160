"""One dictionary over several modalities (Mangin and Oudeyer 2013, II)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_matrix, hstack

from wordref_ros.errors import WordrefError, unknown
from wordref_ros.learning.factorisation import encode_sparse, factorise_sparse
from wordref_ros.learning.histograms import Indices, Matrix

Modalities: TypeAlias = Mapping[str, csr_matrix]
"""Non-negative histograms by the name of their modality, with one row for each example."""


@dataclass(frozen=True)
class Block:
    """One modality's part of the dictionary.

    Attributes:
        columns: Those of its histograms that any training example had.
        scale: One over the mean L1 norm of the training examples.
        atoms: (k, columns).
    """

    columns: Indices
    scale: float
    atoms: Matrix


@dataclass(frozen=True)
class MultimodalNmf:
    """Components that each have a part in every modality."""

    blocks: dict[str, Block]

    @classmethod
    def fit(
        cls, examples: Modalities, random: np.random.Generator, k: int = 50, updates: int = 50
    ) -> 'MultimodalNmf':
        """Learn `k` components, with each modality weighing the same."""
        blocks = {}
        for name, histograms in examples.items():
            if not histograms.sum() > 0:
                raise WordrefError(f'there is nothing to learn from: every {name} is empty')
            columns = np.flatnonzero(histograms.getnnz(axis=0))
            atoms = random.uniform(0, 1 / len(columns), (k, len(columns))).astype(np.float32)
            blocks[name] = Block(columns, histograms.shape[0] / float(histograms.sum()), atoms)
        nmf = cls(blocks)
        V, W = nmf.stacked(examples)
        W = factorise_sparse(V, 1 - random.random((V.shape[0], k), np.float32), W, updates)[1]
        # With components of equal mass, a coefficient is the share of an example that it explains.
        W = W / W.sum(axis=1, keepdims=True)
        edges = np.cumsum([len(block.columns) for block in blocks.values()])
        for block, atoms in zip(blocks.values(), np.hsplit(W, edges[:-1]), strict=True):
            block.atoms[:] = atoms
        return nmf

    def encode(self, examples: Modalities, updates: int = 50) -> Matrix:
        """Find the coefficients of examples seen in any of the modalities (equation 5)."""
        return encode_sparse(*self.stacked(examples), updates)

    def expected(self, coefficients: Matrix, modality: str) -> Matrix:
        """Reconstruct a modality, in the form that `observed` gives."""
        return coefficients @ self._block(modality).atoms

    def observed(self, histograms: csr_matrix, modality: str) -> csr_matrix:
        """Scale histograms, and drop the columns about which training said nothing."""
        block = self._block(modality)
        return (histograms[:, block.columns] * block.scale).astype(np.float32)

    def _block(self, modality: str) -> Block:
        if modality not in self.blocks:
            raise unknown('modality', modality, self.blocks)
        return self.blocks[modality]

    def stacked(self, examples: Modalities) -> tuple[csr_matrix, Matrix]:
        """Join some modalities side by side, and likewise their parts of the dictionary."""
        V = hstack([self.observed(rows, name) for name, rows in examples.items()], 'csr')
        return V, np.hstack([self.blocks[name].atoms for name in examples])
