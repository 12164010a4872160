"""What a sentence does: describe, ask, agree, deny or command."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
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
    UNCLEAR = auto()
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
        subject: The words by which a question names its object, as in "is the cup red?".
    """

    intent: Intent
    words: tuple[str, ...] = ()
    denied: tuple[str, ...] = ()
    verdict: bool | None = None
    channel: str | None = None
    subject: tuple[str, ...] = ()


_COMMANDS = {
    'undo': Intent.UNDO,
    'repeat': Intent.REPEAT,
    'mute': Intent.MUTE,
    'unmute': Intent.UNMUTE,
}

# By cue, in the order in which they are tried.
_QUESTIONS = {
    'ask_colour': Sentence(Intent.ASK, channel='colour'),
    'ask_size': Sentence(Intent.ASK, channel='size'),
    'ask_shape': Sentence(Intent.ASK, channel='shape'),
    'find': Sentence(Intent.FIND),
    'find_after': Sentence(Intent.FIND),
    'ask': Sentence(Intent.ASK),
    'check': Sentence(Intent.CHECK),
    'check_subject': Sentence(Intent.CHECK),
    'question': Sentence(Intent.OTHER_QUESTION),
}
_IF_ASKED = {'ask_if_asked': Sentence(Intent.ASK), 'check_if_asked': Sentence(Intent.CHECK)}
_MOST_OPENERS = 6


def understand(text: str, language: str) -> Sentence:
    """Work out what the tutor's words do. They may be several sentences, run together."""
    tokens = tokenise(text, language)
    if command := _command(tokens, language):
        return Sentence(command)
    question, rest = _last_question(tokens, language)
    if question and not cue(language, 'own_answer').match(rest.plain):
        return question
    statement = _statement(rest, language)
    is_unclear = cue(language, 'negator').search(' '.join(statement.words))
    return Sentence(Intent.UNCLEAR) if is_unclear else statement


def as_statement(text: str, language: str) -> Sentence:
    """Read a sentence that is known to be a lesson, even if it has the form of a question."""
    tokens = tokenise(text, language)
    question, rest = _last_question(tokens, language)
    is_answered = question and cue(language, 'own_answer').match(rest.plain)
    return _statement(rest if is_answered else tokens, language)


def _command(tokens: Tokens, language: str) -> Intent | None:
    if cue(language, 'repeat_alone').match(tokens.plain):
        return Intent.REPEAT
    for clause in tokens.split('?.,'):
        for rest in _past_openers(clause, language):
            for name, intent in _COMMANDS.items():
                if cue(language, name).match(rest.plain):
                    return intent
    return None


def _last_question(tokens: Tokens, language: str) -> tuple[Sentence | None, Tokens]:
    """Give the last sentence that is a question, if any is, and all that follows it."""
    end = len(tokens.words)
    for sentence in reversed([*tokens.split('?.')]):
        if question := _question(sentence, language):
            return question, tokens.cut(end)
        end -= len(sentence.words)
    return None, tokens


def _question(tokens: Tokens, language: str) -> Sentence | None:
    is_asked = tokens.marks[-1] == '?'
    last = tokens.starts(',')[-1]
    if last and cue(language, 'filler_tag').match(tokens.cut(last).plain):
        tokens, is_asked = tokens.cut(0, last), False
    if tag := cue(language, 'asking_tag').search(tokens.plain):
        tokens, is_asked = tokens.cut(0, tokens.index(tag.start())), True
    readings = [
        rest for at in tokens.starts(',') for rest in _past_openers(tokens.cut(at), language)
    ]
    found = _first_match(_QUESTIONS, readings, language)
    if found or not is_asked:
        return found
    bare = [*_past_openers(tokens, language)][::-1]
    return _first_match(_IF_ASKED, bare, language) or Sentence(Intent.OTHER_QUESTION)


def _first_match(
    cues: dict[str, Sentence], readings: list[Tokens], language: str
) -> Sentence | None:
    for name, sentence in cues.items():
        for tokens in readings:
            if match := cue(language, name).search(tokens.plain):
                parts = {
                    group: tokens.words[slice(*map(tokens.index, match.span(group)))]
                    for group, text in match.groupdict().items()
                    if text
                }
                words, subject = parts.get('words', ()), parts.get('subject', ())
                return _answerable(replace(sentence, words=words, subject=subject), language)
    return None


def _answerable(question: Sentence, language: str) -> Sentence:
    """Turn away what would be answered wrongly if each of its words were taken as wanted."""
    phrase = ' '.join(question.words + question.subject)
    if cue(language, 'negator').search(phrase):
        return Sentence(Intent.OTHER_QUESTION)
    if cue(language, 'alternatives').search(phrase):
        is_choice = question.intent == Intent.CHECK  # "a cup or a ring?" asks which
        return Sentence(
            Intent.ASK if is_choice else Intent.OTHER_QUESTION, subject=question.subject
        )
    return question


def _past_openers(tokens: Tokens, language: str) -> Iterator[Tokens]:
    """Give the words, then what is left after each of the little words that may open them."""
    for _ in range(_MOST_OPENERS):
        if not tokens.words:
            return
        yield tokens
        if not (match := cue(language, 'opener').match(tokens.plain)):
            return
        tokens = tokens.cut(tokens.index(match.end()))


def _statement(tokens: Tokens, language: str) -> Sentence:
    verdict, tokens = _verdict(tokens, language)
    words: list[str] = []
    denied: list[str] = []
    for clause in tokens.split('?.,'):
        rest = clause
        while match := cue(language, 'denial').search(rest.plain):
            words += rest.words[: rest.index(match.start())]
            rest = rest.cut(rest.index(match.end()))
            ends = (cue(language, name).search(rest.plain) for name in ('clause', 'denial'))
            end = min((rest.index(end.start()) for end in ends if end), default=len(rest.words))
            denied += rest.words[:end]
            rest = rest.cut(end)
            verdict = False if verdict is None and not denied else verdict
        words += rest.words
    if cue(language, 'opener').fullmatch(Tokens(tuple(words), ()).plain) and denied:
        words = []  # "ça, ce n'est pas une pomme"
    return Sentence(Intent.STATE, tuple(words), tuple(denied), verdict)


def _verdict(tokens: Tokens, language: str) -> tuple[bool | None, Tokens]:
    """Read the yes, the no and the courtesies that open a statement; give what follows them."""
    verdict = None
    while tokens.words:
        clause = next(tokens.split('?.,'))
        if verdict and cue(language, 'reservation').match(clause.plain):
            return None, tokens  # "oui, mais..." agrees with only a part
        for name, meaning in (('refusal', False), ('agreement', True), ('courtesy', verdict)):
            if match := cue(language, name).match(clause.plain):
                verdict = meaning if verdict is not False else False
                tokens = tokens.cut(clause.index(match.end()))
                break
        else:
            break
    return verdict, tokens
