"""Objects on a plain background, from colour alone."""

import numpy as np

from wordref_ros.messages.arrays import Picture
from wordref_ros.vision.segmentation.protocol import Segmentation
from wordref_ros.vision.segmentation.regions import areas, border, components, kept, on_border


def segment_on_backdrop(picture: Picture, *, live: bool) -> Segmentation:
    """Find what differs from the colour of the picture's border."""
    backdrop = np.median(border(picture), axis=0).astype(np.int16)
    differs = (np.abs(picture - backdrop) @ np.ones(3, np.int16)) > 60
    groups = components(differs)
    sizes = areas(groups)
    large = sizes > max(0.0005 * groups.size, 0.03 * sizes[1:].max(initial=0))
    arms = large & on_border(groups) & live
    return Segmentation(kept(groups, large & ~arms), arms[groups] if arms.any() else None, ~differs)
