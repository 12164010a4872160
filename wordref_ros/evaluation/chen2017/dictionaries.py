"""Chapter 3: three ways of choosing the size of a dictionary, on seven parts of S-OBJ-A."""

from dataclasses import dataclass

from wordref_ros.evaluation.material import Material
from wordref_ros.learning.choosing_k import (
    Candidate,
    Samples,
    best_by_reference,
    best_without_reference,
    likeness,
    nmf_candidates,
    sv_nmf_candidates,
)
from wordref_ros.learning.histograms import Matrix

SUBSETS = {
    'full': 'anneau lego tasse voiture rouge jaune vert bleu',
    '2c-2s': 'lego tasse rouge bleu',
    '3c-3s': 'lego tasse voiture rouge jaune vert',
    '4c': 'rouge jaune vert bleu',
    '4c-2s': 'lego tasse rouge jaune vert bleu',
    '4s': 'anneau lego tasse voiture',
    '4s-2c': 'anneau lego tasse voiture rouge bleu',
}
"""The keywords of each part (3.1). One without colour words has no colour, and so for shape."""


@dataclass(frozen=True, eq=False)
class Dictionaries:
    """The dictionaries learnt from one part, by NMF for each k and by SV-NMF for each nu."""

    reference: Matrix
    nmf: list[Candidate]
    sv_nmf: list[Candidate]

    @classmethod
    def learn(cls, material: Material, subset: str, seed: int) -> 'Dictionaries':
        """Learn from the samples whose keywords belong to the part."""
        words = SUBSETS[subset].split()
        channels = dict.fromkeys(material.channels[word] for word in words)
        objects, keywords = [], []
        for item in material.train:
            said = [word for word in item.truth if word in words]
            if len(said) == len(channels):
                objects.append({name: item.objects[0][name] for name in channels})
                keywords.append(said)
        samples = Samples(objects, keywords)
        nmf = nmf_candidates(samples, seed=seed)
        return cls(samples.reference(material.channels), nmf, sv_nmf_candidates(samples))

    def by_reference(self, candidates: list[Candidate]) -> dict[str, float]:
        """Give a column of table 3.1 or 3.2."""
        column: dict[str, float] = {}
        chosen = best_by_reference(candidates, self.reference)
        for name, best in zip(('correlation', 'distance'), chosen, strict=True):
            column[name] = getattr(likeness(best.entries, self.reference), name)
            column[f'k by {name}'] = best.k
            if best.nu is not None:
                column[f'nu by {name}'] = best.nu
        return column

    def purity(self, candidate: Candidate) -> float:
        """Give the least share of a word's visual entry that lies where its reference does."""
        words = len(self.reference)
        shares = candidate.entries[:, :-words] @ (self.reference[:, :-words] > 0).T
        return float(shares.diagonal().min())

    def without_reference(self) -> dict[str, float]:
        """Give a column of table 3.3. Its error is weighted as in equation 3.5."""
        closest = min(self.nmf, key=lambda candidate: candidate.error)
        purest = min(self.nmf, key=lambda candidate: candidate.impurity)
        best = best_without_reference(self.nmf)
        return {
            'error': Candidate(closest.entries, closest.error, 0).cost,
            'k by error': closest.k,
            '1 - Gini': purest.impurity,
            'k by 1 - Gini': purest.k,
            'both': best.cost,
            'k by both': best.k,
        }
