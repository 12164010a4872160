"""From a lesson's sentence to what a learner is told, for the robot and the experiments alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordref_ros.language.intents import Sentence, as_statement
from wordref_ros.language.vocabulary import Vocabulary
from wordref_ros.learning.protocol import Learner, Percept
from wordref_ros.messages.lessons import Kind


@dataclass(frozen=True)
class Wording:
    """The words that a lesson says of its objects, and those of which at least one is wrong."""

    words: tuple[str, ...]
    denied: tuple[str, ...] = ()


def kind_of(sentence: Sentence, answered: Sequence[str] = ()) -> Kind:
    """Say what a statement does, given the robot's words that it may answer."""
    if sentence.denied or (answered and sentence.verdict is False):
        return 'correct' if sentence.words else 'deny'
    return 'confirm' if answered and sentence.verdict else 'teach'


def read_wording(
    vocabulary: Vocabulary, text: str, language: str, answered: Sequence[str] = ()
) -> Wording:
    """Work out what a lesson says, and enter its words in the vocabulary."""
    sentence = as_statement(text, language)
    said, denied = sentence.words, sentence.denied
    if sentence.verdict and not denied:
        said = said or tuple(answered)  # a tutor who adds words may not mean all of the robot's
    elif sentence.verdict is False and not denied:
        denied = tuple(answered)
    words = vocabulary.hear(said, language)
    wrong = [word for word in vocabulary.enter(denied, language) if word not in words]
    return Wording(tuple(words), tuple(wrong))


def teach(learner: Learner, objects: Sequence[Percept], wording: Wording) -> None:
    """Give a learner one lesson."""
    denied = _to_blame(learner, objects, wording) if wording.denied else []
    if objects and (wording.words or denied):
        learner.learn(objects, wording.words, denied)


def _to_blame(learner: Learner, objects: Sequence[Percept], wording: Wording) -> list[str]:
    """Narrow a denial to its likely target: "non, une tasse" to "pomme rouge" spares "rouge"."""
    lexicon = learner.lexicon()
    suspects = [entry for entry in lexicon if entry.word in wording.denied]
    named = {entry.word for entry in suspects}
    meaningless = [word for word in wording.denied if word not in named]
    corrected = {entry.channel for entry in lexicon if entry.word in wording.words}
    replaced = [entry.word for entry in suspects if entry.channel in corrected]
    if replaced or len({entry.channel for entry in suspects}) < 2:
        return list(dict.fromkeys([*meaningless, *(replaced or (e.word for e in suspects))]))
    guesses = [guess for thing in objects for guess in learner.describe(thing)]
    sureness = {guess.word: guess.confidence for guess in guesses}
    return [*meaningless, min(sorted(named), key=lambda word: sureness.get(word, 0.0))]
