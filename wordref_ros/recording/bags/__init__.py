"""Sessions as ROS bags, written and read with no ROS."""

import re
from dataclasses import dataclass
from pathlib import Path

NONE = 'none'
TOPICS = {
    'colour_topic': "the bag's pictures, where it has several cameras",
    'depth_topic': f"the bag's depth, or {NONE} for colour alone",
    'sentence_topic': "the tutor's sentences in the bag, or the microphone's sound",
}

_STORAGE = re.compile(r'.*\.(mcap|db3|bag)(\.zstd|\.active)?')


@dataclass(frozen=True)
class Reading:
    """How to read a bag. A topic left as None is found by its type and encoding.

    Attributes:
        resegment: Work the lessons out from the camera, even if the bag holds them.
        colour_topic: The camera's pictures.
        depth_topic: Its depth, or `none` to use colour alone.
        sentence_topic: The tutor's sentences, or the microphone's sound.
    """

    resegment: bool = False
    colour_topic: str | None = None
    depth_topic: str | None = None
    sentence_topic: str | None = None


def is_bag(path: Path) -> bool:
    """Tell a bag, which is a folder or a file with a bag's suffix, from a table."""
    return path.is_dir() or path.name == 'metadata.yaml' or bool(_STORAGE.fullmatch(path.name))


def storage_files(folder: Path) -> list[Path]:
    """List the files of a bag's folder, with `_10` after `_9`."""
    files = [path for path in folder.iterdir() if _STORAGE.fullmatch(path.name) and path.is_file()]
    # `ros2 bag play` may leave an unpacked copy beside a compressed file.
    copies = {path.with_suffix('') for path in files if path.suffix == '.zstd'}
    return sorted(
        set(files) - copies, key=lambda path: re.sub(r'\d+', lambda n: n[0].zfill(20), path.name)
    )
