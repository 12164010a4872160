"""Cutting objects out of a frame, and turning what was cut to a square picture."""

from dataclasses import replace
from typing import TYPE_CHECKING, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from wordref_ros.errors import WordrefError
from wordref_ros.messages.arrays import Mask, Picture
from wordref_ros.messages.camera import Frame
from wordref_ros.messages.scene import Box, View
from wordref_ros.vision import boxes

if TYPE_CHECKING:
    from wordref_ros.vision.orientation.protocol import Orientation
    from wordref_ros.vision.segmentation import Segmentation

LONGEST_SIDE = 224
"""Pixels. Every lesson stores its crops, and no descriptor looks closer than this."""

_BACKGROUND_SAMPLES = 4096
_FEWEST_BACKGROUND_SAMPLES = 16


def cut_views(
    frame: Frame, segmentation: 'Segmentation', orientation: 'Orientation'
) -> list[tuple[Box, View]]:
    """Cut out every object, in the order of their labels."""
    from scipy.ndimage import find_objects  # slow to import, and descriptors do without

    return [
        cut_view(frame, segmentation, label, orientation, boxes.of_window(window))
        for label, window in enumerate(find_objects(segmentation.labels), 1)
        if window
    ]


def cut_view(
    frame: Frame,
    segmentation: 'Segmentation',
    label: int,
    orientation: 'Orientation',
    box: Box | None = None,
) -> tuple[Box, View]:
    """Cut out one object, and say where it is. The view shares no memory with the frame.

    A caller that knows the object's `box` spares a search of the whole frame.
    """
    left, top, width, height = box or cv2.boundingRect((segmentation.labels == label).view('u1'))
    if not width:
        raise WordrefError(f'no object has the label {label}')
    box = (left, top, width, height)
    window = boxes.window(box)
    mask = segmentation.labels[window] == label
    view = View(
        frame.colour[window].copy(),
        mask,
        metres_per_pixel=_metres_per_pixel(frame, box, mask),
        background=_background(frame, segmentation, box),
    )
    view = _shrunk(view, LONGEST_SIDE / max(width, height))
    return box, replace(view, angle=float(orientation.angle(view)) % 360)


def square_crop(
    view: View, side: int, angle: float | None = None, *, fill: int = 255, margin: float = 0.0
) -> Picture:
    """Draw the object alone, turned, centred and scaled to fit a square.

    Args:
        view: The object.
        side: The square's side, in pixels.
        angle: Degrees anticlockwise to turn it by; its reference orientation if None.
        fill: The grey level of all that is not the object.
        margin: The share of the side left empty at each end of the object.
    """
    turn = cv2.getRotationMatrix2D((0, 0), view.angle if angle is None else angle, 1)[:, :2]
    corners = hull(view.mask) @ turn.T
    low, high = corners.min(axis=0), corners.max(axis=0)
    scale = side * (1 - 2 * margin) / ((high - low).max() + 1)
    shift = (side - 1) / 2 - scale * (low + high) / 2

    alone = np.where(view.mask[..., None], view.crop, np.uint8(fill))
    # warpAffine only samples, which aliases; so draw large, then average down.
    zoom = int(np.ceil(0.9999 / scale))
    warp = np.column_stack([turn * scale * zoom, (shift + 0.5) * zoom - 0.5])
    large = cv2.warpAffine(
        alone, warp, (side * zoom, side * zoom), flags=cv2.INTER_CUBIC, borderValue=(fill,) * 3
    )
    return cast('Picture', cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA))


def with_soft_edge(view: View) -> View:
    """Take in the pixels that the object only partly covers, as they would look on white.

    A mask's steps, once a small object is enlarged, look like a texture that turns with it.
    """
    if view.background is None:
        return view
    mask = np.pad(view.mask, 1)[..., None]
    # Colours are offsets from the background's, which makes the padding background too.
    offsets = np.pad(view.crop - np.array(view.background, float), ((1, 1), (1, 1), (0, 0)))
    blurred = cv2.GaussianBlur(np.dstack([offsets * mask, mask]), (3, 3), 0.7)
    nearby = blurred[..., :3] / np.maximum(blurred[..., 3:], 1e-6)  # the object's colour there
    cover = (offsets * nearby).sum(axis=2) / ((nearby**2).sum(axis=2) + 1)
    on_white = 255 + cover.clip(0, 1)[..., None] * (nearby + view.background - 255)
    crop = np.rint(np.where(mask, offsets + view.background, on_white)).astype(np.uint8)
    return replace(view, crop=crop, mask=blurred[..., 3] > 0)


def hull(mask: Mask) -> NDArray[np.float32]:
    """Give the (column, row) corners of the convex hull of a mask that is not empty."""
    pixels = cv2.findNonZero(mask.astype(np.uint8))
    return cv2.convexHull(pixels).reshape(-1, 2).astype(np.float32)


def _shrunk(view: View, scale: float) -> View:
    if scale >= 1:
        return view
    height, width = view.mask.shape
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    cover = cv2.resize(view.mask.astype(np.float32), size, interpolation=cv2.INTER_AREA)
    return replace(
        view,
        crop=cast('Picture', cv2.resize(view.crop, size, interpolation=cv2.INTER_AREA)),
        mask=cover >= cover.max() / 2,  # of the most, so that a thin wire does not vanish
        metres_per_pixel=view.metres_per_pixel and view.metres_per_pixel / scale,
    )


def _metres_per_pixel(frame: Frame, box: Box, mask: Mask) -> float | None:
    if frame.depth is None:
        return None
    readings = frame.depth[boxes.window(box)][mask]
    readings = readings[readings > 0]
    if not readings.size:
        return None
    return float(np.median(readings) / np.sqrt(frame.camera.fx * frame.camera.fy))


def _background(
    frame: Frame, segmentation: 'Segmentation', box: Box
) -> tuple[float, float, float] | None:
    """Measure the surface beside the object, which has the same light, or else anywhere."""
    for reach in (max(box[2:]), max(segmentation.labels.shape)):
        around = boxes.window(box, reach)
        near = _bare(segmentation, around)
        step = max(1, int(np.sqrt(np.count_nonzero(near) / _BACKGROUND_SAMPLES)))
        pixels = frame.colour[around][::step, ::step][near[::step, ::step]]
        if len(pixels) >= _FEWEST_BACKGROUND_SAMPLES:
            # The middle half by brightness has neither shadows nor glints, and its mean is finer
            # than one level, which counts on a dark table.
            ranked = pixels[np.argsort(pixels.sum(axis=1), kind='stable')]
            red, green, blue = ranked[len(ranked) // 4 : -len(ranked) // 4].mean(axis=0).tolist()
            return red, green, blue
    return None


def _bare(segmentation: 'Segmentation', window: tuple[slice, slice]) -> Mask:
    if segmentation.surface is not None:
        return segmentation.surface[window]
    bare: Mask = segmentation.labels[window] == 0
    return bare if segmentation.hand is None else bare & ~segmentation.hand[window]
