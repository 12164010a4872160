"""The lessons, as flat tables."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from wordref_ros.errors import WordrefError
from wordref_ros.learning.aligned.arrays import Flags, Ints, Table, ranges
from wordref_ros.learning.aligned.channel import SENSES, Channel
from wordref_ros.learning.aligned.space import ABSENT
from wordref_ros.learning.protocol import Percept

EDGE = 0
"""The number of the word that stands before and after every sentence."""

_ECHO_LASTS = 10  # lessons
_SAME_OBJECT = 0.3  # of each channel's scale


class Experience:
    """What was shown and said.

    Attributes:
        lessons: Each one's `first` object, their `count`, and the first lesson with its `sentence`.
        mentions: Each use of a `word` in a `lesson`: its first `link`, of one for each object;
            the words `before` and `after` it; how many words are `to_come`; how many recent uses
            it `echoes`; and whether the tutor has since `retracted` it.
        denials: Each `word` said to be wrong of an `object`.
        uses: For each word, its mentions that stand.
    """

    def __init__(self) -> None:
        self.channels: list[Channel] = []
        self.words = {'': EDGE}
        self.lessons = Table(first=0, count=0, sentence=0)
        self.mentions = Table(
            word=0, lesson=0, link=0, before=0, after=0, to_come=0, echoes=0, retracted=False
        )
        self.denials = Table(word=0, object=0)
        self.uses: list[list[int]] = [[]]
        self._sentences: dict[tuple[int, ...], int] = {}
        self._objects = self._links = 0

    def add(self, things: Sequence[Percept], said: Sequence[str], denied: Sequence[str]) -> Ints:
        """Record a lesson, and give the words of which it tells something."""
        objects = self._add_objects(things)
        words, wrong = self._numbers(said), self._numbers(denied)
        sentence = self._sentences.setdefault(tuple(words), len(self.lessons))
        (lesson,) = self.lessons.add(first=objects[0], count=len(objects), sentence=sentence)
        for word in wrong:
            self.denials.add(len(objects), word=word, object=objects)
        repeats, padded = Counter(words), [EDGE, *words, EDGE]
        mentions = self.mentions.add(
            len(words),
            word=words,
            lesson=lesson,
            link=self._links + len(objects) * np.arange(len(words)),
            before=padded[:-2],
            after=padded[2:],
            to_come=np.arange(len(words))[::-1],
            echoes=[self._echoes(word, objects) + repeats[word] - 1 for word in words],
        )
        for word, mention in zip(words, mentions.tolist(), strict=True):
            self.uses[word].append(mention)
        self._links += len(objects) * len(words)
        for channel in self.channels:
            channel.links.add(self._links - len(channel.links))
            channel.denials.add(len(self.denials) - len(channel.denials))
            channel.senses.add(SENSES * len(self.words) - len(channel.senses))
        self._retract(objects, words, wrong)
        return np.unique(words + wrong)

    def first_mention(self, lesson: int) -> int:
        """Give the number of the first mention in or after a lesson."""
        return int(np.searchsorted(self.mentions['lesson'], lesson))

    def objects_of(self, lessons: Ints) -> tuple[Ints, Ints]:
        """List the objects of some lessons, after the place in `lessons` that each is from."""
        return ranges(self.lessons['first'][lessons], self.lessons['count'][lessons])

    def standing_denials(self, words: Ints, channel: Channel) -> tuple[Ints, Ints]:
        """List these words' denials that stand in a channel: the words, then the objects."""
        standing = np.isin(self.denials['word'], words) & ~channel.denials['lapsed']
        return self.denials['word'][standing], self.denials['object'][standing]

    def reindex(self) -> None:
        """Catch up with tables that were loaded."""
        self.uses = [[] for _ in self.words]
        sentences: list[list[int]] = [[] for _ in range(len(self.lessons))]
        rows = (self.mentions[name].tolist() for name in ('word', 'lesson', 'retracted'))
        for mention, (word, lesson, retracted) in enumerate(zip(*rows, strict=True)):
            sentences[lesson].append(word)
            if not retracted:
                self.uses[word].append(mention)
        numbers = self.lessons['sentence'].tolist()
        self._sentences = dict(zip(map(tuple, sentences), numbers, strict=True))
        self._objects = int(self.lessons['count'].sum())
        self._links = int(self.lessons['count'][self.mentions['lesson']].sum())
        for channel in self.channels:
            channel.space.reindex()

    def _add_objects(self, things: Sequence[Percept]) -> Ints:
        known = {channel.space.name for channel in self.channels}
        lengths = {name: np.size(vector) for thing in things for name, vector in thing.items()}
        if not all(lengths.values()):
            raise WordrefError('a channel needs at least one number')
        channels = self.channels + [
            Channel(name, lengths[name]) for name in sorted(lengths.keys() - known)
        ]
        units = [channel.space.units(things) for channel in channels]  # refuses before any change
        self.channels = channels
        for channel, vectors in zip(channels, units, strict=True):
            channel.objects.add(self._objects - len(channel.objects))
            channel.objects.add(len(things), row=[channel.space.add(unit) for unit in vectors])
        self._objects += len(things)
        return np.arange(self._objects - len(things), self._objects)

    def _numbers(self, words: Sequence[str]) -> list[int]:
        numbers = [self.words.setdefault(word, len(self.words)) for word in words if word]
        self.uses += [[] for _ in range(len(self.words) - len(self.uses))]
        return numbers

    def _echoes(self, word: int, objects: Ints) -> int:
        """Count a word's recent uses beside one of these very objects: talk dwells on a topic."""
        lessons = self.mentions['lesson'][self.uses[word][-_ECHO_LASTS:]]
        owners, earlier = self.objects_of(lessons[lessons >= len(self.lessons) - 1 - _ECHO_LASTS])
        same = np.ones((len(earlier), len(objects)), bool)
        for channel in self.channels:
            rows = channel.objects['row']
            same &= rows[earlier, None] == rows[objects]
        return len(set(owners[same.any(axis=1)].tolist()))

    def _retract(self, objects: Ints, words: list[int], wrong: list[int]) -> None:
        """Let the tutor's latest word on an object stand, where it contradicts an earlier one."""
        (denials,) = np.nonzero(np.isin(self.denials['word'], words))
        for channel in self.channels if len(denials) and len(objects) == 1 else ():
            rows = channel.objects['row']
            apart = channel.space.between(rows[self.denials['object'][denials]], rows[objects])
            channel.denials['lapsed'][denials[apart[:, 0] < _SAME_OBJECT]] = True
        for word in wrong:
            uses = np.array(self.uses[word], int)
            owners, earlier = self.objects_of(self.mentions['lesson'][uses])
            spared = np.isin(np.arange(len(uses)), owners[~self._alike(earlier, objects)])
            self.mentions['retracted'][uses[~spared]] = True
            self.uses[word] = uses[spared].tolist()
            _, links = ranges(self.mentions['link'][uses], np.bincount(owners))
            for channel in self.channels:
                channel.claim(links[~spared[owners]], earlier[~spared[owners]], 0)
                if not spared.any():
                    channel.senses['chance'].reshape(-1, SENSES)[word] = 0

    def _alike(self, earlier: Ints, objects: Ints) -> Flags:
        """Say which earlier objects look, in every channel, like one of these."""
        alike = np.ones((len(earlier), len(objects)), bool)
        for channel in self.channels if len(earlier) else ():
            rows = channel.objects['row']
            near = channel.space.between(rows[earlier], rows[objects]) < _SAME_OBJECT
            alike &= near | ((rows[earlier, None] == ABSENT) & (rows[objects] == ABSENT))
        return np.asarray(alike.any(axis=1))
