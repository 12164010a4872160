"""Learning words from raw sound paired with gestures or objects (Mangin and Oudeyer 2013)."""

from typing import TYPE_CHECKING

from wordref_ros.parts import Family

if TYPE_CHECKING:
    from wordref_ros.learning.multimodal.matcher import Method

READOUTS: 'Family[Method]' = Family(
    'readout',
    {
        'canonical': 'wordref_ros.learning.multimodal.matcher:CanonicalMethod',
        'paper': 'wordref_ros.learning.multimodal.matcher:PaperMethod',
    },
    methods=('codebooks', 'link'),
)
