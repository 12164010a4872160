"""Lesson tables: from each row to its sentence and the views of its objects."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordref_ros.errors import WordrefError
from wordref_ros.language.tokens import tokenise
from wordref_ros.messages.arrays import Labels
from wordref_ros.messages.camera import Frame
from wordref_ros.messages.scene import Box, View
from wordref_ros.parts import Family, Settings
from wordref_ros.progress import progress
from wordref_ros.recording.frames import read_frame, read_labels
from wordref_ros.recording.tables import Row, read_table
from wordref_ros.speech import LISTENING, RECOGNISERS
from wordref_ros.threads import ahead
from wordref_ros.vision.orientation import ORIENTATIONS
from wordref_ros.vision.segmentation import SEGMENTERS, Segmentation
from wordref_ros.vision.views import cut_views

if TYPE_CHECKING:
    from wordref_ros.speech.protocol import Recogniser
    from wordref_ros.vision.orientation.protocol import Orientation

_FILES = ('image', 'depth', 'camera', 'mask')
COLUMNS = ('text', 'audio', *_FILES, 'objects', 'answered', 'truth', 'instance')


@dataclass(frozen=True, eq=False)
class Example:
    """A row, with its objects cut out. Its `truth` and `instance` cells are for scoring only."""

    row: Row
    boxes: tuple[Box, ...]
    views: tuple[View, ...]
    symbols: tuple[str, ...]

    @property
    def objects(self) -> tuple[View | str, ...]:
        """The views, then the symbols."""
        return (*self.views, *self.symbols)

    @property
    def answered(self) -> tuple[str, ...]:
        """The robot's words that the sentence confirms or corrects."""
        return tuple(self.row['answered'].split())


def read_lesson_table(path: Path, *, needs_sentences: bool = True) -> list[Row]:
    """Read a table, and refuse any faulty row before the slow work begins."""
    rows = read_table(path, COLUMNS, one_of=('image', 'objects'))
    if needs_sentences and not rows[0].cells.keys() & {'text', 'audio'}:
        raise WordrefError(f"{path}: the header has no column named 'text' or 'audio'")
    for row in rows:
        for column in _FILES:
            row.file(column)
        # A corpus may note that nothing was in view; a row of pictures must have one.
        if 'image' in row.cells and not row['image'] and not row['objects']:
            raise row.error('it names no image')
        if needs_sentences and not row['text'] and not row.file('audio'):
            raise row.error('it has no sentence')
    return rows


@dataclass(frozen=True)
class Reader:
    """Sees pictures and hears recordings as the live robot does."""

    language: str
    settings: Settings
    segmenter: str = SEGMENTERS.default
    orientation: str = ORIENTATIONS.default

    def parts(self) -> list[tuple[Family[Any], str]]:
        """List the parts that settings can reach."""
        return [
            (SEGMENTERS, self.segmenter),
            (ORIENTATIONS, self.orientation),
            (RECOGNISERS, RECOGNISERS.default),
            (LISTENING, LISTENING.default),
        ]

    def examples(self, rows: Iterable[Row]) -> Iterator[Example]:
        """Cut out the objects of each row, on every core."""
        for row, seen in ahead(lambda row: (row, self._segment_row(row)), rows):
            # In order and on one thread, since an orientation may learn as it goes.
            found = self._cut(*seen) if seen else []
            symbols = row['objects'].replace(',', ' ').split() if not seen else []
            yield Example(row, *_unzip(found), tuple(dict.fromkeys(symbols)))

    def lessons(
        self, rows: Sequence[Row], *, heard: bool = True, words: Sequence[str] = ()
    ) -> Iterator[tuple[Example, str] | str]:
        """Give each row's objects and, if `heard`, its sentence; or why it is skipped.

        Recordings are heard with `words` as the learnt ones, the surest first.
        """
        for example in self.examples(progress(rows, 'rows')):
            row = example.row
            if row['image'] and not example.views:
                yield str(row.error(f'no object can be found in {row["image"]}'))
            elif not heard:
                yield example, ''
            elif text := self.sentence(row, words):
                yield example, text
            else:
                yield str(row.error(f'no speech can be heard in {row["audio"]}'))

    def views(self, frame: Frame, labels: Labels | None = None) -> list[tuple[Box, View]]:
        """Cut out the objects of one frame."""
        return self._cut(frame, self._segment(frame, labels))

    def sentence(self, row: Row, words: Sequence[str] = ()) -> str:
        """Give a row's text, or else what is heard in its recording, which may be nothing."""
        audio = None if row['text'] else row.file('audio')
        try:
            text = self._transcribe(audio, words) if audio else row['text']
            tokenise(text, self.language)  # which refuses one past the limit
        except WordrefError as error:
            raise row.error(error) from error
        return text

    def _segment_row(self, row: Row) -> tuple[Frame, Segmentation] | None:
        image, depth, camera, mask = map(row.file, _FILES)
        if image is None:
            return None
        try:
            frame = read_frame(image, depth, camera)
            return frame, self._segment(frame, read_labels(mask, frame) if mask else None)
        except WordrefError as error:
            raise row.error(error) from error

    def _segment(self, frame: Frame, labels: Labels | None) -> Segmentation:
        if labels is not None:
            return Segmentation(labels)
        return SEGMENTERS.build(self.segmenter, self.settings).segment(frame)

    def _cut(self, frame: Frame, segmentation: Segmentation) -> list[tuple[Box, View]]:
        return cut_views(frame, segmentation, self._orientation)

    def _transcribe(self, audio: Path, words: Sequence[str]) -> str:
        from wordref_ros.recording.sounds import read_sound
        from wordref_ros.speech.transcription import hear

        listening = LISTENING.build(LISTENING.default, self.settings)
        return hear(read_sound(audio), self._recogniser, words, listening)

    @cached_property
    def _orientation(self) -> 'Orientation':
        return ORIENTATIONS.build(self.orientation, self.settings)

    @cached_property
    def _recogniser(self) -> 'Recogniser':
        return RECOGNISERS.build(RECOGNISERS.default, {'language': self.language, **self.settings})


def _unzip(found: Sequence[tuple[Box, View]]) -> tuple[tuple[Box, ...], tuple[View, ...]]:
    return tuple(box for box, _ in found), tuple(view for _, view in found)
