"""Simulated samples as a source of lessons, by way of the real vision code."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wordref_ros.evaluation.sources import Record
from wordref_ros.progress import progress
from wordref_ros.recording.examples import Reader
from wordref_ros.simulation.datasets import Sample


@dataclass(frozen=True)
class SimulatedSource:
    """Renders each sample, and cuts out what the segmenter finds in the picture."""

    name: str
    samples: Sequence[Sample]
    language: str | None = None

    def records(self, reader: Reader) -> Iterator[Record | str]:
        """Give each sample's lesson, or one line that says why it has none."""
        for number, sample in enumerate(progress(self.samples, 'pictures'), start=1):
            views = [view for _, view in reader.views(sample.frame())]
            if views:
                largest = max(views, key=lambda view: int(view.mask.sum()))
                yield Record((largest,), sample.text, ' '.join(sample.truth), sample.instance)
            else:
                yield f'{self.name}, sample {number}: no object can be found in it'
