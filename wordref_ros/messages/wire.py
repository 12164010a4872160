"""Dataclasses as versioned JSON, for the topics that no standard message fits."""

from base64 import b64decode
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from wordref_ros.errors import WordrefError
from wordref_ros.messages.parsing import parse
from wordref_ros.messages.pictures import MAX_PIXELS
from wordref_ros.messages.png import from_png, to_png

VERSION = 1

Message = TypeVar('Message')


class TooNewError(WordrefError):
    """A later release wrote the message."""


@dataclass(frozen=True)
class _Envelope:
    version: int = VERSION


def encode(message: object) -> str:
    """Write a dataclass's fields beside a `version`; crops and masks become base64 PNG."""
    fields = msgspec.to_builtins(message, enc_hook=to_png)
    return msgspec.json.encode({'version': VERSION, **fields}).decode()


def decode(text: str, kind: type[Message]) -> Message:
    """Read what `encode` wrote. Unknown fields are ignored, so adding one needs no new version."""
    what = f'{kind.__name__} message'
    version = parse(text, _Envelope, what).version
    if version > VERSION:
        raise TooNewError(f'a {what} of version {version} is too new')
    return parse(text, kind, what, _Pixels())


class _Pixels:
    """Decodes the pictures and masks of one message, which share one limit of size."""

    def __init__(self) -> None:
        self._count = 0

    def __call__(self, _kind: type, value: Any) -> Any:
        try:
            pixels = from_png(b64decode(value))
        except WordrefError as error:
            raise ValueError(error) from error  # msgspec adds the field's name
        self._count += pixels.shape[0] * pixels.shape[1]
        if self._count > MAX_PIXELS:
            raise ValueError(f'its pictures are past the limit of {MAX_PIXELS // 10**6} megapixels')
        return pixels
