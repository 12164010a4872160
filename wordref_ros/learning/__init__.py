"""Learners, and their numeric kernels."""

from typing import TYPE_CHECKING

from wordref_ros.parts import Family

if TYPE_CHECKING:
    from wordref_ros.learning.protocol import Learner

LEARNERS: 'Family[Learner]' = Family(
    'learner',
    {
        'aligned': 'wordref_ros.learning.aligned:AlignedLearner',
        'nmf': 'wordref_ros.learning.nmf:NmfLearner',
        'lda': 'wordref_ros.learning.lda:LdaLearner',
        'cooccurrence': 'wordref_ros.learning.cooccurrence:CooccurrenceLearner',
    },
    methods=('learn', 'describe', 'find', 'interest', 'lexicon'),
)
