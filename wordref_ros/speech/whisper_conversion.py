"""A program that converts a Whisper model from Transformers' format to CTranslate2's, in int8.

CTranslate2's own converter needs torch and Transformers, which outweigh all of wordref.
"""

import json
import os
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from filelock import FileLock
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from wordref_ros.errors import WordrefError
from wordref_ros.hub import WEIGHTS, fetch
from wordref_ros.speech.child import serve

_SECONDS_PER_TIMESTAMP = 0.02


def convert(source: str, folder: Path) -> None:
    """Make `folder`, which appears whole or not at all."""
    if Path(source).is_absolute() and not Path(source).is_dir():
        raise WordrefError(f'there is no model folder {source}')
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f'{folder}.lock'):
        if folder.is_dir():
            return
        draft = Path(f'{folder}.partial')
        shutil.rmtree(draft, ignore_errors=True)
        try:
            _write(source, draft)
        except (KeyError, TypeError, ValueError, SafetensorError) as error:
            raise WordrefError(
                f"{source} is not a Whisper model in Transformers' format ({error})"
            ) from error
        draft.rename(folder)


def _write(source: str, folder: Path) -> None:
    config = json.loads(fetch(source, ['config.json'])[0].read_bytes())
    spec = WhisperSpec(
        config['encoder_layers'],
        config['encoder_attention_heads'],
        config['decoder_layers'],
        config['decoder_attention_heads'],
    )
    tokenizer, generation, weights = fetch(
        source, ['tokenizer.json', 'generation_config.json', WEIGHTS]
    )
    decoding = json.loads(generation.read_bytes())
    spec.config.suppress_ids = decoding.get('suppress_tokens') or []
    spec.config.suppress_ids_begin = decoding.get('begin_suppress_tokens') or []
    spec.config.lang_ids = sorted(decoding.get('lang_to_id', {}).values())
    spec.register_vocabulary(_vocabulary(tokenizer, config['vocab_size']))
    with safe_open(weights, 'numpy') as tensors:
        _Filler(tensors).model(spec)
    spec.validate()
    spec.optimize(quantization='int8')
    folder.mkdir()
    spec.save(str(folder))
    shutil.copyfile(tokenizer, folder / tokenizer.name)
    for path in folder.iterdir():  # a robot's power may be cut at any time
        with path.open('rb') as file:
            os.fsync(file.fileno())


def _vocabulary(tokenizer: Path, size: int) -> list[str]:
    ids = Tokenizer.from_buffer(tokenizer.read_bytes()).get_vocab()
    tokens = sorted(ids, key=ids.__getitem__)
    # Older tokenizers leave the timestamps out.
    return tokens + [f'<|{n * _SECONDS_PER_TIMESTAMP:.2f}|>' for n in range(size - len(tokens))]


class _Filler:
    """Copies tensors, named as in Transformers, into the parts of a CTranslate2 specification."""

    def __init__(self, tensors: Any) -> None:
        self._get = tensors.get_tensor

    def model(self, spec: Any) -> None:
        self._linear(spec.encoder.conv1, 'model.encoder.conv1')
        self._linear(spec.encoder.conv2, 'model.encoder.conv2')
        embeddings = self._get('model.decoder.embed_tokens.weight')
        spec.decoder.embeddings.weight = spec.decoder.projection.weight = embeddings
        for side, name in ((spec.encoder, 'model.encoder'), (spec.decoder, 'model.decoder')):
            side.position_encodings.encodings = self._get(f'{name}.embed_positions.weight')
            self._norm(side.layer_norm, f'{name}.layer_norm')
            for number, layer in enumerate(side.layer):
                self._layer(layer, f'{name}.layers.{number}')

    def _layer(self, layer: Any, name: str) -> None:
        self._attention(layer.self_attention, f'{name}.self_attn', ['qkv'])
        if hasattr(layer, 'attention'):
            self._attention(layer.attention, f'{name}.encoder_attn', ['q', 'kv'])
        self._norm(layer.ffn.layer_norm, f'{name}.final_layer_norm')
        self._linear(layer.ffn.linear_0, f'{name}.fc1')
        self._linear(layer.ffn.linear_1, f'{name}.fc2')

    def _attention(self, part: Any, name: str, fused: list[str]) -> None:
        self._norm(part.layer_norm, f'{name}_layer_norm')
        for linear, letters in zip(part.linear[:-1], fused, strict=True):
            self._linear(linear, *(f'{name}.{letter}_proj' for letter in letters))
        self._linear(part.linear[-1], f'{name}.out_proj')

    def _linear(self, part: Any, *names: str) -> None:
        weights = [self._get(f'{name}.weight') for name in names]
        no_bias = np.zeros(len(weights[0]), weights[0].dtype)
        part.weight = np.concatenate(weights)
        part.bias = np.concatenate(
            [no_bias if name.endswith('k_proj') else self._get(f'{name}.bias') for name in names]
        )

    def _norm(self, part: Any, name: str) -> None:
        part.gamma, part.beta = self._get(f'{name}.weight'), self._get(f'{name}.bias')


def _answer(request: bytes) -> bytes:
    source, folder = json.loads(request)
    convert(source, Path(folder))
    return b''


if __name__ == '__main__':
    serve(_answer)
