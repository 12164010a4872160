"""Lessons made ready for experiments: seen and heard once, as the robot would."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from PIL import Image

from wordref_ros.errors import WordrefError
from wordref_ros.evaluation.channels import truth_channels
from wordref_ros.evaluation.sources import Record, Source
from wordref_ros.features.senses import Senses
from wordref_ros.language.tokens import tokenise
from wordref_ros.language.vocabulary import Vocabulary
from wordref_ros.learning.protocol import Percept
from wordref_ros.messages.scene import View
from wordref_ros.recording.examples import Reader
from wordref_ros.threads import ahead
from wordref_ros.tutoring.wording import Wording, read_wording

_THUMBNAIL = (96, 96)

Portrait = Image.Image | str
"""How a report shows an object: a small picture of it, or its symbol."""


class TooFewLessonsError(WordrefError):
    """A source is sound, but holds too little to be scored."""


@dataclass(frozen=True)
class Item:
    """One lesson. Only `objects` and `wording` reach a learner.

    Attributes:
        objects: What was shown.
        wording: What was said.
        truth: The words that are right, as the vocabulary names them.
        identities: Two items that share one show the same physical object or picture.
    """

    objects: tuple[Percept, ...]
    wording: Wording
    truth: tuple[str, ...] = ()
    identities: tuple[str, ...] = ()


@dataclass(frozen=True)
class Material:
    """What experiments run on.

    Attributes:
        train: The lessons.
        test: The questions. With none, each run holds some of `train` out.
        channels: The channel that each true word is about.
    """

    train: tuple[Item, ...]
    test: tuple[Item, ...]
    channels: Mapping[str, str]

    @classmethod
    def of(cls, train: Iterable[Item], test: Iterable[Item] = ()) -> 'Material':
        """Gather items, and work out which channel each true word is about."""
        train, test = tuple(train), tuple(test)
        alone = [item for item in train + test if item.truth and len(item.objects) == 1]
        channels = truth_channels([i.objects[0] for i in alone], [i.truth for i in alone])
        return cls(train, test, channels)

    @property
    def has_truth(self) -> bool:
        """Whether there is anything to ask; if not, lessons can only be predicted."""
        return any(item.truth for item in self.test or self.train)


@dataclass(frozen=True)
class Prepared:
    """Material, and what a report needs besides.

    Attributes:
        material: All that a worker is sent.
        portraits: For each item of `material.train`, its objects.
        vocabulary: The forms of each word.
        skipped: Why any record gave no item.
    """

    material: Material
    portraits: Sequence[Sequence[Portrait]]
    vocabulary: Vocabulary
    skipped: list[str]


@dataclass(frozen=True)
class _Seen:
    objects: tuple[Percept, ...]
    portraits: tuple[Portrait, ...]
    wording: Wording
    truth: tuple[str, ...]  # as spelt
    identities: tuple[str, ...]


def prepare(train: Source, test: Source | None, reader: Reader, senses: Senses) -> Prepared:
    """Describe every object and read every sentence, on every core."""
    observer = _Observer(reader, senses)
    lessons = list(observer.observe(train, taught=True))
    questions = list(observer.observe(test, taught=False)) if test else []
    if test and not any(seen.truth for seen in questions):
        raise WordrefError(f"{test.name}: a test needs a 'truth' column, with the right words")

    def item(seen: _Seen) -> Item:
        # Only after every sentence, so that the truth cannot change what a learner hears.
        truth = dict.fromkeys(observer.vocabulary.enter(seen.truth, reader.language))
        return Item(seen.objects, seen.wording, tuple(truth), seen.identities)

    material = Material.of(map(item, lessons), (item(seen) for seen in questions if seen.truth))
    portraits = [seen.portraits for seen in lessons]
    return Prepared(material, portraits, observer.vocabulary, observer.skipped)


@dataclass(frozen=True)
class _Observer:
    reader: Reader
    senses: Senses
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    skipped: list[str] = field(default_factory=list)

    def observe(self, source: Source, *, taught: bool) -> Iterator[_Seen]:
        language = self.reader.language
        for record, steady in ahead(self._steady_channels, self._records(source)):
            objects = []
            for thing, known in zip(record.objects, steady, strict=True):
                if taught and isinstance(thing, View):
                    self.senses.remember(thing.background)
                objects.append(self.senses.perceive(thing, known))
            vocabulary = self.vocabulary if taught else Vocabulary()
            yield _Seen(
                tuple(objects),
                tuple(map(_portrait, record.objects)),
                read_wording(vocabulary, record.text, language, record.answered),
                tokenise(record.truth, language).words,
                _identities(record),
            )

    def _records(self, source: Source) -> Iterator[Record]:
        is_empty = True
        for record in source.records(self.reader):
            if isinstance(record, str):
                self.skipped.append(record)
            else:
                is_empty = False
                yield record
        if is_empty:
            raise TooFewLessonsError(
                self.skipped[-1] if self.skipped else f'{source.name} has no lesson'
            )

    def _steady_channels(self, record: Record) -> tuple[Record, list[Percept]]:
        """Describe the channels that do not depend on earlier lessons, which are the slow ones."""
        percepts = map(self.senses.perceive, record.objects)
        return record, [
            {name: vector for name, vector in percept.items() if name not in self.senses.adaptive}
            for percept in percepts
        ]


def _identities(record: Record) -> tuple[str, ...]:
    names = record.instance.casefold().replace(',', ' ').split()
    # A name may hold spaces, so only a row of several objects is read as a list.
    instances = names if len(names) == len(record.objects) else [' '.join(names)]
    identities = [f'instance {name}' for name in instances if name]
    return (*identities, f'picture {record.picture}') if record.picture else tuple(identities)


def _portrait(thing: View | str) -> Portrait:
    if isinstance(thing, str):
        return thing
    portrait = Image.fromarray(thing.crop)
    portrait.putalpha(Image.fromarray(thing.mask > 0))
    portrait.thumbnail(_THUMBNAIL)
    return portrait
