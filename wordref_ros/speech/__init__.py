"""Sound in and out: devices, endpointing, recognisers and voices."""

from wordref_ros.parts import Family
from wordref_ros.speech.listening import Listening
from wordref_ros.speech.protocol import Recogniser, Voice

RECOGNISERS: Family[Recogniser] = Family(
    'hearing',
    {
        'whisper': 'wordref_ros.speech.whisper:Whisper',
        'google': 'wordref_ros.speech.google_recogniser:GoogleRecogniser',
    },
    methods=('load', 'transcribe'),
)

VOICES: Family[Voice] = Family(
    'voice',
    {
        'espeak': 'wordref_ros.speech.offline_voices:Espeak',
        'piper': 'wordref_ros.speech.offline_voices:Piper',
        'gtts': 'wordref_ros.speech.google_voice:GoogleVoice',
    },
    methods=('load', 'synthesise'),
)

LISTENING: Family[Listening] = Family(
    'listening', {'silero': 'wordref_ros.speech.listening:Listening'}
)
