"""Vector quantisation: each channel of an object becomes the number of a cluster (2.1.3)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wordref_ros.errors import WordrefError
from wordref_ros.learning.histograms import Indices, Layout, Matrix, chi_squared
from wordref_ros.learning.protocol import Percept, Snapshot

RADIUS = 0.2
"""The default threshold of the clustering, as a share of the distance between unlike objects."""

ABSENT = -1
"""The symbol of a channel that an object lacks."""

_MOST_CLUSTERS = 256  # in a channel; bounds the time that a lesson takes
_SAMPLE = 48  # objects whose distances set the threshold


@dataclass
class Clusters:
    """The clusters of one channel: their mean histograms, sizes, and chi-squared threshold."""

    centres: Matrix
    sizes: Indices
    threshold: float

    @classmethod
    def grown(cls, histograms: Matrix, threshold: float) -> 'Clusters':
        """Cluster histograms in the order given."""
        clusters = cls(histograms[:0].copy(), np.zeros(0, np.int64), threshold)
        for histogram in histograms:
            clusters.absorb(histogram)
        return clusters

    @classmethod
    def k_means(cls, histograms: Matrix, count: int, threshold: float) -> 'Clusters':
        """Cluster histograms into a number of clusters that is known (4.8.1)."""
        from sklearn.cluster import KMeans

        if not 1 <= count <= len(histograms):
            raise WordrefError(f'cannot make {count} clusters of {len(histograms)} objects')
        # Between square roots, Euclidean distance is close to chi-squared.
        labels = KMeans(count, n_init=10, random_state=0).fit_predict(np.sqrt(histograms))
        used, sizes = np.unique(labels, return_counts=True)
        centres = np.array([histograms[labels == label].mean(axis=0) for label in used])
        return cls(centres, sizes, threshold)

    def absorb(self, histogram: Matrix) -> int:
        """Put a histogram in the nearest cluster within the threshold, or else in a new one."""
        distances = chi_squared(histogram[None], self.centres)[0]
        if len(distances):
            nearest = int(distances.argmin())
            if distances[nearest] <= self.threshold or len(distances) >= _MOST_CLUSTERS:
                self.sizes[nearest] += 1
                self.centres[nearest] += (histogram - self.centres[nearest]) / self.sizes[nearest]
                return nearest
        self.centres = np.vstack([self.centres, histogram])
        self.sizes = np.append(self.sizes, 1)
        return len(distances)


@dataclass
class Codebook:
    """The clusters of every channel.

    Attributes:
        layout: The columns of the rows that it takes.
        channels: The clusters of each channel that any object had.
    """

    layout: Layout
    channels: dict[str, Clusters]

    @classmethod
    def fit(
        cls,
        objects: Sequence[Percept],
        radius: float | Mapping[str, float] = RADIUS,
        clusters: Mapping[str, int] | None = None,
    ) -> 'Codebook':
        """Quantise a whole data set before learning starts, as most experiments do (4.2).

        Args:
            objects: Every object that may be shown.
            radius: The threshold of the incremental clustering, for all channels or for each.
            clusters: The number of clusters of the channels that use k-means instead.
        """
        layout = Layout().including(objects)
        return cls.of_rows(layout, layout.rows(objects), radius, clusters)

    @classmethod
    def of_rows(
        cls,
        layout: Layout,
        rows: Matrix,
        radius: float | Mapping[str, float] = RADIUS,
        clusters: Mapping[str, int] | None = None,
    ) -> 'Codebook':
        """Do as `fit`, for objects that are already laid out."""
        channels = {}
        for channel, span in layout.spans.items():
            histograms = rows[rows[:, span].any(axis=1), span]
            if not len(histograms):
                continue
            share = radius.get(channel, RADIUS) if isinstance(radius, Mapping) else radius
            threshold = _threshold(histograms, share)
            if clusters and channel in clusters:
                channels[channel] = Clusters.k_means(histograms, clusters[channel], threshold)
            else:
                channels[channel] = Clusters.grown(histograms, threshold)
        return cls(layout, channels)

    @property
    def size(self) -> int:
        """The number of clusters in all."""
        return sum(len(clusters.sizes) for clusters in self.channels.values())

    def symbols(self, objects: Sequence[Percept]) -> Indices:
        """Give each object's nearest cluster in each channel, or ABSENT: (objects, channels)."""
        return self.nearest(self.layout.rows(objects))[0]

    def nearest(self, rows: Matrix) -> tuple[Indices, Matrix]:
        """Give the symbols of rows, and the distances to those clusters in thresholds."""
        symbols = np.full((len(rows), len(self.layout.spans)), ABSENT, np.int64)
        gaps = np.zeros(symbols.shape, np.float32)
        for column, (channel, span) in enumerate(self.layout.spans.items()):
            if clusters := self.channels.get(channel):
                present = rows[:, span].any(axis=1)
                distances = chi_squared(rows[present, span], clusters.centres)
                symbols[present, column] = distances.argmin(axis=1)
                gaps[present, column] = distances.min(axis=1) / clusters.threshold
        return symbols, gaps

    def absorb(self, row: Matrix) -> tuple[int, ...]:
        """Add one object to the clusters, and give its symbols."""
        return tuple(
            self.channels[channel].absorb(row[span]) if row[span].any() else ABSENT
            for channel, span in self.layout.spans.items()
        )

    def snapshot(self) -> Snapshot:
        """Give the clusters as arrays."""
        return {
            f'{name}_{column}': np.array(value)
            for column, channel in enumerate(self.layout.spans)
            if channel in self.channels
            for name, value in vars(self.channels[channel]).items()
        }

    @classmethod
    def restored(cls, layout: Layout, snapshot: Snapshot) -> 'Codebook':
        """Make the codebook that gave this snapshot."""
        channels = {
            channel: Clusters(
                snapshot[f'centres_{column}'].copy(),
                snapshot[f'sizes_{column}'].copy(),
                float(snapshot[f'threshold_{column}']),
            )
            for column, channel in enumerate(layout.spans)
            if f'centres_{column}' in snapshot
        }
        return cls(layout, channels)


def _threshold(histograms: Matrix, radius: float) -> float:
    """Scale the radius to a channel, whatever its descriptor, and allow for its noise."""
    sample = histograms[:: -(-len(histograms) // _SAMPLE)]
    distances = chi_squared(sample, sample)
    # While every object is alike, only their distance from a flat histogram gives a scale.
    flat = np.full((1, sample.shape[1]), 1 / sample.shape[1], np.float32)
    from_flat = float(chi_squared(sample, flat).mean())
    unlike = max(float(np.quantile(distances, 0.7)), from_flat / 2, 1e-6)
    # The closest pairs are views of one thing.
    np.fill_diagonal(distances, unlike)
    noise = float(np.quantile(distances.min(axis=1), 0.25))
    return float(radius * unlike + min(noise, radius * unlike))
