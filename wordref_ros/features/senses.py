"""From a thing to its vectors, one a channel: all that other folders need of this one."""

import hashlib
import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from types import MappingProxyType

import numpy as np

from wordref_ros.errors import WordrefError
from wordref_ros.features import COLOURS, SHAPES, lighting, symbol
from wordref_ros.features.cache import VectorCache
from wordref_ros.features.protocol import Descriptor
from wordref_ros.messages.arrays import Vector
from wordref_ros.messages.scene import View
from wordref_ros.parts import Family, Settings

_SIZES: Family[Descriptor] = Family('size', {'size': 'wordref_ros.features.size:Size'})


class Senses:
    """The chosen descriptors, and what they remember of the light.

    Args:
        shape: One of `SHAPES`, or `module:Class`.
        colour: One of `COLOURS`, or `module:Class`.
        settings: The descriptors' parameters; other keys are ignored.
        cache: A folder in which to keep costly vectors between runs.

    Attributes:
        signatures: For each channel, a text that changes whenever its vectors would.
        adaptive: The channels whose vectors also depend on what `remember` was told.
    """

    adaptive = frozenset({'colour'})

    def __init__(
        self,
        shape: str = SHAPES.default,
        colour: str = COLOURS.default,
        settings: Settings | None = None,
        cache: Path | None = None,
    ) -> None:
        chosen = ((SHAPES, shape), (COLOURS, colour), (_SIZES, _SIZES.default))
        self._channels = {
            family.role: _Channel(family, choice, settings or {}, cache)
            for family, choice in chosen
        }
        self._lighting = lighting.Lighting()
        self.signatures = {name: channel.signature for name, channel in self._channels.items()}
        self.signatures['colour'] += f', lighting {lighting.VERSION}'
        self.signatures['symbol'] = f'symbol {symbol.VERSION}'

    def perceive(
        self, thing: View | str, known: Mapping[str, Vector] = MappingProxyType({})
    ) -> dict[str, Vector]:
        """Describe a view or a symbol. This changes nothing, and any thread may call it.

        Args:
            thing: A view gives `shape`, `colour` and, with depth, `size`; a text gives `symbol`.
            known: Channels to take as they are, from the caller's cache.
        """
        if isinstance(thing, str):
            return {'symbol': known['symbol'] if 'symbol' in known else symbol.symbol_code(thing)}
        if not thing.mask.any():
            raise WordrefError('cannot describe an object whose mask is empty')
        percept = {}
        for name, channel in self._channels.items():
            vector = known.get(name)
            if vector is None:
                view = self._lighting.corrected(thing) if name in self.adaptive else thing
                vector = channel.vector(view)
            if vector is not None:
                percept[name] = vector
        return percept

    def load(self) -> None:
        """Load the descriptors' models, for those that have one."""
        for channel in self._channels.values():
            channel.load()

    def remember(self, background: tuple[float, float, float] | None) -> None:
        """Note the background of a taught view: in the order of teaching, before perceiving it."""
        if background is not None:
            self._lighting.remember(background)

    def snapshot(self) -> lighting.Floats:
        """Give what `remember` was told, as one small array."""
        return self._lighting.snapshot()

    def restore(self, snapshot: lighting.Floats) -> None:
        """Go back to a snapshot, in place of remembering each of its backgrounds again."""
        self._lighting.restore(snapshot)

    def forget(self) -> None:
        """Forget every background, before lessons are replayed."""
        self._lighting = lighting.Lighting()


class _Channel:
    """One descriptor, held to its protocol."""

    def __init__(
        self, family: Family[Descriptor], choice: str, settings: Settings, cache: Path | None
    ) -> None:
        self._name = f'the {family.role} descriptor {choice!r}'
        self._descriptor = family.build(choice, settings)
        costly = getattr(self._descriptor, 'costly', False)
        self._cache = VectorCache(cache) if cache and costly else None
        self.load: Callable[[], object] = getattr(self._descriptor, 'load', lambda: None)
        self._length: int | None = None
        defaults = {key.name: key.default for key in family.keys(choice).values()}
        parameters = defaults | family.arguments(choice, settings)
        self.signature = f'{choice} {_version(self._descriptor)} {parameters}'

    def vector(self, view: View) -> Vector | None:
        if self._cache:
            return self._cache.vector(self.signature, view, self._describe)
        return self._describe(view)

    def _describe(self, view: View) -> Vector | None:
        given = self._descriptor.describe(view)
        if given is None:
            return None
        try:
            vector = np.array(given, dtype=np.float32)
        except (TypeError, ValueError) as error:
            raise WordrefError(
                f'{self._name} gave a {type(given).__name__}, not numbers'
            ) from error
        if vector.ndim != 1 or not vector.size:
            raise WordrefError(f'{self._name} gave an array of shape {vector.shape}, not a vector')
        if not np.isfinite(vector).all():
            raise WordrefError(f'{self._name} gave NaN or infinity')
        self._length = self._length or len(vector)
        if len(vector) != self._length:
            raise WordrefError(
                f'{self._name} gave {self._length} numbers, then {len(vector)}; '
                'its length must not change'
            )
        return vector


def _version(descriptor: Descriptor) -> str:
    """Give a descriptor's own `version`, or else one that changes when its file is edited."""
    if hasattr(descriptor, 'version'):
        return str(descriptor.version)
    with suppress(OSError, TypeError):  # a class typed at a prompt has no file
        return hashlib.sha256(Path(inspect.getfile(type(descriptor))).read_bytes()).hexdigest()[:12]
    return 'unversioned'
