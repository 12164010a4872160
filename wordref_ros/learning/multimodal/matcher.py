"""Which gesture goes with which speech, learnt from pairs of them alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, Protocol

import msgspec
import numpy as np

from wordref_ros.features.motion import MotionCodebook, Skeletons
from wordref_ros.learning.histograms import Matrix
from wordref_ros.learning.multimodal.canonical import CanonicalSpace
from wordref_ros.learning.multimodal.comparing import DictionarySpace, Metric
from wordref_ros.learning.multimodal.ear import Ear, Speech
from wordref_ros.learning.multimodal.nmf import Modalities, MultimodalNmf

Space = CanonicalSpace | DictionarySpace
Count = Annotated[int, msgspec.Meta(ge=1, le=1000)]
Seed = Annotated[int, msgspec.Meta(ge=0)]


@dataclass(frozen=True)
class Codebooks:
    """What turns speech and gestures into the modalities `sound` and `motion`."""

    ear: Ear
    motion: MotionCodebook

    def histograms(self, speech: Sequence[Speech], gestures: Sequence[Skeletons]) -> Modalities:
        """Describe both; they need not be as many."""
        return {'sound': self.ear.histograms(speech), 'motion': self.motion.histograms(gestures)}


@dataclass(frozen=True)
class Matcher:
    """A trained model."""

    codebooks: Codebooks
    space: Space

    def similarities(
        self, speech: Sequence[Speech], gestures: Sequence[Skeletons]
    ) -> tuple[Matrix, Matrix]:
        """Say how well each fits each: (speech, gestures), then (gestures, speech)."""
        return self.both_ways(self.codebooks.histograms(speech, gestures))

    def both_ways(self, histograms: Modalities) -> tuple[Matrix, Matrix]:
        """Do as `similarities`, for what the codebooks have described."""
        sound, motion = histograms.items()
        forward = self.space.similarities(*sound, *motion)
        if isinstance(self.space, CanonicalSpace):
            return forward, forward.T
        return forward, self.space.similarities(*motion, *sound)


class Method(Protocol):
    """A way to train a matcher."""

    def codebooks(self, speech: Sequence[Speech], gestures: Sequence[Skeletons]) -> Codebooks:
        """Learn to describe each modality by itself."""

    def link(self, examples: Modalities) -> Space:
        """Learn how the modalities go together, from rows that are paired."""


@dataclass(frozen=True, kw_only=True)
class CanonicalMethod:
    """Histograms that allow for the speaker, compared by canonical correlation."""

    seed: Seed = 0

    def codebooks(self, speech: Sequence[Speech], gestures: Sequence[Skeletons]) -> Codebooks:
        """Learn coarse codebooks, whose clusters share their frames."""
        random = np.random.default_rng(self.seed)
        return Codebooks(Ear.fit(speech, random), MotionCodebook.fit(gestures, random, 2))

    def link(self, examples: Modalities) -> CanonicalSpace:
        """Learn what the modalities share."""
        return CanonicalSpace.fit(examples, np.random.default_rng(self.seed))


@dataclass(frozen=True, kw_only=True)
class PaperMethod:
    """The paper's histograms and dictionary. The defaults are its best choices.

    Attributes:
        k: The number of components.
        updates: In training, and for each example afterwards.
        space: Where a test is compared with the references.
        metric: And how.
        seed: Of the codebooks and the first dictionary.
    """

    k: Count = 50
    updates: Count = 50
    space: Literal['internal', 'sound', 'motion'] = 'internal'
    metric: Metric = 'cosine'
    seed: Seed = 0

    def codebooks(self, speech: Sequence[Speech], gestures: Sequence[Skeletons]) -> Codebooks:
        """Learn the paper's codebooks."""
        random = np.random.default_rng(self.seed)
        return Codebooks(Ear.as_in_paper(speech, random), MotionCodebook.fit(gestures, random))

    def link(self, examples: Modalities) -> DictionarySpace:
        """Learn a dictionary of any modalities."""
        nmf = MultimodalNmf.fit(examples, np.random.default_rng(self.seed), self.k, self.updates)
        return DictionarySpace(nmf, self.space, self.metric, self.updates)


def train(method: Method, speech: Sequence[Speech], gestures: Sequence[Skeletons]) -> Matcher:
    """Learn from each utterance and the gesture in the same place."""
    books = method.codebooks(speech, gestures)
    return Matcher(books, method.link(books.histograms(speech, gestures)))
