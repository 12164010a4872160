"""What a sentence does: describe, ask, agree, deny or command."""

from dataclasses import dataclass
from enum import Enum, auto

from wordref_ros.language.rules import cue
from wordref_ros.language.tokens import Tokens, tokenise


class Intent(Enum):
    """What the tutor wants."""

    STATE = auto()
    ASK = auto()
    CHECK = auto()
    FIND = auto()
    OTHER_QUESTION = auto()
    UNDO = auto()
    REPEAT = auto()
    MUTE = auto()
    UNMUTE = auto()


@dataclass(frozen=True)
class Sentence:
    """A sentence, understood.

    Attributes:
        intent: What it does.
        words: What it says of the objects, or what it asks about, without the cues.
        denied: What it says that they are not.
        verdict: Whether it opens with a yes or a no; None if with neither.
        channel: The only channel that a question asks about, if any.
    """

    intent: Intent
    words: tuple[str, ...] = ()
    denied: tuple[str, ...] = ()
    verdict: bool | None = None
    channel: str | None = None


# Each cue's name, its intent and its channel, in the order in which they are tried.
_CUES: tuple[tuple[str, Intent, str | None], ...] = (
    ('undo', Intent.UNDO, None),
    ('repeat', Intent.REPEAT, None),
    ('mute', Intent.MUTE, None),
    ('unmute', Intent.UNMUTE, None),
    ('ask_colour', Intent.ASK, 'colour'),
    ('ask_size', Intent.ASK, 'size'),
    ('find', Intent.FIND, None),
    ('find_after', Intent.FIND, None),
    ('ask', Intent.ASK, None),
    ('check', Intent.CHECK, None),
    ('question', Intent.OTHER_QUESTION, None),
)
_CUES_IF_ASKED = (('ask_if_asked', Intent.ASK, None), ('check_if_asked', Intent.CHECK, None))


def understand(text: str, language: str) -> Sentence:
    """Work out what the tutor's sentence does."""
    tokens = tokenise(text, language)
    plain = tokens.plain
    for name, intent, channel in _CUES + (_CUES_IF_ASKED if tokens.asked else ()):
        if match := cue(language, name).search(plain):
            start, end = match.span('words') if 'words' in match.re.groupindex else (0, 0)
            words = tokens.words[tokens.index(start) : tokens.index(end)]
            return Sentence(intent, words, channel=channel)
    return _statement(tokens, language)


def as_statement(text: str, language: str) -> Sentence:
    """Read a sentence that is known to be a lesson, even if it has the form of a question."""
    return _statement(tokenise(text, language), language)


def _statement(tokens: Tokens, language: str) -> Sentence:
    verdict = None
    for name, meaning in (('refusal', False), ('agreement', True)):
        if match := cue(language, name).match(tokens.plain):
            verdict, tokens = meaning, tokens.after(tokens.index(match.end()))
            break
    words: list[str] = []
    denied: list[str] = []
    while match := cue(language, 'denial').search(tokens.plain):
        words += tokens.words[: tokens.index(match.start())]
        tokens = tokens.after(tokens.index(match.end()))
        end = _end_of_clause(tokens, language)
        denied += tokens.words[:end]
        tokens = tokens.after(end)
        verdict = False if verdict is None and not denied else verdict
    return Sentence(Intent.STATE, (*words, *tokens.words), tuple(denied), verdict)


def _end_of_clause(tokens: Tokens, language: str) -> int:
    matches = (cue(language, name).search(tokens.plain) for name in ('clause', 'denial'))
    starts = [tokens.index(match.start()) for match in matches if match]
    return min([len(tokens.words), *tokens.pauses, *starts])
