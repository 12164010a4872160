"""Reference orientations, which make an object look the same however it was put down."""

from typing import TYPE_CHECKING

from wordref_ros.parts import Family

if TYPE_CHECKING:
    from wordref_ros.vision.orientation.protocol import Orientation

ORIENTATIONS: 'Family[Orientation]' = Family(
    'orientation',
    {
        'axis': 'wordref_ros.vision.orientation.axis:Axis',
        'box': 'wordref_ros.vision.orientation.box:Box',
    },
    methods=('angle',),
)
