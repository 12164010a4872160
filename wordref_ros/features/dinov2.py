"""DINOv2-small (Oquab et al., 2023) on ONNX Runtime."""

from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import numpy as np
import onnxruntime

from wordref_ros import hub
from wordref_ros.digests import digest_files
from wordref_ros.messages.arrays import Picture, Vector

_PATCH = 14
_MEAN = np.array([0.485, 0.456, 0.406], np.float32)
_DEVIATION = np.array([0.229, 0.224, 0.225], np.float32)


class Dinov2:
    """The network, on one thread. Its graph takes a second to build, so it is kept on disk.

    Args:
        model: A name on the Hugging Face Hub, or a folder with `model.safetensors`.
        side: The side of the pictures, in pixels: a multiple of 14.
        quantised: Multiply in 8-bit integers, in half the time.
    """

    def __init__(self, model: str, side: int, *, quantised: bool) -> None:
        self._grid = grid = side // _PATCH
        code = digest_files([Path(__file__).with_name('dinov2_graph.py')])
        path = hub.converted_path('dinov2', model, f'{grid} {quantised} {code}')
        with suppress(Exception):  # missing or damaged; ONNX Runtime's errors share no other base
            self._session = _session(str(path))
            return
        from wordref_ros.features.dinov2_graph import build

        (weights,) = hub.fetch(model, [hub.WEIGHTS])
        graph = build(weights, grid, quantised=quantised)
        hub.keep(path, graph)
        self._session = _session(graph)

    def embed(self, picture: Picture) -> Vector:
        """Give the 384 numbers of the class token."""
        pixels = (picture / np.float32(255) - _MEAN) / _DEVIATION
        patches = pixels.reshape(self._grid, _PATCH, self._grid, _PATCH, 3).transpose(0, 2, 4, 1, 3)
        (token,) = self._session.run(None, {'patches': patches.reshape(1, self._grid**2, -1)})
        return cast('Vector', token.ravel())


def _session(graph: str | bytes) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(graph, options, ['CPUExecutionProvider'])
