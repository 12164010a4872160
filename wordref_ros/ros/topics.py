"""Every topic of ours: its name, its type, its QoS and the plain value that it carries."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from geometry_msgs.msg import PointStamped
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.time import Time
from std_msgs.msg import Bool, String

from wordref_ros.errors import WordrefError
from wordref_ros.messages import wire
from wordref_ros.messages.beliefs import Beliefs, Wonder
from wordref_ros.messages.camera import Point
from wordref_ros.messages.health import Meter
from wordref_ros.messages.lessons import Change, Edit
from wordref_ros.messages.preview import Preview
from wordref_ros.messages.scene import Scene, Sighting
from wordref_ros.messages.study import Phase
from wordref_ros.messages.talk import Quiz, Reply, Utterance
from wordref_ros.messages.toys import Arrangement, Outcome, Playroom
from wordref_ros.messages.words import Word, decode_lexicon, encode_lexicon

Value = TypeVar('Value')

EVENTS = QoSProfile(depth=50)
SENTENCES = QoSProfile(depth=2000)  # so that a burst is answered or refused, never lost unseen
NEWEST = QoSProfile(depth=1)
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
RECENT = QoSProfile(depth=50, durability=DurabilityPolicy.TRANSIENT_LOCAL)


@dataclass(frozen=True)
class Topic(Generic[Value]):
    """A topic, with the conversions between its messages and what the core works with."""

    name: str
    message_type: type
    pack: Callable[[Value], Any]
    unpack: Callable[[Any], Value]
    qos: QoSProfile


@dataclass(frozen=True)
class Spot:
    """A point, and the frame and time at which it holds."""

    point: Point
    frame_id: str = ''
    stamp: float = 0.0


def seconds(stamp: Any) -> float:
    """Read a `builtin_interfaces/Time`."""
    return float(stamp.sec + stamp.nanosec * 1e-9)


def stamp_of(time: float) -> Any:
    """Write a `builtin_interfaces/Time`."""
    return Time(nanoseconds=round(time * 1e9)).to_msg()


def _text(name: str, qos: QoSProfile = EVENTS) -> Topic[str]:
    return Topic(name, String, lambda text: String(data=text), lambda text: text.data, qos)


def _flag(name: str) -> Topic[bool]:
    return Topic(name, Bool, lambda flag: Bool(data=flag), lambda flag: flag.data, EVENTS)


def _json(name: str, kind: type[Value], qos: QoSProfile = EVENTS) -> Topic[Value]:
    return Topic(
        name,
        String,
        lambda value: String(data=wire.encode(value)),
        lambda message: wire.decode(message.data, kind),
        qos,
    )


def _pack_spot(spot: Spot) -> PointStamped:
    message = PointStamped()
    message.header.frame_id, message.header.stamp = spot.frame_id, stamp_of(spot.stamp)
    message.point.x, message.point.y, message.point.z = map(float, spot.point)
    return message


def _unpack_spot(message: PointStamped) -> Spot:
    point = (message.point.x, message.point.y, message.point.z)
    if not all(map(math.isfinite, point)):
        raise WordrefError(f'{point} is not a point')
    return Spot(point, message.header.frame_id, seconds(message.header.stamp))


def _spot(name: str) -> Topic[Spot]:
    return Topic(name, PointStamped, _pack_spot, _unpack_spot, EVENTS)


# For other programs.
HEARD = _text('/wordref/heard', SENTENCES)
POINT = _spot('/wordref/point')
TUTOR_HEAD = _spot('/wordref/tutor_head')
MUTE = _flag('/wordref/mute')
SPEAKING = _flag('/wordref/speaking')
STUDY_RUN = _flag('/wordref/study/run')  # True starts or resumes a phase, False pauses it
LESSON = _json('/wordref/lesson', Change)
SAY = _text('/wordref/say')
LOOK_AT = _spot('/look_at')
LEXICON: Topic[list[Word]] = Topic(
    '/wordref/lexicon',
    String,
    lambda words: String(data=encode_lexicon(words)),
    lambda message: decode_lexicon(message.data),
    LATCHED,
)

# Between our nodes.
SCENE = _json('/wordref/scene', Scene, QoSProfile(depth=5))
SIGHTING = _json(
    '/wordref/sighting',
    Sighting,
    QoSProfile(depth=256, durability=DurabilityPolicy.TRANSIENT_LOCAL),
)
UTTERANCE = _json('/wordref/utterance', Utterance, SENTENCES)
TALKING = _flag('/wordref/talking')  # the tutor has begun a sentence that is not yet transcribed
METER = _json('/wordref/meter', Meter, NEWEST)
REPLY = _json('/wordref/reply', Reply)
KEPT_REPLY = replace(REPLY, qos=RECENT)  # for those who may be discovered after a reply is sent
BELIEFS = _json('/wordref/beliefs', Beliefs, LATCHED)
# The learner keeps the last request to mute, and hearing its own state; a restart recovers either.
MUTED = replace(MUTE, name='/wordref/muted', qos=LATCHED)
HEARING_MUTED = replace(MUTED, name='/wordref/hearing/muted')
WONDER = _json('/wordref/wonder', Wonder)
EDIT = _json('/wordref/edit', Edit)
PHASE = _json('/wordref/study/phase', Phase, LATCHED)
QUIZ = _json('/wordref/sim/quiz', Quiz, LATCHED)
PLAYROOM = _json('/wordref/sim/playroom', Playroom, LATCHED)
ARRANGE = _json('/wordref/sim/arrange', Arrangement)
ARRANGED = _json('/wordref/sim/arranged', Outcome)
PREVIEW = _json('/wordref/preview', Preview, NEWEST)  # published only while it has a subscriber
CONSOLE = _text('/wordref/console', LATCHED)  # the page's address, once it is being served
