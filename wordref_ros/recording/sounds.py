"""Sounds from files."""

from pathlib import Path

from wordref_ros.files import reading
from wordref_ros.messages.arrays import Sound
from wordref_ros.speech.samples import decode_sound


def read_sound(path: Path) -> Sound:
    """Read a WAV, FLAC, Ogg or MP3 file of any rate and any number of channels."""
    with reading(path), path.open('rb') as file:
        return decode_sound(file.fileno())
