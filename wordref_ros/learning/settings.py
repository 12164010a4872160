"""The check with which learners and strategies meet their arguments."""

from wordref_ros.errors import WordrefError


def require(condition: bool, complaint: str) -> None:
    """Refuse a senseless setting."""
    if not condition:
        raise WordrefError(complaint)
