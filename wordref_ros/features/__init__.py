"""Descriptors, one a file: what a learner is told of an object."""

from typing import TYPE_CHECKING

from wordref_ros.parts import Family

if TYPE_CHECKING:
    from wordref_ros.features.protocol import Descriptor

SHAPES: 'Family[Descriptor]' = Family(
    'shape',
    {
        'embedding': 'wordref_ros.features.embedding:Embedding',
        'hog': 'wordref_ros.features.hog:Hog',
        'pixels': 'wordref_ros.features.pixels:Pixels',
    },
    methods=('describe',),
)
COLOURS: 'Family[Descriptor]' = Family(
    'colour',
    {'lab': 'wordref_ros.features.lab:Lab', 'hue': 'wordref_ros.features.hue:Hue'},
    methods=('describe',),
)
