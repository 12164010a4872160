"""DINOv2-small's forward pass as an ONNX graph, assembled from its published weights."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

import cv2
import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import SafetensorError
from safetensors.numpy import load_file

from wordref_ros.errors import WordrefError

Floats = NDArray[np.float32]

_WIDTH = 384
_HEADS = 6
_LAYERS = 12
_TRAINED_GRID = 37
# Seven bits, since a processor without VNNI adds pairs of 8-bit products in 16 bits, and saturates.
_LARGEST_WEIGHT = 63


def build(weights: Path, grid: int, *, quantised: bool) -> bytes:
    """Give the model that embeds `grid` by `grid` patches, from its `model.safetensors`."""
    try:
        return _Graph(load_file(weights), quantised=quantised).model(grid)
    except (SafetensorError, OSError, KeyError, ValueError, TypeError) as error:
        raise WordrefError(f'{weights}: not the weights of DINOv2-small ({error})') from error


def _resampled(places: Floats, grid: int) -> Floats:
    planes = places.T.reshape(_WIDTH, _TRAINED_GRID, _TRAINED_GRID)
    resized = [cv2.resize(plane, (grid, grid), interpolation=cv2.INTER_CUBIC) for plane in planes]
    return np.stack(resized, axis=-1).reshape(grid**2, _WIDTH).astype(np.float32)


class _Graph:
    """Writes the forward pass. Each method adds its nodes and returns the name of their result."""

    def __init__(self, tensors: Mapping[str, Floats], *, quantised: bool) -> None:
        self._tensors = tensors
        self._quantised = quantised
        self._nodes: list[Any] = []
        self._constants: list[TensorProto] = []

    def model(self, grid: int) -> bytes:
        tokens = self._tokens('patches', grid)
        for number in range(_LAYERS):
            tokens = self._layer(tokens, f'encoder.layer.{number}', last=number == _LAYERS - 1)
        result = self._normalised(tokens, 'layernorm')
        graph = helper.make_graph(
            self._nodes,
            'dinov2',
            [helper.make_tensor_value_info('patches', TensorProto.FLOAT, (1, grid**2, None))],
            [helper.make_tensor_value_info(result, TensorProto.FLOAT, (1, 1, _WIDTH))],
            self._constants,
        )
        opsets = [helper.make_opsetid('', 17), helper.make_opsetid('com.microsoft', 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        return cast('bytes', model.SerializeToString())

    def _tokens(self, patches: str, grid: int) -> str:
        weight, bias = self._pair('embeddings.patch_embeddings.projection')
        places = self._tensors['embeddings.position_embeddings'][0]
        projected = self._op('MatMul', patches, weight.reshape(_WIDTH, -1).T)
        placed = self._op('Add', projected, bias + _resampled(places[1:], grid))
        return self._op('Concat', self._tensors['embeddings.cls_token'] + places[0], placed, axis=1)

    def _layer(self, tokens: str, layer: str, *, last: bool) -> str:
        askers = context = self._normalised(tokens, f'{layer}.norm1')
        if last:  # only the class token is read afterwards
            tokens, askers = (
                self._op('Gather', each, np.array([0]), axis=1) for each in (tokens, askers)
            )
        tokens = self._op('Add', tokens, self._attention(askers, context, layer))
        return self._op('Add', tokens, self._perceptron(tokens, layer))

    def _attention(self, askers: str, context: str, layer: str) -> str:
        query = self._linear(askers, f'{layer}.attention.attention.query')
        key = self._linear(context, f'{layer}.attention.attention.key')
        value = self._linear(context, f'{layer}.attention.attention.value')
        mixed = self._op('com.microsoft.MultiHeadAttention', query, key, value, num_heads=_HEADS)
        scale = self._tensors[f'{layer}.layer_scale1.lambda1']
        return self._linear(mixed, f'{layer}.attention.output.dense', scale)

    def _perceptron(self, tokens: str, layer: str) -> str:
        hidden = self._linear(self._normalised(tokens, f'{layer}.norm2'), f'{layer}.mlp.fc1')
        scale = self._tensors[f'{layer}.layer_scale2.lambda1']
        return self._linear(self._op('com.microsoft.Gelu', hidden), f'{layer}.mlp.fc2', scale)

    def _normalised(self, tokens: str, name: str) -> str:
        return self._op('LayerNormalization', tokens, *self._pair(name), epsilon=1e-6)

    def _linear(self, tokens: str, name: str, scale: Floats | float = 1.0) -> str:
        weight, bias = self._pair(name)
        weight, bias = weight.T * scale, bias * scale
        # Rounding the first layer would do more harm than rounding the other eleven.
        if not self._quantised or name.startswith('encoder.layer.0.'):
            return self._op('Add', self._op('MatMul', tokens, weight), bias)
        steps = abs(weight).max(axis=0) / _LARGEST_WEIGHT
        levels = np.rint(weight / steps).astype(np.int8)
        return self._op('com.microsoft.DynamicQuantizeMatMul', tokens, levels, steps, '', bias)

    def _pair(self, name: str) -> tuple[Floats, Floats]:
        return self._tensors[f'{name}.weight'], self._tensors[f'{name}.bias']

    def _op(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        domain, _, kind = operator.rpartition('.')
        result = f'{kind}{len(self._nodes)}'
        self._nodes.append(helper.make_node(kind, names, [result], domain=domain, **attributes))
        return result

    def _constant(self, array: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(array, f'constant{len(self._constants)}'))
        return self._constants[-1].name
