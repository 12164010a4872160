"""The words heard so far, and the forms in which the tutor says them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from wordref_ros.language.families import family


class Vocabulary:
    """Maps spellings to words. A word goes by the first of its forms that was heard."""

    def __init__(self) -> None:
        self._by_form: dict[str, str] = {}
        self._by_family: dict[tuple[str, str], str] = {}
        self._forms: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._lessons: Counter[str] = Counter()
        self._together: Counter[tuple[str, str]] = Counter()  # forms that shared a sentence
        self._before: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def word(self, form: str, language: str) -> str:
        """Give the word that a spelling stands for; one never heard stands for itself."""
        return self._by_form.get(form) or self._by_family.get(
            (language, family(form, language)), form
        )

    def enter(self, forms: Sequence[str], language: str) -> list[str]:
        """Give the words of these spellings, making new words of the unknown ones."""
        for form in forms:
            word = self._by_form.setdefault(form, self.word(form, language))
            self._by_family.setdefault((language, family(form, language)), word)
        return [self._by_form[form] for form in forms]

    def hear(self, forms: Sequence[str], language: str) -> list[str]:
        """Enter the words of one lesson, and note how the tutor put them."""
        words = self.enter(forms, language)
        self._lessons.update(set(words))
        for index, (word, form) in enumerate(zip(words, forms, strict=True)):
            self._forms[word][form] += 1
            # Agreement is local: a longer reach would tie a noun to the next object's colour.
            for other in forms[max(0, index - 2) : index]:
                self._together.update([(form, other), (other, form)])
        for previous, form in pairwise(forms):
            self._before[form][previous] += 1
        return words

    def lessons(self, word: str) -> int:
        """Count the lessons in which a word was said."""
        return self._lessons[word]

    def forms(self, word: str) -> tuple[str, ...]:
        """List a word's spellings, the most frequent first."""
        heard = self._forms.get(word)
        return tuple(form for form, _ in heard.most_common()) if heard else (word,)

    def agreeing(self, word: str, noun: str) -> str:
        """Choose the form of a word that goes with a noun's form.

        That is one heard beside the noun or else, with no grammar needed, one heard beside the
        noun's usual article: "une tasse" and "une pomme verte" give "tasse verte".
        """
        articles = self._before.get(noun, Counter())

        def support(form: str) -> tuple[int, int]:
            shared = sum(count * self._together[form, other] for other, count in articles.items())
            return self._together[form, noun], shared

        return max(self.forms(word), key=support)
