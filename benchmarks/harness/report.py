"""Markdown tables that can also be read in a terminal."""

import math
from collections.abc import Collection, Iterable, Sequence

MISSED = '**missed**'
PEAK = 'peak MB'

# How much a cost may grow at ten times the size, with room for a timing's noise.
_FLAT, _LINEAR = 2, 12

Figures = dict[str, float]
"""The seconds of each task."""


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table under a sentence that says what it holds."""
    lines = [list(header), *([cell(value) for value in row] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ['-' * width for width in widths])
    table = (f'| {" | ".join(map(str.ljust, line, widths))} |' for line in lines)
    print(f'\n{title}\n', *table, sep='\n', flush=True)


def print_growth(
    title: str,
    sizes: Sequence[str],
    measured: Sequence[tuple[Figures, float]],
    flat: Collection[str] = (),
) -> None:
    """Compare times and peak MB at two sizes. The rows in `flat` should not grow at all."""
    (small, small_peak), (large, large_peak) = measured
    rows = [(task, small[task], large[task], duration) for task in small]
    table = []
    for task, before, after, write in [*rows, (PEAK, small_peak, large_peak, cell)]:
        wording, limit = ('flat', _FLAT) if task in flat else ('linear', _LINEAR)
        verdict = target(f'{wording}, at most {limit}x', after <= limit * before)
        table.append((task, write(before), write(after), f'{after / before:.1f}x', verdict))
    print_table(title, ('', *sizes, 'growth', 'target'), table)


def cell(value: object) -> str:
    """Write a measurement to three figures, and anything else as it is."""
    if isinstance(value, float):
        decimals = 2 - math.floor(math.log10(abs(value))) if value else 0
        return f'{value:,.{max(decimals, 0)}f}'
    return f'{value:,}' if isinstance(value, int) else str(value)


def duration(seconds: float) -> str:
    """Write a time in the unit that suits it."""
    return f'{cell(seconds)} s' if seconds >= 1 else f'{cell(1000 * seconds)} ms'


def target(wording: str, is_met: bool) -> str:
    """Write a target with its verdict."""
    return f'{wording}: {"met" if is_met else MISSED}'


def lead(ours: float, theirs: float) -> str:
    """Write how many times faster than a peer wordref is; the target is to be ahead."""
    return f'{cell(theirs / ours)}{"" if theirs > ours else f" {MISSED}"}'
