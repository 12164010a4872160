"""Reading JSON that anyone may have published."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import msgspec

from wordref_ros.errors import WordrefError

Value = TypeVar('Value')

Id = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
"""A number that SQLite, and a browser's JavaScript, can hold."""

Count = Annotated[int, msgspec.Meta(gt=0, le=2**31)]
Positive = Annotated[float, msgspec.Meta(gt=0)]

_LONGEST_CAUSE = 200  # characters; it may quote a value of any length


def parse(
    text: str, kind: type[Value], what: str, hook: Callable[[Any, Any], Any] | None = None
) -> Value:
    """Read a value of a type, or say in one line why the text is not `what` it should be."""
    try:
        return msgspec.json.decode(text, type=kind, dec_hook=hook)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise WordrefError(f'not a {what}: {str(error)[:_LONGEST_CAUSE]}') from error
