"""YAML files that users write, read into dataclasses with every typo named."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import asdict, is_dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

import msgspec
import yaml

from wordref_ros.errors import WordrefError, unknown
from wordref_ros.files import reading

Filled = TypeVar('Filled')

_MAX_ALIASES = 30  # aliases of aliases multiply: a few dozen can stand for billions of values
_BOOLEANS = ('true', 'false')


class _Loader(yaml.SafeLoader):
    """Refuses a repeated key, of which PyYAML would silently keep the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if key.value in seen:
                raise ValueError(f'line {key.start_mark.line + 1}: {key.value!r} is given twice')
            seen.add(key.value)
        return super().construct_mapping(node, deep)

    def construct_decimal(self, node: yaml.ScalarNode) -> int | str:
        """Leave `010` and `1:30` as they were typed, where YAML 1.1 would make them 8 and 90."""
        is_plain = re.fullmatch(r'[-+]?(0|[1-9][0-9_]*)', node.value)
        return self.construct_yaml_int(node) if is_plain else str(node.value)


_Loader.add_constructor('tag:yaml.org,2002:int', _Loader.construct_decimal)
_Loader.add_constructor('tag:yaml.org,2002:timestamp', lambda _, node: node.value)


def read_yaml(path: Path) -> dict[str, Any]:
    """Read a file of `key: value` lines."""
    with reading(path):
        return _parse(path.read_bytes())


def fill(kind: type[Filled], values: Mapping[str, Any]) -> Filled:
    """Build a dataclass, and those inside it, from plain values."""
    try:
        return msgspec.convert(_section(kind, values), kind, strict=False)
    except msgspec.ValidationError as error:
        raise WordrefError(str(error).replace('$.', '')) from error


def _parse(content: bytes) -> dict[str, Any]:
    try:
        if sum(isinstance(token, yaml.AliasToken) for token in yaml.scan(content)) > _MAX_ALIASES:
            raise WordrefError(f'it is past the limit of {_MAX_ALIASES} aliases')
        values = yaml.load(content, _Loader)
    except (yaml.YAMLError, ValueError, TypeError, LookupError, RecursionError) as error:
        reason = str(error).replace('in "<byte string>", ', 'at ')
        raise WordrefError(' '.join(reason.split())) from error
    if not isinstance(values, dict | None):
        raise WordrefError('expected lines of the form "key: value"')
    return values or {}


def _section(kind: type, values: Mapping[str, Any]) -> dict[str, Any]:
    """Check the names, and fill in a section that is given in part from its default."""
    fields, section = get_type_hints(kind), {}
    for key, value in values.items():
        if key not in fields:
            raise unknown('key', str(key), fields)
        section[key] = _value(key, fields[key], value)
        default: Any = getattr(kind, key, None)
        if is_dataclass(type(default)) and isinstance(value, dict):
            section[key] = asdict(default) | section[key]
    return section


def _value(key: str, wanted: Any, value: Any) -> Any:
    """Look inside lists and optional sections too, since msgspec passes over a mistyped key."""
    if get_origin(wanted) is Literal and value not in get_args(wanted):
        raise unknown(key, str(value), get_args(wanted))
    if wanted is bool and isinstance(value, str) and value.lower() not in (*_BOOLEANS, '0', '1'):
        raise unknown(f'value of {key}', value, _BOOLEANS)
    if wanted is str and type(value) is int:
        return str(value)  # a name may be all digits
    for kind in (wanted, *get_args(wanted)):
        if isinstance(kind, type) and is_dataclass(kind):
            if isinstance(value, list):
                return [_section(kind, item) if isinstance(item, dict) else item for item in value]
            return _section(kind, value) if isinstance(value, dict) else value
    return value
