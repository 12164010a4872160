"""The choices that turn lessons into a model."""

import hashlib
import inspect
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordref_ros.digests import digest_files
from wordref_ros.errors import WordrefError
from wordref_ros.features import COLOURS, SHAPES
from wordref_ros.learning import ACOUSTIC, ACOUSTIC_LEARNERS, LEARNERS
from wordref_ros.parts import Family, Settings

if TYPE_CHECKING:
    from wordref_ros.features.senses import Senses

_PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True)
class Recipe:
    """A learner, its descriptors, and their `key=value` settings."""

    learner: str = LEARNERS.default
    shape: str = SHAPES.default
    colour: str = COLOURS.default
    settings: dict[str, Any] = field(default_factory=dict)

    @property
    def parts(self) -> list[tuple[Family[Any], str]]:
        """Each family, with the choice made in it."""
        return [(self._learners, self.learner), (SHAPES, self.shape), (COLOURS, self.colour)]

    @property
    def _learners(self) -> Family[Any]:
        return ACOUSTIC_LEARNERS if self.learner == ACOUSTIC else LEARNERS

    def signature(self, senses: 'Senses') -> str:
        """Give a digest that changes whenever a replay of the same lessons could end otherwise."""
        arguments = self._learners.arguments(self.learner, self.settings)
        choices = (self.learner, sorted(arguments.items()), sorted(senses.signatures.items()))
        source = getattr(inspect.getmodule(self._learners.load(self.learner)), '__file__', None)
        own_code = source and digest_files([Path(source)])  # a user's changes as they work on it
        return hashlib.sha256(f'{code_digest()} {own_code} {choices}'.encode()).hexdigest()


@cache
def code_digest() -> str:
    """Identify the code between a lesson and a model, so that no cache outlives it."""
    folders = ('features', 'language', 'learning', 'tutoring')
    files = (path for folder in folders for path in (_PACKAGE / folder).rglob('*'))
    return digest_files(path for path in files if path.suffix in ('.py', '.yaml'))


def choose_recipe(
    stored: Recipe | None,
    learner: str | None,
    shape: str | None,
    colour: str | None,
    settings: Settings,
) -> Recipe:
    """Complete a user's choices with those that a memory was last taught with."""
    base = stored or Recipe()
    for given, (family, choice) in zip((learner, shape, colour), base.parts, strict=True):
        if given is None and choice not in family.choices:
            # A file that somebody sent must not choose what code is imported.
            raise WordrefError(
                f'this memory was taught with the {family.role} {choice!r}; '
                f'name that one or another with --{family.role}'
            )
    chosen = Recipe(learner or base.learner, shape or base.shape, colour or base.colour)
    is_same = chosen.parts == base.parts
    return replace(chosen, settings={**(base.settings if is_same else {}), **settings})
