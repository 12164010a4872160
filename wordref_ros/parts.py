"""Interchangeable parts: chosen by name or as `module:Class`, and tuned by `key=value` settings."""

import inspect
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar

import msgspec

from wordref_ros.errors import WordrefError, unknown

Part = TypeVar('Part')

Settings = Mapping[str, Any]
"""Constructor arguments. A key is `name`, `family.name` or `choice.name`, the last one winning."""


@dataclass(frozen=True)
class Family(Generic[Part]):
    """The parts that can fill one role. None is imported until it is chosen.

    Attributes:
        role: The argument that chooses among them, such as `learner`.
        choices: `module:Class` by name, the default first.
        methods: What a user's own class must offer.
    """

    role: str
    choices: Mapping[str, str]
    methods: tuple[str, ...] = ()

    @property
    def default(self) -> str:
        """The name used when none is given."""
        return next(iter(self.choices))

    def check(self, choice: str) -> None:
        """Refuse a mistyped name, without importing anything."""
        if choice not in self.choices and ':' not in choice:
            raise unknown(self.role, choice, self.choices)

    def load(self, choice: str) -> type[Part]:
        """Import the chosen class."""
        self.check(choice)
        try:
            part: type[Part] = _import(self.choices.get(choice, choice))
        except (ImportError, AttributeError, ValueError, SyntaxError) as error:
            raise WordrefError(f'cannot load the {self.role} {choice!r}: {error}') from error
        missing = [method for method in self.methods if not hasattr(part, method)]
        if missing:
            raise WordrefError(f'the {self.role} {choice!r} lacks {", ".join(missing)}')
        return part

    def keys(self, choice: str) -> dict[str, inspect.Parameter]:
        """Map each setting key that reaches this part to its parameter, least specific first."""
        parameters = inspect.signature(self.load(choice), eval_str=True).parameters
        return {
            prefix + name: parameter
            for prefix in ('', f'{self.role}.', f'{choice}.')
            for name, parameter in parameters.items()
        }

    def arguments(self, choice: str, settings: Settings) -> dict[str, Any]:
        """Pick the settings that reach this part, converted to its parameters' types."""
        return {
            parameter.name: _convert(key, settings[key], parameter)
            for key, parameter in self.keys(choice).items()
            if key in settings
        }

    def build(self, choice: str, settings: Settings | None = None) -> Part:
        """Make the chosen part. Settings meant for other parts, `seed` included, are left out."""
        part, arguments = self.load(choice), self.arguments(choice, settings or {})
        try:
            inspect.signature(part).bind(**arguments)
        except TypeError as error:
            raise WordrefError(f'the {self.role} {choice!r} needs a setting: {error}') from error
        return part(**arguments)


def parse_settings(pairs: Iterable[str]) -> dict[str, str]:
    """Read `key=value` pairs. The part that takes a value converts it."""
    settings = {}
    for pair in pairs:
        key, separator, value = pair.partition('=')
        if not separator or not key.strip():
            raise WordrefError(f'the setting {pair!r} is not of the form key=value')
        settings[key.strip()] = value.strip()
    return settings


def check_settings(settings: Settings, parts: Iterable[tuple[Family[Any], str]]) -> None:
    """Refuse a setting that none of the chosen parts takes, or that has the wrong type."""
    known = {'seed'}
    for family, choice in parts:
        family.arguments(choice, settings)
        known.update(family.keys(choice))
    for key in settings:
        if key not in known:
            raise unknown('setting', key, sorted(known))


def _import(target: str) -> Any:
    """Import `module:Class`. The current folder comes last, so that it hides no library."""
    module = target.partition(':')[0]
    if '/' in module or module.endswith('.py'):
        raise ValueError('write it as module:Class, with no folder and no .py')
    top = module.partition('.')[0]
    if top not in sys.modules and find_spec(top) is None:
        here = str(Path.cwd())
        if PathFinder.find_spec(top, [here]) is None:
            raise ImportError(f'no module {top!r}; is it in the current folder, or on PYTHONPATH?')
        sys.path.append(here)
    return resolve_name(target)


def _convert(key: str, value: Any, parameter: inspect.Parameter) -> Any:
    wanted = parameter.annotation
    if wanted is parameter.empty:
        wanted = Any if parameter.default in (None, parameter.empty) else type(parameter.default)
    try:
        if isinstance(value, str) and value.startswith('[') and wanted is not str:
            return msgspec.json.decode(value, type=wanted, strict=False)
        return msgspec.convert(value, wanted, strict=False)
    except msgspec.DecodeError as error:
        raise WordrefError(f'setting {key}={value}: {error}') from error
