"""Rooms made of boxes, for the scenes that the simulator does not draw: walls, stools, clutter."""

from dataclasses import dataclass

import numpy as np

from wordref_ros.messages.camera import Camera, Frame
from wordref_ros.simulation.world import Viewpoint

VGA = Camera.typical(640, 480)


@dataclass(frozen=True)
class Block:
    """A box, by the middle of its base and its size, in the simulator's axes."""

    base: tuple
    size: tuple
    colour: object  # RGB, or a function of x and y


FLOOR = Block((0, 0, -0.8), (9, 9, 0.05), (90, 95, 105))
TABLE = Block((0, 0, -0.03), (1.0, 0.7, 0.03), (190, 160, 120))
RED, GREEN, BLUE = (200, 40, 40), (40, 160, 60), (40, 70, 200)


def cube(x, y, colour=RED, side=0.06, z=0.0):
    return Block((x, y, z), (side, side, side), colour)


def shoot(things, room=(FLOOR, TABLE), viewpoint=None, camera=VGA, seed=0):
    """A noisy frame, and labels that number the things from 1."""
    viewpoint = viewpoint or Viewpoint.facing_table()
    rows, columns = np.indices((camera.height, camera.width))
    rays = np.stack(np.broadcast_arrays(*camera.point(columns, rows, 1.0))).reshape(3, -1)
    rays = (viewpoint.axes.T @ rays + 1e-9).astype(np.float32)
    origin = np.array(viewpoint.position, np.float32)[:, None]
    depth = np.full(rows.size, np.inf, np.float32)
    colour, labels = np.zeros((rows.size, 3), np.float32), np.zeros(rows.size, np.int32)
    for label, block in [*((0, block) for block in room), *enumerate(things, 1)]:
        low = np.float32(block.base - np.multiply(block.size, (0.5, 0.5, 0)))[:, None] - origin
        one, other = low / rays, (low + np.float32(block.size)[:, None]) / rays
        entries = np.minimum(one, other)
        near, far = entries.max(axis=0), np.maximum(one, other).min(axis=0)
        hit = np.flatnonzero((near < far) & (near > 0) & (near < depth))
        x, y, _ = origin + near[hit] * rays[:, hit]
        paint = block.colour(x, y) if callable(block.colour) else block.colour
        colour[hit] = np.array([0.7, 0.85, 1])[entries[:, hit].argmax(axis=0), None] * paint
        depth[hit], labels[hit] = near[hit], label
    random = np.random.default_rng(seed)
    depth[depth > 6] = 0
    depth += 0.0015 * depth**2 * random.standard_normal(len(depth), np.float32)
    colour += 2 * random.standard_normal(colour.shape, np.float32)
    picture = colour.clip(0, 255).astype(np.uint8).reshape(*rows.shape, 3)
    return Frame(picture, depth.reshape(rows.shape), camera), labels.reshape(rows.shape)


def overlap(one, other):
    return (one & other).sum() / (one | other).sum()


def assert_found(segmentation, truth, least=0.8):
    """Each true object has a label of its own that covers it well, and there is no other."""
    labels = segmentation.labels
    wanted = np.unique(truth[truth > 0])
    assert labels.max() == len(wanted), f'{labels.max()} objects, not {len(wanted)}'
    for thing in wanted:
        label = np.bincount(labels[truth == thing]).argmax()
        assert label > 0
        fit = overlap(labels == label, truth == thing)
        assert fit > least, f'object {thing} overlaps its label by {fit:.2f}'
