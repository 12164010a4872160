"""Progress bars, for work that turns out to be long."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar('Item')


def progress(items: Sequence[Item], unit: str) -> Iterable[Item]:
    """Show a bar on standard error, if that is a terminal and the loop outlasts a second."""
    bar: Iterable[Item] = tqdm(items, unit=f' {unit}', delay=1, leave=False, disable=None)
    return bar
