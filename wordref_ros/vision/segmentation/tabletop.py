"""Objects on a table, from depth and colour."""

import cv2
import numpy as np

from wordref_ros.messages.arrays import Depth, Labels, Mask, Picture
from wordref_ros.messages.camera import Camera
from wordref_ros.vision.segmentation.cloud import Cloud
from wordref_ros.vision.segmentation.cuts import cut
from wordref_ros.vision.segmentation.flats import add_flat_things
from wordref_ros.vision.segmentation.grouping import group
from wordref_ros.vision.segmentation.intruders import find_arms
from wordref_ros.vision.segmentation.outlines import enlarge
from wordref_ros.vision.segmentation.paint import (
    complete,
    fill_holes,
    fill_vessels,
    sweep_crumbs,
    trim,
)
from wordref_ros.vision.segmentation.pieces import Pieces
from wordref_ros.vision.segmentation.planes import SupportTracker
from wordref_ros.vision.segmentation.protocol import Segmentation, Workspace
from wordref_ros.vision.segmentation.regions import areas, grown, kept, renamed, resized
from wordref_ros.vision.segmentation.relief import Relief
from wordref_ros.vision.segmentation.support import Support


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
        labels, arm = _label(relief)
        bare = relief.level & ~relief.foreign & ~grown(labels > 0, 2)
        bare &= _in_outline(support, camera.resized(*bare.shape[::-1]))
        wanted = _within(self._workspace, labels, cloud) if self._workspace else areas(labels) > 0
        full = enlarge(labels, relief.tones, picture, cloud.step, (relief.depth, depth))
        hand = full == arm if arm else None
        wanted &= areas(full, length=len(wanted)) > 0
        wanted[arm] = False
        surface = resized(bare, camera.width, camera.height)
        return Segmentation(kept(full, wanted), hand, surface, support.plane)


def _label(relief: Relief) -> tuple[Labels, int]:
    """Label objects and arms, with gaps in the numbers. Also give the arms' label, or 0."""
    labels, normals = cut(relief)
    pieces = Pieces(labels, normals, relief)
    arms = find_arms(pieces)
    arm = 0 if arms is None else pieces.count
    if arms is not None:
        pieces = Pieces(labels * ~arms, normals, relief)
    labels = renamed(pieces.labels, group(pieces))
    trim(labels, normals, relief)
    fill_vessels(labels, pieces)
    if arms is not None:
        labels[arms] = arm
    complete(labels, relief)
    add_flat_things(labels, relief)
    sweep_crumbs(labels, relief)
    if arms is not None:
        labels[arms] = arm  # a fingertip is as small as a crumb
    fill_holes(labels, relief)
    return labels, arm


def _in_outline(support: Support, camera: Camera) -> Mask:
    """Mark where the table is in a picture, which another one of the same height is not."""
    corners = support.outline @ support.axes[:2] - support.offset * support.axes[2]
    pixels = [camera.pixel((x, y, max(z, 0.01))) for x, y, z in corners.tolist()]
    mask = np.zeros((camera.height, camera.width), np.uint8)
    return cv2.fillConvexPoly(mask, np.rint(pixels).astype(np.int32), (1,)).view(np.bool_)


def _within(workspace: Workspace, labels: Labels, cloud: Cloud) -> Mask:
    """Tell, for each label, whether most of its points are in a box."""
    low, high = np.array(workspace, np.float32)
    cells = np.flatnonzero(labels > 0)
    points = cloud.points.reshape(-1, 3)[cells]
    votes = (2 * ((points >= low) & (points <= high)).all(axis=1) - 1) * (points[:, 2] > 0)
    return np.bincount(labels.take(cells), votes, labels.max() + 1) > 0
