"""The errors that users are shown: one line that names the cause and, where known, the remedy."""

from collections.abc import Iterable
from difflib import get_close_matches


class WordrefError(Exception):
    """Bad input, or a missing part. Commands print it and exit with status 2."""


def unknown(what: str, name: str, known: Iterable[str]) -> WordrefError:
    """Build the error for a mistyped name, with the nearest right one."""
    choices = list(known)
    nearest = get_close_matches(name.lower(), choices, n=1)
    if nearest:
        return WordrefError(f'unknown {what} {name!r}; did you mean {nearest[0]!r}?')
    return WordrefError(f'unknown {what} {name!r}; choose from {", ".join(choices) or "none"}')
