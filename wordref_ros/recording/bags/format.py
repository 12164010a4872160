"""The topics of a session's bag. Later releases must go on reading these."""

from dataclasses import dataclass

from wordref_ros.messages.camera import Point

OURS = '/wordref/'

CONDITIONS = '/wordref/conditions'
LESSON = '/wordref/lesson'
UTTERANCE = '/wordref/utterance'
HEARD = '/wordref/heard'
POINT = '/wordref/point'
REPLY = '/wordref/reply'
EDIT = '/wordref/edit'
PHASE = '/wordref/study/phase'

STRING = 'std_msgs/msg/String'
IMAGE = 'sensor_msgs/msg/Image'
COMPRESSED_IMAGE = 'sensor_msgs/msg/CompressedImage'
CAMERA_INFO = 'sensor_msgs/msg/CameraInfo'
POINT_STAMPED = 'geometry_msgs/msg/PointStamped'
LIVE_SPEECH = 'hri_msgs/msg/LiveSpeech'
AUDIO = tuple(
    f'audio_common_msgs/msg/{name}' for name in ('AudioStamped', 'AudioDataStamped', 'AudioData')
)
AUDIO_INFO = 'audio_common_msgs/msg/AudioInfo'


@dataclass(frozen=True)
class Conditions:
    """What must be known of a session to see and hear it again. None stands for the default."""

    language: str
    segmenter: str | None = None
    orientation: str | None = None
    workspace: tuple[Point, Point] | None = None
