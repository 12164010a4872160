"""Objects on a table, from depth and colour."""

import numpy as np

from wordref_ros.messages.arrays import Depth, Labels, Mask, Picture
from wordref_ros.messages.camera import Camera
from wordref_ros.vision.segmentation.cloud import Cloud
from wordref_ros.vision.segmentation.cuts import cut
from wordref_ros.vision.segmentation.grouping import group
from wordref_ros.vision.segmentation.intruders import find_arms
from wordref_ros.vision.segmentation.outlines import enlarge
from wordref_ros.vision.segmentation.paint import complete, fill_vessels
from wordref_ros.vision.segmentation.pieces import Pieces
from wordref_ros.vision.segmentation.planes import SupportTracker
from wordref_ros.vision.segmentation.protocol import Segmentation, Workspace
from wordref_ros.vision.segmentation.regions import areas, grown, kept, renamed, resized
from wordref_ros.vision.segmentation.relief import Relief


class Tabletop:
    """Finds what stands on the table, and the arms above it."""

    def __init__(self, workspace: Workspace | None, seed: int) -> None:
        self._workspace = workspace
        self._tracker = SupportTracker(workspace, seed)

    def segment(self, picture: Picture, depth: Depth, camera: Camera) -> Segmentation:
        """Find the objects of the next frame."""
        cloud = Cloud.from_depth(depth, camera)
        support = self._tracker.update(cloud)
        if support is None:
            return Segmentation(np.zeros(depth.shape, np.int32))
        relief = Relief.of(cloud, picture, support)
        labels, arms = _find(relief)
        labels = kept(labels, areas(labels) > 0)
        arm = int(labels.max()) + 1
        if arms is not None:
            labels[arms] = arm
        complete(labels, relief)
        bare = relief.level & ~relief.foreign & ~grown(labels > 0, 2)
        full = enlarge(labels, relief.tones, picture, cloud.step, (relief.depth, depth))
        hand = None
        if arms is not None:
            hand = full == arm
            full[hand] = 0
        return Segmentation(full, hand, resized(bare, camera.width, camera.height), support.plane)


def _find(relief: Relief) -> tuple[Labels, Mask | None]:
    labels, normals = cut(relief)
    pieces = Pieces(labels, normals, relief)
    arms = find_arms(pieces)
    if arms is not None:
        pieces = Pieces(labels * ~arms, normals, relief)
    labels = renamed(pieces.labels, group(pieces))
    fill_vessels(labels, pieces)
    return labels, arms
