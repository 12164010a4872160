"""Reference orientations, which make an object look the same however it was put down."""

from typing import TYPE_CHECKING

from wordref_ros.parts import Family

if TYPE_CHECKING:
    from wordref_ros.vision.orientation.protocol import Orientation

ORIENTATIONS: 'Family[Orientation]' = Family(
    'orientation',
    {
        'moments': 'wordref_ros.vision.orientation.moments:Moments',
        'upright': 'wordref_ros.vision.orientation.upright:Upright',
        'box': 'wordref_ros.vision.orientation.box:Box',
        'gradient': 'wordref_ros.vision.orientation.gradient:Gradient',
        'classifier': 'wordref_ros.vision.orientation.classifier:Classifier',
    },
    methods=('angle',),
)
