"""Sound in and out: devices, endpointing, recognisers and voices."""

from wordref_ros.parts import Family
from wordref_ros.speech.protocol import Recogniser, Voice

RECOGNISERS: Family[Recogniser] = Family(
    'hearing',
    {
        'whisper': 'wordref_ros.speech.whisper:Whisper',
        'google': 'wordref_ros.speech.google:GoogleRecogniser',
    },
    methods=('load', 'transcribe'),
)

VOICES: Family[Voice] = Family(
    'voice',
    {
        'espeak': 'wordref_ros.speech.espeak:Espeak',
        'piper': 'wordref_ros.speech.piper:Piper',
        'gtts': 'wordref_ros.speech.gtts:GoogleVoice',
    },
    methods=('load', 'synthesise'),
)
