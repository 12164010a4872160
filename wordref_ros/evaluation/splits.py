"""What one run is taught, and what it is asked."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, zip_longest

import numpy as np

from wordref_ros.errors import WordrefError
from wordref_ros.evaluation.material import Item, Material

_HELD_OUT = 0.25  # of the objects


def split(
    material: Material, questions: int, random: np.random.Generator
) -> tuple[list[int], list[Item]]:
    """Give the places in `material.train` that may be taught, and at most so many questions."""
    everything = list(range(len(material.train)))
    if material.test:
        asked = np.sort(random.permutation(len(material.test))[:questions])
        return everything, [material.test[place] for place in asked]
    if not material.has_truth:
        return everything, []
    held = _hold_out(material.train, random)
    # One view of each object in turn, so that a limit on the questions drops no object.
    views = [[p for p in random.permutation(group) if material.train[p].truth] for group in held]
    in_turn = [place for place in chain(*zip_longest(*views)) if place is not None]
    taught = sorted(set(everything).difference(*held))
    return taught, [material.train[place] for place in in_turn[:questions]]


def same_objects(items: Sequence[Item]) -> list[list[int]]:
    """Group the items that show the same object or picture, even by way of a third item."""
    leaders = list(range(len(items)))

    def leader(place: int) -> int:
        while leaders[place] != place:
            leaders[place] = leaders[leaders[place]]
            place = leaders[place]
        return place

    first: dict[str, int] = {}
    for place, item in enumerate(items):
        for identity in item.identities:
            leaders[leader(place)] = leader(first.setdefault(identity, place))
    groups = defaultdict(list)
    for place in range(len(items)):
        groups[leader(place)].append(place)
    return list(groups.values())


def _hold_out(items: Sequence[Item], random: np.random.Generator) -> list[list[int]]:
    """Draw a quarter of the objects, leaving each of their words an object to be learnt from."""
    groups = same_objects(items)
    truths = [{word for place in group for word in items[place].truth} for group in groups]
    left = Counter(word for truth in truths for word in truth)
    wanted = max(2, round(_HELD_OUT * sum(map(bool, truths))))
    held: list[list[int]] = []
    for drawn in random.permutation(len(groups)):
        if len(held) < wanted and truths[drawn] and all(left[w] > 1 for w in truths[drawn]):
            held.append(groups[drawn])
            left.subtract(truths[drawn])
    if not held:
        raise WordrefError(
            'no object can be held out, as each is the only one with one of its true words; '
            'add other objects, or give a table to test on with --test'
        )
    return held
