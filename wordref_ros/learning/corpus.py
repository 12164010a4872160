"""The lessons so far, as histograms and numbered words."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

import numpy as np

from wordref_ros.learning.histograms import Indices, Layout, Matrix, with_room
from wordref_ros.learning.protocol import Snapshot
from wordref_ros.learning.spellings import pack_words, unpack_words


class Corpus:
    """Every lesson, with a vocabulary that grows at its end (section 2.1.2).

    Attributes:
        layout: The columns of `objects`.
        words: The vocabulary; a word's number is its place here.
        said: The words of each lesson, in order.
        starts: Where each lesson's objects start in `objects`, then where the last one's end.
        said_in: For each word, the lessons that it was said in.
        denied_in: For each word, the lessons that it was denied in.
    """

    def __init__(self) -> None:
        self.layout = Layout()
        self.words: list[str] = []
        self.said: list[list[int]] = []
        self.starts = [0]
        self.said_in: list[list[int]] = []
        self.denied_in: list[list[int]] = []
        self._numbers: dict[str, int] = {}
        self._objects = np.zeros((0, 0), np.float32)

    def __len__(self) -> int:
        return len(self.said)

    @property
    def objects(self) -> Matrix:
        """Every object shown, one a row."""
        return self._objects[: self.starts[-1]]

    def widen(self, layout: Layout) -> None:
        """Move to a layout with more room."""
        self._objects = layout.widen(self.objects, self.layout)
        self.layout = layout

    def add(self, objects: Matrix, words: Sequence[str], denied: Sequence[str]) -> None:
        """Append a lesson. A word that is both said and denied ("not a cup") is denied."""
        said = [self._number(word) for word in words if word not in denied]
        for word in set(said):
            self.said_in[word].append(len(self))
        for word in self.known(denied):
            self.denied_in[word].append(len(self))
        self.said.append(said)
        self.starts.append(self.starts[-1] + len(objects))
        self._objects = with_room(self._objects, self.starts[-1])
        self._objects[self.starts[-2] : self.starts[-1]] = objects

    def known(self, words: Iterable[str]) -> list[int]:
        """Give the number of each word that has one, once."""
        return [self._numbers[word] for word in dict.fromkeys(words) if word in self._numbers]

    def shown(self, lesson: int) -> range:
        """Give the rows of a lesson's objects."""
        return range(self.starts[lesson], self.starts[lesson + 1])

    def recall(self, words: Iterable[int], most: int, random: np.random.Generator) -> list[int]:
        """Draw about `most` lessons that hold these words, with the last one of each among them."""
        histories = sorted((self.said_in[word] for word in set(words)), key=len)
        chosen = {lessons[-1] for lessons in histories}
        # What a rare word leaves of its share goes to the commoner ones.
        for done, lessons in enumerate(histories):
            share = min(len(lessons), (most - len(chosen)) // (len(histories) - done))
            if share > 0:
                chosen.update(lessons[i] for i in random.choice(len(lessons), share, replace=False))
        return sorted(chosen)

    def gather(self, lessons: Sequence[int]) -> tuple[Matrix, Indices]:
        """Give the objects of some lessons, and where each lesson's start among them."""
        shown = [self.shown(lesson) for lesson in lessons]
        starts = np.cumsum([0, *map(len, shown)])[:-1]
        return self._objects[list(chain.from_iterable(shown))], starts

    def scenes(self, lessons: Sequence[int]) -> Matrix:
        """Sum the objects of each lesson (section 2.1.4)."""
        objects, starts = self.gather(lessons)
        if len(objects) == len(lessons):
            return objects
        bounds = pairwise([*starts.tolist(), len(objects)])
        return np.array([objects[start:stop].sum(axis=0) for start, stop in bounds])

    def mentions(self, lesson: int) -> list[int]:
        """Give a lesson's words, each at most once for each of its objects."""
        said, most = self.said[lesson], len(self.shown(lesson))
        times: dict[int, int] = {}
        mentions = []
        for word in said:
            times[word] = times.get(word, 0) + 1
            if times[word] <= most:
                mentions.append(word)
        return mentions

    def counts(self, lessons: Sequence[int], words: Sequence[int]) -> Matrix:
        """Count the mentions of some words: (lessons, words)."""
        columns = {word: column for column, word in enumerate(words)}
        counts = np.zeros((len(lessons), len(words)), np.float32)
        for row, lesson in enumerate(lessons):
            for word in self.mentions(lesson):
                if word in columns:
                    counts[row, columns[word]] += 1
        return counts

    def snapshot(self) -> Snapshot:
        """Give the lessons as arrays."""
        denials = [(lesson, word) for word, at in enumerate(self.denied_in) for lesson in at]
        return {
            **self.layout.snapshot(),
            'objects': self.objects.copy(),
            'starts': np.array(self.starts, np.int64),
            'words': pack_words(self.words),
            'said': np.array(list(chain.from_iterable(self.said)), np.int64),
            'said_starts': np.cumsum([0, *map(len, self.said)]),
            'denials': np.array(denials, np.int64).reshape(-1, 2),
        }

    @classmethod
    def restored(cls, snapshot: Snapshot) -> 'Corpus':
        """Make the corpus that gave this snapshot."""
        corpus = cls()
        corpus.widen(Layout.restored(snapshot))
        words = unpack_words(snapshot['words'])
        said = [words[word] for word in snapshot['said'].tolist()]
        for (start, stop), (first, last) in zip(
            pairwise(snapshot['starts']), pairwise(snapshot['said_starts']), strict=True
        ):
            corpus.add(snapshot['objects'][start:stop], said[first:last], ())
        for lesson, word in snapshot['denials'].tolist():
            corpus.denied_in[word].append(lesson)
        return corpus

    def _number(self, word: str) -> int:
        if word not in self._numbers:
            self._numbers[word] = len(self.words)
            self.words.append(word)
            self.said_in.append([])
            self.denied_in.append([])
        return self._numbers[word]
