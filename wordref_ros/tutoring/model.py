"""A learner, with the vocabulary that lets it be taught and asked in the tutor's own words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from wordref_ros.errors import WordrefError
from wordref_ros.language.intents import as_statement
from wordref_ros.language.rules import rules
from wordref_ros.language.vocabulary import Vocabulary
from wordref_ros.learning.protocol import Learner, Percept
from wordref_ros.messages.words import SURE_ENOUGH, Guess, Word
from wordref_ros.tutoring.memory import Outline
from wordref_ros.tutoring.wording import read_wording, teach

MAX_VOCABULARY = 20_000
"""Distinct words in a memory; a year of daily teaching, mishearings included, is half that."""


class VocabularyError(WordrefError):
    """The memory has no room for more words."""


class Model:
    """What the lessons so far amount to.

    Attributes:
        learner: It sees one word for all the forms of that word.
        vocabulary: The forms.
        taught: The objects of the lessons, oldest first.
    """

    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self.vocabulary = Vocabulary()
        self.taught: list[Percept] = []
        self._symbols: dict[str, Percept] = {}
        self._lexicon: dict[str, list[Guess]] | None = None

    def take(self, lesson: Outline, objects: Sequence[Percept]) -> None:
        """Learn the next lesson."""
        self.recall(lesson, objects)
        wording = read_wording(self.vocabulary, lesson.text, lesson.language, lesson.answered)
        teach(self.learner, objects, wording)
        self._lexicon = None

    def recall(self, lesson: Outline, objects: Sequence[Percept]) -> None:
        """Note the objects of a lesson, which is all that a snapshot does not hold of it."""
        self.taught += objects
        self._symbols |= zip(lesson.symbols, objects[len(lesson.backgrounds) :], strict=True)

    def check_room(self, texts: Iterable[str], language: str) -> None:
        """Refuse sentences whose new words would take the vocabulary past its limit."""
        sentences = (as_statement(text, language) for text in texts)
        forms = {form for sentence in sentences for form in (*sentence.words, *sentence.denied)}
        new = sum(not self.heard(form, language) for form in forms)
        if new and len(self.vocabulary) + new > MAX_VOCABULARY:
            raise VocabularyError(
                f'a memory holds at most {MAX_VOCABULARY:,} distinct words, and this would add '
                f'{new:,} to its {len(self.vocabulary):,}; remove lessons, or use another memory'
            )

    def names(self, thing: Percept, language: str) -> list[Guess]:
        """Give the words that the robot would say of an object, as it would say them."""
        guesses = [
            guess for guess in self.learner.describe(thing) if guess.confidence >= SURE_ENOUGH
        ]
        nouns = [self.vocabulary.forms(g.word)[0] for g in guesses if g.channel == 'shape']
        names = []
        for guess in sorted(guesses, key=lambda guess: rules(language).place(guess.channel)):
            form = self.vocabulary.forms(guess.word)[0]
            if nouns and guess.channel != 'shape':
                form = self.vocabulary.agreeing(guess.word, nouns[0])
            names.append(replace(guess, word=form, confidence=float(guess.confidence)))
        return names

    def channels(self, form: str, language: str) -> set[str]:
        """Give the channels in which a spelling names something; none for any other word."""
        word = self.vocabulary.word(form, language)
        return {entry.channel for entry in self._entries().get(word, ())}

    def heard(self, form: str, language: str) -> int:
        """Count the lessons that hold a word, in any of its forms."""
        return self.vocabulary.lessons(self.vocabulary.word(form, language))

    def fit(self, forms: Sequence[str], objects: Sequence[Percept], language: str) -> list[float]:
        """Score from 0 to 1 how well each object fits a phrase."""
        words = [self.vocabulary.word(form, language) for form in forms]
        return [float(score) for score in self.learner.find(words, objects)] if objects else []

    def is_true(self, form: str, thing: Percept, language: str) -> bool:
        """Say whether a word holds of an object, even if the robot would choose a synonym."""
        word = self.vocabulary.word(form, language)
        if any(
            g.word == word and g.confidence >= SURE_ENOUGH for g in self.learner.describe(thing)
        ):
            return True
        return self.fit([form], [thing], language)[0] >= SURE_ENOUGH

    def words(self) -> list[Word]:
        """List the lexicon, the surest words first."""
        words = []
        for entry in chain.from_iterable(self._entries().values()):
            forms, lessons = self.vocabulary.forms(entry.word), self.vocabulary.lessons(entry.word)
            confidence = float(entry.confidence)
            words.append(
                Word(forms[0], forms, entry.channel, confidence, lessons, self._referent(entry))
            )
        return sorted(words, key=lambda word: (-word.confidence, word.word))

    def _entries(self) -> dict[str, list[Guess]]:
        if self._lexicon is None:
            self._lexicon = defaultdict(list)
            for entry in self.learner.lexicon():
                self._lexicon[entry.word].append(entry)
        return self._lexicon

    def _referent(self, entry: Guess) -> str | None:
        if entry.channel != 'symbol' or not self._symbols:
            return None
        scores = self.learner.find([entry.word], list(self._symbols.values()))
        return max(zip(scores, self._symbols, strict=True))[1]
