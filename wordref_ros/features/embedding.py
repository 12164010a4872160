"""Shape as a pretrained network sees it, which carries over to objects never seen."""

from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from wordref_ros import hub
from wordref_ros.messages.arrays import Vector
from wordref_ros.messages.scene import View
from wordref_ros.vision.views import square_crop, with_soft_edge

if TYPE_CHECKING:
    from wordref_ros.features.dinov2 import Dinov2

MODEL = 'facebook/dinov2-small'
FILES = (hub.WEIGHTS,)
SIDE = 224
_MARGIN = 0.04
_SEEN_WEIGHT = 1.5


class Embedding:
    """DINOv2-small's class token, averaged over three orientations of the object.

    The network knows things best the way up that they are usually seen, so the crop as seen counts
    most. The other two, at the reference orientation and across it, are the same however the object
    was put down.

    Args:
        model: A name on the Hugging Face Hub, or a folder with `model.safetensors`.
        quantised: Multiply in 8-bit integers, in half the time.
    """

    version = 3
    costly = True

    def __init__(self, *, model: str = MODEL, quantised: bool = True) -> None:
        self._model = model
        self._quantised = quantised
        self._network: Dinov2 | None = None
        self._loading = Lock()

    def describe(self, view: View) -> Vector:
        """Give 384 numbers, of unit length."""
        network, view = self._loaded(), with_soft_edge(view)
        seen, reference, across = (
            network.embed(square_crop(view, SIDE, angle, margin=_MARGIN))
            for angle in (0, view.angle, view.angle + 90)
        )
        pooled = _SEEN_WEIGHT * seen + reference + across
        return pooled / np.linalg.norm(pooled)

    def is_downloaded(self) -> bool:
        """Tell whether `load` can do without the network."""
        return hub.is_fetched(self._model, FILES)

    def load(self) -> None:
        """Make the network ready now, and not at the first object."""
        self._loaded()

    def _loaded(self) -> 'Dinov2':
        with self._loading:
            if self._network is None:
                from wordref_ros.features.dinov2 import Dinov2

                self._network = Dinov2(self._model, SIDE, quantised=self._quantised)
            return self._network
