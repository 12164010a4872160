"""Which object to learn about next, and where to look."""

from typing import TYPE_CHECKING

from wordref_ros.parts import Family

if TYPE_CHECKING:
    from wordref_ros.curiosity.protocol import Strategy

STRATEGIES: 'Family[Strategy]' = Family(
    'curiosity',
    {
        'gain': 'wordref_ros.curiosity.gain:Gain',
        'mres': 'wordref_ros.curiosity.mres:Mres',
        'cbe': 'wordref_ros.curiosity.cbe:Cbe',
        'random': 'wordref_ros.curiosity.random:Random',
    },
    methods=('rate',),
)
