"""Which spellings are one word: "vert", "verte" and "verts", but not "verre"."""

import unicodedata
from functools import cache, lru_cache

import regex
from simplemma.strategies import DictionaryLookupStrategy

from wordref_ros.language.rules import rules

# Typists and recognisers drop these accents ("velo", "légo"). A last one counts: "dé" is not "de".
_INNER_ACCENT = regex.compile('[\u0300-\u0302](?=.)')


@lru_cache(maxsize=2**16)
def family(form: str, language: str) -> str:
    """Give a key that a word's genders and numbers share. An invented word keeps its ending."""
    key = form
    if _lookup(form, language) is not None:
        key = _lemma(_lemma(form, language), language)  # twice, for a plural and then a feminine
        for ending, masculine in rules(language).endings.items():
            if key.endswith(ending) and len(key) > 4:
                key = key.removesuffix(ending) + masculine
                break
    return _INNER_ACCENT.sub('', unicodedata.normalize('NFD', key))


def load_dictionary(language: str) -> None:
    """Do now what the first word would wait for: it takes a fifth of a second."""
    _lookup('a', language)


def _lemma(form: str, language: str) -> str:
    """Look a form up as a noun or an adjective, where the dictionary would take it for a verb."""
    of_plural = _lookup(f'{form}s', language)
    if of_plural and len(of_plural) <= len(form):
        return of_plural
    lemma = _lookup(form, language) or form
    if len(lemma) >= len(form) and form.endswith('s') and _lookup(form[:-1], language):
        return form[:-1] if lemma != form else form
    return form if lemma.startswith(form[:-1]) and len(lemma) >= len(form) else lemma


def _lookup(form: str, language: str) -> str | None:
    lemma = _dictionary().get_lemma(form, language)
    return lemma.lower() if lemma else None


@cache
def _dictionary() -> DictionaryLookupStrategy:
    return DictionaryLookupStrategy()
