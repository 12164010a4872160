"""The peers that are both scored and timed, set to wordref's tasks."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.spatial import KDTree

from benchmarks.harness.needs import peer
from wordref_ros.messages.arrays import Labels, Sound
from wordref_ros.messages.camera import Frame
from wordref_ros.speech.transcription import hear
from wordref_ros.speech.whisper import Whisper
from wordref_ros.speech.whisper_store import prepare

WHISPER = 'openai/whisper-small'
VOXEL = 0.005

Transcriber = Callable[[Sound], str]


def open3d_labels(frame: Frame) -> Labels:
    """Cluster what is above the largest plane, on a voxel grid, and carry the labels back."""
    open3d = peer('open3d')
    open3d.utility.set_max_threads(1)
    open3d.utility.random.seed(0)
    depth, camera = np.asarray(frame.depth), frame.camera
    rows, columns = np.nonzero(depth)
    z = depth[rows, columns].astype(float)
    points = np.c_[(columns - camera.cx) * z / camera.fx, (rows - camera.cy) * z / camera.fy, z]
    cloud = open3d.geometry.PointCloud(open3d.utility.Vector3dVector(points))
    voxels = cloud.voxel_down_sample(VOXEL)
    plane, _ = voxels.segment_plane(0.01, 3, 1000)
    plane = plane * np.sign(plane[3])
    above = voxels.select_by_index(np.flatnonzero(voxels.points @ plane[:3] + plane[3] > 0.01))
    clusters = np.asarray(above.cluster_dbscan(2 * VOXEL, 5)) + 1
    clusters[np.bincount(clusters)[clusters] < 30] = 0
    raised = np.flatnonzero(points @ plane[:3] + plane[3] > 0.01)
    nearest = KDTree(np.asarray(above.points)).query(points[raised])[1]
    labels = np.zeros(depth.shape, np.int32)
    labels[rows[raised], columns[raised]] = clusters[nearest]
    return labels


def our_whisper(
    language: str, words: Sequence[str] = (), context: str | None = None
) -> Transcriber:
    """Hear as the robot does, endpointing included."""
    whisper = Whisper(language, WHISPER, context)
    whisper.load()
    return lambda sound: hear(sound, whisper, words)


def faster_whisper(
    language: str, words: Sequence[str] = (), *, greedy: bool = False
) -> Transcriber:
    """Hear with faster-whisper: as it comes, or at its fastest."""
    model = peer('faster_whisper').WhisperModel(
        str(prepare(WHISPER)), device='cpu', compute_type='int8', cpu_threads=1
    )
    fastest = {'beam_size': 1, 'temperature': 0, 'without_timestamps': True} if greedy else {}
    options = {'language': language, 'initial_prompt': ', '.join(words) or None, **fastest}
    return lambda sound: ' '.join(part.text for part in model.transcribe(sound, **options)[0])
