"""Message definitions: ROS's own, those that a bag carries, and those that old bags leave out."""

from functools import cache

from rosbags.interfaces import MessageDefinition, MessageDefinitionFormat
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

_HEADER = 'std_msgs/Header header\n'

# Two packages are named audio_common_msgs, and only one of them has AudioStamped.
_ROS_DRIVERS = {
    'AudioData': 'uint8[] data',
    'AudioDataStamped': f'{_HEADER}AudioData audio',
    'AudioInfo': 'uint8 channels\nuint32 sample_rate\nstring sample_format\nuint32 bitrate\n'
    'string coding_format',
}
_MGONZS13 = {
    'AudioData': '\n'.join(
        f'{kind}[] {kind}_data' for kind in ('float32', 'int32', 'int16', 'int8', 'uint8')
    ),
    'AudioInfo': 'uint8 format\nint32 channels\nint32 rate\nint32 chunk',
    'Audio': 'AudioData audio_data\nAudioInfo info',
    'AudioStamped': f'{_HEADER}Audio audio',
}
_HRI = {
    'LiveSpeech': f'{_HEADER}string incremental\nstring final\nfloat64 confidence\nstring locale'
}


@cache
def standard_types(*, ros1: bool = False) -> Typestore:
    """Give the types that come with ROS."""
    return get_typestore(Stores.ROS1_NOETIC if ros1 else Stores.ROS2_JAZZY)


@cache
def types_for(kind: str, definition: MessageDefinition, *, ros1: bool) -> Typestore:
    """Give a store that can decode one type."""
    standard = standard_types(ros1=ros1)
    if kind in standard.fielddefs:
        return standard
    types = dict(standard.fielddefs)
    if definition.format == MessageDefinitionFormat.MSG and definition.data:
        types |= get_types_from_msg(definition.data, kind)
    else:
        package, _, name = kind.rpartition('/')
        family = next(each for each in (_ROS_DRIVERS, _MGONZS13, _HRI) if name in each)
        for member, text in family.items():
            types |= get_types_from_msg(text, f'{package}/{member}')
    store = get_typestore(Stores.EMPTY)
    store.register(types)
    return store
