"""The check that every recogniser and voice makes of its language."""

from wordref_ros.errors import unknown
from wordref_ros.language import LANGUAGES


def check_language(language: str) -> str:
    """Give back a language's code, or refuse it."""
    if language not in LANGUAGES:
        raise unknown('language', language, LANGUAGES)
    return language
