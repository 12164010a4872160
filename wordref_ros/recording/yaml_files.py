"""YAML files that users write, read into dataclasses with every typo named."""

from collections.abc import Hashable, Mapping
from dataclasses import asdict, is_dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

import msgspec
import yaml

from wordref_ros.errors import WordrefError, unknown

Filled = TypeVar('Filled')


class _Loader(yaml.SafeLoader):
    """Refuses a repeated key, of which PyYAML would silently keep the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        keys = [key.value for key, _ in node.value]
        for index, (key, _) in enumerate(node.value):
            if key.value in keys[:index]:
                raise ValueError(f'line {key.start_mark.line + 1}: {key.value!r} is given twice')
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> dict[str, Any]:
    """Read a file of `key: value` lines."""
    try:
        values = yaml.load(path.read_bytes(), _Loader)
    except OSError as error:
        raise WordrefError(f'{path}: {error.strerror}') from error
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        reason = ' '.join(str(error).replace('in "<byte string>", ', 'at ').split())
        raise WordrefError(f'{path}: {reason}') from error
    if not isinstance(values, dict | None):
        raise WordrefError(f'{path}: expected lines of the form "key: value"')
    return values or {}


def fill(kind: type[Filled], values: Mapping[str, Any]) -> Filled:
    """Build a dataclass, and those inside it, from plain values."""
    try:
        return msgspec.convert(_completed(kind, values), kind, strict=False)
    except msgspec.ValidationError as error:
        raise WordrefError(str(error).replace('$.', '')) from error


def _completed(kind: type, values: Mapping[str, Any]) -> dict[str, Any]:
    """Check the names, and fill in a section that is given in part from its default."""
    fields, completed = get_type_hints(kind), dict(values)
    for key, value in values.items():
        if key not in fields:
            raise unknown('key', str(key), fields)
        wanted = fields[key]
        if get_origin(wanted) is Literal and value not in get_args(wanted):
            raise unknown(key, str(value), get_args(wanted))
        if isinstance(wanted, type) and is_dataclass(wanted) and isinstance(value, dict):
            default: Any = getattr(kind, key, None)
            completed[key] = (asdict(default) if default else {}) | _completed(wanted, value)
    return completed
