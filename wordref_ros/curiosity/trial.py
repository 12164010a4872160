"""From a strategy's ratings to the objects of the next lesson."""

from collections.abc import Sequence

import numpy as np

from wordref_ros.learning.codebook import ABSENT
from wordref_ros.learning.histograms import Indices
from wordref_ros.learning.settings import require


def pick(
    ratings: Sequence[float],
    count: int,
    random: np.random.Generator,
    symbols: Indices | None = None,
    *,
    repeats: bool = True,
    covered: Indices | None = None,
) -> list[int]:
    """Give the places of the `count` best rated objects, ties being broken at random.

    Args:
        ratings: From `Strategy.rate`.
        count: How many objects the lesson holds; fewer if no more can be had.
        random: Breaks ties.
        symbols: The objects' features, from `Codebook.symbols`; the next two arguments need them.
        repeats: Two objects of the lesson may share a feature. Section 5.5.2 forbids it.
        covered: The symbols of the objects taught so far. Objects of any other category then go
            first, whatever their rating: the preferential selection that TF-IDF needs (5.3).
    """
    require(count >= 1, f'a lesson holds at least 1 object, not {count}')
    order: list[int] = np.lexsort((random.random(len(ratings)), -np.array(ratings))).tolist()
    if symbols is None:
        require(repeats and covered is None, 'choosing by features needs the symbols of objects')
        return order[:count]
    categories = list(map(tuple, symbols.tolist()))
    seen = set(categories if covered is None else map(tuple, covered.tolist()))
    chosen: list[int] = []
    while order and len(chosen) < count:
        best = next((place for place in order if categories[place] not in seen), order[0])
        chosen.append(best)
        seen.add(categories[best])
        order.remove(best)
        if not repeats:
            shared = ((symbols == symbols[best]) & (symbols != ABSENT)).any(axis=1)
            order = [place for place in order if not shared[place]]
    return chosen
