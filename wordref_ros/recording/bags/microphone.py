"""Sentences from a bag that holds only a microphone's sound, as `audio_common_msgs`."""

from collections.abc import Iterator
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np
import soundfile
import soxr

from wordref_ros.messages.arrays import SAMPLE_RATE, Sound
from wordref_ros.messages.talk import Utterance
from wordref_ros.recording.bags import format as fmt
from wordref_ros.recording.bags.layout import beside
from wordref_ros.recording.bags.reader import Bag
from wordref_ros.recording.bags.script import Cue
from wordref_ros.speech.endpointing import BLOCK, BLOCK_SECONDS, Endpointer, Phrase
from wordref_ros.speech.listening import Listening
from wordref_ros.speech.protocol import Recogniser
from wordref_ros.speech.samples import RATES

# libsndfile's names, by GStreamer's and by the field of the other package that holds the samples.
_SUBTYPES = {
    'S8': 'PCM_S8',
    'U8': 'PCM_U8',
    'S16LE': 'PCM_16',
    'S24LE': 'PCM_24',
    'S32LE': 'PCM_32',
    'F32LE': 'FLOAT',
    'int8_data': 'PCM_S8',
    'uint8_data': 'PCM_U8',
    'int16_data': 'PCM_16',
    'int32_data': 'PCM_32',
    'float32_data': 'FLOAT',
}
_SIGNATURES = (b'ID3', b'RIFF', b'fLaC', b'OggS')


@dataclass(frozen=True)
class _Pcm:
    """Bare samples. The defaults are those of both packages."""

    samples: str = 'S16LE'
    rate: int = SAMPLE_RATE
    channels: int = 1


def spoken_sentences(
    bag: Bag, topic: str, recogniser: Recogniser, listening: Listening
) -> list[Cue]:
    """Cut the sound into phrases as the live robot would, and write each down."""
    with TemporaryFile() as stream:  # an afternoon of sound would fill the memory
        sizes, times = [0], []
        for entry in bag.read([topic]):
            sizes.append(sizes[-1] + stream.write(_payload(entry.message)[0]))
            times.append(entry.time)
        if not sizes[-1]:
            return []
        with _open(bag, topic, stream) as sound:
            # A message is recorded as its sound ends, which keeps time across lost messages.
            ends = np.array(sizes) / sizes[-1] * sound.frames / sound.samplerate
            clock = [times[0] - ends[1], *times]
            cues = []
            for phrase in _phrases(_blocks(bag, topic, sound), listening):
                start, end = np.interp([phrase.start, phrase.end], ends, clock).tolist()
                text = recogniser.transcribe(phrase.sound, ()).strip()
                utterance = Utterance(f'{topic} {phrase.start:.2f}', text, start, end)
                cues.append(Cue(end + listening.pause, utterance))
    return cues


def _payload(message: Any) -> tuple[bytes, _Pcm | None]:
    """Give a message's bytes, and their format where the message says it."""
    audio = getattr(message, 'audio', message)
    if hasattr(audio, 'data'):
        return bytes(audio.data), None
    arrays = getattr(audio, 'audio_data', audio)
    field = max(_SUBTYPES, key=lambda name: len(getattr(arrays, name, ())))
    info = getattr(audio, 'info', None)
    pcm = _Pcm(field, info.rate, info.channels) if info else _Pcm(field)
    return np.asarray(getattr(arrays, field, ())).tobytes(), pcm


def _open(bag: Bag, topic: str, stream: IO[bytes]) -> Any:
    first, pcm = _payload(bag.first(topic))
    if pcm is None:
        infos = [name for name, kind in bag.types.items() if kind == fmt.AUDIO_INFO]
        described = beside(topic, infos)
        if info := described and bag.first(described):
            is_bare = info.coding_format.lower() == 'wave' and not first.startswith(_SIGNATURES)
            pcm = _Pcm(info.sample_format, info.sample_rate, info.channels) if is_bare else None
        elif not _is_encoded(first):
            pcm = _Pcm()
    if pcm and (pcm.samples not in _SUBTYPES or pcm.rate not in RATES or pcm.channels < 1):
        raise bag.error(f'{topic}: cannot read {pcm.channels} x {pcm.samples} at {pcm.rate} Hz')
    layout = pcm and (pcm.rate, pcm.channels, _SUBTYPES[pcm.samples], 'LITTLE', 'RAW')
    stream.seek(0)
    try:
        return soundfile.SoundFile(stream, 'r', *(layout or ()))
    except soundfile.SoundFileError as error:
        raise bag.error(f'{topic} cannot be decoded as samples, MP3, WAV or FLAC') from error


def _is_encoded(data: bytes) -> bool:
    is_mp3 = len(data) > 1 and data[0] == 0xFF and data[1] & 0xE6 == 0xE2  # a Layer III frame
    return is_mp3 or data.startswith(_SIGNATURES)


def _phrases(blocks: Iterator[Sound], listening: Listening) -> Iterator[Phrase]:
    endpointer = Endpointer(listening)
    for number, block in enumerate(blocks):
        if phrase := endpointer.feed(block, number * BLOCK_SECONDS):
            yield phrase
    if phrase := endpointer.interrupt():
        yield phrase


def _blocks(bag: Bag, topic: str, sound: Any) -> Iterator[Sound]:
    resampler = soxr.ResampleStream(sound.samplerate, SAMPLE_RATE, 1)
    left = np.zeros(0, np.float32)
    for second in _seconds(bag, topic, sound):
        mono = np.clip(np.nan_to_num(second.mean(axis=1)), -1, 1)
        left = np.concatenate([left, resampler.resample_chunk(mono)])
        whole = len(left) - len(left) % BLOCK
        yield from left[:whole].reshape(-1, BLOCK)
        left = left[whole:]


def _seconds(bag: Bag, topic: str, sound: Any) -> Iterator[Any]:
    count = 0
    try:
        while len(second := sound.read(sound.samplerate, 'float32', always_2d=True)):
            count += 1
            yield second
    except soundfile.SoundFileError:
        bag.lose_rest(topic, count)
