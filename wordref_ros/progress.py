"""Progress bars, for work that turns out to be long."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar('Item')


def progress(items: Sequence[Item], unit: str) -> Iterable[Item]:
    """Show a bar on standard error, if that is a terminal and the loop outlasts a second."""
    bar: Iterable[Item] = tqdm(items, unit=f' {unit}', delay=1, leave=False, disable=None)
    return bar


def timed_progress(
    events: Iterable[tuple[float, Item]], start: float, end: float
) -> Iterator[tuple[float, Item]]:
    """Show such a bar for events that come in order of time, in seconds."""
    with tqdm(total=round(end - start), unit=' s', delay=1, leave=False, disable=None) as bar:
        for event in events:
            bar.update(round(event[0] - start) - bar.n)
            yield event
