"""Finding the objects and the hand in one frame."""

from wordref_ros.parts import Family
from wordref_ros.vision.segmentation.protocol import Plane, Segmentation, Segmenter, Workspace

__all__ = ['SEGMENTERS', 'Plane', 'Segmentation', 'Segmenter', 'Workspace']

SEGMENTERS: Family[Segmenter] = Family(
    'segmenter',
    {
        'auto': f'{__name__}.auto:Auto',
        'brightness': f'{__name__}.thesis:Brightness',
        'depth_band': f'{__name__}.thesis:DepthBand',
    },
    methods=('segment',),
)
