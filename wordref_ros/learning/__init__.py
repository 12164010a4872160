"""Learners, and their numeric kernels."""

from typing import TYPE_CHECKING

from wordref_ros.errors import WordrefError
from wordref_ros.parts import Family

if TYPE_CHECKING:
    from wordref_ros.learning.multimodal.acoustic import AcousticLearner
    from wordref_ros.learning.protocol import Learner

ACOUSTIC = 'acoustic'
ACOUSTIC_LEARNERS: 'Family[AcousticLearner]' = Family(
    'learner', {ACOUSTIC: 'wordref_ros.learning.multimodal.acoustic:AcousticLearner'}
)


class _WordLearners(Family['Learner']):
    def check(self, choice: str) -> None:
        if choice == ACOUSTIC:
            raise WordrefError(
                'the acoustic learner has no written words, so only a live robot can use it: '
                'wordref teach learner:=acoustic'
            )
        super().check(choice)


LEARNERS: 'Family[Learner]' = _WordLearners(
    'learner',
    {
        'aligned': 'wordref_ros.learning.aligned:AlignedLearner',
        'nmf': 'wordref_ros.learning.nmf:NmfLearner',
        'lda': 'wordref_ros.learning.lda:LdaLearner',
        'cooccurrence': 'wordref_ros.learning.cooccurrence:CooccurrenceLearner',
    },
    methods=('learn', 'describe', 'find', 'interest', 'lexicon'),
)
