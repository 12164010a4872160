"""Objects on a table, from depth and colour."""

import numpy as np

from wordref_ros.messages.camera import Frame
from wordref_ros.vision.segmentation.cloud import Cloud
from wordref_ros.vision.segmentation.protocol import Segmentation, Workspace
from wordref_ros.vision.segmentation.regions import areas, components, kept, on_border, resized
from wordref_ros.vision.segmentation.support import SupportTracker


class Tabletop:
    """Finds what stands on the table, and the arms above it."""

    def __init__(self, workspace: Workspace | None, seed: int) -> None:
        self._tracker = SupportTracker(workspace, seed)

    def segment(self, frame: Frame) -> Segmentation:
        """Find the objects of the next frame."""
        height, width = frame.colour.shape[:2]
        support = None
        if frame.depth is not None:
            cloud = Cloud.from_depth(frame.depth, frame.camera)
            support = self._tracker.update(cloud)
        if support is None:
            return Segmentation(np.zeros((height, width), np.int32))
        places = support.place(cloud.points)
        valid = cloud.points[..., 2] > 0
        raised = valid & (places[..., 2] > 0.007)
        raised[raised] = support.beyond(places[raised]) < 0.05
        groups = components(raised)
        large = areas(groups) > 25
        arms = large & on_border(groups)
        return Segmentation(
            resized(kept(groups, large & ~arms), width, height),
            resized(arms[groups], width, height) if arms.any() else None,
            resized(valid & (np.abs(places[..., 2]) < 0.005), width, height),
            support.plane,
        )
