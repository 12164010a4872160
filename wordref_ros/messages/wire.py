"""Dataclasses as versioned JSON, for the topics that no standard message fits."""

from base64 import b64decode
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from wordref_ros.errors import WordrefError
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
    try:
        version = msgspec.json.decode(text, type=_Envelope).version
        if version > VERSION:
            raise TooNewError(f'a {kind.__name__} message of version {version} is too new')
        return msgspec.json.decode(text, type=kind, dec_hook=_pixels)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise WordrefError(f'not a {kind.__name__} message: {error}') from error


def _pixels(_kind: type, value: Any) -> Any:
    return from_png(b64decode(value))
