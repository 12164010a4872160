"""Pair tables: in each row, a recording of speech and one of the gesture that went with it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from wordref_ros.errors import WordrefError
from wordref_ros.features.cepstra import HOP, cepstra
from wordref_ros.features.motion import JOINTS, Skeletons
from wordref_ros.files import reading
from wordref_ros.learning.multimodal.ear import Speech
from wordref_ros.messages.arrays import SAMPLE_RATE
from wordref_ros.recording.sounds import read_sound
from wordref_ros.recording.tables import Row, read_table

COLUMNS = ('audio', 'motion', 'speaker', 'truth')

_ARM, _LEG = ('shoulder', 'elbow', 'wrist', 'hand'), ('hip', 'knee', 'ankle', 'foot')
UTD_MHAD = (
    *('head', 'shoulder_center', 'spine', 'hip_center'),
    *(f'{side}_{joint}' for limb in (_ARM, _LEG) for side in ('left', 'right') for joint in limb),
)
"""The default order of the joints. The Kinect's own differs only in four that are not used."""

_STAND_INS = {'wrist': 'hand', 'ankle': 'foot'}  # OpenNI's skeleton ends its limbs with these
_SHORTEST = 10 * HOP


@dataclass(frozen=True)
class Pairs:
    """Utterances, the gesture of each, and the class of each pair, which is for scoring only."""

    speech: Sequence[Speech]
    gestures: Sequence[Skeletons]
    truth: Sequence[str]


def read_pair_table(path: Path) -> list[Row]:
    """Read a table, and refuse a row that lacks a file before the slow work begins."""
    rows = read_table(path, COLUMNS, one_of=COLUMNS[:2])
    for column in COLUMNS[:2]:
        if column not in rows[0].cells:
            raise WordrefError(f'{path}: the header has no column named {column!r}')
        for row in rows:
            if row.file(column) is None:
                raise row.error(f'it names no {column} file')
    return rows


def read_pairs(rows: Sequence[Row], joints: Sequence[str] = UTD_MHAD) -> Pairs:
    """Read the recordings that rows name."""
    gesture_in = cache(partial(read_gesture, joints=joints))
    speech, gestures = [], []
    for row in rows:
        audio, motion = row.file('audio'), row.file('motion')
        try:
            if audio and motion:
                speech.append(read_speech(audio, row['speaker']))
                gestures.append(gesture_in(motion))
        except WordrefError as error:
            raise row.error(error) from error
    return Pairs(speech, gestures, [_name(row['truth']) for row in rows])


def read_speech(path: Path, speaker: str = '') -> Speech:
    """Read an utterance."""
    sound = read_sound(path)
    if len(sound) < _SHORTEST:
        raise WordrefError(f'{path}: {len(sound) / SAMPLE_RATE:.2f} s is too short to hold a word')
    if not np.ptp(sound):
        raise WordrefError(f'{path}: it is silent')
    return Speech(cepstra(sound), _name(speaker))


def read_gesture(path: Path, joints: Sequence[str] = UTD_MHAD) -> Skeletons:
    """Read a .npy file of frames x joints x 3."""
    with reading(path):
        try:
            clip = np.lib.format.open_memmap(path, 'r')  # which never unpickles
        except Exception as error:  # its header is Python, whose parsers have all manner of errors
            reason = getattr(error, 'strerror', None) or 'not a .npy file of numbers'
            raise WordrefError(reason) from error
        return skeletons(clip, joints)


def skeletons(clip: NDArray[Any], joints: Sequence[str] = UTD_MHAD) -> Skeletons:
    """Keep the joints that are used, in the frames in which all of them were tracked."""
    if clip.dtype.kind not in 'fiu':
        raise WordrefError(f'it holds {clip.dtype}, not real numbers')
    if clip.shape[1:] != (len(joints), 3):
        raise WordrefError(
            f'its shape is {clip.shape}, not (frames, {len(joints)}, 3); '
            'for another skeleton, give --joints'
        )
    used = np.array(clip[:, _places(joints)], np.float32)
    # Trackers write NaN, or zeros throughout, while they have lost the person.
    tracked = np.isfinite(used).all(axis=(1, 2)) & (used != used[:, :1]).any(axis=(1, 2))
    if not tracked.any():
        raise WordrefError('no frame of it has a whole skeleton')
    return used.compress(tracked, axis=0)


def read_joints(path: Path) -> list[str]:
    """Read a JSON list of a skeleton's joints, in order."""
    with reading(path):
        try:
            joints = msgspec.json.decode(path.read_text('utf-8-sig'), type=list[str])
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise WordrefError(f"not a JSON list of the joints' names: {error}") from error
        _places(joints)
    return joints


def _places(joints: Sequence[str]) -> list[int]:
    """Find the joints that are used, whether spelt `left_hip`, `HipLeft` or `LEFT HIP`."""
    spellings = [re.sub('[^a-z]', '', joint.lower()) for joint in joints]
    places = []
    for wanted in JOINTS:
        side, joint = wanted.split('_')
        for part in (joint, _STAND_INS.get(joint, joint)):
            found = [at for at, name in enumerate(spellings) if name in (side + part, part + side)]
            if found:
                break
        if len(found) != 1:
            raise WordrefError(f'{len(found) or "no"} joints are named {wanted!r}; one must be')
        places += found
    return places


def _name(cell: str) -> str:
    return ' '.join(cell.casefold().split())
