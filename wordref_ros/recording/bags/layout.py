"""Which of a bag's topics are the camera and the tutor, told by their types and encodings."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from wordref_ros.errors import WordrefError
from wordref_ros.messages.images import decode_colour, decode_depth
from wordref_ros.recording.bags import NONE, Reading
from wordref_ros.recording.bags import format as fmt
from wordref_ros.recording.bags.reader import Bag

_TRANSPORT = re.compile(r'/compressed(Depth)?$')
_TRIES = 5  # images of a topic, since a driver that is starting up may send bad ones


@dataclass(frozen=True)
class CameraTopics:
    """A camera's pictures, and its depth and intrinsics where the bag has them."""

    colour: str
    depth: str | None
    info: str | None


def find_camera(bag: Bag, reading: Reading) -> CameraTopics:
    """Find the camera, or say why that takes a choice."""
    images = {
        topic: _sample(bag, topic) for topic in _of_type(bag, fmt.IMAGE, fmt.COMPRESSED_IMAGE)
    }
    images = {topic: image for topic, image in images.items() if image is not None}
    faults = {topic: _fault(decode_colour, image) for topic, image in images.items()}
    pictures = [topic for topic, fault in faults.items() if not fault]
    likely = _one_transport(bag, [t for t in pictures if not t.startswith(fmt.OURS)])
    likely = _prefer(likely, lambda topic: 'mono' not in _encoding(images[topic]))
    colour = _choose(bag, 'colour', reading.colour_topic, pictures, likely)
    if colour is None:
        reasons = [f'{topic}: {fault}' for topic, fault in faults.items() if fault]
        raise bag.error(f'it has no camera ({"; ".join(reasons) or "no topic holds images"})')
    frame = images[colour].header.frame_id

    depth = None
    if reading.depth_topic != NONE:
        depths = [topic for topic, image in images.items() if not _fault(decode_depth, image)]
        likely = _one_transport(bag, depths)
        likely = _prefer(likely, lambda topic: images[topic].header.frame_id == frame)
        likely = _prefer(likely, lambda topic: 'registered' in topic or 'aligned' in topic)
        depth = _choose(bag, 'depth', reading.depth_topic, depths, likely)
    return CameraTopics(colour, depth, _find_info(bag, colour, frame))


def find_sentences(bag: Bag, reading: Reading) -> list[str]:
    """Find the tutor: on our own topics, or else on the one topic of text or sound."""
    ours = [topic for topic in (fmt.UTTERANCE, fmt.HEARD) if bag.types.get(topic) == fmt.STRING]
    if ours and reading.sentence_topic is None:
        return ours
    possible = _of_type(bag, fmt.STRING, fmt.LIVE_SPEECH, *fmt.AUDIO)
    likely = [t for t in possible if not t.startswith(fmt.OURS) and 'robot_description' not in t]
    likely = _prefer(likely, lambda topic: bag.types[topic] == fmt.LIVE_SPEECH)
    likely = [topic for topic in likely if f'{topic}_stamped' not in likely]  # the same sound
    topic = _choose(bag, 'sentence', reading.sentence_topic, possible, likely)
    if topic is None:
        raise bag.error(
            "it has no sentences: no topic holds the tutor's text or a microphone's sound"
        )
    return [topic]


def beside(topic: str, others: Sequence[str]) -> str | None:
    """Pick the topic that shares another's namespace."""
    namespace = _TRANSPORT.sub('', topic).rpartition('/')[0]
    return next((other for other in others if other.rpartition('/')[0] == namespace), None)


def _find_info(bag: Bag, colour: str, frame: str) -> str | None:
    infos = _of_type(bag, fmt.CAMERA_INFO)
    alike = (t for t in infos if (info := bag.first(t)) and info.header.frame_id == frame)
    return beside(colour, infos) or next(alike, None)


def _of_type(bag: Bag, *kinds: str) -> list[str]:
    return sorted(topic for topic, kind in bag.types.items() if kind in kinds)


def _sample(bag: Bag, topic: str) -> Any:
    """Give a topic's first good image; failing that a bad one, or None."""
    image = None
    for entry in islice(bag.read([topic]), _TRIES):
        image = entry.message
        if not (_fault(decode_colour, image) and _fault(decode_depth, image)):
            break
    return image


def _fault(decode: Callable[[Any], object], image: Any) -> str | None:
    try:
        decode(image)
    except WordrefError as error:
        return str(error)
    return None


def _encoding(image: Any) -> str:
    return str(image.format if hasattr(image, 'format') else image.encoding)


def _one_transport(bag: Bag, topics: Sequence[str]) -> list[str]:
    """Of a stream that was recorded both raw and compressed, keep the fuller copy."""
    best: dict[str, str] = {}
    for topic in sorted(topics, key=lambda topic: -bag.counts[topic]):
        best.setdefault(_TRANSPORT.sub('', topic), topic)
    return sorted(best.values())


def _prefer(topics: list[str], is_better: Callable[[str], bool]) -> list[str]:
    return list(filter(is_better, topics)) or topics


def _choose(
    bag: Bag, role: str, chosen: str | None, possible: Sequence[str], likely: Sequence[str]
) -> str | None:
    if chosen is not None and chosen not in possible:
        raise bag.error(f'{chosen} is not one of its {role} topics: {", ".join(possible) or NONE}')
    if chosen is None and len(likely) > 1:
        raise bag.error(
            f'it has several {role} topics: {", ".join(likely)}; '
            f'choose one with --{role}-topic, or {role}_topic:= in a replay'
        )
    return chosen or next(iter(likely), None)
