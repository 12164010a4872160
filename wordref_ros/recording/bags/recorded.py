"""A recorded session: what `learn`, `evaluate` and `play` ask of a bag."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from wordref_ros.messages.lessons import Lesson
from wordref_ros.parts import Settings
from wordref_ros.progress import timed_progress
from wordref_ros.recording.bags import Reading
from wordref_ros.recording.bags import format as fmt
from wordref_ros.recording.bags.footage import Footage
from wordref_ros.recording.bags.layout import CameraTopics, find_camera, find_sentences
from wordref_ros.recording.bags.reader import Bag
from wordref_ros.recording.bags.rerun import rerun, timeline
from wordref_ros.recording.bags.script import (
    Cue,
    committed_lessons,
    read_conditions,
    read_cues,
    written_sentences,
)
from wordref_ros.speech import LISTENING, RECOGNISERS
from wordref_ros.threads import prefetch
from wordref_ros.vision.orientation import ORIENTATIONS
from wordref_ros.vision.segmentation import SEGMENTERS
from wordref_ros.vision.watcher import Watcher


class RecordedSession:
    """Opens a bag, and refuses at once one that can give no lesson.

    Attributes:
        bag: Its messages.
        conditions: How it was recorded; None for a bag that does not say.
    """

    def __init__(self, path: Path, reading: Reading) -> None:
        self.bag, self._reading = Bag(path), reading
        try:
            self.conditions = read_conditions(self.bag)
            # To name a topic is to ask that it be used.
            self._as_committed = fmt.LESSON in self.bag.types and reading == Reading()
            if not self._as_committed:
                _ = self.camera, self._sentence_topics
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """Release the files."""
        self.bag.close()

    @cached_property
    def camera(self) -> CameraTopics:
        """The camera's topics."""
        return find_camera(self.bag, self._reading)

    def cues(self, language: str, settings: Settings) -> list[Cue]:
        """List what was said and pointed at, transcribing it if the bag has only its sound."""
        sentences = []
        for topic in self._sentence_topics:
            if self.bag.types[topic] in fmt.AUDIO:
                from wordref_ros.recording.bags.microphone import spoken_sentences

                ear = RECOGNISERS.build(RECOGNISERS.default, {'language': language, **settings})
                listening = LISTENING.build(LISTENING.default, settings)
                sentences += spoken_sentences(self.bag, topic, ear, listening)
            else:
                sentences += written_sentences(self.bag, topic)
        return read_cues(self.bag, sentences, complete=self._reading.sentence_topic is None)

    def lessons(self, language: str, settings: Settings) -> Generator[Lesson | str, None, None]:
        """Give each lesson, and one line for each thing that was lost. With no lesson, refuse.

        Args:
            language: The tutor's, unless the bag says otherwise.
            settings: The parameters of vision and hearing.
        """
        conditions = self.conditions or fmt.Conditions(language)
        count, last_loss = 0, ''
        lessons = (
            committed_lessons(self.bag) if self._as_committed else self._rerun(conditions, settings)
        )
        for found in lessons:
            if isinstance(found, str):
                last_loss = found
                yield f'{self.bag.path}: {found}'
            else:
                count += 1
                yield replace(found, id=0)
        if not count:
            raise self.bag.error(f'it gives no lesson{last_loss and ": "}{last_loss}')
        if damage := self.bag.damage():
            yield f'{self.bag.path}: {"; ".join(damage)}; the rest gave {count} lessons'

    @cached_property
    def _sentence_topics(self) -> list[str]:
        return find_sentences(self.bag, self._reading)

    def _rerun(self, conditions: fmt.Conditions, settings: Settings) -> Iterator[Lesson | str]:
        cues = self.cues(conditions.language, settings)
        if not cues:
            raise self.bag.error(f'nothing is said on {" or ".join(self._sentence_topics)}')
        footage = Footage(self.bag, self.camera)
        events = prefetch(timeline(footage.telling_frames(cues), cues))
        events = timed_progress(events, self.bag.start, self.bag.end)
        yield from rerun(events, self._watcher(conditions, settings), conditions.language)
        yield from footage.complaints

    def _watcher(self, conditions: fmt.Conditions, settings: Settings) -> Watcher:
        segmenter = conditions.segmenter or SEGMENTERS.default
        orientation = conditions.orientation or ORIENTATIONS.default
        for family, choice in ((SEGMENTERS, segmenter), (ORIENTATIONS, orientation)):
            if choice not in family.choices:  # a file must not choose what code is imported
                raise self.bag.error(
                    f'it was recorded with the {family.role} {choice!r}, which is not one of ours; '
                    'replay it with wordref play and a setup that names it'
                )
        seeing = {'live': True, 'workspace': conditions.workspace, **settings}
        return Watcher(
            SEGMENTERS.build(segmenter, seeing), ORIENTATIONS.build(orientation, settings)
        )
