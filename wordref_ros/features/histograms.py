"""What the descriptors that are histograms have in common."""

import numpy as np
from numpy.typing import ArrayLike

from wordref_ros.messages.arrays import Vector


def histogram(counts: ArrayLike) -> Vector:
    """Flatten counts into shares that sum to 1. With nothing counted, no bin is favoured."""
    flat = np.asarray(counts, dtype=float).ravel()
    if not flat.any():
        flat = np.ones_like(flat)
    shares: Vector = (flat / flat.sum()).astype(np.float32)
    return shares
